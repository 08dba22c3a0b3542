import assert from 'node:assert/strict';
import { gridTown } from '../../test/build/towns.ts';
import { type BuildProof, cliBuild } from '../inputs/cli-build.ts';
import { defineCase } from '../runner/case.ts';

const buildOf = (columns: number, rows: number) =>
  cliBuild(() => gridTown({ columns, rows, terrain: { kind: 'implied' } }), '--split');

export default defineCase<BuildProof>({
  title: 'A town of 10,000 junctions, the whole of `roadloom build --split`',
  peerName: 'itself with 1,000',
  unit: 'build',
  target: 1 / 11,
  mostBytes: (peerBytes) => 2 * peerBytes,
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 0,
  // The four corners of a grid are no junctions.
  ours: buildOf(122, 82),
  peer: buildOf(40, 25),
  check({ counts: large }, { counts: small }) {
    assert.deepEqual([large.junctions, large.errors, small.junctions, small.errors], [10_000, 0, 996, 0]);
  },
});
