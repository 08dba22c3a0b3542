import { clamp } from '../../core/geometry/vector.ts';

export { linearColor } from '../../world/built/color.ts';

export function srgbByte(linear: number): number {
  const value = clamp(linear, 0, 1);
  return Math.round(255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055));
}
