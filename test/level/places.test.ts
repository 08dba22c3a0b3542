import { describe, expect, it } from 'vitest';
import { addPlace, placesOf } from '../../src/index.ts';
import { inspectBuilt } from '../support/judges.ts';
import { box, build, codesOf, greatestStepM, HILLS, instancesOf, probeOf, street } from './support.ts';

const CAR_PARK = { kind: 'car-park', outline: box(-30, 10, 30, 50), entrances: [{ x: 0, z: 10 }] };
const TERRAINS = {
  flat: { kind: 'flat', marginM: 90 },
  hills: HILLS,
  implied: { kind: 'implied', marginM: 90 },
  banks: { kind: 'banks' },
  none: { kind: 'none' },
};

describe.each(Object.entries(TERRAINS))('a car park on %s terrain', (_, terrain) => {
  const built = build(street({ terrain, places: { lot: CAR_PARK } }));
  const probe = probeOf(built);

  it('is one gentle surface that is named by a query', () => {
    expect(built.diagnostics).toEqual([]);
    for (let x = -28.3; x < 29; x += 4) {
      for (let z = 14.1; z < 49; z += 4) {
        const { owner, surface, normalY } = probe(x, z);
        expect({ owner, surface }).toEqual({ owner: { kind: 'place', id: 'lot' }, surface: 'road' });
        expect(Math.tan(Math.acos(Math.min(1, normalY)))).toBeLessThan(0.085);
      }
    }
  });

  it('is reached from the lane with no step, and has a curb elsewhere', () => {
    for (const x of [-2, 0.1, 2]) expect(greatestStepM(probe, [x, 1], [x, 20])).toBeLessThan(0.025);
    expect(greatestStepM(probe, [20, 1], [20, 5])).toBeGreaterThan(0.1);
    expect(probe(15, 49.9).y - probe(15, 49.5).y).toBeGreaterThan(0.08);
  });

  it('adds no junction and no lane', () => {
    expect([built.junctions.length, built.lanes.length]).toEqual([0, 2]);
  });
});

describe('a car park', () => {
  const built = build(street({ places: { lot: CAR_PARK } }));
  const bays = placesOf(built).parking.filter(({ id }) => id.startsWith('lot'));

  it('has bays that lie in it, apart, with a way out of each', () => {
    const probe = probeOf(built);
    expect(bays.length).toBeGreaterThan(65);
    for (const { at, headingRad } of bays) {
      const others = bays.filter((other) => other.at !== at);
      const nearestM = (x, z) => Math.min(...others.map((other) => Math.hypot(other.at[0] - x, other.at[2] - z)));
      expect(nearestM(at[0], at[2])).toBeGreaterThan(2.39);
      const [x, z] = [at[0] - 5.4 * Math.sin(headingRad), at[2] + 5.4 * Math.cos(headingRad)];
      expect(probe(x, z).owner.id).toBe('lot');
      expect(nearestM(x, z)).toBeGreaterThan(3.5);
    }
  });

  it('has paint and lamps, or no lamps if it says so', () => {
    expect(built.parts.some(({ owner, surface }) => owner.id === 'lot' && surface === 'paint')).toBe(true);
    const lampsIn = (own) => instancesOf(own, 'lamp').filter(({ at }) => at[2] > 9).length;
    expect(lampsIn(built)).toBeGreaterThan(2);
    expect(lampsIn(build(street({ places: { lot: { ...CAR_PARK, lamps: false } } })))).toBe(0);
  });

  it('is the same whichever way its outline runs', () => {
    const other = build(street({ places: { lot: { ...CAR_PARK, outline: CAR_PARK.outline.toReversed() } } }));
    expect(other.parking.length).toBe(built.parking.length);
  });

  it('finds an entrance by itself, and says so where there is no street', () => {
    const probe = probeOf(build(addPlace(street(), { kind: 'car-park', outline: CAR_PARK.outline }).world));
    const xs = Array.from({ length: 25 }, (_, i) => 2 * i - 24);
    expect(xs.some((x) => greatestStepM(probe, [x, 1], [x, 12]) < 0.025)).toBe(true);
    const far = { kind: 'car-park', outline: box(-30, 50, 30, 80) };
    expect(codesOf(build(street({ places: { far } })))).toEqual(['place-without-entrance']);
  });
});

