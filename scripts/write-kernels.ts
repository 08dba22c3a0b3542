import { writeKernels } from './package/kernels.ts';

await writeKernels();
