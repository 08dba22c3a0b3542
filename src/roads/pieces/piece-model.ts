// Reads a piece: a GLB whose names say what is road, where its ports are, and how its lanes run.

import { groupBy, listOf } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf, boxOfPositions } from '../../core/geometry/loops.ts';
import { contains } from '../../core/geometry/polygons.ts';
import { between, distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { planeHeight } from '../../core/geometry/triangle-grid.ts';
import { cross, plus } from '../../core/geometry/vec3.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import {
  aheadOf,
  bearing,
  DEG,
  distance,
  length2,
  lerp,
  planOf,
  rightOf,
  shifted,
} from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { SceneMesh } from '../../world/built/glb-scene.ts';
import { checkModelReach, joinedTriangles, sceneOrRefusal } from '../../world/built/glb-scene.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { PropInstance, Surface, Triangles } from '../../world/built/mesh.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Port } from '../plan/run-plan.ts';

export interface PieceMesh extends SceneMesh {
  surface: Surface;
}

export interface PieceModel {
  meshes: PieceMesh[];
  /** All that is driven on. */
  road: Triangles;
  ports: Port[];
  /** Each from where it enters to where it leaves. */
  lanes: Vec3[][];
}

const SURFACES: Surface[] = ['road', 'paint', 'curb', 'sidewalk', 'ground', 'water', 'structure', 'building', 'prop'];
const PORT_NAME = /^port[_\-: .](.+)$/i;
const LANE_POINT_NAME = /^lane[_\-: .](.+)[_\-: .](\d+)$/i;
/** A face that leans more than this from upright is a side or an underside. */
const LEAST_ROAD_NORMAL_Y = 0.5;
/** How far a port's empty may lie from the edge that it marks. */
const FARTHEST_EDGE_M = 2;
export const ON_LINE_M = 0.02;
const GRADE_OVER_M = 0.3;
const ROLE = 'a piece';

/** The surface that a mesh says it is, or else the first that its name, an ancestor's or its material's begins with. */
function surfaceOf({ surface, names, material }: SceneMesh): Surface {
  const words = [...names, material?.name ?? ''].map((name) => name.toLowerCase().split(/[^a-z]/)[0]);
  return [surface, ...words].flatMap((word) => SURFACES.find((known) => known === word) ?? [])[0] ?? 'structure';
}

const cornerAt = ({ positions: p, indices }: Triangles, i: number): Vec3 => [
  p[3 * indices[i]],
  p[3 * indices[i] + 1],
  p[3 * indices[i] + 2],
];
export const cornersAt = (mesh: Triangles, first: number) => [0, 1, 2].map((k) => cornerAt(mesh, first + k));
export const firstsOf = ({ indices }: Triangles) => listOf(indices.length / 3, (i) => 3 * i);

export function looksUp([a, b, c]: Vec3[]): boolean {
  const normal = cross(plus(b, a, -1), plus(c, a, -1));
  return normal[1] > LEAST_ROAD_NORMAL_Y * Math.hypot(...normal);
}

/** Only the top of a slab is road. */
function withoutSides(mesh: PieceMesh): PieceMesh[] {
  if (mesh.surface !== 'road') return [mesh];
  return Array.from(
    groupBy(firstsOf(mesh), (first) => looksUp(cornersAt(mesh, first))),
    ([isTop, firsts]) => ({
      ...mesh,
      surface: isTop ? 'road' : 'structure',
      indices: Uint32Array.from(firsts.flatMap((first) => [...mesh.indices.subarray(first, first + 3)])),
    }),
  );
}

/** The sides that only one triangle has, with that triangle on their left. */
function rimOf(road: Triangles): [Vec3, Vec3][] {
  const keyOf = (corner: Vec3) => corner.map((value) => Math.round(value * 500)).join();
  const sides = firstsOf(road).flatMap((first) =>
    cornersAt(road, first).map((corner, k, all): [Vec3, Vec3] => [corner, all[(k + 1) % 3]]),
  );
  const known = new Set(sides.map(([from, to]) => `${keyOf(from)} ${keyOf(to)}`));
  return sides.filter(([from, to]) => !known.has(`${keyOf(to)} ${keyOf(from)}`));
}

