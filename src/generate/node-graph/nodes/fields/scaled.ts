import { SHAPES } from '../../../../core/kernels/kernel-set.ts';
import { fastestKernels } from '../../../../core/kernels/kernels.ts';

type Range = [low: number, high: number];

/** Takes the values from one range to another, in place. */
export function scaled(
  values: Float32Array,
  [fromLow, fromHigh]: Range,
  [toLow, toHigh]: Range,
  shape: (typeof SHAPES)[number] = 'linear',
): Float32Array {
  const scale = 1 / (fromHigh - fromLow);
  fastestKernels().remap(values, values.length, fromLow, scale, toLow, toHigh, SHAPES.indexOf(shape));
  return values;
}
