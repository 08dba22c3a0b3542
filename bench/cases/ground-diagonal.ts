import { oneRoad } from '../../test/terrain/wide-worlds.ts';
import { builtGlb, glbNotes, sizesWithin } from '../inputs/wide-worlds.ts';
import { defineCase } from '../runner/case.ts';

const LENGTH_M = 190_000;
const MOST_TIMES = 2;

export default defineCase({
  title: 'A road of 190 km on a diagonal, through hills',
  peerName: 'the same road due east',
  unit: 'build',
  target: 1 / MOST_TIMES,
  mostBytes: (peerBytes) => MOST_TIMES * peerBytes,
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 0,
  ours: builtGlb(oneRoad({ x: LENGTH_M * Math.SQRT1_2, z: LENGTH_M * Math.SQRT1_2 }, { kind: 'noise' })),
  peer: builtGlb(oneRoad({ x: LENGTH_M, z: 0 }, { kind: 'noise' })),
  notes: glbNotes,
  check: sizesWithin(MOST_TIMES),
});
