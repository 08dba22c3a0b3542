import { describe, expect, it } from 'vitest';
import { listOf } from '../../src/core/collections/group-by.ts';
import { areaOf, difference, intersection } from '../../src/core/geometry/polygons.ts';
import { TURN } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { remainder } from '../../src/scenery/buildings/cut-back.ts';
import { CELL_M } from '../../src/scenery/materials/buildings/sheet.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { HEADROOM_M } from '../../src/world/built/footprint.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { type Building, ROOF_SHAPES } from '../../src/world/document/schema/land-use.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { trianglesOf } from '../roadside/worlds.ts';
import { box, build, buildingsOf, cornersOf, facesOver, STREET } from './support.ts';

const withOne = (building: Building, rest: Partial<World> = {}) =>
  build({ ...STREET, buildings: { one: building }, ...rest });
const topOf = (parts: Parameters<typeof cornersOf>[0]) => Math.max(...cornersOf(parts).map(([, y]) => y));
const wallsOf = (built: Parameters<typeof buildingsOf>[0]) =>
  buildingsOf(built).filter(({ material }) => material.startsWith('facade'));
const roadYOf = ({ parts }: BuiltWorld) =>
  facesOver(
    parts.filter(({ surface }) => surface === 'road'),
    1,
    1.6,
  )[0].y;
const beside = box(0, 15, 18, 25);
const across = box(-10, -20, 10, 20);

describe('a building', () => {
  it.each(ROOF_SHAPES)('with a %s roof is as tall as it says, roofed all over, and solid', (roof) => {
    const parts = buildingsOf(withOne({ outline: beside, heightM: 12, roof }));
    expect(Math.abs(topOf(parts) - 12)).toBeLessThan(0.5);
    expect(parts.every(({ solid }) => solid)).toBe(true);
    for (const [x, z] of box(0.6, 15.7, 17.4, 24.2)) {
      expect(facesOver(parts, x, z).at(-1)).toMatchObject({ isUp: true, material: expect.stringMatching(/^roof/) });
    }
  });

  it('has whole bays from corner to corner, and whole storeys up to the eaves', () => {
    const [{ positions, uvs }] = wallsOf(withOne({ outline: beside, levels: 9, kind: 'office', roof: 'flat' }));
    const eavesY = Math.max(...positions.filter((_, i) => i % 3 === 1));
    expect(eavesY / 9).toBeGreaterThan(3.3);
    expect(eavesY / 9).toBeLessThan(3.9);
    for (let i = 0; i < uvs.length / 2; i++) {
      expect(uvs[2 * i] / CELL_M).toBeCloseTo(Math.round(uvs[2 * i] / CELL_M), 6);
      if (positions[3 * i + 1] > 0) expect(uvs[2 * i + 1] / CELL_M).toBeCloseTo(Math.round(uvs[2 * i + 1] / CELL_M), 6);
    }
  });

  it('stands nothing on its roof over a slot in it', () => {
    const outline = [
      [0, 15],
      [19.4, 15],
      [19.4, 43],
      [20.6, 43],
      [20.6, 15],
      [40, 15],
      [40, 45],
      [0, 45],
    ];
    for (let seed = 0; seed < 12; seed++) {
      const parts = buildingsOf(withOne({ outline, kind: 'office', roof: 'flat', levels: 8 }, { blocks: { seed } }));
      for (let z = 16; z < 42; z++) expect(facesOver(parts, 20, z), `${seed} ${z}`).toEqual([]);
    }
  });

  it('leaves its courtyard open, whichever way its outlines run', () => {
    const parts = buildingsOf(
      withOne({ outline: box(0, 10, 30, 40).reverse(), holes: [box(10, 20, 20, 30)], roof: 'hipped' }),
    );
    expect(facesOver(parts, 15.1, 25)).toEqual([]);
    expect(facesOver(parts, 5.1, 25).at(-1)?.isUp).toBe(true);
  });

  it('reaches the ground all round on a slope, and stands out of it uphill', () => {
    const terrain = { kind: 'implied', marginM: 40, spots: { hill: { x: 9, y: 14, z: 45 } } } as const;
    const built = withOne({ outline: beside, levels: 1, kind: 'house', roof: 'hipped' }, { terrain });
    const ground = built.parts.filter(({ surface }) => surface === 'ground');
    const groundYs = beside.map(([x, z]) => facesOver(ground, x + 0.01, z + 0.02)[0].y);
    expect(Math.max(...groundYs) - Math.min(...groundYs)).toBeGreaterThan(2);
    for (const [i, [x, z]] of beside.entries()) {
      const heights = cornersOf(wallsOf(built)).flatMap((at) => (Math.hypot(at[0] - x, at[2] - z) < 0.01 ? at[1] : []));
      expect(Math.min(...heights)).toBeLessThan(groundYs[i]);
      expect(Math.max(...heights)).toBeGreaterThan(groundYs[i] + 2);
    }
  });

  it('follows a change that is made in place between two builds', () => {
    const world = checkWorld({ ...STREET, buildings: { one: { outline: box(0, 15, 18, 25) } } });
    const eastOf = () => Math.max(...cornersOf(wallsOf(buildWorld(world))).map(([x]) => x));
    expect(eastOf()).toBeCloseTo(18);
    Object.assign(world.buildings?.one ?? {}, { outline: box(0, 15, 30, 25) });
    expect(eastOf()).toBeCloseTo(30);
  });

  it('hangs from its base, with an underside', () => {
    const [lowest] = facesOver(buildingsOf(withOne({ outline: beside, baseM: 6, heightM: 12 })), 5, 19);
    expect(lowest.isUp).toBe(false);
    expect(lowest.y).toBeCloseTo(6, 0);
  });

  it('is reported when the road leaves nothing of it, or it has no area', () => {
    // biome-ignore format: three points in a line
    const line: Building = { outline: [[0, 20], [5, 20], [9, 20]] };
    const built = build({ ...STREET, buildings: { hut: { outline: box(0, -2, 4, 2) }, line } });
    expect(built.diagnostics.map(({ code, ids }) => [code, ids])).toEqual([
      ['building-left-out', ['hut']],
      ['building-left-out', ['line']],
    ]);
  });
});

