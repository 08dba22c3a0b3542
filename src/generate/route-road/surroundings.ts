import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { contains } from '../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { pointsOf } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { Sections } from '../../roads/profile/section.ts';
import { findProfile, roadsByUse } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { RoadSettings } from '../../world/edits/add.ts';
import { stationsOf } from '../../world/edits/crossings.ts';
import { followsTerrain } from '../../world/edits/ground.ts';
import { shapesOf } from '../../world/edits/shapes.ts';

/** The ground within a distance of a line. */
interface KeepOutZone {
  from: Point;
  to: Point;
  radiusM: number;
}

/** The least gap between the outer edges of two roads, and between a road and a wall or a shore. */
const ROAD_GAP_M = 4;
const WALL_GAP_M = 2;
/** A new junction keeps this far from one that is there, and from a dead end. */
const JUNCTION_ROOM_M = 28;
const BULB_M = 9;

/** The distance from a road's axis to the outer edge of its roadside. */
export function halfWidthOf(world: World, road: RoadSettings): number {
  const profile = findProfile(world.profiles, road.profile);
  if (!profile) return 0;
  const { widthM, left, right } = new Sections(world.driveOn ?? 'right').of({ from: '', to: '', ...road }, profile);
  return widthM / 2 + Math.max(roadsideWidthM(left.roadside), roadsideWidthM(right.roadside));
}

export const roomBeside = (world: World, road: string) => halfWidthOf(world, world.roads[road]) + ROAD_GAP_M;

const along = <Keys>(line: readonly Point[], keys: Keys) =>
  line.slice(1).map((to, i) => ({ from: line[i], to, ...keys }));

export const roadObstacles = (world: World): (KeepOutZone & { road: string })[] =>
  [...shapesOf({ ...world, roads: roadsByUse(world).forCars })].flatMap(([road, path]) =>
    along(
      stationsOf(path).map((atM) => path.at(atM)),
      { radiusM: roomBeside(world, road), road },
    ),
  );

/** The zones round the junctions and dead ends, and round some further nodes. */
export const junctionObstacles = (world: World, more: readonly string[]): KeepOutZone[] =>
  [...roadsByNode({ roads: roadsByUse(world).forCars })]
    .filter(([node, roads]) => roads.length !== 2 || more.includes(node))
    .map(([node]) => ({ from: world.nodes[node], to: world.nodes[node], radiusM: JUNCTION_ROOM_M }));

/** The zones of the turning circles at dead ends, except at some nodes. */
export const bulbObstacles = (world: World, except: readonly string[]): (KeepOutZone & { road: string })[] =>
  [...roadsByNode({ roads: roadsByUse(world).forCars })].flatMap(([id, [road, other]]) => {
    const node = world.nodes[id];
    if (other !== undefined || node.end === 'open' || except.includes(id)) return [];
    return { from: node, to: node, radiusM: (node.radiusM ?? BULB_M) + roomBeside(world, road), road };
  });

/** The outlines of buildings. Lakes are added where the terrain has no heights that would show them. */
function outlinesOf(world: World): Point[][] {
  const lakes = followsTerrain(world) ? [] : Object.values(world.areas ?? {}).filter(({ kind }) => kind === 'water');
  return [...Object.values(world.buildings ?? {}), ...lakes].map(({ outline }) => pointsOf(outline));
}

export const isWalledIn = (world: World, place: Point) => outlinesOf(world).some((loop) => contains([loop], place));

export function landObstacles(world: World): KeepOutZone[] {
  const { terrain } = world;
  const cliffs = terrain?.kind === 'implied' ? Object.values(terrain.cliffs ?? {}) : [];
  const lines = [...outlinesOf(world).map((loop) => [...loop, loop[0]]), ...cliffs.map(({ points }) => points)];
  return lines.flatMap((line) => along(line, { radiusM: WALL_GAP_M }));
}

/** The signed distance from a place to the nearest of some zones, up to `mostM`. It is negative inside one. */
export type Clearance = (place: Point, mostM: number) => number;

export function clearanceFrom(obstacles: readonly KeepOutZone[]): Clearance {
  const index = new BoxIndex(obstacles, ({ from, to, radiusM }) => boxOf([from, to], radiusM));
  return (place, mostM) =>
    index
      .near(place.x, place.z, mostM)
      .reduce((leastM, { from, to, radiusM }) => Math.min(leastM, distanceToSegment(from, to, place) - radiusM), mostM);
}
