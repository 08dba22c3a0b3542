// The built-in person: a few limbs that swing, and the colours that they may wear.

import { linearColor } from '../../world/built/color.ts';

const colors = (hexes: string) => hexes.split(' ').map((hex) => linearColor(`#${hex}`));
export const WARDROBE = {
  top: colors('d8d6cf 24272c 2f4a73 8a2c2a 4d6b4a c9a447 6f7f92 b5653a 5b3a5e e0e2e6 1f6f78'),
  trousers: colors('232a3a 34476b 1d1e21 6e6553 4a4d52 9a9382'),
  skin: colors('e9c1a1 d9a77f b9825a 8a5a3a 5e3b26'),
  hair: colors('1a1512 2e2016 5a3d22 a98a55 9a9a98'),
  shoes: colors('18181a e4e4e0 4a3322'),
};
/** Two steps. */
export const CYCLE_M = 1.45;

export interface Limb {
  shape: 'limb' | 'ball';
  wears: keyof typeof WARDROBE;
  /** Its width, length and depth, and where its upper end lies from that of its parent. */
  size: [number, number, number];
  at: [number, number, number];
  parent?: number;
  /** How far it swings forward, at a place in the cycle. */
  swing?(cycleRad: number): number;
  isSmall?: boolean;
}

const sideOf = (side: number, first: number): Limb[] => {
  const wave = (cycleRad: number, lagRad = 0) => side * Math.sin(cycleRad + lagRad);
  // biome-ignore format: a table
  return [
    { shape: 'limb', wears: 'trousers', size: [0.17, 0.56, 0.18], at: [0.09 * side, 0.99, 0], swing: (at) => 0.42 * wave(at) + 0.08 },
    { shape: 'limb', wears: 'trousers', size: [0.125, 0.5, 0.135], at: [0, -0.46, 0], parent: first, swing: (at) => -0.1 - 0.75 * Math.max(0, wave(at, 1.9)) },
    { shape: 'ball', wears: 'shoes', size: [0.11, 0.1, 0.27], at: [0, -0.43, -0.05], parent: first + 1, isSmall: true },
    { shape: 'limb', wears: 'top', size: [0.105, 0.36, 0.115], at: [0.215 * side, 1.46, 0], swing: (at) => -0.36 * wave(at) },
    { shape: 'limb', wears: 'top', size: [0.085, 0.3, 0.09], at: [0.01 * side, -0.29, 0], parent: first + 3, swing: () => 0.35, isSmall: true },
    { shape: 'ball', wears: 'skin', size: [0.06, 0.12, 0.08], at: [0, -0.26, 0], parent: first + 4, isSmall: true },
  ];
};
// biome-ignore format: a table
export const LIMBS: Limb[] = [
  { shape: 'limb', wears: 'top', size: [0.39, 0.68, 0.24], at: [0, 1.52, 0] },
  { shape: 'ball', wears: 'skin', size: [0.165, 0.25, 0.2], at: [0, 1.74, -0.012] },
  { shape: 'ball', wears: 'hair', size: [0.185, 0.2, 0.21], at: [0, 1.765, 0.012], isSmall: true },
  ...sideOf(-1, 3),
  ...sideOf(1, 9),
];
