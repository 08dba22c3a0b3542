import type { Box } from '../../src/core/geometry/loops.ts';
import { areaOf, union } from '../../src/core/geometry/polygons.ts';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { bearing, type Point, shifted, type Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { terrainSteps } from '../../src/scenery/terrain/build-terrain.ts';
import type { Corridor, Footprint, Ring, RingPoint } from '../../src/world/built/footprint.ts';
import { contextOf, runSteps } from '../../src/world/built/jobs.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import type { World } from '../../src/world/document/schema/world.ts';

type Edge = RingPoint['edge'];

function sides([ax, ay, az]: Vec3, [bx, by, bz]: Vec3, widthM: number) {
  const headingRad = bearing({ x: ax, z: az }, { x: bx, z: bz });
  // Rounding lets edges fall exactly on tile borders, as they do in worlds written by hand.
  const exact = (value: number) => Math.round(value * 1e6) / 1e6;
  const corner = (x: number, y: number, z: number, side: number): Vec3 => {
    const point = shifted({ x, z, headingRad }, 0, (side * widthM) / 2);
    return [exact(point.x), y, exact(point.z)];
  };
  return [
    { left: corner(ax, ay, az, -1), right: corner(ax, ay, az, 1) },
    { left: corner(bx, by, bz, -1), right: corner(bx, by, bz, 1) },
  ];
}

/** The ring round one straight road. */
export function strip(from: Vec3, to: Vec3, widthM = 8, ends: [Edge, Edge] = ['open-end', 'open-end']): Ring {
  const [start, end] = sides(from, to, widthM);
  const point = ([x, y, z]: Vec3, edge: Edge) => ({ x, y, z, edge, outwardSlope: 0, owner: 'strip' });
  return {
    points: [
      point(start.right, 'side'),
      point(end.right, ends[1]),
      point(end.left, 'side'),
      point(start.left, ends[0]),
    ],
  };
}

export const corridor = (kind: Corridor['kind'], from: Vec3, to: Vec3, widthM = 8): Corridor => ({
  kind,
  owner: kind,
  sections: sides(from, to, widthM),
});

export const emptyWorld = (terrain: Terrain, rest: Partial<World> = {}): World => ({
  version: 1,
  nodes: {},
  roads: {},
  terrain,
  ...rest,
});

export function terrainRound(terrain: Terrain, rings: Ring[], corridors: Corridor[] = [], rest?: Partial<World>) {
  const world = emptyWorld(terrain, rest);
  const context = contextOf(world);
  return runSteps(terrainSteps({ world, context, footprint: { rings, corridors } }), context);
}

export function* trianglesOf(parts: readonly MeshPart[]): Generator<[Vec3, Vec3, Vec3]> {
  for (const { positions: p, indices } of parts) {
    const corner = (i: number): Vec3 => [p[3 * indices[i]], p[3 * indices[i] + 1], p[3 * indices[i] + 2]];
    for (let i = 0; i < indices.length; i += 3) yield [corner(i), corner(i + 1), corner(i + 2)];
  }
}

export const groundParts = (parts: readonly MeshPart[]) =>
  parts.filter(({ surface, owner }) => surface === 'ground' && owner.kind === 'terrain');

const planArea = ([a, b, c]: Vec3[]) => ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;

/** The heights of all faces over a point, the highest first, by plain search. */
export function hitsAt(triangles: readonly Vec3[][], x: number, z: number): number[] {
  const hits: number[] = [];
  const at: Vec3 = [x, 0, z];
  for (const [a, b, c] of triangles) {
    if ((a[0] < x && b[0] < x && c[0] < x) || (a[0] > x && b[0] > x && c[0] > x)) continue;
    const whole = planArea([a, b, c]);
    const shares = [planArea([at, b, c]) / whole, planArea([a, at, c]) / whole, planArea([a, b, at]) / whole];
    if (Math.abs(whole) > 1e-9 && shares.every((share) => share >= -1e-9)) {
      hits.push(shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1]);
    }
  }
  return hits.sort((p, q) => q - p);
}

export function randomPlaces({ minX, minZ, maxX, maxZ }: Box, count: number): Point[] {
  const random = new Random(count);
  return Array.from({ length: count }, () => ({ x: random.range(minX, maxX), z: random.range(minZ, maxZ) }));
}

/** The sides of ground triangles that no other shares bit for bit, and that lie neither on the bounds nor on a ring. */
export function cracksIn(parts: readonly MeshPart[], { rings }: Footprint, bounds: Box): Vec3[][] {
  const open = new Map<string, Vec3[]>();
  for (const corners of trianglesOf(groundParts(parts))) {
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % 3];
      if (!open.delete(`${to} ${from}`)) open.set(`${from} ${to}`, [from, to]);
    });
  }
  const edges = rings
    .flatMap(({ points }) => points.map((from, i) => [from, points[(i + 1) % points.length]]))
    .filter(([{ edge }]) => edge !== 'seam');
  return [...open.values()].filter(([from, to]) => {
    const middle = { x: (from[0] + to[0]) / 2, z: (from[2] + to[2]) / 2 };
    if ([bounds.minX, bounds.maxX].includes(middle.x) || [bounds.minZ, bounds.maxZ].includes(middle.z)) return false;
    return !edges.some(([a, b]) => distanceToSegment(a, b, middle) < 2e-5);
  });
}

/** How much of the bounds neither ground nor a ring covers; negative where ground lies on a road or on itself. */
export function uncoveredM2(parts: readonly MeshPart[], { rings }: Footprint, bounds: Box): number {
  let groundM2 = 0;
  for (const triangle of trianglesOf(groundParts(parts))) groundM2 += Math.abs(planArea(triangle));
  const roadsM2 = areaOf(union(rings.map(({ points }) => points)));
  return (bounds.maxX - bounds.minX) * (bounds.maxZ - bounds.minZ) - roadsM2 - groundM2;
}
