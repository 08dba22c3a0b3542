import { describe, expect, it } from 'vitest';
import { rectanglesMeet } from '../../src/core/geometry/rectangles.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { type Obstacle, POSE, Traffic, VEHICLE_SIZES } from '../../src/runtime/traffic/public.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { carOf, carsOf, journeyOf, lanesOf, launch, straightRoad } from './worlds.ts';

const EAST = Math.PI / 2;

/** A street between two crossroads, at x = 0 and x = 200. */
const street = (control?: string, profile = 'plain') =>
  lanesOf({
    nodes: {
      ...{ a: { x: 0, z: 0, control }, b: { x: 200, z: 0, control } },
      ...Object.fromEntries(
        Object.entries({ w: [-120, 0], an: [0, -120], as: [0, 120], e: [320, 0], bn: [200, -120], bs: [200, 120] }).map(
          ([id, [x, z]]) => [id, { x, z, end: 'open' }],
        ),
      ),
    },
    roads: Object.fromEntries(
      ['a b', 'w a', 'an a', 'as a', 'b e', 'b bn', 'b bs'].map((ends) => {
        const [from, to] = ends.split(' ');
        return [from + to, { from, to, profile }];
      }),
    ),
  });

/** Runs traffic, and watches every car in every step. */
function watch(traffic: Traffic, seconds: number, obstacles: Obstacle[] = []) {
  const [touches, beside, waited] = [[], new Set<number>(), new Map<number, number>()];
  let [last, longestS, farthestM] = [new Map(), 0, 0];
  const fixed = obstacles.map(({ x, z, headingRad }) => ({ x, z, headingRad, lengthM: 4.4, widthM: 1.8 }));
  for (let step = 0; step < seconds * 10; step++) {
    traffic.advance(0.1);
    const poses = traffic.poses();
    const cars = Array.from({ length: poses.length / POSE.stride }, (_, i) => {
      const [x, , z, headingRad, , , speedMps, id, size, lane] = poses.subarray(i * POSE.stride);
      const { lengthM, widthM } = VEHICLE_SIZES[size];
      return { x, z, headingRad, lengthM, widthM, speedMps, id, lane };
    });
    for (const [i, car] of cars.entries()) {
      for (const other of fixed.concat(cars.slice(0, i)))
        if (rectanglesMeet(car, other)) touches.push(`${traffic.timeS.toFixed(1)} s: ${car.id} at ${car.x}, ${car.z}`);
      if (obstacles.some(({ x }) => Math.abs(car.x - x) < 1) && Math.sin(car.headingRad) > 0.8) beside.add(car.id);
      waited.set(car.id, car.speedMps < 0.1 && car.lane >= 0 ? (waited.get(car.id) ?? 0) + 0.1 : 0);
      longestS = Math.max(longestS, waited.get(car.id));
      const before = last.get(car.id) ?? car;
      farthestM = Math.max(farthestM, Math.hypot(car.x - before.x, car.z - before.z) - 0.12 * Math.abs(car.speedMps));
    }
    last = new Map(cars.map((car) => [car.id, car]));
  }
  return { touches: touches.slice(0, 3), passed: beside.size, longestS, jumps: farthestM > 0.15 };
}

