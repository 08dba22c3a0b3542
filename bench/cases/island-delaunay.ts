import assert from 'node:assert/strict';
import Delaunator from 'delaunator';
import { makeNaturalIsland } from '../../src/generate/island/land/natural-island.ts';
import { checkIsland, firstSteps, ISLAND_SEED, type IslandProof } from '../inputs/island.ts';
import { defineCase } from '../runner/case.ts';

const CELLS = 100_000;

export default defineCase<IslandProof>({
  title: 'Climate, cells, land and rivers of an island of 100,000 cells',
  peerName: 'delaunator alone, on the same sites',
  unit: 'island',
  target: 1 / 8,
  rounds: 31,
  ours: firstSteps(CELLS),
  peer() {
    const { count, x, z } = makeNaturalIsland({ seed: ISLAND_SEED, cellCount: CELLS }, { until: 'cells' }).cells;
    const sites = Float64Array.from({ length: 2 * count }, (_, at) => (at % 2 ? z : x)[at >> 1]);
    return () => ({ units: 1, proof: { cells: count, triangles: new Delaunator(sites).triangles.length / 3 } });
  },
  check(ours, peer) {
    checkIsland(ours, CELLS);
    assert.equal(ours.triangles, peer.triangles);
  },
});
