import assert from 'node:assert/strict';
import { makeNaturalIsland } from '../../src/generate/island/land/natural-island.ts';
import type { Side } from '../runner/case.ts';

export const ISLAND_SEED = 7;

export interface IslandProof {
  cells: number;
  triangles: number;
  /** The share of the rain that reaches the sea. */
  drained?: number;
}

/** Climate, cells, land and rivers. */
export const firstSteps =
  (cellCount: number): Side<IslandProof> =>
  () =>
  () => {
    const { cells, land, rivers } = makeNaturalIsland({ seed: ISLAND_SEED, cellCount }, { until: 'rivers' });
    let [rainM3ps, atSeaM3ps] = [0, 0];
    for (let cell = 0; cell < cells.count; cell++) {
      rainM3ps += rivers.rainM3ps[cell];
      atSeaM3ps += land.isSea[cell] * rivers.flowM3ps[cell];
    }
    return { units: 1, proof: { cells: cells.count, triangles: cells.cornerX.length, drained: atSeaM3ps / rainM3ps } };
  };

export function checkIsland({ cells, drained = 0 }: IslandProof, cellCount: number): void {
  assert(Math.abs(cells / cellCount - 1) < 0.01, `There are ${cells} cells.`);
  assert(Math.abs(drained - 1) < 1e-9, `The sea gets ${drained} of the rain.`);
}
