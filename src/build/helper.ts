import { divideBlocks } from '../blocks/build-blocks.ts';
import { divideFaults } from '../check/check-built.ts';
import type { Solids } from '../check/world-faces.ts';
import { once } from '../materials/texture.ts';
import type { Divided } from '../model/divided.ts';
import type { LaneGraph } from '../model/lanes.ts';
import { divideTerrain, type TerrainInput } from '../terrain/build-terrain.ts';
import type { TileSurface } from '../terrain/mesher/surface.ts';
import { buffersOf, type Transfer } from '../workers/messages.ts';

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