/** The empty only marks the place. All else is measured on the mesh, so it need not be turned or sized. */
function portAt(
  name: string,
  at: Vec3,
  rim: readonly [Vec3, Vec3][],
  floor: Floor,
): Omit<Port, 'pieceReachM'> | undefined {
  const point = planOf(at);
  const awayM = ([from, to]: [Vec3, Vec3]) =>
    distanceToSegment(planOf(from), planOf(to), point) + Math.max(0, Math.abs((from[1] + to[1]) / 2 - at[1]) - 1);
  const nearest = rim.reduce((a, b) => (awayM(b) < awayM(a) ? b : a));
  if (awayM(nearest) > FARTHEST_EDGE_M) return undefined;
  const [from, to] = nearest.map(planOf);
  const first = { ...between(from, to, nearestShare(from, to, point)), headingRad: bearing(from, to) + Math.PI / 2 };
  const inLine = rim.filter((side) => side.every((corner) => Math.abs(aheadOf(first, planOf(corner))) < ON_LINE_M));
  // The surface lies on an edge's left, so seen from the port each runs from right to left.
  let [right, left] = nearest;
  const isAt = (a: Vec3, b: Vec3) => Math.hypot(...plus(a, b, -1)) < ON_LINE_M;
  for (const _ of inLine) {
    left =
      inLine.find(
        ([start, end]) => isAt(start, left) && rightOf(first, planOf(end)) < rightOf(first, planOf(left)),
      )?.[1] ?? left;
    right =
      inLine.find(
        ([start, end]) => isAt(end, right) && rightOf(first, planOf(start)) > rightOf(first, planOf(right)),
      )?.[0] ?? right;
  }
  const [leftEnd, rightEnd] = [planOf(left), planOf(right)];
  const share = nearestShare(leftEnd, rightEnd, point);
  const pose = { ...between(leftEnd, rightEnd, share), headingRad: bearing(leftEnd, rightEnd) - Math.PI / 2 };
  const [y, widthM] = [lerp(left[1], right[1], share), distance(leftEnd, rightEnd)];
  const inside = (byM: number) => floor.heightAt(shifted(pose, -byM, 0), y) ?? y;
  const grade = (inside(ON_LINE_M) - inside(ON_LINE_M + GRADE_OVER_M)) / GRADE_OVER_M;
  return {
    name,
    ...pose,
    y,
    grade,
    crossSlope: (right[1] - left[1]) / widthM,
    reachesM: [share * widthM, (1 - share) * widthM],
  };
}

/** The heights of triangles that may lie over each other. */
export class Floor {
  readonly #mesh: Triangles;
  readonly #faces: BoxIndex<number>;

  constructor(mesh: Triangles) {
    this.#mesh = mesh;
    this.#faces = new BoxIndex(firstsOf(mesh), (first) => boxOf(cornersAt(mesh, first).map(planOf)));
  }

  /** Of the faces at a point, the one nearest to `nearY`. */
  heightAt(point: Point, nearY: number): number | undefined {
    const { positions, indices } = this.#mesh;
    return this.#faces
      .near(point.x, point.z, ON_LINE_M / 2)
      .filter((first) => {
        const corners = cornersAt(this.#mesh, first).map(planOf);
        return (
          contains([corners], point) ||
          corners.some((from, k) => distanceToSegment(from, corners[(k + 1) % 3], point) < 1e-6)
        );
      })
      .map((first) =>
        planeHeight(positions, 3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2], point.x, point.z),
      )
      .sort((a, b) => Math.abs(a - nearY) - Math.abs(b - nearY))[0];
  }
}

function readPiece(bytes: Uint8Array, file: string): PieceModel {
  const refusal = (cause: string, cure: string) =>
    new InputError({ cause: `This cannot be ${ROLE}: ${cause}`, cure }, file);
  const scene = sceneOrRefusal(bytes, file, ROLE);
  const meshes = scene.meshes.flatMap((mesh) => withoutSides({ ...mesh, surface: surfaceOf(mesh) }));
  const road = joinedTriangles(meshes.filter(({ surface }) => surface === 'road'));
  const [rim, floor] = [rimOf(road), new Floor(road)];
  if (rim.length === 0) {
    throw refusal(
      'it has no road that faces up.',
      'Start the name of each mesh that is driven on with "road", and check its normals.',
    );
  }
  const pieceReachM = meshes.reduce((most, { positions }) => {
    const { minX, minZ, maxX, maxZ } = boxOfPositions(positions);
    return Math.max(most, length2(Math.max(-minX, maxX), Math.max(-minZ, maxZ)));
  }, 0);
  const ports = scene.empties.flatMap(({ names: [own], at }) => {
    const name = PORT_NAME.exec(own)?.[1];
    const port = name === undefined ? undefined : portAt(name, at, rim, floor);
    if (name === undefined || port) return port ? { ...port, pieceReachM } : [];
    throw refusal(
      `${quote(own)} lies on no edge of its road.`,
      `Move it to within ${FARTHEST_EDGE_M} m of where a road is to meet it.`,
    );
  });
  if (ports.length === 0)
    throw refusal('it has no port.', 'Put an empty named like "port_north" where each road is to meet it.');
  const points = scene.empties.flatMap(({ names: [own], at }) => {
    const [, lane, number] = LANE_POINT_NAME.exec(own) ?? [];
    return lane === undefined ? [] : { lane, number: Number(number), at };
  });
  const lanes = Array.from(groupBy(points, ({ lane }) => lane).values(), (own) =>
    own.sort((a, b) => a.number - b.number).map(({ at }) => at),
  );
  return { meshes, road, ports, lanes: lanes.filter(({ length }) => length > 1) };
}

export const piecesIn = weaklyMemoized((bytes: Uint8Array) => memoized((file: string) => readPiece(bytes, file)));

/** The piece of a node, in its own space, with its file's name and where it stands. */
export function pieceAt(node: WorldNode, { settings: { models = {} }, files }: BuildContext) {
  const { file, scale = 1 } = models[node.piece?.model ?? ''];
  const bytes = files.get(file);
  if (!bytes) throw new InputError({ cause: 'This piece was not loaded.', cure: 'Pass its bytes in `files`.' }, file);
  checkModelReach(sceneOrRefusal(bytes, file, ROLE), scale, LIMITS.pieceReachM, file);
  const placement: PropInstance = {
    at: [node.x, node.y ?? 0, node.z],
    headingRad: (node.headingDeg ?? 0) * DEG,
    scale,
  };
  return { model: piecesIn(bytes)(file), file, placement };
}
