import type { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { simplify, turnAt } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { bearing, DEG, distance, eastOf, length2, lerp, northOf } from '../../core/geometry/vector.ts';
import { blendRoadsides, type RoadsideProfile, roadsideWidthM } from '../profile/roadside-profile.ts';
import type { Edge, EdgePoint, SurfacePoint } from '../surface/face.ts';
import { type CurbDrop, curbDropsOf, dropBreaks, droppedAt } from './crossings.ts';
import type { Entrance } from './entrances.ts';
import { entranceBreaks, rampedAt } from './entrances.ts';
import { type Obstacle, type Outlook, passesClear, type Room, roomAt } from './room.ts';

/** A cross-section of the roadside. */
export interface Row extends Outlook {
  roadside: RoadsideProfile;
  /** How far out the roadside may reach; less than its width where another roadside is in the way. */
  roomM: number;
  /** How far a bank would fall from the outer edge of the roadside, and how far out it may reach. */
  bankDepthM: number;
  bankRoomM: number;
  /** The point of the edge, or none for a row put in between two. */
  source?: EdgePoint;
}

/** A place on the ground under the back of a guard rail, or under a fence. */
export interface RailFoot extends Outlook {
  heightM: number;
}

/** One for each row, or none at all. */
export type Feet = readonly (RailFoot | undefined)[];

/** What was swept along one edge. */
export interface SweptEdge {
  rows: Row[];
  /** The cross-sections of the first row and the last, from the road outward. */
  ends: SurfacePoint[][];
  railFeet: Feet;
  fenceFeet: Feet;
  /** For each row, where the last strip ends. */
  outer: SurfacePoint[];
  isIsland: boolean;
}

export interface RowRules {
  roadsideOf(point: EdgePoint): RoadsideProfile;
  bankDepthAt(point: EdgePoint): number;
  entrances?: BoxIndex<Entrance>;
}

export const BANK_RUN_PER_FALL = 2;
/** Round a jutting corner, rows fan out by this much. */
const FAN_RAD = 20 * DEG;
/** The sum of two unit vectors is longer than this where they differ by less. */
const GENTLE_SIZE = 2 * Math.cos(FAN_RAD / 2);
const PROBE_STEP_M = 1;
const ROOM_TOLERANCE_M = 0.02;
const CUT_START_M = 0.07;

export const isCutShort = (row: Row) => row.roomM < roadsideWidthM(row.roadside) - 1e-6;

/** A row at each point of an edge, and more wherever the room for the roadside changes between two. */
export function rowsAlong(edge: Edge, room: Room, rules: RowRules): Row[] {
  const corners = withEntrances(withDroppedCurbs(cornerRows(edge, rules), curbDropsOf(edge.face)), rules.entrances);
  const rows = [corners[0]];
  for (let i = 1; i < corners.length; i++) {
    const from = corners[i - 1];
    const to = corners[i];
    const widestM = Math.max(wantedM(from), wantedM(to));
    const obstacles = widestM > 0 ? room.facing(from, to, widestM) : [];
    measure(from, edge, obstacles);
    if (obstacles.length === 0 && !isCutShort(from)) {
      measure(to, edge, obstacles);
      rows.push(to);
      continue;
    }
    const probes = probesBetween(from, to, edge, obstacles);
    const kept = probes.length > 2 ? simplify(probes, ROOM_TOLERANCE_M, roomStrayM) : probes;
    for (let k = 1; k < kept.length; k++) rows.push(kept[k]);
  }
  return rows;
}

function cornerRows(edge: Edge, rules: RowRules): Row[] {
  const { points, previous, next } = edge;
  const rows: Row[] = [];
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    const { x, y, z } = point;
    const roadside = rules.roadsideOf(point);
    const bankDepthM = rules.bankDepthAt(point);
    const before = i > 0 ? points[i - 1] : previous?.points.at(-2);
    const after = i + 1 < points.length ? points[i + 1] : next?.points[1];
    const add = (outX: number, outZ: number) =>
      rows.push({ x, y, z, outX, outZ, roadside, bankDepthM, roomM: Infinity, bankRoomM: Infinity, source: point });
    const bisector = before && after && gentleBisector(before, point, after);
    if (bisector) add(bisector.x, bisector.z);
    else
      for (const headingRad of outwardHeadings(points, i, before, after)) add(eastOf(headingRad), -northOf(headingRad));
  }
  return rows;
}

/** The direction away from the road at a corner too slight for a fan, as nearly all are. */
function gentleBisector(before: Point, point: Point, after: Point): Point | undefined {
  const beforeM = distance(before, point);
  const afterM = distance(point, after);
  const x = (before.z - point.z) / beforeM + (point.z - after.z) / afterM;
  const z = (point.x - before.x) / beforeM + (after.x - point.x) / afterM;
  const size = length2(x, z);
  return size > GENTLE_SIZE ? { x: x / size, z: z / size } : undefined;
}

/** Measured rows from one to the next, both included. */
function probesBetween(from: Row, to: Row, edge: Edge, obstacles: readonly Obstacle[]): Row[] {
  const steps = obstacles.length > 0 ? Math.max(1, Math.ceil(distance(from, to) / PROBE_STEP_M)) : 1;
  const probes = [from];
  for (let step = 1, last = from; step <= steps; step++) {
    const probe = step === steps ? to : rowBetween(from, to, step / steps);
    measure(probe, edge, obstacles);
    if (isCutShort(probe) !== isCutShort(last)) probes.push(...cutStart(last, probe, edge, obstacles));
    probes.push(probe);
    last = probe;
  }
  return probes;
}

