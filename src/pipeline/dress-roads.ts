import type { RoadLayout } from '../roads/lay-out-roads.ts';
import { drapePaint } from '../roads/paint/drape-paint.ts';
import { layOutPaint } from '../roads/paint/lay-out-paint.ts';
import type { Roadside } from '../roads/roadside/roadside.ts';
import { buildStructures } from '../roads/structures/build-structures.ts';
import type { BulkOf } from '../scenery/props/bulk.ts';
import type { HeightAt } from '../scenery/props/footing.ts';
import { type PlacedProp, placeProps } from '../scenery/props/place-props.ts';
import type { MeshPart } from '../world/built/mesh.ts';

export interface DressedRoads {
  layout: RoadLayout;
  roadside: Roadside;
  /** All that belongs to the wanted roads and junctions. */
  parts: MeshPart[];
  props: PlacedProp[];
}

/** The road stages that follow the terrain, for a full build, a rebuild and a piece of an endless world. */
export function dressRoads(
  layout: RoadLayout,
  roadside: Roadside,
  { heightAt, bulkOf }: { heightAt: HeightAt; bulkOf: BulkOf },
): DressedRoads {
  const surfaces = layout.carriageway.faces.map(({ part }) => part).filter(({ owner }) => layout.isWanted(owner));
  layOutPaint(layout);
  const paint = drapePaint(surfaces);
  const structures = buildStructures(layout, roadside, heightAt);
  const props = placeProps(layout, roadside, heightAt, bulkOf);
  return { layout, roadside, parts: [surfaces, roadside.parts, structures, paint].flat(), props };
}
