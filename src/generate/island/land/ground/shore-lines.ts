import { distanceToSegment, simplify } from '../../../../core/geometry/polyline.ts';
import { distance, type Point } from '../../../../core/geometry/vector.ts';
import { contoursOf, fieldMap, nearestValueAt, smoothValueAt } from '../field-map.ts';
import type { ChannelPoint, Channels } from '../island.ts';
import { type IslandGround, islandGround, SAND_FADE_M, SHELVING } from './island-ground.ts';

/** The sea's beaches are bare sand up to the first height, and thin out up to the second. */
export const BEACH_TOP_Y = 1.2;
export const DUNES_TOP_Y = 1.9;
/** Sand thins out up to this far above a lake. */
export const LAKE_SHORE_M = 0.4;
/** The line of the shore lies just out of the water, so that the water's edge crosses no corner. */
const ASHORE_M = 0.05;
const SHALLOWS_M = 1.5;
const STRAY_M = 0.25;
/** A narrower river has one line down its bed, and a wider one two. */
const FLAT_BED_WIDTH_M = 7;
/** A point this much nearer to water than its line should be has met another river, or the inside of a bend. */
const CROWDED_M = 0.2;

/** The stretches of a line whose points are all wanted. */
function* stretches<T>(line: readonly T[], isWanted: (point: T) => boolean): Generator<T[]> {
  let first = 0;
  for (let i = 0; i <= line.length; i++) {
    if (i < line.length && isWanted(line[i])) continue;
    if (i - first > 1) yield line.slice(first, i);
    first = i + 1;
  }
}

/** From the water's edge to each line that runs beside a river: the foot of its bank, its shore, top and back. */
const BANK_LINES: ((widthM: number, bankM: number) => number)[] = [
  (widthM) => (widthM < FLAT_BED_WIDTH_M ? -widthM / 2 : (-SHELVING * widthM) / 2),
  () => ASHORE_M,
  (_widthM, bankM) => bankM,
  (_widthM, bankM) => bankM + SAND_FADE_M,
];

function* linesAlong(points: ChannelPoint[], ground: IslandGround): Generator<Point[]> {
  for (const edgeFor of BANK_LINES) {
    for (const side of [1, -1]) {
      const line = points.map(({ x, z, widthM, leftBankM, rightBankM }, i) => {
        const [before, after] = [points[Math.max(0, i - 1)], points[Math.min(points.length - 1, i + 1)]];
        const edgeM = edgeFor(widthM, side > 0 ? rightBankM : leftBankM);
        const out = (side * (widthM / 2 + edgeM)) / distance(before, after);
        return {
          x: x + (before.z - after.z) * out,
          z: z + (after.x - before.x) * out,
          edgeM,
          isTwin: side < 0 && out === 0,
        };
      });
      yield* stretches(
        line,
        ({ x, z, edgeM, isTwin }) => !isTwin && (edgeM < 0 || ground.riverDistanceAt(x, z) > edgeM - CROWDED_M),
      );
    }
  }
}

function* stillShores({ surface, stillY }: Channels, ground: IslandGround): Generator<Point[]> {
  const { sizeM, side } = surface;
  const overSea = fieldMap(sizeM, side, (x, z) => smoothValueAt(surface, x, z)).values;
  const overWater = overSea.map((y, at) => y - stillY.values[at]);
  for (const [values, level] of [
    [overWater, -SHALLOWS_M],
    [overWater, ASHORE_M],
    [overWater, LAKE_SHORE_M],
    [overSea, BEACH_TOP_Y],
    [overSea, DUNES_TOP_Y],
  ] as const) {
    for (const line of contoursOf({ sizeM, side, values }, level)) {
      const isWanted = ({ x, z }: Point) =>
        ground.bankAt(x, z) < 1 && (level !== LAKE_SHORE_M || nearestValueAt(stillY, x, z) > 0);
      for (const stretch of stretches(line, isWanted)) {
        yield simplify(stretch, STRAY_M, distanceToSegment);
      }
    }
  }
}

/** The lines that the ground's triangles must have as edges for banks and shores to be smooth. */
export function shoreLines(channels: Channels): Point[][] {
  const ground = islandGround(channels);
  return [
    ...channels.rivers.flatMap(({ points }) => [...linesAlong(points, ground)]),
    ...stillShores(channels, ground),
  ];
}
