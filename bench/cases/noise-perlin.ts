import { fastestKernels } from '../../src/core/kernels/kernels.ts';
import { checkSpread, ourNoise, peerNoise } from '../inputs/noise-square.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<number[]>({
  title: 'Six octaves of Perlin noise, the default kind, on 1024 by 1024 samples',
  peerName: 'simplex-noise',
  unit: 'sample',
  target: 10,
  ours: () => ourNoise(fastestKernels(), 'perlin'),
  peer: peerNoise,
  check: checkSpread,
});
