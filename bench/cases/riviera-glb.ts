import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { NO_DATA } from '../../test/support/outside-data.ts';
import { RIVIERA } from '../inputs/riviera.ts';
import { glbNotes, glbOfBuild } from '../inputs/wide-worlds.ts';
import { defineCase } from '../runner/case.ts';

const MOST_BYTES = 120e6;

export default defineCase({
  title: "The Riviera's world.glb with default flags, in at most 120 MB",
  peerName: 'the same with --compress',
  unit: 'build',
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 0,
  skip: () => (existsSync(RIVIERA) ? undefined : NO_DATA),
  ours: glbOfBuild(() => [RIVIERA]),
  peer: glbOfBuild(() => [RIVIERA, '--compress']),
  notes: glbNotes,
  check(ours, peer) {
    assert(ours.bytes <= MOST_BYTES, glbNotes(ours, peer)[0]);
    assert(ours.triangles > 2e6, 'We made too few triangles for a city.');
  },
});
