import { smallTowns } from '../../test/terrain/wide-worlds.ts';
import { builtGlb, glbNotes, sizesWithin } from '../inputs/wide-worlds.ts';
import { defineCase } from '../runner/case.ts';

const MOST_TIMES = 3;

const withSecondAt = (x: number, z: number) =>
  builtGlb(
    smallTowns(
      [
        { x: 0, z: 0 },
        { x, z },
      ],
      { kind: 'noise' },
    ),
  );

export default defineCase({
  title: 'Two small towns that lie 100 km apart',
  peerName: 'the same towns side by side',
  unit: 'build',
  target: 1 / MOST_TIMES,
  mostBytes: (peerBytes) => MOST_TIMES * peerBytes,
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  ours: withSecondAt(70_710, 70_710),
  peer: withSecondAt(300, 0),
  notes: glbNotes,
  check: sizesWithin(MOST_TIMES),
});
