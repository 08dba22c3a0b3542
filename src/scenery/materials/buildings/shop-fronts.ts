import { GLASS, LINE_M, ledge, recess, STONE, WHITE } from './fittings.ts';
import {
  CELL_M,
  glossy,
  grown,
  matte,
  type Rect,
  sheetMaterial,
  type TexturePaint,
  type TexturePainter,
} from './sheet.ts';

/** Each shop takes this many cells of the sheet, side by side. */
export const SHOP_CELLS = 2;
/** How far up a shop front its name board begins, as a share of its height. */
export const NAME_BOARD_SHARE = 0.78;

const WIDTH_M = SHOP_CELLS * CELL_M;
const BOARD_M = NAME_BOARD_SHARE * CELL_M;
const PAINTS = ['#27473a', '#7c2a2a', '#26395a', '#34373a', '#a9762c', '#3d7480', '#5d3f30'].map(matte);
const GOODS = ['#b08a5a', '#a5584c', '#7f9a7a', '#b9bcc0'].map(glossy);
const NAMES = 'CAFE HOTEL PIZZA BISTRO RADIO OPTIC DELI FLORIST BAR SPORT PHOTO SALON TOAST BOOTS PASTA CHEESE'.split(
  ' ',
);

/** Five rows of three dots each, from the top. */
// biome-ignore format: a table
const LETTERS: Record<string, string> = {
  A: '010101111101101', B: '110101110101110', C: '011100100100011', D: '110101101101110', E: '111100110100111',
  F: '111100110100100', H: '101101111101101', I: '111010010010111', L: '100100100100111', N: '111101101101101',
  O: '111101101101111', P: '110101110100100', R: '110101110101101', S: '011100010001110', T: '111010010010010',
  Z: '111001010100111',
};

function write(sheet: TexturePainter, name: string, ink: TexturePaint): void {
  const dotM = 3 * LINE_M;
  const pitchM = 4 * dotM + LINE_M;
  for (const [i, letter] of [...name].entries()) {
    for (const [dot, isSet] of [...LETTERS[letter]].entries()) {
      const x = (WIDTH_M - name.length * pitchM) / 2 + i * pitchM + (dot % 3) * dotM;
      const y = BOARD_M + 0.38 - Math.floor(dot / 3) * dotM;
      if (isSet === '1') sheet.fill(ink, [x, y, x + dotM, y + dotM]);
    }
  }
}

function display(sheet: TexturePainter, pane: Rect): void {
  const { random } = sheet;
  const [left, bottom, right, top] = pane;
  sheet.fill(GLASS, pane, 0.75);
  for (const shelfY of [bottom + 0.05, bottom + 0.55]) {
    for (let x = left + 0.1; x < right - 0.4; x += random.range(0.3, 0.55)) {
      const item: Rect = [x, shelfY, x + random.range(0.12, 0.28), shelfY + random.range(0.15, 0.4)];
      sheet.fill(random.pick(GOODS), item, random.range(0.55, 0.8));
    }
    sheet.fill(STONE, [left, shelfY - LINE_M, right, shelfY], 0.55);
  }
  sheet.shade([left, bottom + 1, right, top], 1.4, 1);
  recess(sheet, pane);
}

function drawShop(sheet: TexturePainter, number: number): void {
  const paint = sheet.random.pick(PAINTS);
  const isLight = sheet.random.chance(0.3);
  sheet.fill(STONE, [0, 0, WIDTH_M, CELL_M], 1.05);
  sheet.fill(paint, [0.25, 0, WIDTH_M - 0.25, BOARD_M]);
  const doorway = sheet.random.int(3);
  let x = 0.36;
  for (let opening = 0; opening < 3; opening++) {
    const widthM = opening === doorway ? 1 : 2.04;
    if (opening === doorway) {
      sheet.fill(GLASS, [x, 0.2, x + widthM, 1.85], 0.7);
      sheet.fill(GLASS, [x, 1.93, x + widthM, BOARD_M - 0.08]);
      sheet.fill(WHITE, [x + 0.1, 0.8, x + 0.13, 1.15], 0.8);
    } else {
      display(sheet, [x, 0.5, x + widthM, BOARD_M - 0.08]);
      sheet.shade(grown([x, 0, x + widthM, 0.5], -0.09), 0.78);
    }
    x += widthM + 0.1;
  }
  ledge(sheet, isLight ? WHITE : paint, [0.18, BOARD_M, WIDTH_M - 0.18, CELL_M - 0.1], 0.14);
  write(sheet, NAMES[number % NAMES.length], isLight ? paint : WHITE);
}

export const SHOP_FRONTS = sheetMaterial(
  'shop-fronts',
  '#5f6465',
  { share: 0.85, cells: SHOP_CELLS, signs: WHITE },
  (sheet) => {
    let number = 0;
    sheet.eachCell((bay) => bay % SHOP_CELLS === 0 && drawShop(sheet, number++));
  },
);