describe('a car behind somebody who is parked', () => {
  it.each([
    ['half on the curb', 100, 3, undefined],
    ['in the lane', 100, 1.6, undefined],
    ['just past a junction', 16, 2.6, undefined],
    ['just before one', 182, 2.6, undefined],
    ['just before signals', 176, 2.6, 'signals'],
    ['just past signals', 20, 2.6, 'signals'],
    ['just before a stop sign', 180, 2.6, 'all-way-stop'],
  ])('passes them %s, among oncoming traffic', (_, x, z, control) => {
    const traffic = new Traffic(street(control), { cars: 0, mix: true });
    const player = { x, y: 0, z, headingRad: EAST };
    traffic.setObstacle('player', player);
    traffic.advance(0.1);
    traffic.setCars(14);
    const seen = watch(traffic, 600, [player]);
    expect(seen).toMatchObject({ touches: [], jumps: false });
    expect(seen.passed).toBeGreaterThan(5);
    expect(seen.longestS).toBeLessThan(120);
  });

  it('passes with one on each side of the street', () => {
    const traffic = new Traffic(street(), { cars: 0 });
    const parked = [
      { x: 80, z: 2.6, headingRad: EAST },
      { x: 115, z: -2.6, headingRad: -EAST },
    ];
    for (const [i, own] of parked.entries()) traffic.setObstacle(`${i}`, own);
    traffic.advance(0.1);
    traffic.setCars(10);
    const seen = watch(traffic, 600, parked);
    expect([seen.touches, seen.passed > 10, seen.longestS < 120]).toEqual([[], true, true]);
  });

  it('indicates, and goes on exactly from a save made halfway', () => {
    const start = () => {
      const traffic = new Traffic(straightRoad(300, { lanesBackward: 1 }), { cars: 0 });
      traffic.setObstacle('player', { x: 60, z: 2.6, headingRad: EAST });
      return traffic;
    };
    const [traffic, twin] = [start(), start()];
    const car = launch(traffic, 'main:f0', 10);
    while (carOf(traffic, car).z > 1) traffic.advance(0.1);
    expect(carOf(traffic, car).indicator).toBe(-1);
    twin.restore(traffic.save());
    expect(journeyOf(twin, car, 10)).toEqual(journeyOf(traffic, car, 10));
    expect(carOf(traffic, car)).toMatchObject({ x: expect.toSatisfy((x) => x > 80), z: expect.closeTo(1.625) });
  });

  it('waits, and sounds its horn once, where a median leaves no way round', () => {
    const graph = lanesOf({
      nodes: { a: { x: 0, z: 0, end: 'open' }, b: { x: 300, z: 0, end: 'open' } },
      roads: { main: { from: 'a', to: 'b', profile: 'split' } },
      profiles: { split: { median: { kind: 'raised-median', widthM: 2 } } },
    });
    const traffic = new Traffic(graph, { cars: 0 });
    const horns = [];
    traffic.onHorn = (id) => horns.push(id);
    const car = launch(traffic, 'main:f0', 10);
    traffic.setObstacle('player', { x: 60, z: carOf(traffic, car).z, headingRad: EAST });
    traffic.advance(60);
    expect([carOf(traffic, car).x < 55, horns]).toEqual([true, [car]]);
  });
});

it('a car swerves to the curb and sounds its horn at somebody who drives at it', () => {
  const traffic = new Traffic(straightRoad(600, { lanesBackward: 1 }), { cars: 0 });
  const car = launch(traffic, 'main:f0', 10);
  traffic.advance(10);
  const seen = [];
  for (let x = carOf(traffic, car).x + 120; x > carOf(traffic, car).x - 10; x -= 1.5) {
    traffic.setObstacle('player', { x, z: 0.3, headingRad: -EAST, speedMps: 15, canBeHit: true });
    traffic.advance(0.1);
    seen.push(carOf(traffic, car));
  }
  expect(Math.max(...seen.map(({ z }) => z))).toBeGreaterThan(2.4);
  expect(seen.some(({ horn }) => horn)).toBe(true);
  expect(Math.max(...seen.slice(1).map(({ speedMps }, i) => seen[i].speedMps - speedMps))).toBeLessThan(0.81);
  traffic.setObstacle('player', undefined);
  traffic.advance(10);
  expect(carOf(traffic, car)).toMatchObject({ z: expect.closeTo(1.625), horn: 0 });
});

