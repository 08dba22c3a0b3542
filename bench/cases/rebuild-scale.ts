import assert from 'node:assert/strict';
import { type DragProof, rebuildRound } from '../inputs/dragged-town.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<DragProof>({
  title: 'Roads rebuilt after one node has moved, in a town of 1,020 junctions',
  peerName: 'itself in a town of 96',
  unit: 'build',
  target: 0.67,
  rounds: 5,
  ours: () => rebuildRound(32),
  peer: () => rebuildRound(10),
  check(large, small) {
    assert(large.junctions === 1020 && small.junctions === 96, 'Junctions went missing.');
    assert(large.lanePoints.length > 0 && small.lanePoints.length > 0, 'A dragged junction has no lanes.');
  },
});
