import type { Area, AreaKind } from '../../document/schema/land-use.ts';
import { BoxIndex } from '../../geometry/box-index.ts';
import { type Box, boxOf } from '../../geometry/loops.ts';
import { areaOf, counterClockwise, type Loop } from '../../geometry/polygons.ts';
import { closed, Outlines, type Segment, segmentsOf } from '../segments.ts';

/** One of the world's areas, ready for questions. */
export interface Patch {
  area: Area;
  outline: Loop;
  segments: Segment[];
  outlines: Outlines;
  areaM2: number;
  box: Box;
}

/** The smaller first, since it wins where two overlap. */
export function patchesOf(areas: Record<string, Area> = {}): Patch[] {
  const loopOf = (corners: Area['outline']) => counterClockwise(corners.map(([x, z]) => ({ x, z })));
  return Object.values(areas)
    .map((area) => {
      const loops = [loopOf(area.outline), ...(area.holes ?? []).map((hole) => loopOf(hole).toReversed())];
      const segments = loops.flatMap((loop) => segmentsOf(closed(loop)));
      const [outline] = loops;
      return { area, outline, segments, outlines: new Outlines(segments), areaM2: areaOf(loops), box: boxOf(outline) };
    })
    .sort((a, b) => a.areaM2 - b.areaM2);
}

export const patchHolds = ({ outlines }: Patch, x: number, z: number) => outlines.windingAt(x, z) > 0;

export function coverOf(patches: Patch[]): (x: number, z: number) => AreaKind | undefined {
  const index = new BoxIndex(patches, ({ box }) => box);
  return (x, z) => index.near(x, z).find((patch) => patchHolds(patch, x, z))?.area.kind;
}
