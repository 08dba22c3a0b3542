import { describe, expect, it } from 'vitest';
import { DEG, distance, length2, wrapAngle } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { routeHeightAt } from '../../src/generate/routing/alignment.ts';
import { findRoute } from '../../src/generate/routing/find-route.ts';
import { reshapeRoute } from '../../src/generate/routing/reshape.ts';
import { routePlaceAt, routeToRoads } from '../../src/generate/routing/to-roads.ts';
import type { RouteGround, RouteRequest } from '../../src/generate/routing/types.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { brokenLimits, hills, hillsTerrain, LEVEL, placesOn, routeFor } from './support.ts';

const ENDS = { from: { x: 0, z: 0 }, to: { x: 600, z: 0 } };
const NO_STRUCTURES = { bridgeCost: Infinity, tunnelCost: Infinity };
const HILLSIDE: RouteGround = { heightAt: (x) => 0.22 * x };
const RIDGE: RouteGround = { heightAt: (x) => 45 * Math.exp(-(((x - 300) / 50) ** 2)) };
const RIVER: RouteGround = { heightAt: (x) => 2 - 5 * Math.exp(-(((x - 300) / 25) ** 2)), waterAt: () => 0 };
const kindsOf = (request: RouteRequest) => routeFor(request).structures.map(({ kind }) => kind);

function amongHills(seed: number) {
  const random = new Random(seed);
  const discs = Array.from({ length: 8 }, () => [random.range(120, 580), random.range(-200, 200), random.range(8, 55)]);
  return {
    from: { x: 0, z: 0 },
    to: { x: 700, z: random.range(-150, 150) },
    ground: hills(seed),
    maxGrade: random.range(0.06, 0.12),
    minRadiusM: random.range(12, 40),
    costAt: (x: number, z: number) => (discs.some(([cx, cz, r]) => length2(x - cx, z - cz) < r) ? Infinity : 0),
  };
}

describe('a finished route', () => {
  it.each([1, 2, 3, 4, 5, 6])('keeps every limit among hills and forbidden ground, seed %i', (seed) => {
    const request = amongHills(seed);
    const route = routeFor(request);
    expect(distance(route.path.start, request.from) + distance(route.path.end, request.to)).toBeLessThan(1e-6);
    expect(brokenLimits(route, request)).toEqual([]);
    for (const toward of ['simple', 'smooth'] as const) {
      const reshaped = reshapeRoute(route, request, { toward, toleranceM: 12 });
      expect(brokenLimits(reshaped, request)).toEqual([]);
      const moves = placesOn(reshaped, 5).map((place) => distance(route.path.at(route.path.nearest(place)), place));
      expect(Math.max(...moves)).toBeLessThan(13);
    }
  });

  it('is one straight line on a plain', () => {
    const { path, cost } = routeFor({ ...ENDS, ground: LEVEL });
    expect(path.totalTurnRad).toBeLessThan(1e-6);
    expect(cost).toBeCloseTo(600, 3);
  });

  it('bridges a brook that is narrower than its steps', () => {
    const ground = { heightAt: (x: number) => (Math.abs(x - 302.5) < 1 ? -0.5 : 1), waterAt: () => 0 };
    const [bridge] = routeFor({ ...ENDS, ground }).structures;
    expect(bridge.kind).toBe('bridge');
    expect(bridge.fromM).toBeLessThan(300);
    expect(bridge.toM).toBeGreaterThan(305);
  });

  it('climbs a hillside in hairpins', () => {
    const request = { from: ENDS.from, to: { x: 300, z: 0 }, ground: HILLSIDE, marginM: 130, ...NO_STRUCTURES };
    const route = routeFor(request);
    expect(route.path.lengthM).toBeGreaterThan((0.22 * 300) / 0.08);
    expect(route.path.totalTurnRad).toBeGreaterThan(270 * DEG);
    expect(brokenLimits(route, request)).toEqual([]);
  });

  it('bridges a river, and tunnels through a ridge', () => {
    expect(kindsOf({ ...ENDS, ground: RIVER })).toEqual(['bridge']);
    expect(kindsOf({ ...ENDS, ground: RIDGE })).toEqual(['tunnel']);
    for (const ground of [RIVER, RIDGE]) expect(brokenLimits(routeFor({ ...ENDS, ground }), { ground })).toEqual([]);
  });

  it('keeps within the limit on height difference', () => {
    const request = { ...ENDS, ground: RIDGE, maxHeightDifferenceM: 25, maxGrade: 0.12 };
    expect(brokenLimits(routeFor(request), request)).toEqual([]);
  });

  it('leaves and arrives as its ends say', () => {
    const from = { ...ENDS.from, y: 3, headingRad: -90 * DEG, straightM: 30, grade: 0.02 };
    const route = routeFor({ from, to: { ...ENDS.to, headingRad: 0, straightM: 20 }, ground: LEVEL });
    expect(distance(route.path.at(30), { x: -30, z: 0 })).toBeLessThan(1e-6);
    expect(wrapAngle(route.path.end.headingRad)).toBeCloseTo(0, 6);
    expect([0, 10].map((atM) => routeHeightAt(route, atM).toFixed(3))).toEqual(['3.000', '3.200']);
  });

  it('takes the cheapest of several goals', () => {
    const to = [ENDS.to, { x: 0, z: 300, extraCost: 500 }, { x: -400, z: 0 }];
    expect(routeFor({ from: ENDS.from, to, ground: LEVEL }).goal).toBe(2);
  });

  it('is the same each time', () => {
    expect(routeFor(amongHills(3))).toEqual(routeFor(amongHills(3)));
  });

  it.each([2, 5])('builds into lanes that keep the grade, seed %i', (seed) => {
    const request = amongHills(seed);
    const route = routeFor(request);
    const { nodes, roads } = routeToRoads(route, { id: 'way', from: 'a', to: 'b' });
    const [a, b] = [0, route.path.lengthM].map((atM) => ({ ...routePlaceAt(route, atM), end: 'open' }));
    const terrain = { ...hillsTerrain(seed), marginM: 30, cellM: 32 };
    const built = buildWorld(checkWorld({ version: 1, nodes: { a, b, ...nodes }, roads, terrain }));
    const grades = built.lanes.flatMap(({ points }) =>
      points.slice(1).map(([x, y, z], i) => Math.abs(y - points[i][1]) / length2(x - points[i][0], z - points[i][2])),
    );
    expect(built.diagnostics).toEqual([]);
    expect(Math.max(...grades)).toBeLessThan(request.maxGrade);
  });
});

