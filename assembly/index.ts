// The kernels in AssemblyScript. src/core/kernels/kernel-set.ts says what each does; src/core/kernels/plain has their twins.
export { blend, combine, curve, remap, terrace } from './each';
export { convolve, slope, warp } from './neighbours';
export { cellNoise, perlinNoise, simplexNoise } from './noise';
