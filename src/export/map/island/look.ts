import { clamp, lerp } from '../../../core/geometry/vector.ts';

export const SERIF = 'DejaVu Serif, Georgia, serif';
export const PARCHMENT = '#f4ecd6';
export const SEPIA = '#3d3022';
export const WATER_INK = '#2f6386';
export const FRESH_WATER = '#8dbcd2';

/** Colours at rising values. */
type Scale = readonly (readonly [value: number, color: string])[];

/** The colours of the sea, by depth in metres. */
export const SEA_SCALE: Scale = [
  [0, '#d3e7e0'],
  [7, '#b6d6d8'],
  [36, '#9cc2ce'],
];

/** The colours of the land, by height as a share of the highest peak. */
export const LAND_SCALE: Scale = [
  [0, '#e9e4bd'],
  [0.012, '#cfdcab'],
  [0.1, '#dde0af'],
  [0.25, '#e8dcab'],
  [0.5, '#dcc198'],
  [0.78, '#c6ae97'],
  [1, '#f2eee6'],
];

/** The colours for data. They rise evenly in lightness, so that they read in grey and with any colour vision. */
export const DATA_SCALE: Scale = [
  [0, '#fbf3c9'],
  [0.25, '#a9d39a'],
  [0.5, '#4da6a0'],
  [0.75, '#326a9b'],
  [1, '#33245f'],
];

export const CATEGORIES = [
  ...['#c0503f', '#7a5aa6', '#d9952b', '#2f8f83', '#c0568f', '#4d72b8'],
  ...['#8a6a3b', '#4f9140', '#cdbd45', '#6d7b86', '#e08466', '#79b5c9'],
];

export const REGION_COLORS = new Map(
  Object.entries({
    land: '#c9c6a4',
    bay: '#79b5c9',
    lake: '#4d72b8',
    mountains: '#8a6a3b',
    coast: '#e08466',
    beach: '#f0dfa0',
    cliffs: '#4f4a52',
    forest: '#4f9140',
    farmland: '#cdbd45',
  }),
);

export const categoryColor = (id: number) => CATEGORIES[id % CATEGORIES.length];

export const bytesOf = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

export const hexOf = (color: ArrayLike<number>) =>
  `#${Array.from(color, (byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;

export const darker = (hex: string) => hexOf(bytesOf(hex).map((byte) => 0.72 * byte));

/** Gives the red, green and blue bytes at a value, in an array that the next call fills again. */
export function colorsOf(scale: Scale): (value: number) => number[] {
  const stops = scale.map(([, color]) => bytesOf(color));
  const color = [0, 0, 0];
  return (value) => {
    let above = 1;
    while (above < scale.length - 1 && scale[above][0] < value) above++;
    const share = clamp((value - scale[above - 1][0]) / (scale[above][0] - scale[above - 1][0]), 0, 1);
    for (let i = 0; i < 3; i++) color[i] = lerp(stops[above - 1][i], stops[above][i], share);
    return color;
  };
}