describe('the strengths', () => {
  const asideM = (request: RouteRequest) => Math.max(...placesOn(routeFor(request), 5).map(({ z }) => Math.abs(z)));

  it('of cost decides whether a dear patch is crossed', () => {
    const request = { ...ENDS, ground: LEVEL, costAt: (x: number, z: number) => +(length2(x - 300, z) < 80) };
    expect(asideM({ ...request, costStrength: 0.01 })).toBeLessThan(5);
    expect(asideM({ ...request, costStrength: 5 })).toBeGreaterThan(75);
  });

  it('of height decides whether a knoll is climbed', () => {
    const ground = { heightAt: (x: number, z: number) => 6 * Math.exp(-((length2(x - 300, z) / 110) ** 2)) };
    expect(asideM({ ...ENDS, ground, heightStrength: 0 })).toBeLessThan(20);
    expect(asideM({ ...ENDS, ground, heightStrength: 30 })).toBeGreaterThan(100);
  });
});

describe('where there is no route', () => {
  const wall = (x: number, z: number) => (Math.abs(x - 300) < 20 && Math.abs(z) < 200 ? Infinity : 0);
  const cliff = { heightAt: (x: number) => (x > 300 ? 200 : 0) };

  it.each<[string, Partial<RouteRequest>, RegExp]>([
    ['a wall wider than the margin', { costAt: wall, marginM: 100 }, /Forbidden ground parts the start/],
    ['a wall thinner than a cell', { costAt: (x) => (x > 302 && x < 305 ? Infinity : 0), marginM: 30 }, /No road/],
    ['a river and no bridges', { ground: RIVER, ...NO_STRUCTURES }, /or water parts/],
    ['a cliff', { ground: cliff, marginM: 30, ...NO_STRUCTURES }, /grade of 8% and a radius of 15 m/],
    ['a forbidden goal', { costAt: (x) => (x > 500 ? Infinity : 0) }, /The goal lies on forbidden ground/],
  ])('%s gives a reason, and no line', (_, more, reason) => {
    const { route, failure } = findRoute({ ...ENDS, ground: LEVEL, ...more });
    expect(route).toBeUndefined();
    expect(failure?.message).toMatch(reason);
  });

  it('a wider margin finds the way round', () => {
    const request = { ...ENDS, ground: LEVEL, costAt: wall, marginM: 260 };
    expect(brokenLimits(routeFor(request), request)).toEqual([]);
  });
});

it.each<[Partial<RouteRequest>, RegExp]>([
  [{ maxGrade: 0 }, /maxGrade/],
  [{ to: [] }, /empty/],
  [{ to: ENDS.from }, /where the route starts/],
  [{ to: { x: Number.NaN, z: 0 } }, /to\.x/],
  [{ to: { x: 900_000, z: 0 } }, /900 km apart/],
  [{ cellM: 1, marginM: 5000 }, /cells/],
  [{ ground: { heightAt: (x) => (x > 100 ? Number.NaN : 0) } }, /ground\.heightAt/],
  [{ costAt: () => -1 }, /costAt/],
])('refuses %j', (more, message) => {
  expect(() => findRoute({ ...ENDS, ground: LEVEL, ...more })).toThrow(message);
});
