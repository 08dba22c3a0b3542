import { length2, type Vec3 } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { lineOverlay } from './lines.ts';

const STYLE = { widthM: 0.14, minWidthPerM: 0.0016 };
const ARROW_M = 0.9;
const ARROW_SPACING_M = 30;
const COLORS: Record<NonNullable<Lane['turn']> | 'road', string> = {
  road: '#00a8ff',
  straight: '#2ee02e',
  left: '#ff9500',
  right: '#ff3dbd',
  'u-turn': '#ff2a1a',
  merge: '#ffffff',
  split: '#ffffff',
};

/** Every lane as a line with arrowheads, coloured by the way it turns. */
export const laneOverlay = (lanes: readonly Lane[]) =>
  lineOverlay(
    lanes.flatMap(({ points, turn }) =>
      [points, ...arrowheads(points)].map((line) => ({ line, color: COLORS[turn ?? 'road'] })),
    ),
    STYLE,
  );

function arrowheads(points: readonly Vec3[]): Vec3[][] {
  const heads: Vec3[][] = [];
  let sinceArrowM = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const lengthM = length2(to[0] - from[0], to[2] - from[2]);
    sinceArrowM += lengthM;
    if (lengthM === 0 || (sinceArrowM < ARROW_SPACING_M && i + 1 < points.length)) continue;
    const [backX, backY, backZ] = from.map((value, axis) => ((value - to[axis]) / lengthM) * ARROW_M);
    const barb = (side: number): Vec3 => [to[0] + backX - backZ * side, to[1] + backY, to[2] + backZ + backX * side];
    heads.push([barb(-0.5), to, barb(0.5)]);
    sinceArrowM = 0;
  }
  return heads;
}
