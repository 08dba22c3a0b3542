import assert from 'node:assert/strict';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { gridTown } from '../../test/build/towns.ts';
import { defineCase, type Side } from '../runner/case.ts';

interface TownProof {
  junctions: number;
  errors: number;
}

const MOST_GROWTH = 12;

const buildOf =
  (columns: number, rows: number): Side<TownProof> =>
  () => {
    const town = gridTown({ columns, rows, terrain: { kind: 'implied' } });
    return () => {
      const { junctions, diagnostics } = buildWorld(town);
      const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
      return { units: 1, proof: { junctions: junctions.length, errors } };
    };
  };

export default defineCase<TownProof>({
  title: 'A town of 10,000 junctions, with terrain and check',
  peerName: 'itself with 1,000',
  unit: 'build',
  target: 1 / MOST_GROWTH,
  mostBytes: (peerBytes) => MOST_GROWTH * peerBytes,
  heapMib: 12_288,
  rounds: 1,
  warmUpRounds: 0,
  // The four corners of a grid are no junctions.
  ours: buildOf(122, 82),
  peer: buildOf(40, 25),
  check(large, small) {
    assert.deepEqual(large, { junctions: 10_000, errors: 0 });
    assert.deepEqual(small, { junctions: 996, errors: 0 });
  },
});