it('some cars park in free bays and pull out again, and touch nothing', () => {
  const sides = [{ kind: 'parking' }, { kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk' }];
  const nodes = { a: { x: 0, z: 0 }, b: { x: 600, z: 0 } };
  const world = { nodes, roads: { ab: { from: 'a', to: 'b', profile: 'own' } }, profiles: { own: { sides } } };
  const built = buildWorld(checkWorld({ version: 1, ...world, terrain: { kind: 'none' } }), { check: false });
  const taken = built.parking
    .filter(({ isTaken }) => isTaken)
    .map(({ at: [x, , z], headingRad }) => ({ x, z, headingRad }));
  const traffic = new Traffic(built, { cars: 14, parking: built.parking });
  const [parked, pulledOut] = [new Set(), new Set()];
  for (let second = 0; second < 600; second += 10) {
    expect(watch(traffic, 10, taken)).toMatchObject({ touches: [], jumps: false });
    for (const { id, lane, x, z } of carsOf(traffic)) {
      if (lane >= 0 && parked.has(id)) pulledOut.add(id);
      if (lane >= 0) continue;
      parked.add(id);
      expect(built.parking.some(({ at, isTaken }) => !isTaken && Math.hypot(at[0] - x, at[2] - z) < 2.9)).toBe(true);
    }
    expect(carsOf(traffic)).toHaveLength(14);
  }
  expect([taken.length > 10, parked.size > 3, pulledOut.size > 2]).toEqual([true, true, true]);
});

it('a released car is an obstacle where the game puts it, and then rejoins with its id', () => {
  const traffic = new Traffic(straightRoad(400), { cars: 0 });
  const [first, second] = [60, 10].map((atM) => launch(traffic, 'main:f0', atM));
  const loose = Object.assign(traffic.releaseCar(first), { headingRad: EAST + 1 });
  traffic.advance(20);
  expect(carsOf(traffic)).toMatchObject([
    { id: first, lane: -1, x: 60 },
    { id: second, speedMps: 0 },
  ]);
  expect(traffic.rejoinCar(first)).toBe(false);
  Object.assign(loose, { headingRad: EAST + 0.1, z: 0.4 });
  expect(traffic.rejoinCar(first)).toBe(true);
  expect(carOf(traffic, first)).toMatchObject({
    lane: 0,
    z: expect.closeTo(0.4),
    headingRad: expect.closeTo(EAST + 0.1),
  });
  traffic.advance(10);
  expect(carsOf(traffic).map(({ x, z }) => x > 70 && Math.abs(z) < 0.01)).toEqual([true, true]);
});

describe('a road', () => {
  const around = (middle: object) =>
    lanesOf({
      nodes: {
        a: { x: 0, z: 0 },
        b: { x: 200, z: 0 },
        c: { x: 400, z: 0 },
        d: { x: 0, z: 220 },
        e: { x: 200, z: 220 },
        f: { x: 400, z: 220 },
      },
      roads: {
        ...Object.fromEntries(['ab', 'bc', 'de', 'ef', 'ad', 'cf'].map(([from, to]) => [from + to, { from, to }])),
        middle: { from: 'b', to: 'e', ...middle },
      },
    });
  function shareOn(middle: object): number {
    const traffic = new Traffic(around(middle), { cars: 20, mix: true });
    let count = 0;
    for (let sample = 0; sample < 200; sample++, traffic.advance(5))
      count += carsOf(traffic).filter(({ laneId }) => laneId.startsWith('middle:') && !laneId.includes('>')).length;
    return count / 200 / 20;
  }

  it('has traffic by its density', () => {
    const [none, few, usual, many] = [0, 0.25, 1, 4].map((trafficDensity) => shareOn({ trafficDensity }));
    expect([none, few < usual / 2, many > 1.3 * usual]).toEqual([0, true, true]);
  });

  it('is for the player alone if it is a path, unless it says otherwise', () => {
    expect(around({ profile: 'path' }).lanes.find(({ road }) => road === 'middle').access).toBe('player');
    expect([shareOn({ profile: 'path' }), shareOn({ profile: 'path', access: 'all' }) > 0]).toEqual([0, true]);
  });
});
