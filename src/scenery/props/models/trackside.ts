// The furniture of a circuit. As all props do, each faces -Z.

import type { Vec3 } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import { type PlatePoint, painted, rectangle, regularPolygon, type Shapes, writeStrokes } from './shapes.ts';

const STEEL = '#8d9396';
const DARK = '#24282c';
const WHITE = '#f0f0ea';
const RED = '#c22b24';
const CONCRETE = '#b9b8b2';

/** The width between the legs of the `gantry` model at scale 1. */
export const GANTRY_SPAN_M = 17;
export const GRANDSTAND_M = 12;
/** How far before a bend each braking board stands. */
export const BOARDS_M = [50, 100, 150, 200];

/** Its top leans out over the track, to catch what flies. */
const fencePost = () =>
  painted((shapes) =>
    shapes.tube(STEEL, 4, [
      [0, -0.2, 0, 0.04],
      [0, 2, 0, 0.04],
      [0, 2.3, -0.28, 0.03],
    ]),
  );

/** On a grid 2 wide and 6 tall about each digit's middle. */
// biome-ignore format: a line for each digit
const DIGITS: Record<string, PlatePoint[]> = {
  0: [[0.5, 3], [-0.5, 3], [-1, 2.2], [-1, -2.2], [-0.5, -3], [0.5, -3], [1, -2.2], [1, 2.2], [0.5, 3]],
  1: [[-0.7, 2], [0.2, 3], [0.2, -3]],
  2: [[-1, 2], [-0.5, 3], [0.5, 3], [1, 2.2], [1, 1], [-1, -2.2], [-1, -3], [1, -3]],
  5: [[1, 3], [-1, 3], [-1, 0.5], [0.5, 0.5], [1, -0.3], [1, -2.2], [0.5, -3], [-0.5, -3], [-1, -2.3]],
};

const brakingBoard = (distanceM: number) => () =>
  painted((shapes) => {
    for (const x of [-0.6, 0.6]) shapes.box(STEEL, [x, 0.4, 0.06], [0.06, 1.4, 0.06]);
    shapes.slab(WHITE, [0, 1.25, -0.03], rectangle(1.7, 1.1), 0.06);
    const digits = [...String(distanceM)].map((digit) => [DIGITS[digit]]);
    writeStrokes(shapes, DARK, [0, 1.25, -0.045], digits, { gridM: 0.125, pitchM: 0.48, strokeM: 0.13 });
  });

const gantry = () =>
  painted((shapes) => {
    const halfM = GANTRY_SPAN_M / 2;
    for (const x of [-halfM, halfM]) shapes.box(DARK, [x, 3.1, 0], [0.5, 9.2, 0.7]);
    shapes.box(DARK, [0, 7, 0], [GANTRY_SPAN_M, 1.5, 0.6]);
    // The chequers are on both faces, since the beam is seen from behind too.
    const [columns, squareM] = [32, 0.5];
    for (let i = 0; i < columns; i++)
      shapes.box(WHITE, [(i + 0.5 - columns / 2) * squareM, 7 + (i % 2 ? 0.25 : -0.25), 0], [squareM, squareM, 0.64]);
    for (let i = -2; i <= 2; i++) {
      shapes.box(DARK, [0.6 * i, 5.8, -0.1], [0.46, 0.95, 0.3]);
      for (const y of [5.57, 6]) shapes.plate('#e8261c', [0.6 * i, y, -0.265], regularPolygon(10, 0.16));
    }
  });

/** One bay of a pit building: an open garage, under a glazed floor. */
const pitGarage = () =>
  painted((shapes) => {
    const [widthM, depthM] = [10, 8];
    const front = (y: number, outM = 0): Vec3 => [0, y, -depthM / 2 - outM];
    shapes.box(WHITE, [0, 3.1, 0], [widthM, 8.2, depthM]);
    shapes.plate('#15171a', front(1.75, 0.02), rectangle(7.6, 3.5));
    shapes.plate(RED, front(3.95, 0.02), rectangle(widthM, 0.55));
    shapes.plate('#33495c', front(5.75, 0.02), rectangle(9.4, 1.9));
    for (const x of [-2.35, 0, 2.35]) shapes.box(WHITE, [x, 5.75, -depthM / 2], [0.12, 1.9, 0.12]);
    shapes.box(CONCRETE, front(4.4, 0.5), [widthM, 0.18, 1]);
    shapes.box(STEEL, [0, 7.3, -0.5], [widthM, 0.2, depthM + 1]);
  });

const SHIRTS = [RED, WHITE, '#e8b52e', '#2f5fa8', '#ef7d22', '#2b2f35', '#3f8f5a'];

function crowd(shapes: Shapes, random: Random, y: number, z: number): void {
  for (let x = 0.6 - GRANDSTAND_M / 2; x < GRANDSTAND_M / 2; x += 0.72) {
    if (random.next() < 0.25) continue;
    shapes.slab(random.pick(SHIRTS), [x, y + 0.3, z], rectangle(0.46, 0.6), 0.25);
    shapes.plate(random.pick(['#e0b090', '#b98560', '#7a5238']), [x, y + 0.74, z + 0.1], regularPolygon(5, 0.14));
  }
}

/** One bay of a roofed stand, with its crowd. */
const grandstand = () =>
  painted((shapes) => {
    const [rows, treadM, riseM] = [9, 0.9, 0.55];
    const random = new Random(1);
    for (let row = 0; row < rows; row++) {
      const [topY, z] = [1.6 + row * riseM, (row + 0.5 - rows / 2) * treadM];
      shapes.box(CONCRETE, [0, topY / 2 - 1, z], [GRANDSTAND_M, topY + 2, treadM]);
      crowd(shapes, random, topY, z);
    }
    const backZ = (rows * treadM) / 2;
    shapes.plate(RED, [0, 1, -backZ - 0.02], rectangle(GRANDSTAND_M, 0.9));
    for (const x of [-3, 3]) shapes.box(STEEL, [x, 4, backZ], [0.3, 11, 0.3]);
    shapes.box(WHITE, [0, 9.6, 0.3], [GRANDSTAND_M, 0.25, 2 * backZ]);
  });

export const TRACKSIDE_MODELS = {
  'fence-post': fencePost,
  gantry,
  'pit-garage': pitGarage,
  grandstand,
  ...Object.fromEntries(BOARDS_M.map((distanceM) => [`braking-board-${distanceM}`, brakingBoard(distanceM)])),
};
