import type { BuiltInMaterial } from '../material.ts';
import {
  centred,
  door,
  GLASS,
  glazing,
  IRON,
  LINE_M,
  ledge,
  masonry,
  railing,
  recess,
  STONE,
  shutters,
  sill,
  slats,
  WHITE,
  WOOD,
} from './fittings.ts';
import {
  CELL_M,
  glossy,
  grown,
  matte,
  type Rect,
  ROWS,
  sheetMaterial,
  type TexturePainter,
  WHOLE_CELL,
} from './sheet.ts';

/** The pattern of a façade. Walls are near white, and take their colour from the mesh; brick has its own. */
interface FacadePattern {
  average: string;
  wall(sheet: TexturePainter): void;
  upper(sheet: TexturePainter, bay: number): void;
  /** The same as `upper` when left out. */
  ground?(sheet: TexturePainter, bay: number): void;
  entrance(sheet: TexturePainter): void;
}

const PLASTER = matte('#e8e6e0');
const SHUTTER = matte('#6e8f86');
const BRICKS = [matte('#a8664c'), matte('#a8664c'), matte('#9a5542'), matte('#b07a5a')];
const TINTED_GLASS = glossy('#6f93ab');
const PLINTH_M = 0.35;

const band = (bottomM: number, topM: number): Rect => [0, bottomM, CELL_M, topM];

function plaster(sheet: TexturePainter): void {
  sheet.fill(PLASTER, WHOLE_CELL);
  sheet.grain(WHOLE_CELL, 0.045);
}

function glassDoors(sheet: TexturePainter): void {
  glazing(sheet, centred(2.1, 0.04, 2.4), IRON, [2, 1]);
  ledge(sheet, WHITE, centred(2.7, 2.48, 2.64), 0.3);
}

const stucco: FacadePattern = {
  average: '#d3d5d0',
  wall: plaster,
  upper(sheet) {
    const opening = centred(1, 0.9, 2.3);
    sheet.fill(WHITE, grown(opening, 0.08));
    glazing(sheet, opening, WHITE, [2, 3]);
    sill(sheet, WHITE, opening);
    shutters(sheet, SHUTTER, opening);
  },
  entrance: (sheet) => door(sheet, WOOD, WHITE),
};

const townhouse: FacadePattern = {
  average: '#cfd0cd',
  wall: plaster,
  upper(sheet, bay) {
    const hasBalcony = bay % 3 === 1;
    const opening = centred(1.15, hasBalcony ? 0.3 : 0.8, 2.4);
    ledge(sheet, WHITE, band(0.1, 0.22));
    sheet.shade(grown(opening, 0.16), 0.82);
    sheet.fill(WHITE, grown(opening, 0.13));
    ledge(sheet, WHITE, centred(1.65, 2.58, 2.68));
    glazing(sheet, opening, WHITE, [2, 3]);
    sill(sheet, WHITE, hasBalcony ? centred(1.7, 0.28, 0) : opening);
    if (hasBalcony) railing(sheet, centred(1.76, 0.28, 1.2));
  },
  ground(sheet) {
    const opening = centred(1.2, 0.9, 2.4);
    slats(sheet, WHOLE_CELL, CELL_M / 8, 0.68);
    glazing(sheet, opening, WHITE, [2, 2]);
    sill(sheet, STONE, opening);
  },
  entrance(sheet) {
    slats(sheet, WHOLE_CELL, CELL_M / 8, 0.68);
    door(sheet, WOOD, STONE, 1.5);
  },
};

const brick: FacadePattern = {
  average: '#94695a',
  wall: (sheet) => masonry(sheet, BRICKS, STONE, [12, 32], 0.16),
  upper(sheet) {
    const opening = centred(1.1, 0.85, 2.35);
    glazing(sheet, opening, WHITE, [2, 2]);
    sheet.fill(STONE, centred(1.4, 2.35, 2.56), 1.08);
    sill(sheet, WHITE, opening);
  },
  entrance: (sheet) => door(sheet, IRON, WHITE),
};

const boards: FacadePattern = {
  average: '#d0d0cc',
  wall(sheet) {
    sheet.fill(PLASTER, WHOLE_CELL);
    for (let y = 0; y < CELL_M; y += CELL_M / 16) sheet.shade(band(y, y + CELL_M / 16), 0.9, 1.02);
    slats(sheet, band(7 * LINE_M, CELL_M + LINE_M), CELL_M / 16, 0.75);
  },
  upper(sheet, bay) {
    const opening = centred(bay % 3 === 2 ? 1.7 : 1, 0.9, 2.25);
    ledge(sheet, WHITE, grown(opening, 0.11));
    glazing(sheet, opening, WHITE, [bay % 3 === 2 ? 3 : 2, 2]);
  },
  entrance: (sheet) => door(sheet, WOOD, WHITE, 1),
};

