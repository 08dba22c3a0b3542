import { type Projection, wrapLon } from '../../core/geometry/projection.ts';
import { length2, lerp, type Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Converter } from '../crs/crs.ts';
import { type HeightGrid, linearSample, type Samples, smoothSample } from './height-grid.ts';
import type { OpenRaster } from './open-raster.ts';
import { placeOf, sampleAt, type Window } from './raster.ts';

/** Places are projected exactly every this many cells. Projections bend so little that a straight line serves between. */
const EXACT_EVERY = 16;
const WINDOW_MARGIN = 3;
const MOST_WINDOW_SAMPLES = 200_000_000;
/** A raster reaches half a sample past its last, and a hair more, so that neighbouring tiles leave no gap. */
const OVERHANG = 0.51;
const PROBE_M = 10;

/** A raster, and the way into it from the places of one world. */
export type PlacedRaster = OpenRaster & { converter: Converter };

/** Where a place in the world falls in a raster, in columns and rows. */
export function locate(
  { placement, crs, converter, columns, rows }: PlacedRaster,
  projection: Projection,
  { x, z }: Point,
) {
  const [east, north] = converter.fromEarth(projection.toEarth(x, z));
  if (crs.unitM !== undefined) return sampleAt(placement, east, north);
  // Some grids count longitudes on past 180.
  const [middle] = placeOf(placement, columns / 2, rows / 2);
  return sampleAt(placement, middle + wrapLon(east - middle), north);
}

export const holds = ({ columns, rows }: PlacedRaster, column: number, row: number) =>
  column > -OVERHANG && row > -OVERHANG && column < columns - 1 + OVERHANG && row < rows - 1 + OVERHANG;

/** The distance between the raster's samples, in the direction in which they are closest. */
export function spacingOf(raster: PlacedRaster, projection: Projection, { x, z }: Point): number {
  const [column, row] = locate(raster, projection, { x, z });
  const samplesCrossed = (to: Point) => {
    const [toColumn, toRow] = locate(raster, projection, to);
    return length2(toColumn - column, toRow - row);
  };
  return PROBE_M / Math.max(samplesCrossed({ x: x + PROBE_M, z }), samplesCrossed({ x, z: z + PROBE_M }));
}

function windowRound(raster: PlacedRaster, places: [number, number][]): Window | undefined {
  const range = (axis: number, count: number) => {
    const values = places.map((place) => place[axis]).filter(Number.isFinite);
    const first = Math.max(0, Math.floor(values.reduce((a, b) => Math.min(a, b), Infinity)) - WINDOW_MARGIN);
    const end = Math.min(count, Math.ceil(values.reduce((a, b) => Math.max(a, b), -Infinity)) + WINDOW_MARGIN);
    return [first, end - first];
  };
  const [[column, columns], [row, rows]] = [range(0, raster.columns), range(1, raster.rows)];
  if (!(columns > 1 && rows > 1)) return undefined;
  if (columns * rows <= MOST_WINDOW_SAMPLES) return { column, row, columns, rows };
  const cause = `The map covers ${columns} by ${rows} of its heights, which is more than fits in memory.`;
  throw new InputError({ cause, cure: 'Resample it more coarsely, as with gdalwarp -tr.' }, raster.name);
}

function heightIn(samples: Samples, column: number, row: number): number {
  const y = smoothSample(samples, column, row);
  return Number.isNaN(y) ? linearSample(samples, column, row) : y;
}

/** Gives the grid's voids the raster's heights, where it has any. */
export async function resampleInto(grid: HeightGrid, raster: PlacedRaster, projection: Projection): Promise<void> {
  const knotColumns = Math.floor(grid.columns / EXACT_EVERY) + 2;
  const knots = Array.from({ length: knotColumns * (Math.floor(grid.rows / EXACT_EVERY) + 2) }, (_, i) => {
    const x = grid.x + (i % knotColumns) * EXACT_EVERY * grid.cellM;
    return locate(raster, projection, { x, z: grid.z + Math.floor(i / knotColumns) * EXACT_EVERY * grid.cellM });
  });
  const window = windowRound(raster, knots);
  if (!window) return;
  const samples = await raster.read(window);
  const between = (axis: number, u: number, v: number) => {
    const knot = Math.floor(v) * knotColumns + Math.floor(u);
    const north = lerp(knots[knot][axis], knots[knot + 1][axis], u % 1);
    return lerp(north, lerp(knots[knot + knotColumns][axis], knots[knot + knotColumns + 1][axis], u % 1), v % 1);
  };
  for (let i = 0; i < grid.heights.length; i++) {
    if (!Number.isNaN(grid.heights[i])) continue;
    const u = (i % grid.columns) / EXACT_EVERY;
    const v = Math.floor(i / grid.columns) / EXACT_EVERY;
    const column = between(0, u, v);
    const row = between(1, u, v);
    if (holds(raster, column, row)) grid.heights[i] = heightIn(samples, column - window.column, row - window.row);
  }
}