describe('a building in the way of a road', () => {
  it('is cut back to the far edge of the sidewalk where it grazes it', () => {
    const built = withOne({ outline: box(0, 2, 20, 20), levels: 6 });
    const edgeZ = Math.max(...built.footprint.rings[0].points.map(({ z }) => z));
    const frontZ = Math.min(...cornersOf(wallsOf(built)).map(([, , z]) => z));
    expect(frontZ - edgeZ).toBeGreaterThan(0);
    expect(frontZ - edgeZ).toBeLessThan(0.05);
    expect(built.diagnostics).toEqual([]);
  });

  it('is parted where it is too low to span it', () => {
    const built = withOne({ outline: across, levels: 1 });
    expect(facesOver(buildingsOf(built), 1, 1.6)).toEqual([]);
    for (const z of [-15, 15]) expect(facesOver(buildingsOf(built), 1, z).at(-1)?.isUp).toBe(true);
  });

  it.each<Partial<Building>>([{ levels: 5 }, { baseM: 3, heightM: 12 }, { kind: 'canopy' }])(
    'spans it with a ceiling: %o',
    (rest) => {
      const built = withOne({ outline: across, ...rest });
      const [ceiling] = facesOver(buildingsOf(built), 1, 1.6);
      expect(ceiling.isUp).toBe(false);
      expect(ceiling.y - roadYOf(built)).toBeGreaterThan(HEADROOM_M - 0.01);
      expect(built.diagnostics).toEqual([]);
    },
  );

  const atHeight = (y: number, structure: 'bridge' | 'tunnel'): Partial<World> => ({
    nodes: { west: { ...STREET.nodes.west, y }, east: { ...STREET.nodes.east, y } },
    roads: { street: { ...STREET.roads.street, structure } },
    terrain: { ...STREET.terrain, y: 0 },
  });

  it.each([
    [-20, 'tunnel'],
    [25, 'bridge'],
  ] as const)('stays whole with the road at %d m in a %s', (y, structure) => {
    const built = withOne({ outline: across, levels: 3, roof: 'flat', kind: 'house' }, atHeight(y, structure));
    expect(facesOver(buildingsOf(built), 1, 1.6).map(({ isUp }) => isUp)).toEqual([true]);
    expect(Math.min(...cornersOf(wallsOf(built)).map(([, wallY]) => wallY))).toBeLessThan(0);
  });

  it.each([
    [-4, 'tunnel'],
    [7, 'bridge'],
  ] as const)('makes room for the road at %d m in a %s', (y, structure) => {
    const built = withOne({ outline: across, levels: 7 }, atHeight(y, structure));
    const [ceiling] = facesOver(buildingsOf(built), 1, 1.6);
    expect(ceiling.isUp).toBe(false);
    expect(ceiling.y - roadYOf(built)).toBeGreaterThan(HEADROOM_M);
    expect(built.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

describe('neighbours', () => {
  const office = { kind: 'office', roof: 'flat', color: '#ffffff' } as const;
  /** The heights of the faces of walls that lie along x = 18, and a little east of it. */
  const partyWalls = (gapM: number, heightM: number) => {
    const buildings = {
      west: { outline: beside, heightM: 12, ...office },
      east: { outline: box(18 + gapM, 15, 30, 25), heightM, ...office },
    };
    const triangles = wallsOf(build({ ...STREET, buildings })).flatMap(trianglesOf);
    const between = triangles.filter((corners) => corners.every(([x]) => Math.abs(x - 18) < 0.1));
    return [...new Set(between.map((corners) => Math.round(Math.max(...corners.map(([, y]) => y)))))].sort();
  };

  it('have no wall where the other hides it', () => {
    expect(partyWalls(0, 12)).toEqual([]);
    expect(partyWalls(0, 16)).toEqual([15]);
  });

  it('keep both walls of the narrowest slit', () => {
    expect(partyWalls(0.03, 16)).toEqual([11, 15]);
  });
});

it('cuts an outline back as a boolean would', () => {
  const random = new Random(1);
  const star = (x: number, corners: number) =>
    listOf(corners, (i) => {
      const [rad, radiusM] = [(-i * TURN) / corners, random.range(14, 20)];
      return { x: x + radiusM * Math.cos(rad), z: radiusM * Math.sin(rad) };
    });
  for (let round = 0; round < 300; round++) {
    const [outline, cut] = [star(0, 3 + random.int(6)), star(random.range(18, 36), 3 + random.int(9))];
    const left = remainder([outline], [cut]).flat();
    expect(areaOf(intersection(left, [cut]))).toBeLessThan(0.5);
    // Walls stand a little back, and slivers go.
    expect(Math.abs(areaOf(left) - areaOf(difference([outline], [cut])))).toBeLessThan(12);
  }
});

it('cuts an outline with a tiny twist without taking in the cut', () => {
  const loopOf = (...numbers: number[]) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, z: numbers[i + 1] }));
  // biome-ignore format: pairs of x and z
  const outline = loopOf(
    70.998, 16.535, 75.478, 27.891, 92.192, 27.38, 92.118, 27.397, 91.887, 24.272, 91.484, 21.767, 90.901, 19.297,
    90.713, 18.698, 88.408, 12.859, 86.842, 10.031, 85.423, 7.928, 83.507, 5.552,
  );
  // biome-ignore format: pairs of x and z
  const cut = loopOf(
    91.537, 5.287, 83.511, 5.532, 83.867, 5.923, 85.435, 7.919, 86.855, 10.023, 88.12, 12.224, 89.221, 14.511, 90.155, 16.872,
    90.916, 19.293, 91.499, 21.764, 91.902, 24.27, 92.123, 26.799, 92.133, 27.417, 92.213, 27.415,
  );
  expect(areaOf(difference(remainder([outline], [cut]).flat(), [outline]))).toBeLessThan(0.1);
});
