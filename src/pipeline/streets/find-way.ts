// Finds where a person can stand, and how to get from one such place to another.

import FlatQueue from 'flatqueue';
import { listOf } from '../../core/collections/group-by.ts';
import { between, nearestShare, simplify } from '../../core/geometry/polyline.ts';
import {
  distance,
  length2,
  lerp,
  type Point,
  planOf,
  TURN,
  toDecimals,
  type Vec3,
} from '../../core/geometry/vector.ts';
import { type Floors, STEP_M } from './floors.ts';

const WALKING = { halfWidthM: 0.18, heightM: 2.06 };
const STANDING = { halfWidthM: 0.26, heightM: 2.06 };
const LONGEST_M = 6.5;
/** A walk lies this near the surface. */
const TOLERANCE_M = 0.09;
const CELL_M = 0.35;
/** A search goes this many times as far round to keep off a carriageway. */
const ROAD_COST = 2;
/** Above 1 the search hurries toward its goal, and may miss the very shortest way. */
const HASTE = 1.3;
/** A way is pulled straight over at most this many of its cells at once. */
const MOST_PULLED = 24;

/** Steps to places round a point, nearest first. */
export const ringsOut = (radiiM: readonly number[], count: number): Point[] => [
  { x: 0, z: 0 },
  ...radiiM.flatMap((radiusM) =>
    listOf(count, (i) => ({ x: radiusM * Math.cos((TURN * i) / count), z: radiusM * Math.sin((TURN * i) / count) })),
  ),
];
const ASIDE = ringsOut([0.25, 0.5, 0.8, 1.2], 8);
/** Farther from its line than this, a place off the carriageway may lie behind a hedge. */
const OFF_ROAD_M = 0.55;
const NEIGHBOURS = [-1, 0, 1].flatMap((i) => [-1, 0, 1].flatMap((j) => (i || j ? [[i, j]] : [])));

const onCm = ({ x, z }: Point): Point => ({ x: toDecimals(x, 2), z: toDecimals(z, 2) });

/** The nearest place to stand, off the carriageway if there is one. It depends on nothing but the point. */
export function spotNear(floors: Floors, [x, y, z]: Vec3, slackM: number): Vec3 | undefined {
  let onRoad: Vec3 | undefined;
  for (const aside of ASIDE) {
    if (onRoad && length2(aside.x, aside.z) > OFF_ROAD_M) break;
    const point = onCm({ x: x + aside.x, z: z + aside.z });
    const floor = floors.near(point, y, slackM);
    if (!floor || (floor.isRoad && onRoad) || !floors.hasRoom(point, floor.y, STANDING)) continue;
    const spot: Vec3 = [point.x, toDecimals(floor.y, 2), point.z];
    if (!floor.isRoad) return spot;
    onRoad = spot;
  }
  return onRoad;
}

/** The straight way from one place to another, with its rises, if it can be walked. */
function straight(floors: Floors, from: Vec3, to: Vec3): Vec3[] | undefined {
  const [a, b] = [planOf(from), planOf(to)];
  const count = Math.ceil(distance(a, b) / LONGEST_M);
  const felt = [from];
  for (let i = 0; i < count; i++) {
    const [start, end] = [between(a, b, i / count), between(a, b, (i + 1) / count)];
    const heights = floors.heightsAlong(start, end, felt[felt.length - 1][1]);
    if (!heights || !floors.isClear(start, end, heights, WALKING)) return undefined;
    const last = heights.length - 1;
    const isEven = heights.every((y, k) => Math.abs(y - lerp(heights[0], heights[last], k / last)) < TOLERANCE_M / 3);
    for (let k = isEven ? last : 1; k <= last; k++)
      felt.push([lerp(start.x, end.x, k / last), heights[k], lerp(start.z, end.z, k / last)]);
  }
  if (Math.abs(felt[felt.length - 1][1] - to[1]) > STEP_M) return undefined;
  const kept = simplify(felt, TOLERANCE_M, (p, q, own) =>
    Math.abs(own[1] - lerp(p[1], q[1], nearestShare(planOf(p), planOf(q), planOf(own)))),
  );
  return [from, ...kept.slice(1, -1).map((point) => point.map((value) => toDecimals(value, 3)) as Vec3), to];
}

interface Cell {
  i: number;
  j: number;
  at: Vec3;
  costM: number;
  from?: Cell;
}

/** A* over a grid that is laid on the floors as it goes. It gives up after `mostCells`. */
function search(floors: Floors, from: Vec3, to: Vec3, mostCells: number): Vec3[] | undefined {
  const goal = planOf(to);
  const [seen, queue] = [new Set([0]), new FlatQueue<Cell>()];
  queue.push({ i: 0, j: 0, at: from, costM: 0 }, 0);
  for (let cell = queue.pop(); cell && seen.size < mostCells; cell = queue.pop()) {
    if (distance(planOf(cell.at), goal) < 2 * CELL_M && straight(floors, cell.at, to)) {
      const way = [to];
      for (let own: Cell | undefined = cell; own; own = own.from) way.push(own.at);
      return way.reverse();
    }
    for (const [byI, byJ] of NEIGHBOURS) {
      const [i, j] = [cell.i + byI, cell.j + byJ];
      if (seen.has(i * 2 ** 16 + j)) continue;
      const point = onCm({ x: from[0] + i * CELL_M, z: from[2] + j * CELL_M });
      const floor = floors.near(point, cell.at[1], STEP_M);
      // One that is too high from here may be reached from another side.
      if (!floor) continue;
      seen.add(i * 2 ** 16 + j);
      if (!floors.hasRoom(point, floor.y, STANDING)) continue;
      const costM = cell.costM + Math.hypot(byI, byJ) * CELL_M * (floor.isRoad ? ROAD_COST : 1);
      queue.push(
        { i, j, at: [point.x, toDecimals(floor.y, 2), point.z], costM, from: cell },
        costM + HASTE * distance(point, goal),
      );
    }
  }
  return undefined;
}

function pulled(floors: Floors, cells: readonly Vec3[]): Vec3[] | undefined {
  const way = [cells[0]];
  for (let at = 0; at < cells.length - 1; ) {
    let [by, step] = [Math.min(MOST_PULLED, cells.length - 1 - at), undefined as Vec3[] | undefined];
    for (; by > 0; by = Math.floor(by * 0.7)) {
      step = straight(floors, cells[at], cells[at + by]);
      if (step) break;
    }
    if (!step) return undefined;
    way.push(...step.slice(1));
    at += by;
  }
  return way;
}

/** A way between two places, round whatever stands between them. It starts and ends with those very points. */
export function findWay(floors: Floors, from: Vec3, to: Vec3, mostCells: number): Vec3[] | undefined {
  const direct = straight(floors, from, to);
  const cells = direct || mostCells === 0 ? undefined : search(floors, from, to, mostCells);
  return direct ?? (cells && pulled(floors, cells));
}