const flats: FacadePattern = {
  average: '#b9bcbc',
  wall: plaster,
  upper(sheet, bay) {
    if (bay % 4 === 0 || bay % 4 === 3) {
      glazing(sheet, centred(1.6, 1, 2.35), WHITE, [2, 1]);
      sill(sheet, WHITE, centred(1.5, 1, 0));
    } else {
      const loggia = centred(2.4, 0.15, 2.7);
      sheet.shade(loggia, 0.5, 0.82);
      glazing(sheet, centred(1.9, 0.2, 2.3), STONE, [2, 1]);
      if (sheet.random.chance(0.25)) ledge(sheet, SHUTTER, centred(2.4, sheet.random.range(2, 2.3), 2.7), 0.2);
      recess(sheet, loggia);
      sheet.fill(WHITE, centred(2.4, 0.15, 0.7));
      railing(sheet, centred(2.36, 0.62, 1.12));
    }
    sheet.fill(WHITE, band(0, 0.15));
    sheet.shade(band(0.15, 0.15 + LINE_M), 0.8);
  },
  ground: (sheet) => glazing(sheet, centred(1.7, 1, 2.35), WHITE, [2, 1]),
  entrance: glassDoors,
};

const glass: FacadePattern = {
  average: '#8e9ea8',
  wall: plaster,
  upper(sheet) {
    for (const x of [0.3, 1.5]) {
      const pane: Rect = [x, 0.7, x + 1.2, 2.85];
      sheet.fill(IRON, pane);
      sheet.fill(TINTED_GLASS, grown(pane, -1.5 * LINE_M), sheet.random.range(0.78, 1));
      if (sheet.random.chance(0.2)) sheet.fill(STONE, [x + 0.04, sheet.random.range(1.8, 2.5), x + 1.16, 2.8], 0.8);
      sheet.shade(pane, 1.08, 0.8);
    }
    sheet.shade(centred(2.4, 0, 0.7), 0.72);
    sheet.shade(centred(2.4, 2.85, CELL_M), 0.72);
    recess(sheet, centred(2.4, 0.7, 2.85));
  },
  ground: (sheet) => glazing(sheet, centred(2.4, 0.4, 2.6), IRON, [2, 1]),
  entrance: glassDoors,
};

const works: FacadePattern = {
  average: '#cacac6',
  wall(sheet) {
    sheet.fill(PLASTER, WHOLE_CELL);
    for (let x = 0; x < CELL_M; x += CELL_M / 16) sheet.shade([x, 0, x + 2 * LINE_M, CELL_M], 0.84);
  },
  upper(sheet, bay) {
    if (bay % 4 === 0) return;
    sheet.fill(STONE, centred(2.3, 1.75, 2.45));
    for (const x of [0.4, 1.15, 1.9]) sheet.fill(GLASS, [x, 1.8, x + 0.7, 2.4], sheet.random.range(0.75, 1.05));
    recess(sheet, centred(2.3, 1.75, 2.45));
  },
  entrance(sheet) {
    const opening = centred(2.3, 0, 2.45);
    sheet.fill(IRON, centred(2.44, 0, 2.52));
    sheet.fill(STONE, opening);
    slats(sheet, opening, 6 * LINE_M, 0.72);
    recess(sheet, opening);
  },
};

function draw(facade: FacadePattern, sheet: TexturePainter): void {
  sheet.eachCell((bay, row) => {
    if (row === ROWS.base) {
      masonry(sheet, [STONE], STONE, [4, 8], 0.14);
      sheet.grain(WHOLE_CELL, 0.06);
      return;
    }
    facade.wall(sheet);
    if (row === ROWS.blank) return;
    if (row !== ROWS.ground) return facade.upper(sheet, bay);
    sheet.fill(STONE, band(0, PLINTH_M), 0.93);
    sheet.shade(band(PLINTH_M, 1.1), 1, 0.92);
    if (bay === 0) facade.entrance(sheet);
    else (facade.ground ?? facade.upper)(sheet, bay);
  });
}

const FACADES = { stucco, townhouse, brick, boards, flats, glass, works };
export type FacadeName = keyof typeof FACADES;

export const FACADE_MATERIALS: Record<string, BuiltInMaterial> = Object.fromEntries(
  Object.entries(FACADES).map(([name, facade]) => [
    `facade-${name}`,
    sheetMaterial(`facade-${name}`, facade.average, { share: 0.38, cells: 1 }, (sheet) => draw(facade, sheet)),
  ]),
);
