import { describe, expect, it } from 'vitest';
import { buildWorld, checkWorld } from '../../src/index.ts';
import { importSketch } from '../import/maps.ts';
import { errorsOf, HILLS, probeOf, street } from '../level/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { joinedWalks } from '../traffic/people-support.ts';

/** The street, and a line across it at `x` whose middle third has the keys `over`. */
function crossed(profile, over = {}, { x = 0, reachM = 90, approach = profile, ...more } = {}) {
  const world = street(more);
  const [north, south] = [
    { x, z: -reachM },
    { x, z: reachM },
  ];
  Object.assign(world.nodes, { north, a: { x, z: -14 }, b: { x, z: 14 }, south });
  Object.assign(world.roads, {
    first: { from: 'north', to: 'a', profile: approach },
    middle: { from: 'a', to: 'b', profile, ...over },
    last: { from: 'b', to: 'south', profile: approach },
  });
  return checkWorld(world);
}
const heightsOf = ({ parts }, id, surface) =>
  parts
    .filter((part) => part.owner.id === id && part.surface === surface)
    .flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === 1)]);

describe('a road without cars', () => {
  it('changes no lane, and is in none', () => {
    expect(buildWorld(crossed('footway')).lanes).toEqual(buildWorld(street()).lanes);
  });

  it.each([
    ['on the flat', {}],
    ['on hills', { terrain: HILLS }],
  ])('meets the sidewalks and crosses the street %s', async (_, more) => {
    const built = buildWorld(crossed('crosswalk', {}, { approach: 'footway', ...more }));
    expect(joinedWalks(built.walks)).toHaveLength(1);
    expect(built.walks.filter(({ kind }) => kind === 'crossing')).toMatchObject([{ isMarked: true }]);
    expect(built.parts.some(({ owner, material }) => owner.kind === 'way' && material === 'paint-white')).toBe(true);
    expect(await inspectBuilt(built)).toMatchObject({ faults: [], walkFaults: [] });
  });

  it.each([
    ['bridge', 1],
    ['tunnel', -1],
  ])('passes the street by a %s, on steps that can be walked', async (structure, side) => {
    const built = buildWorld(crossed('footway', { structure }, { approach: 'steps', reachM: 30 }));
    const over = built.walks.flatMap(({ points }) => points).filter(([x, , z]) => Math.abs(x) < 0.5 && Math.abs(z) < 4);
    expect(over.length).toBeGreaterThan(0);
    for (const [, y] of over) expect(side * y).toBeGreaterThan(5.2);
    const [group] = joinedWalks(built.walks).filter((own) => own.some(({ kind }) => kind === 'steps'));
    const reachedM = group.flatMap(({ points }) => points.map(([, , z]) => z));
    expect([Math.min(...reachedM) < -29, Math.max(...reachedM) > 29]).toEqual([true, true]);
    expect(await inspectBuilt(built)).toMatchObject({ faults: [], walkFaults: [] });
  });

  it('leaves out a bridge that is held too low, and does not block the street', () => {
    const world = crossed('footway', { structure: 'bridge', fit: 'traced', via: [{ x: 0, y: 2, z: 0 }] });
    expect(errorsOf(buildWorld(world))).toEqual([]);
  });

  it('gives each of its lanes its own surface', () => {
    const profiles = {
      shared: {
        lanes: [
          { kind: 'cycle', widthM: 3 },
          { kind: 'sidewalk', material: 'cobbles', widthM: 2 },
        ],
      },
    };
    const probe = probeOf(buildWorld(crossed('shared', {}, { profiles })));
    expect([1, -1.5, -4].map((x) => probe(x, 50).material)).toEqual([
      'asphalt',
      'cobbles',
      expect.not.stringMatching(/asphalt|cobbles/),
    ]);
  });
});

describe('a railway', () => {
  it('has ballast and raised rails, and at a level crossing flush ones and a sign each way', async () => {
    const built = buildWorld(crossed('railway'));
    const materialsOf = (kind) =>
      [
        ...new Set(
          built.parts
            .filter(({ owner }) => owner.kind === kind)
            .map(({ surface, material }) => `${surface} ${material}`),
        ),
      ].sort();
    expect(materialsOf('way')).toEqual(['ground ballast', 'ground sleepers', 'paint metal', 'structure metal']);
    const corners = built.parts
      .filter(({ owner }) => owner.kind === 'sign')
      .flatMap(({ positions: p }) =>
        Array.from({ length: p.length / 3 }, (_, i) => `${Math.sign(p[3 * i])} ${Math.sign(p[3 * i + 2])}`),
      );
    expect([...new Set(corners)].sort()).toEqual(['-1 1', '1 -1']);
    expect((await inspectBuilt(built)).faults).toEqual([]);
  });

  it('climbs to its bridge at its own grade', () => {
    const built = buildWorld(crossed('railway', { structure: 'bridge' }, { reachM: 250 }));
    const probe = probeOf(built);
    expect(errorsOf(built)).toEqual([]);
    expect(Math.max(...heightsOf(built, 'middle', 'ground'))).toBeGreaterThan(5.2);
    expect((probe(1.7, 40).y - probe(1.7, 140).y) / 100).toBeCloseTo(0.035, 2);
  });
});

