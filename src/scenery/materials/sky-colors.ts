import { linearColor } from '../../world/built/color.ts';

/** `skyLight` is what a matt face receives if it looks up, and `groundLight` if it looks down. */
export const SKY_COLORS = [
  'zenith',
  'horizon',
  'cloud',
  'cloudBase',
  'skyLight',
  'groundLight',
  'glow',
  'sun',
] as const;

const DAY_SUN = linearColor('#fff4de').map((light) => 3.2 * light);

/** Linear colours in the order of `SKY_COLORS`, by the sun's height in degrees. Below the horizon, `sun` is the moon. */
// biome-ignore format: a table
export const SKY_KEYS: [heightDeg: number, colors: number[][]][] = [
  [-12, [[0.005, 0.009, 0.026], [0.034, 0.036, 0.058], [0.045, 0.042, 0.052], [0.022, 0.022, 0.032], [0.06, 0.07, 0.11], [0.05, 0.042, 0.036], [0, 0, 0], [0.04, 0.055, 0.09]]],
  [-4, [[0.012, 0.03, 0.11], [0.16, 0.13, 0.2], [0.22, 0.12, 0.15], [0.05, 0.05, 0.09], [0.11, 0.125, 0.2], [0.05, 0.045, 0.05], [0.9, 0.26, 0.06], [0, 0, 0]]],
  [1, [[0.03, 0.09, 0.3], [0.6, 0.42, 0.38], [1.2, 0.62, 0.42], [0.24, 0.2, 0.28], [0.27, 0.26, 0.34], [0.12, 0.1, 0.09], [2, 0.62, 0.12], [1.1, 0.36, 0.1]]],
  [8, [[0.04, 0.15, 0.48], [0.66, 0.64, 0.7], [1.7, 1.35, 1], [0.45, 0.43, 0.52], [0.42, 0.44, 0.52], [0.2, 0.18, 0.15], [1, 0.55, 0.2], [2.9, 1.8, 0.9]]],
  [25, [[0.045, 0.2, 0.66], [0.52, 0.72, 0.98], [1.7, 1.68, 1.62], [0.55, 0.62, 0.75], [0.5, 0.57, 0.68], [0.26, 0.26, 0.24], [0.3, 0.276, 0.234], DAY_SUN]],
];
