import { contours } from 'd3-contour';
import { distanceToSegment, simplify } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { HeightGrid } from './height-grid.ts';

/** Surveys from space give the sea as exactly 0. It takes this share of a grid to be sure that it is the sea. */
const LEAST_SEA_SHARE = 0.02;
const SEA_BED_Y = -4;
/** Harbours and reclaimed land are often 0 too. Where a road stands on them, they are raised to this height. */
const QUAY_Y = 2;
const QUAY_M = 30;
/** A dry dip that is no deeper than this is noise, and is filled to just above the sea. */
const NOISE_M = 0.5;
const JUST_DRY_Y = 0.05;

/** Flood fill: marks with 1 the samples that are joined to a seed through neighbours that pass the test. */
function flood({ columns, heights }: HeightGrid, seeds: Iterable<number>, passes: (i: number) => boolean): Uint8Array {
  const isReached = new Uint8Array(heights.length);
  const open = [...seeds];
  for (let i = open.pop(); i !== undefined; i = open.pop()) {
    if (isReached[i] !== 0 || !passes(i)) continue;
    isReached[i] = 1;
    open.push(i - columns, i + columns);
    if (i % columns > 0) open.push(i - 1);
    if (i % columns < columns - 1) open.push(i + 1);
  }
  return isReached;
}

function samplesNear({ x, z, cellM, columns, rows }: HeightGrid, point: Point, reach: number): number[] {
  const [ownColumn, ownRow] = [Math.round((point.x - x) / cellM), Math.round((point.z - z) / cellM)];
  const near: number[] = [];
  for (let row = Math.max(0, ownRow - reach); row <= Math.min(rows - 1, ownRow + reach); row++) {
    for (let column = Math.max(0, ownColumn - reach); column <= Math.min(columns - 1, ownColumn + reach); column++) {
      near.push(row * columns + column);
    }
  }
  return near;
}

/** The sea starts where the survey is 0 all round, and reaches what lies no higher. A hollow with a road in it is land. */
function seaSamples(grid: HeightGrid, onLand: readonly Point[]): Uint8Array | undefined {
  const { columns, heights } = grid;
  const isLevel = (i: number) => [0, -1, 1, -columns, columns].every((step) => (heights[i + step] ?? 0) === 0);
  const zeros: number[] = [];
  for (let i = 0; i < heights.length; i++) if (heights[i] === 0) zeros.push(i);
  if (zeros.length < LEAST_SEA_SHARE * heights.length || zeros.length === heights.length) return undefined;
  const underRoads = onLand.flatMap((point) => samplesNear(grid, point, 0));
  const isPolder = flood(grid, underRoads, (i) => heights[i] < -NOISE_M);
  const seeds = zeros.filter(isLevel);
  return 2 * seeds.length < zeros.length ? undefined : flood(grid, seeds, (i) => heights[i] <= 0 && !isPolder[i]);
}

function outlinesOf({ x, z, cellM, columns, rows }: HeightGrid, isSea: Uint8Array): Area[] {
  const outlineOf = (ring: number[][]) => {
    const points = ring.map(([column, row]) => ({ x: x + (column - 0.5) * cellM, z: z + (row - 0.5) * cellM }));
    const corners = simplify(points, cellM / 2, distanceToSegment).slice(1);
    return corners.map((corner): [number, number] => [Math.round(corner.x) + 0, Math.round(corner.z) + 0]);
  };
  const { coordinates } = contours().size([columns, rows]).contour(Array.from(isSea), 0.5);
  return coordinates.flatMap((rings): Area[] => {
    const [outline, ...inner] = rings.map(outlineOf);
    const holes = inner.filter((hole) => hole.length > 2);
    return outline.length > 2 ? [{ kind: 'water', y: 0, outline, ...(holes.length > 0 && { holes }) }] : [];
  });
}

/**
 * Sinks the samples that stand for the sea, in place. Returns what puts water there: a level for the whole world or,
 * where some land lies below that level and must stay dry, the sea's outlines.
 */
export function sinkSea(grid: HeightGrid, onLand: readonly Point[]): { waterY?: number; areas?: Area[] } {
  const { cellM, heights } = grid;
  const isSea = seaSamples(grid, onLand);
  if (!isSea) return {};
  const isLowLand = (y: number, i: number) => y < -NOISE_M && !isSea[i];
  for (const point of onLand) {
    const near = samplesNear(grid, point, Math.ceil(QUAY_M / cellM));
    if (!near.some((i) => isSea[i])) continue;
    for (const i of near) {
      if (!isLowLand(heights[i], i)) heights[i] = Math.max(heights[i], QUAY_Y);
    }
  }
  const hasLowLand = heights.some(isLowLand);
  heights.forEach((y, i) => {
    if (y > 0) isSea[i] = 0;
    else if (isSea[i]) heights[i] = Math.min(y, SEA_BED_Y);
    else if (!hasLowLand) heights[i] = JUST_DRY_Y;
  });
  return hasLowLand ? { areas: outlinesOf(grid, isSea) } : { waterY: 0 };
}
