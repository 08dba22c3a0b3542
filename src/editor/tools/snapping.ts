import {
  bearing,
  DEG,
  distance,
  type Point,
  type Pose,
  planOf,
  shifted,
  type Vec3,
  wrapAngle,
} from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { RoadEnd } from '../../world/edits/lay-road.ts';
import { figureOf } from '../editing/figures.ts';
import { GRAB_PX, nodeAt, roadAt } from '../editing/picking.ts';
import { type NodePort, PORT_PX, portsOf } from '../editing/ports.ts';
import { onGround, onLevel, type Pointer, pixelsApart, raised } from '../editing/view.ts';
import { type Bench, layoutOf } from './tool.ts';

/** Where a road would end, and what that is. */
export interface Snap {
  end: RoadEnd;
  at: Vec3;
  /** The ports of the node that the pointer is near. */
  ports?: NodePort[];
}

export const isJoined = ({ end }: Snap) => 'node' in end || 'road' in end;

/** A ring where a road would join another, and else a dot. */
export const snapMark = (snap: Snap) =>
  isJoined(snap)
    ? ({ glyph: 'ring', tone: 'port', at: snap.at } as const)
    : ({ glyph: 'dot', tone: 'selected', at: snap.at } as const);

/** A point that angles are measured at, and the bearings that they are measured from. */
export interface Pivot {
  at: Point;
  bearingsRad: number[];
  /** How high it lies. */
  y?: number;
}

/** The pointer is drawn to the eighths of a turn from this near; with Shift it keeps to finer steps. */
const MAGNET_RAD = 3 * DEG;
const EIGHTH_RAD = 45 * DEG;
const FORCED_STEP_RAD = 15 * DEG;
/** A point this far above a road passes over it, and does not end on it. */
const CLEAR_M = 3.5;
const HILL_M = 1;
const STREET_REACH_M = 40;

export const roundedTo = (value: number, step: number) => Number((Math.round(value / step) * step).toFixed(4)) + 0;

/** Snaps a point to the grid if that is on, and else to the decimetre, which keeps files short. */
export function onGrid({ settings }: Bench, { x, z }: Point, pointer: Pointer): Point {
  const stepM = (!pointer.alt && settings.value.gridM) || 0.1;
  return { x: roundedTo(x, stepM), z: roundedTo(z, stepM) };
}

function atAngle({ settings }: Bench, point: Point, pointer: Pointer, pivot: Pivot): Point {
  if (pointer.alt || !(pointer.shift || settings.value.snapsAngles)) return point;
  const stepRad = pointer.shift ? FORCED_STEP_RAD : EIGHTH_RAD;
  const aimRad = bearing(pivot.at, point);
  const offRad = [...pivot.bearingsRad, 0]
    .map((baseRad) => wrapAngle(aimRad - baseRad))
    .map((turnRad) => turnRad - Math.round(turnRad / stepRad) * stepRad)
    .find((off) => pointer.shift || Math.abs(off) < MAGNET_RAD);
  return offRad === undefined
    ? point
    : shifted({ ...pivot.at, headingRad: aimRad - offRad }, distance(pivot.at, point), 0);
}

/** The point under the pointer, on the ground or at a given height, drawn to angles and to the grid. */
export function freePoint(bench: Bench, pointer: Pointer, pivot?: Pivot, levelY?: number): Vec3 {
  const { view, editor } = bench;
  const seen =
    levelY === undefined
      ? onGround(view, editor.builtHeights.value, pointer)
      : raised(onLevel(view, pointer, levelY), levelY);
  return raised(onGrid(bench, pivot ? atAngle(bench, planOf(seen), pointer, pivot) : planOf(seen), pointer), seen[1]);
}

/** Streets join streets, and ways join ways. Nothing joins what is hidden. */
export const joins =
  ({ editor: { world, veils } }: Bench, isWay: boolean) =>
  (id: string) =>
    (wayProfileOf(world, world.roads[id]) !== undefined) === isWay && !veils.is('hidden', world, { kind: 'road', id });

export const joinsAt = (bench: Bench, isWay: boolean) => (node: string) =>
  roadsByNode(bench.editor.world).get(node)?.some(joins(bench, isWay)) ?? true;

/** A port, a node or a road if the pointer is on one, and else a free point. */
export function snapEnd(bench: Bench, pointer: Pointer, pivot?: Pivot, levelY?: number, isWay = false): Snap {
  const [layout, { view }] = [layoutOf(bench), bench];
  const free = freePoint(bench, pointer, pivot, levelY);
  const { world } = layout.plan;
  // Implied ground takes its height from the roads, so a road that is drawn on a hill must say how high that is.
  const isOnHill = !isWay && world.terrain?.kind === 'implied' && Math.abs(free[1] - (pivot?.y ?? 0)) > HILL_M;
  const y = levelY ?? (isOnHill ? roundedTo(free[1], 0.1) : undefined);
  const loose = { end: y === undefined ? planOf(free) : { ...planOf(free), y }, at: free };
  const [joinsRoad, joinsNode] = [joins(bench, isWay), joinsAt(bench, isWay)];
  if (pointer.alt) return loose;
  const near = nodeAt(layout, view, pointer, PORT_PX + GRAB_PX, joinsNode);
  const ports = near === undefined ? [] : portsOf(layout, view, near);
  const node = nodeAt(layout, view, pointer, GRAB_PX + 3, joinsNode);
  const port =
    node === undefined ? ports.find(({ at }) => pixelsApart(pointer, view.project(at)) < GRAB_PX - 2) : undefined;
  const id = node ?? port?.node;
  if (id !== undefined)
    return { end: { node: id, portDeg: port?.portDeg }, at: figureOf(layout, { kind: 'node', id })[0], ports };
  const place = roadAt(layout, view, pointer, joinsRoad);
  if (!place || (levelY !== undefined && Math.abs(levelY - place.y) >= CLEAR_M)) return { ...loose, ports };
  // The snapped point keeps its angle and the grid, so that a side street can meet a road squarely.
  const { path } = layout.plan.axes.get(place.road) ?? {};
  const { x, z } =
    path && (pivot ?? bench.settings.value.gridM) && levelY === undefined ? path.at(path.nearest(planOf(free))) : place;
  return { end: { road: place.road, x, z }, at: [x, place.y, z], ports };
}

/** The pose on the axis of the nearest street within reach of a point. */
export function streetNear(
  { editor }: Bench,
  point: Point,
  reachM = STREET_REACH_M,
): (Pose & { road: string }) | undefined {
  const poses = editor.plan.value
    .near(point, reachM)
    .filter(([road]) => !wayProfileOf(editor.world, editor.world.roads[road]))
    .map(([road, { path }]) => ({ ...path.at(path.nearest(point)), road }));
  return poses
    .filter((pose) => distance(pose, point) < reachM)
    .sort((a, b) => distance(a, point) - distance(b, point))[0];
}
