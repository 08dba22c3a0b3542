import { BoxIndex } from '../../src/core/geometry/box-index.ts';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { distance, shifted } from '../../src/core/geometry/vector.ts';
import { routeHeightAt } from '../../src/generate/routing/alignment.ts';
import { findRoute } from '../../src/generate/routing/find-route.ts';
import { rulesOf } from '../../src/generate/routing/rules.ts';
import type { Alignment, Route, RouteGround, RouteRequest, RouteSettings } from '../../src/generate/routing/types.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';

export const LEVEL: RouteGround = { heightAt: () => 0 };

export const hillsTerrain = (seed: number, heightM = 90): Terrain => ({ kind: 'noise', seed, heightM, sizeM: 600 });

export const hills = (seed: number, heightM?: number) =>
  groundOf({ version: 1, nodes: {}, roads: {}, terrain: hillsTerrain(seed, heightM) }) as RouteGround;

export function routeFor(request: RouteRequest): Route {
  const { route, failure } = findRoute(request);
  if (!route) throw new Error(failure.message);
  return route;
}

const STEP_M = 0.5;

export const placesOn = (route: Alignment, stepM = STEP_M) =>
  Array.from({ length: Math.floor(route.path.lengthM / stepM) + 1 }, (_, i) => ({
    ...route.path.at(i * stepM),
    y: routeHeightAt(route, i * stepM),
    alongM: i * stepM,
  }));

/** Which limits a route breaks, judged from close samples and nothing that the search knows. */
export function brokenLimits(route: Alignment, settings: RouteSettings): string[] {
  const { ground, costAt, maxGrade, minRadiusM, widthM, maxCutM, maxFillM, maxHeightDifferenceM } = rulesOf(settings);
  const broken = new Set<string>();
  const places = placesOn(route);
  places.forEach((place, i) => {
    const before = places[Math.max(0, i - 1)];
    const aboveM = place.y - ground.heightAt(place.x, place.z);
    const kind = route.structures.find(({ fromM, toM }) => fromM <= place.alongM && place.alongM <= toM)?.kind;
    const across = [-0.5, -0.25, 0, 0.25, 0.5].map((share) => shifted(place, 0, share * widthM));
    const waterY = ground.waterAt?.(place.x, place.z) ?? -Infinity;
    if (Math.abs(place.y - before.y) / STEP_M > maxGrade) broken.add('grade');
    if (Math.abs(place.headingRad - before.headingRad) / STEP_M > 1.0001 / minRadiusM) broken.add('radius');
    if (across.some(({ x, z }) => costAt?.(x, z) === Infinity)) broken.add('forbidden');
    // Heights are stored every 5 m, and the ground between may be a little higher or lower.
    if (!kind && (aboveM > maxFillM + 0.5 || -aboveM > maxCutM + 0.5)) broken.add('earthworks');
    if (Math.abs(aboveM) > maxHeightDifferenceM + 0.5) broken.add('height difference');
    if (waterY > place.y - aboveM && (kind !== 'bridge' || place.y < waterY + 2)) broken.add('water');
  });
  const sparse = placesOn(route, 4);
  const liesOn = (a: (typeof sparse)[0], b: typeof a) => b.alongM - a.alongM > 4 * widthM && distance(a, b) < widthM;
  if (sparse.some((a) => sparse.some((b) => liesOn(a, b)))) broken.add('overlap');
  return [...broken];
}

/** The pairs of roads whose axes come within 10 m of each other, farther than that from any node. */
export function overlapsIn(world: World): string[] {
  const places = [...shapesOf(world)].flatMap(([id, path]) =>
    Array.from({ length: Math.floor(path.lengthM / 3) }, (_, i) => ({ ...path.at(3 * i), id, alongM: 3 * i })).filter(
      ({ alongM }) => alongM > 10 && alongM < path.lengthM - 10,
    ),
  );
  const index = new BoxIndex(places, (place) => boxOf([place]));
  const pairs = places.flatMap((a) =>
    index.near(a.x, a.z, 10).flatMap((b) => (a.id < b.id && distance(a, b) < 10 ? `${a.id} ${b.id}` : [])),
  );
  return [...new Set(pairs)];
}
