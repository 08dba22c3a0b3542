import { deepStrictEqual } from 'node:assert';
import { fastestKernels, PLAIN_KERNELS } from '../../src/core/kernels/kernels.ts';
import { ourNoise } from '../inputs/noise-square.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<number[]>({
  title: 'Six octaves of simplex noise in WebAssembly SIMD',
  peerName: 'our plain kernel',
  unit: 'sample',
  target: 3,
  ours: () => ourNoise(fastestKernels(), 'simplex'),
  peer: () => ourNoise(PLAIN_KERNELS, 'simplex'),
  check: deepStrictEqual,
});
