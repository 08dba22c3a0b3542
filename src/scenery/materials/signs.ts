// One picture with the letters and the faces of every road sign, so that all signs are one material.

import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { clamp, length2 } from '../../core/geometry/vector.ts';
import type { BuiltInMaterial, Pixels } from './material.ts';
import { pixelTexture } from './texture.ts';

/** The strokes of each letter. A pair of digits is a point on a grid 4 across and 6 up. */
// biome-ignore format: a table
const STROKES: Record<string, string> = {
  A: '002640 1232', B: '000636454433 033342413000', C: '4536160501103041', D: '00062645413000', E: '46060040 0333', F: '460600 0333',
  G: '45361605011030414323', H: '0006 4046 0343', I: '2026 1636 1030', J: '4641301001', K: '0006 4602 1340', L: '060040',
  M: '0006234640', N: '00064046', O: '100105163645413010', P: '00063645443303', Q: '100105163645413010 2240',
  R: '00063645443303 2340', S: '453616050413334241301001', T: '0646 2620', U: '060110304146', V: '062046', W: '0610243046',
  X: '0046 0640', Y: '062346 2320', Z: '06460040', 0: '100105163645413010', 1: '142620', 2: '05163645440040',
  3: '05163645443323 334241301001', 4: '30360242', 5: '4606043443413000', 6: '36160501103041423303', 7: '064610',
  8: '13040516364544331302011030414233', 9: '10304145361605041343', '-': '1333', '.': '2020', "'": '2625', '/': '1036',
};
const LETTERS = Object.keys(STROKES).join('');

type Rgba = readonly [number, number, number, number];
const [WHITE, RED, CLEAR]: Rgba[] = [
  [255, 255, 255, 255],
  [196, 30, 28, 255],
  [255, 255, 255, 0],
];

/** Each gives the colour at a place that runs from -1 to 1, across and up. */
const PICTURES = {
  plain: () => WHITE,
  disc: (x: number, y: number) => (length2(x, y) > 0.94 ? CLEAR : WHITE),
  ring: (x: number, y: number) => (length2(x, y) > 0.94 ? CLEAR : length2(x, y) > 0.72 ? RED : WHITE),
  'no-entry': (x: number, y: number) =>
    length2(x, y) > 0.94 ? CLEAR : Math.abs(x) < 0.72 && Math.abs(y) < 0.16 ? WHITE : RED,
  arrow: (x: number, y: number) =>
    (y > 0.1 ? Math.abs(x) < 0.75 * (0.9 - y) : Math.abs(x) < 0.2 && y > -0.9) ? WHITE : CLEAR,
};
export type SignPicture = keyof typeof PICTURES;

const SIDE = 512;
const LETTER = { width: 42, height: 64, gridX: 6.5, gridY: 8, halfStroke: 4.2 };
const LETTERS_A_ROW = 12;
const PICTURE = { side: 128, top: 256 };

/** Left, top, right and bottom, as shares of the picture. */
export type SignCell = [number, number, number, number];

export function cellOfLetter(letter: string): SignCell | undefined {
  const i = LETTERS.indexOf(letter);
  const [left, top] = [(i % LETTERS_A_ROW) * LETTER.width, Math.floor(i / LETTERS_A_ROW) * LETTER.height];
  return i < 0 ? undefined : [left / SIDE, top / SIDE, (left + LETTER.width) / SIDE, (top + LETTER.height) / SIDE];
}

export function cellOfPicture(name: SignPicture): SignCell {
  const i = Object.keys(PICTURES).indexOf(name);
  const [left, top] = [(i % 4) * PICTURE.side, PICTURE.top + Math.floor(i / 4) * PICTURE.side];
  return [left / SIDE, top / SIDE, (left + PICTURE.side) / SIDE, (top + PICTURE.side) / SIDE];
}

/** Text as a sign can show it: in capitals, and without accents. It is undefined where a letter is of another script. */
export function signText(text: string): string | undefined {
  const plain = text.toUpperCase().normalize('NFKD').replace(/\p{M}/gu, '').replace('’', "'");
  const letters = [...plain].map((letter) => (LETTERS.includes(letter) || /\p{L}/u.test(letter) ? letter : ' '));
  const shown = letters.join('').replace(/ +/g, ' ').trim();
  return shown && letters.every((letter) => letter === ' ' || LETTERS.includes(letter)) ? shown : undefined;
}

function draw(): Pixels {
  const data = new Uint8Array(4 * SIDE * SIDE).map((_, i) => CLEAR[i % 4]);
  const paint = (cell: SignCell, colorAt: (x: number, y: number) => Rgba) => {
    const [left, top, right, bottom] = cell.map((share) => share * SIDE);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++)
        data.set(colorAt(column + 0.5 - (left + right) / 2, (top + bottom) / 2 - row - 0.5), 4 * (row * SIDE + column));
    }
  };
  for (const [letter, strokes] of Object.entries(STROKES)) {
    const lines = strokes.split(' ').map((stroke) =>
      (stroke.match(/../g) ?? []).map(([x, y]) => ({
        x: (Number(x) - 2) * LETTER.gridX,
        z: (Number(y) - 3) * LETTER.gridY,
      })),
    );
    paint(cellOfLetter(letter) as SignCell, (x, z) => {
      const away = lines.flatMap((line) => line.slice(1).map((to, i) => distanceToSegment(line[i], to, { x, z })));
      return [255, 255, 255, 255 * clamp(0.5 + (LETTER.halfStroke - Math.min(...away)) / 3, 0, 1)];
    });
  }
  for (const [name, colorAt] of Object.entries(PICTURES))
    paint(cellOfPicture(name as SignPicture), (x, y) => colorAt((2 * x) / PICTURE.side, (2 * y) / PICTURE.side));
  return { width: SIDE, height: SIDE, data };
}

export const SIGNS: BuiltInMaterial = {
  repeatM: 1,
  roughness: 0.55,
  alphaMode: 'MASK',
  average: [1, 1, 1],
  textures: { color: pixelTexture('signs', draw) },
};