/** The rows, with more at the shares of the way between each two that `breaksOf` gives. */
function withBreaks(rows: Row[], breaksOf: (from: Row, to: Row) => number[]): Row[] {
  const all = [rows[0]];
  for (let i = 1; i < rows.length; i++) {
    for (const t of breaksOf(rows[i - 1], rows[i])) all.push(rowBetween(rows[i - 1], rows[i], t));
    all.push(rows[i]);
  }
  return all;
}

function withDroppedCurbs(rows: Row[], drops: readonly CurbDrop[]): Row[] {
  if (drops.length === 0) return rows;
  const all = withBreaks(rows, (from, to) => dropBreaks(drops, from, to));
  // The ends stay as the neighbouring edges have them.
  for (const row of all.slice(1, -1)) row.roadside = droppedAt(drops, row, row.roadside);
  return all;
}

function withEntrances(rows: Row[], index: RowRules['entrances']): Row[] {
  const entrances = index?.items.length ? index.within(boxOf(rows)) : [];
  if (entrances.length === 0) return rows;
  const all = withBreaks(rows, (from, to) => entranceBreaks(entrances, from, to).sort((a, b) => a - b));
  for (const row of all) row.roadside = rampedAt(entrances, row, row.roadside);
  return all;
}

const wantedM = (row: Row) => roadsideWidthM(row.roadside) + row.bankDepthM * BANK_RUN_PER_FALL;

function measure(row: Row, { face }: Edge, obstacles: readonly Obstacle[]): void {
  if (obstacles.length === 0) {
    row.roomM = Math.min(row.roomM, roadsideWidthM(row.roadside));
    row.bankRoomM = Math.min(row.bankRoomM, row.bankDepthM > 0 ? wantedM(row) : row.roomM);
    return;
  }
  const near = obstacles.filter((obstacle) => !passesClear(face, row.y, obstacle));
  row.roomM = Math.min(row.roomM, roomAt(row, roadsideWidthM(row.roadside), near));
  // A bank falls, so it must keep off a tunnel too. It may run in under a deck.
  const isBelow = (obstacle: Obstacle) => obstacle.a.y < row.y || !passesClear(face, row.y, obstacle);
  const bankRoomM = row.bankDepthM > 0 ? roomAt(row, wantedM(row), obstacles.filter(isBelow)) : row.roomM;
  row.bankRoomM = Math.min(row.bankRoomM, bankRoomM);
}

/** Between two rows of which one is cut short: the last that still is, unless that is the one itself. */
function cutStart(a: Row, b: Row, edge: Edge, obstacles: readonly Obstacle[]): Row[] {
  let [cut, whole] = isCutShort(a) ? [a, b] : [b, a];
  while (distance(cut, whole) > CUT_START_M) {
    const middle = rowBetween(cut, whole, 0.5);
    measure(middle, edge, obstacles);
    if (isCutShort(middle)) cut = middle;
    else whole = middle;
  }
  return cut === a || cut === b ? [] : [cut];
}

function roomStrayM(a: Row, b: Row, row: Row): number {
  const t = distance(a, row) / distance(a, b);
  const bankM = Math.abs(row.bankRoomM - lerp(a.bankRoomM, b.bankRoomM, t));
  return Math.max(Math.abs(row.roomM - lerp(a.roomM, b.roomM, t)), bankM / 2);
}

export function rowBetween(a: Row, b: Row, t: number): Row {
  const outX = lerp(a.outX, b.outX, t);
  const outZ = lerp(a.outZ, b.outZ, t);
  const size = Math.sqrt(outX * outX + outZ * outZ);
  return {
    x: lerp(a.x, b.x, t),
    y: lerp(a.y, b.y, t),
    z: lerp(a.z, b.z, t),
    outX: outX / size,
    outZ: outZ / size,
    roadside: blendRoadsides(a.roadside, b.roadside, t),
    bankDepthM: lerp(a.bankDepthM, b.bankDepthM, t),
    roomM: Infinity,
    bankRoomM: Infinity,
    source: undefined,
  };
}

/** The bearing away from the road at a point of an edge: the bisector, or a fan round a sharp jutting corner. */
function outwardHeadings(points: readonly Point[], i: number, before?: Point, after?: Point): number[] {
  if (!before || !after) {
    return [(before ? bearing(before, points[i]) : bearing(points[i], points[i + 1])) + Math.PI / 2];
  }
  const firstRad = bearing(before, points[i]) + Math.PI / 2;
  const turnRad = turnAt(before, points[i], after);
  if (turnRad > -FAN_RAD) return [firstRad + turnRad / 2];
  const steps = 2 * Math.ceil(-turnRad / FAN_RAD / 2);
  const fan = Array.from({ length: steps + 1 }, (_, step) => firstRad + (turnRad * step) / steps);
  // Two edges that meet at such a corner take half the fan each.
  return fan.slice(i === 0 ? steps / 2 : 0, i === points.length - 1 ? steps / 2 + 1 : undefined);
}
