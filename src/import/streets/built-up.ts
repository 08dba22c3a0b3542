import type { Point } from '../../core/geometry/vector.ts';

const CELL_M = 100;
const BUILDINGS_PER_JUNCTION = 4;
/** A place is built up if the nine cells round it hold this many buildings, or their worth in junctions. */
const BUILT_UP_COUNT = 20;
const ROW = 2 ** 20;

const cellOf = ({ x, z }: Point) => Math.floor(x / CELL_M) * ROW + Math.floor(z / CELL_M);
const AROUND = [-ROW, 0, ROW].flatMap((row) => [row - 1, row, row + 1]);

/** Tells town from country, for streets whose tags do not: is most of a line among junctions and buildings? */
export function builtUpTest(
  junctions: Iterable<Point>,
  buildings: Iterable<Point>,
): (line: readonly Point[]) => boolean {
  const counts = new Map<number, number>();
  const add = (point: Point, count: number) => counts.set(cellOf(point), (counts.get(cellOf(point)) ?? 0) + count);
  for (const junction of junctions) add(junction, BUILDINGS_PER_JUNCTION);
  for (const building of buildings) add(building, 1);
  const isBuiltUp = (point: Point) =>
    AROUND.reduce((sum, step) => sum + (counts.get(cellOf(point) + step) ?? 0), 0) >= BUILT_UP_COUNT;
  return (line) => line.filter(isBuiltUp).length * 2 >= line.length;
}
