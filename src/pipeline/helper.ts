import { buffersOf, type Transfer } from '../core/workers/messages.ts';
import { divideBlocks } from '../scenery/buildings/build-blocks.ts';
import { once } from '../scenery/materials/texture.ts';
import { divideTerrain, type TerrainInput } from '../scenery/terrain/build-terrain.ts';
import type { TileSurface } from '../scenery/terrain/mesher/surface.ts';
import type { Divided } from '../world/built/divided.ts';
import type { LaneGraph } from '../world/built/lanes.ts';
import { divideFaults } from './check/check-built.ts';
import type { Solids } from './check/world-faces.ts';

/** What every helping thread is told, once the roads are built. */
export type LaidRoads = TerrainInput & LaneGraph;

/** For each stage that threads share, what more they need to divide it just as the build's own thread does. */
export interface Briefs {
  terrain: undefined;
  blocks: TileSurface[];
  check: Solids;
}

/** Makes the shares that no other thread has taken. `taken` counts them, in memory that all threads see. */
export function takeShares<Share>(work: Divided<Share, unknown>, taken: Int32Array): Map<number, Share> {
  const shares = new Map<number, Share>();
  for (let index = Atomics.add(taken, 0, 1); index < work.count; index = Atomics.add(taken, 0, 1)) {
    shares.set(index, work.make(index));
  }
  return shares;
}

/** The tasks of a thread that helps with one build. */
export function helperTasks(roads: LaidRoads) {
  const terrain = once(() => divideTerrain(roads));
  const divide: { [Stage in keyof Briefs]: (brief: Briefs[Stage]) => Divided<unknown, unknown> } = {
    terrain,
    blocks: (surfaces) =>
      divideBlocks({ ...roads, terrain: terrain().join(surfaces.map((surface) => ({ surface, parts: [] }))) }),
    check: (solids) => divideFaults({ ...roads, ...solids }),
  };
  return {
    help<Stage extends keyof Briefs>(
      job: { stage: Stage; brief: Briefs[Stage]; taken: Int32Array },
      transfer: Transfer,
    ) {
      const shares = takeShares(divide[job.stage](job.brief), job.taken);
      transfer(buffersOf(shares));
      return shares;
    },
  };
}

export type HelperTasks = ReturnType<typeof helperTasks>;