it('a driveway crosses the sidewalk without a junction, and no lamp stands in it', () => {
  const xs = Array.from({ length: 20 }, (_, i) => 9 * i - 90);
  const places = Object.fromEntries(
    xs.map((x) => [
      `drive${x}`,
      {
        kind: 'driveway',
        line: [
          [x, 2],
          [x, 25],
        ],
      },
    ]),
  );
  const built = build(street({ places, terrain: HILLS }));
  const probe = probeOf(built);
  expect([built.diagnostics, built.junctions]).toEqual([[], []]);
  for (const x of xs) expect(greatestStepM(probe, [x, 1], [x, 24])).toBeLessThan(0.025);
  const lamps = instancesOf(built, 'lamp').filter(({ at }) => at[2] > 0);
  for (const { at } of lamps) expect(Math.min(...xs.map((x) => Math.abs(x - at[0])))).toBeGreaterThan(1.5);
});

it('places that overlap each other and the road share the land, and the inspector finds no fault', async () => {
  const places = {
    square: { kind: 'square', outline: box(-60, -40, 0, 30), holes: [box(-40, -30, -30, -20)] },
    yard: { kind: 'yard', outline: box(-10, 8, 40, 40) },
    drive: {
      kind: 'driveway',
      line: [
        [60, 3],
        [60, 30],
        [35, 30],
      ],
    },
  };
  const built = build(street({ places, terrain: HILLS, blocks: { fill: 'lots' } }));
  const probe = probeOf(built);
  const owners = [
    [-20, 0.5],
    [-20, -20],
    [-35, -25],
    [-5, 20],
    [60, 20],
  ].map(([x, z]) => probe(x, z).owner);
  expect(owners.map(({ kind, id }) => (kind === 'place' ? id : kind))).toEqual([
    'road',
    'square',
    'terrain',
    'yard',
    'drive',
  ]);
  expect(greatestStepM(probe, [-30, 20], [30, 20])).toBeLessThan(0.02);
  expect(built.diagnostics).toEqual([]);
  expect((await inspectBuilt(built, { colliders: true })).faults).toEqual([]);
});

it('a level place lies at its height, and one that lies all on a road is reported', () => {
  const quay = { kind: 'quay', y: 2, outline: box(-30, 30, 30, 60), entrances: [] };
  const built = build(street({ places: { quay, lost: { kind: 'square', outline: box(0, -2, 9, 2) } } }));
  expect(probeOf(built)(0, 45).y).toBeCloseTo(2, 3);
  expect(codesOf(built)).toEqual(['place-left-out']);
});

it('a place keeps out of a tunnel that passes close under it', () => {
  const world = street({ places: { square: { kind: 'square', y: 0, outline: box(-30, 12, 30, 70) } } });
  const tunnel = (y) => ({
    ...world,
    nodes: { ...world.nodes, a: { x: -100, y, z: 40, end: 'open' }, b: { x: 100, y, z: 40, end: 'open' } },
    roads: { ...world.roads, under: { from: 'a', to: 'b', structure: 'tunnel' } },
  });
  const [deep, shallow] = [build(tunnel(-12)), build(tunnel(-2))];
  expect(probeOf(deep)(0, 40).owner.id).toBe('square');
  expect(probeOf(shallow)(0, 40).owner.id).not.toBe('square');
  expect(shallow.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
});

it('a pier lies by its water however high the quay behind it is', () => {
  const areas = { sea: { kind: 'water', y: -12, outline: box(-150, 30, 150, 150) } };
  const pier = {
    kind: 'quay',
    line: [
      [0, 28],
      [0, 90],
    ],
    entrances: [],
  };
  const built = build(street({ areas, places: { quay: { kind: 'quay', outline: box(-60, 0, 60, 30) }, pier } }));
  const probe = probeOf(built);
  expect(built.diagnostics).toEqual([]);
  expect([probe(0, 20).owner.id, probe(0, 60).owner.id]).toEqual(['quay', 'pier']);
  expect(Math.abs(probe(0, 20).y)).toBeLessThan(0.5);
  expect(probe(0, 60).y).toBeCloseTo(-10.8, 2);
});
