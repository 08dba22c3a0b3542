import type { KernelSet } from './kernel-set.ts';
import { eachSample } from './plain/each.ts';
import { withNeighbours } from './plain/neighbours.ts';
import { noises } from './plain/noise.ts';
import { loadSimd } from './simd.ts';

export const PLAIN_KERNELS: KernelSet = { ...noises, ...eachSample, ...withNeighbours };

let fastest: KernelSet | undefined;

/** The SIMD kernels where they run, and else the plain ones. Both give the same bits. */
export function fastestKernels(): KernelSet {
  fastest ??= loadSimd() ?? PLAIN_KERNELS;
  return fastest;
}
