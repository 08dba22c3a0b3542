import { clamp } from '../../core/geometry/vector.ts';

export type Rgb = [red: number, green: number, blue: number];

export const toLinear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/** "#rrggbb" as linear light. */
export function linearColor(hex: string): Rgb {
  const channel = (at: number) => toLinear(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return [channel(1), channel(3), channel(5)];
}

export const toSrgb = (linear: number) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);

export const srgbByte = (linear: number) => Math.round(255 * toSrgb(clamp(linear, 0, 1)));
