import { clamp } from '../../core/geometry/vector.ts';

export type Rgb = [red: number, green: number, blue: number];

export const toLinear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/** "#rrggbb" as linear light. */
export function linearColor(hex: string): Rgb {
  const channel = (at: number) => toLinear(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return [channel(1), channel(3), channel(5)];
}

export function srgbByte(linear: number): number {
  const value = clamp(linear, 0, 1);
  return Math.round(255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055));
}
