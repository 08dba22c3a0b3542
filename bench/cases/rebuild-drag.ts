import assert from 'node:assert/strict';
import { type DragProof, fullRound, rebuildRound } from '../inputs/dragged-town.ts';
import { defineCase } from '../runner/case.ts';

const COLUMNS = 32;

export default defineCase<DragProof>({
  title: 'Roads rebuilt after one node has moved, in a town of 1,020 junctions',
  peerName: 'a full build, with terrain and check',
  unit: 'build',
  target: 100,
  rounds: 3,
  warmUpRounds: 0,
  ours: () => rebuildRound(COLUMNS),
  peer: () => fullRound(COLUMNS),
  check(ours, peer) {
    assert(ours.lanePoints.length > 0, 'The dragged junction has no lanes.');
    assert.deepEqual(ours, peer);
  },
});