describe('a waterway', () => {
  const waterways = {
    brook: {
      line: [
        [20, -80],
        [0, 0],
        [10, 80],
      ],
      widthM: 6,
    },
  };
  const hasWaterUnderStreet = ({ parts }) =>
    parts.some(
      ({ surface, positions: p, indices }) =>
        surface === 'water' &&
        [...indices].some(
          (at, i) =>
            p[3 * at + 2] < 1 &&
            p[3 * indices[i - (i % 3) + ((i + 1) % 3)] + 2] > -1 &&
            p[3 * at + 2] <= p[3 * indices[i - (i % 3) + ((i + 1) % 3)] + 2],
        ),
    );

  it('runs on under a bridge, below its deck', () => {
    const world = street({ waterways });
    Object.assign(world.nodes, { a: { x: -12, z: 0 }, b: { x: 12, z: 0 } });
    const profile = 'city';
    world.roads = {
      west: { from: 'west', to: 'a', profile },
      over: { from: 'a', to: 'b', profile, structure: 'bridge' },
      east: { from: 'b', to: 'east', profile },
    };
    const built = buildWorld(world);
    expect(errorsOf(built)).toEqual([]);
    expect(hasWaterUnderStreet(built)).toBe(true);
    expect(Math.max(...heightsOf(built, 'brook', 'water'))).toBeLessThan(-0.9);
  });

  it('stops at a street on the ground, as at a culvert', () => {
    const built = buildWorld(street({ waterways }));
    expect(errorsOf(built)).toEqual([]);
    expect(heightsOf(built, 'brook', 'water').length).toBeGreaterThan(0);
    expect(hasWaterUnderStreet(built)).toBe(false);
  });
});

describe('a map', () => {
  const sketch = {
    nodes: {
      1: [-100, 0],
      2: [0, 0],
      3: [100, 0],
      4: [0, -60],
      5: [0, 60],
      6: [40, -60],
      7: [40, 60],
      8: [-40, -30],
      9: [-40, 30],
      10: [20, 1, { amenity: 'bench' }],
      11: [-70, -40],
      12: [-70, 40],
    },
    ways: {
      1: [[1, 2, 3], { highway: 'residential' }],
      2: [[4, 2, 5], { highway: 'footway', surface: 'gravel' }],
      3: [[6, 7], { highway: '', railway: 'rail' }],
      4: [[8, 9], { highway: '', barrier: 'wall' }],
      5: [[11, 12], { highway: '', waterway: 'stream' }],
    },
  };

  it('brings its paths, rails, rivers, walls and furniture, and none blocks the street', async () => {
    const { world } = await importSketch(sketch, {
      bbox: { south: 48.099, north: 48.101, west: 11.498, east: 11.502 },
    });
    expect(
      Object.entries(world.roads)
        .map(([id, { profile }]) => `${id} ${profile}`)
        .slice(1)
        .sort(),
    ).toEqual(['path-w2 footway+gravel', 'rail-w3 railway']);
    expect([Object.keys(world.rows), Object.keys(world.waterways), world.furniture.length]).toEqual([
      ['w4'],
      ['w5'],
      1,
    ]);
    const built = buildWorld(checkWorld(world));
    expect(errorsOf(built)).toEqual([]);
    expect(built.parts.some(({ owner }) => owner.id === 'w4')).toBe(true);
  });

  it('leaves out paths and rails on request', async () => {
    expect(Object.keys((await importSketch(sketch, { paths: false })).world.roads)).toEqual(['w1']);
  });

  it.each([
    [{ lat: 33.42, lon: -111.94 }, 'arid', undefined],
    [{ lat: 43.73, lon: 7.42 }, 'mediterranean', undefined],
    [{ lat: 53.47, lon: -2.25 }, undefined, 'mph'],
    [{ lat: 47.14, lon: 9.52 }, undefined, undefined],
    [{ lat: 1.35, lon: 103.8 }, 'tropical', undefined],
    [{ lat: 65, lon: 25.5 }, 'boreal', undefined],
    [{ lat: 45.5, lon: -73.6 }, undefined, 'km/h'],
  ])('at %j has the climate %s', async (origin, climate, speedUnit) => {
    const { world } = await importSketch({ ...sketch, origin });
    expect([world.climate, world.streets?.speedUnit]).toEqual([climate, speedUnit]);
  });
});
