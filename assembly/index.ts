// The kernels in AssemblyScript. src/kernels/kernel-set.ts says what each does; src/kernels/plain has their twins.
export { blend, combine, curve, remap, terrace } from './each';
export { convolve, slope, warp } from './neighbours';
export { cellNoise, perlinNoise, simplexNoise } from './noise';
