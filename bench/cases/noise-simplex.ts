import { fastestKernels } from '../../src/core/kernels/kernels.ts';
import { checkSpread, ourNoise, peerNoise } from '../inputs/noise-square.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<number[]>({
  title: 'Six octaves of simplex noise on 1024 by 1024 samples',
  peerName: 'simplex-noise',
  unit: 'sample',
  target: 10,
  ours: () => ourNoise(fastestKernels(), 'simplex'),
  peer: peerNoise,
  check: checkSpread,
});
