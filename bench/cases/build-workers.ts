import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { NO_DATA } from '../../test/support/outside-data.ts';
import { type BuildProof, cliBuild } from '../inputs/cli-build.ts';
import { RIVIERA } from '../inputs/riviera.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<BuildProof>({
  title: 'The Riviera, the whole of `roadloom build`, on two workers',
  peerName: 'itself with --workers 1',
  unit: 'map',
  target: 1.5,
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  skip: () => (existsSync(RIVIERA) ? undefined : NO_DATA),
  ours: cliBuild(RIVIERA, '--workers', '2'),
  peer: cliBuild(RIVIERA, '--workers', '1'),
  notes: ({ mainShare }) => [
    `The calling thread did ${Math.round(100 * mainShare)}% of the work; the target is under 10%.`,
  ],
  check: (ours, peer) => assert.deepEqual(ours.digests, peer.digests),
});
