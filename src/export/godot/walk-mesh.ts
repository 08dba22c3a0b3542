// A navigation mesh of the walks. Each stretch between two corners of a walk is a strip, and strips that meet share the
// edges from the corner out to their sides, so the mesh is joined wherever the walks are.

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { groupBy } from '../../core/collections/group-by.ts';
import { memoized } from '../../core/collections/memoized.ts';
import { simplify } from '../../core/geometry/polyline.ts';
import { distance3 } from '../../core/geometry/vec3.ts';
import {
  bearing,
  clamp,
  distance,
  planOf,
  positiveAngle,
  shifted,
  TURN,
  type Vec3,
} from '../../core/geometry/vector.ts';
import type { WalkNetwork } from '../../runtime/traffic/people/walk-network.ts';
import { nearestOnLine } from '../../world/built/walk-pieces.ts';
import { tileKeyAt, tileOf } from '../gltf/tiles.ts';

/** Godot takes the points in one cell of this size for one point, and warns where more than two polygons share an edge. */
const MERGED_M = 0.25;
/** No two corners of a strip are nearer than this, so they are in different cells. */
const LEAST_M = 0.4;
const SHORTEST_M = 0.7;
const TOLERANCE_M = 0.08;
/** The mesh holds the middle of a walker, so it is narrower than the walk by this on each side. */
const BODY_M = 0.25;
const REGION_M = 1024;

type Triangle = [Vec3, Vec3, Vec3];

/** One end of a strip, as seen from the corner that it leaves. */
interface Arm {
  at: Vec3;
  to: Vec3;
  halfWidthM: number;
  left: Vec3;
  right: Vec3;
}

function stripsOf(network: WalkNetwork): [Arm, Arm][] {
  const { walks } = network;
  // An end of a walk is numbered as the leg that starts there.
  const ends = new DisjointSets<number>();
  for (let leg = 0; leg < 2 * walks.length; leg++) {
    for (const onward of network.onward(leg)) ends.join(leg ^ 1, onward);
    if (network.lengthM(leg) < SHORTEST_M) ends.join(leg, leg ^ 1);
  }
  const placeOf = (end: number) => walks[ends.find(end) >> 1].points.at(-(ends.find(end) & 1)) as Vec3;
  return walks.flatMap(({ points, widthM }, walk) => {
    const [first, last] = [placeOf(2 * walk), placeOf(2 * walk + 1)];
    const line = [first];
    const isApart = (a: Vec3, b: Vec3) => distance(planOf(a), planOf(b)) >= SHORTEST_M;
    for (const point of simplify(points, TOLERANCE_M, (a, b, own) =>
      distance3(nearestOnLine([a, b], own).at, own),
    ).slice(1, -1))
      if (isApart(point, line[line.length - 1]) && isApart(point, last)) line.push(point);
    if (line.length > 1 || last !== first) line.push(last);
    const armOf = (at: Vec3, to: Vec3): Arm => ({ at, to, halfWidthM: widthM / 2 - BODY_M, left: at, right: at });
    return line.slice(1).map((to, i): [Arm, Arm] => [armOf(line[i], to), armOf(to, line[i])]);
  });
}

/** Gives the arms round one corner their sides. Each shares its right with the left of the next. */
function mitre(arms: Arm[]): void {
  const [{ at }] = arms;
  const headingOf = ({ to }: Arm) => bearing(planOf(at), planOf(to));
  const beside = (headingRad: number, outM: number): Vec3 => {
    const { x, z } = shifted({ ...planOf(at), headingRad }, Math.max(LEAST_M, outM), 0);
    return [x, at[1], z];
  };
  if (arms.length === 1) {
    [arms[0].left, arms[0].right] = [-1, 1].map((side) =>
      beside(headingOf(arms[0]) + (side * TURN) / 4, arms[0].halfWidthM),
    );
    return;
  }
  for (const [i, arm] of arms.sort((a, b) => headingOf(a) - headingOf(b)).entries()) {
    const next = arms[(i + 1) % arms.length];
    const halfRad = positiveAngle(headingOf(next) - headingOf(arm)) / 2;
    const outM = Math.min(arm.halfWidthM, next.halfWidthM) / clamp(Math.sin(halfRad), 0.5, 1);
    // A side must not reach past the middle of a short strip.
    const roomM = Math.min(...[arm, next].map(({ to }) => distance(planOf(at), planOf(to)))) / 2;
    arm.right = next.left = beside(headingOf(arm) + halfRad, Math.min(outM, roomM / Math.abs(Math.cos(halfRad))));
  }
}

/** The triangles as Godot will see them, without those that fall flat or that would be a third on one edge. */
function merged(triangles: readonly Triangle[]): Triangle[] {
  const points = new Map<string, Vec3>();
  const keyOf = (point: Vec3) => {
    const key = point.map((valueM) => Math.floor(Math.fround(valueM) / MERGED_M)).join();
    if (!points.has(key)) points.set(key, point);
    return key;
  };
  const uses = new Map<string, number>();
  return triangles.flatMap((triangle) => {
    const keys = triangle.map(keyOf);
    const edges = keys.map((key, i) => [key, keys[(i + 1) % 3]].sort().join(' '));
    if (new Set(keys).size < 3 || edges.some((edge) => uses.get(edge) === 2)) return [];
    for (const edge of edges) uses.set(edge, (uses.get(edge) ?? 0) + 1);
    return [keys.map((key) => points.get(key)) as Triangle];
  });
}

/** The mesh in square regions, each with its corners and its triangles. */
export function walkMeshes(network: WalkNetwork) {
  const strips = stripsOf(network);
  const corners = groupBy(strips.flat(), ({ at }) => at);
  for (const arms of corners.values()) mitre(arms);
  const hubOf = ({ at, left, right }: Arm): Triangle[] =>
    (corners.get(at)?.length ?? 0) > 2 ? [[at, left, right]] : [];
  const triangles = strips.flatMap(([a, b]): Triangle[] => [
    [a.left, b.right, b.left],
    [a.left, b.left, a.right],
    ...hubOf(a),
    ...hubOf(b),
  ]);
  return Array.from(
    groupBy(merged(triangles), ([[x, , z]]) => tileKeyAt(x, z, REGION_M)),
    ([key, own]) => {
      const points: Vec3[] = [];
      const numberOf = memoized((point: Vec3) => points.push(point) - 1);
      const polygons = own.map((triangle) => Int32Array.from(triangle, (point) => numberOf(point)));
      return { name: tileOf(key, REGION_M).name.replace('tile', 'walks'), points, polygons };
    },
  );
}
