// The buildings, gardens and landmarks of a chunk. They come from the blocks stage of any world, which is asked for the
// chunk's box. That stage looks well past the box, so only a chunk that a settlement reaches pays for its margins.

import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes, middleOf, overlapOf } from '../../core/geometry/loops.ts';
import { clipped, closed, segmentsOf } from '../../core/geometry/segments.ts';
import { blockMarginsM, blockSteps } from '../../scenery/blocks/block-steps.ts';
import { lotReachesM } from '../../scenery/blocks/lots/lot-steps.ts';
import { standsClear } from '../../scenery/plants/graph-plants.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { GroundTile } from '../../scenery/terrain/ground-tiles.ts';
import { reachOf } from '../../scenery/terrain/mesher/site.ts';
import { Claims, tractOf } from '../../scenery/vicinity/regions.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import { runSteps } from '../../world/built/jobs.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { Outlined } from '../../world/document/outlined.ts';
import type { World } from '../../world/document/schema/world.ts';
import { emptyShare, type Share } from './chunk.ts';
import { settingsOf } from './chunk-roads.ts';
import { type ChunkPlace, chunkBox, chunksIn } from './grid.ts';
import type { ChunkSource } from './source.ts';

/** What must be made before a chunk can be. */
export interface Needs {
  /** It needs all the roads whose rings lie here. */
  area: Box;
  /** The chunks whose ground its buildings and gardens ask for, itself among them. None if no settlement reaches it. */
  settled: ChunkPlace[];
}

export interface BlocksOrder extends ChunkPlace {
  world: Pick<World, 'roads' | 'profiles' | 'settlements' | 'landmarks'>;
  footprint: Footprint;
  lanes: Lane[];
  tiles: GroundTile[];
  /** The graph's own, which have yet to give way to buildings and paths. */
  plants: PlacedProp[];
}

/** A plant that stands farther than this from a building or a path is not in its way. */
const PLANT_GAP_M = 12;

function meets(district: Outlined, box: Box): boolean {
  const { region, contains } = tractOf(district);
  return contains(middleOf(box)) || region.some((loop) => segmentsOf(closed(loop)).some((edge) => clipped(edge, box)));
}

/** It routes no road, so it is cheap. */
export function needsOf(place: ChunkPlace, source: ChunkSource): Needs {
  const box = chunkBox(place);
  const { settings } = settingsOf(source, {});
  const { landM, kerbM } = lotReachesM(settings);
  const withEarthworks = (own: Box) => grown(own, reachOf(source.grading) + source.grading.cellM);
  // A lot's middle lies in its district, and its land may lie outside.
  const districtsOf = (own: ChunkPlace) => {
    const reach = grown(chunkBox(own), landM + PLANT_GAP_M);
    const districts = source.roads.settlementsIn(reach).flatMap((settlement) => settlement.districts ?? []);
    return districts.filter((district) => meets(district, reach));
  };
  const districts = districtsOf(place);
  if (districts.length === 0) return { area: withEarthworks(box), settled: [] };

  const { planM, groundM } = blockMarginsM(settings);
  const settled = chunksIn(grown(box, groundM)).filter((own) => districtsOf(own).length > 0);
  const kerbs = overlapOf(grown(box, planM), grown(boxOfBoxes(districts.map((own) => tractOf(own).box)), kerbM));
  return { area: boxOfBoxes([kerbs, ...settled.map((own) => withEarthworks(chunkBox(own)))]), settled };
}

export function buildBlocks(order: BlocksOrder, source: ChunkSource): Share {
  const { footprint, lanes, tiles, plants } = order;
  const box = chunkBox(order);
  const context = settingsOf(source, order.world.profiles);
  const world = { ...context.settings, nodes: {}, ...order.world };
  const terrain = { tilesIn: (near: Box) => tiles.filter((tile) => boxesMeet(tile.box, near)) };
  const { parts, props, diagnostics, takenIn } = runSteps(
    blockSteps({ world, footprint, lanes, terrain }, box),
    context,
  );
  const built = new Claims(takenIn(grown(box, PLANT_GAP_M)));
  return {
    ...emptyShare(),
    parts,
    props: [
      ...props.flatMap(({ model, instances }) => instances.map((instance) => ({ model, instance }))),
      ...plants.filter(({ instance }) => standsClear(instance, built)),
    ],
    diagnostics,
  };
}
