import { length2, TURN } from '../../core/geometry/vector.ts';
import type { Turn } from '../../world/document/schema/road.ts';
import type { Sheet } from './sheet.ts';
import type { Ink } from './style.ts';

/** Convex shapes as the driver sees them: pairs of metres to the right and ahead. */
export type Figure = number[][];

export const ARROW_LENGTH_M = 4.5;
const STEM_M = 0.09;

const mirrored = (figure: Figure): Figure => figure.map((shape) => shape.map((n, i) => (i % 2 === 0 ? -n : n)));
const stem = (toM: number) => [-STEM_M, 0, STEM_M, 0, STEM_M, toM, -STEM_M, toM];

function bar([u0, v0]: number[], [u1, v1]: number[], widthM: number): number[] {
  const scale = widthM / 2 / length2(u1 - u0, v1 - v0);
  const [du, dv] = [(v1 - v0) * scale, (u0 - u1) * scale];
  return [u0 - du, v0 - dv, u0 + du, v0 + dv, u1 + du, v1 + dv, u1 - du, v1 - dv];
}

const outline = (points: number[][], widthM: number): Figure =>
  points.map((point, i) => bar(point, points[(i + 1) % points.length], widthM));

const STRAIGHT: Figure = [stem(3), [-0.32, 3, 0.32, 3, 0, ARROW_LENGTH_M]];

/** Shapes are drawn long, since a driver sees them foreshortened. */
const rightTurn = (forkM: number): Figure => [
  stem(forkM + 0.55),
  [STEM_M, forkM, 0.5, forkM + 0.6, 0.5, forkM + 1.15, STEM_M, forkM + 0.55],
  [0.5, forkM, 0.92, forkM + 1.1, 0.5, forkM + 1.8],
];

const U_TURN_RIGHT: Figure = [
  stem(2.9),
  [-STEM_M, 2.9, 0.69, 2.9, 0.45, 3.5, 0.15, 3.5],
  [0.51, 1.9, 0.69, 1.9, 0.69, 2.9, 0.51, 2.9],
  [0.32, 1.9, 0.6, 0.8, 0.88, 1.9],
];

/** One arrow for all of a lane's turns. `kerbSide` is 1 where traffic keeps right. */
export function arrowFigure(turns: ReadonlySet<Turn>, kerbSide: -1 | 1): Figure {
  const side = rightTurn(turns.has('straight') ? 0.9 : 2.4);
  const uTurn = kerbSide > 0 ? mirrored(U_TURN_RIGHT) : U_TURN_RIGHT;
  const figures = [
    turns.has('straight') ? STRAIGHT : [],
    turns.has('right') ? side : [],
    turns.has('left') ? mirrored(side) : [],
    turns.has('u-turn') && turns.size === 1 ? uTurn : [],
  ];
  // The stem stands aside, so that the whole lies in the middle of its lane.
  const across = figures.flat(2).filter((_, i) => i % 2 === 0);
  const middleM = (Math.min(...across) + Math.max(...across)) / 2;
  return figures.flat().map((shape) => shape.map((n, i) => (i % 2 === 0 ? n - middleM : n)));
}

const MERGE_RIGHT: Figure = [
  [-0.5, 0, -0.32, 0, -0.3, 1.8, -0.5, 1.8],
  [-0.5, 1.8, -0.3, 1.8, 0.17, 3.1, -0.05, 3.25],
  [-0.28, 3.45, 0.38, 2.9, 0.55, ARROW_LENGTH_M],
];

/** Tells a lane that ends which way to go. */
export const mergeFigure = (side: number) => (side > 0 ? MERGE_RIGHT : mirrored(MERGE_RIGHT));

export const GIVE_WAY_TRIANGLE: Figure = [
  [0, 0, 0, 0.6, -0.47, 2.6, -0.6, 2.6],
  [0, 0, 0.6, 2.6, 0.47, 2.6, 0, 0.6],
  [-0.6, 2.6, 0.6, 2.6, 0.69, 3, -0.69, 3],
];

function wheel(rightM: number): Figure {
  const at = (step: number, radiusM: number) => {
    const rad = (step * TURN) / 8;
    return [rightM + radiusM * Math.cos(rad), 0.4 + 1.7 * radiusM * Math.sin(rad)];
  };
  return Array.from({ length: 8 }, (_, i) => [at(i, 0.165), at(i, 0.215), at(i + 1, 0.215), at(i + 1, 0.165)].flat());
}

// biome-ignore format: points of a drawing
export const BICYCLE: Figure = [
  ...wheel(-0.3),
  ...wheel(0.3),
  ...outline([[0.3, 0.4], [0.13, 1], [-0.2, 1], [0.03, 0.4]], 0.05),
  bar([-0.3, 0.4], [-0.16, 1.3], 0.05),
  bar([-0.18, 1.3], [-0.03, 1.3], 0.08),
  bar([0.03, 0.4], [0.16, 1.15], 0.05),
  bar([0.07, 1.17], [0.26, 1.17], 0.08),
];

/** Paints a figure from `alongM` on, for a driver who goes along the axis (`way` 1) or against it (-1). */
export function drawFigure(sheet: Sheet, ink: Ink, figure: Figure, alongM: number, rightM: number, way: number): void {
  for (const shape of figure) {
    sheet.shape(
      ink,
      shape.map((n, i) => (i % 2 === 0 ? way * (rightM + n) : alongM + way * n)),
    );
  }
}
