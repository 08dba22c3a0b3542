import { describe, expect, it } from 'vitest';
import { type Box, boxArea } from '../../src/core/geometry/loops.ts';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { Cliffs } from '../../src/scenery/terrain/land/cliffs.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import { cracksIn, randomPlaces, strip, terrainRound, uncoveredM2 } from './support.ts';
import { cliffRows, oneRoad, smallTowns } from './wide-worlds.ts';

const stripsAlong = (corners: Vec3[]) => corners.slice(1).map((to, i) => strip(corners[i], to));
const summedArea = (boxes: Box[] = []) => boxes.reduce((sum, box) => sum + boxArea(box), 0);

describe.each<Terrain>([
  { kind: 'noise', cellM: 16 },
  { kind: 'implied', cellM: 16, roughnessM: 2 },
  { kind: 'flat', waterY: 1, y: 0.5, cellM: 8 },
])('$kind ground along a lone diagonal road', (terrain) => {
  const [from, to] = [
    { x: -2000, z: 1000 },
    { x: 4000, z: -3500 },
  ];
  const rings = [strip([from.x, 2, from.z], [to.x, 12, to.z])];
  const built = terrainRound(terrain, rings);

  it('is a band as wide as the margin, with a smooth edge and no crack inside it', () => {
    const open = cracksIn(built.parts, { rings, corridors: [] }, built.bounds).flat();
    const offRoadM = open.map(([x, , z]) => distanceToSegment(from, to, { x, z }));
    expect(Math.min(...offRoadM)).toBeGreaterThan(385);
    expect(Math.max(...offRoadM)).toBeLessThan(460);
  });

  it('answers for heights and water within the band, and for nothing outside it', () => {
    for (const place of randomPlaces(built.bounds, 2000)) {
      const offM = distanceToSegment(from, to, place);
      const [y, waterY] = [built.heightAt(place.x, place.z), built.waterAt(place.x, place.z)];
      if (offM > 460) expect([y, waterY]).toEqual([undefined, undefined]);
      else if (offM > 60 && offM < 385)
        expect([typeof y, waterY]).toEqual(['number', terrain.kind === 'flat' ? 1 : undefined]);
    }
  });
});

describe('ground that follows its content', () => {
  const flat: Terrain = { kind: 'flat', cellM: 16 };

  it('fills the whole box of a small world, and of a wide one that is well filled', () => {
    const rows = [0, 1500, 3000, 4500, 6000].map((z) => strip([0, 0, z], [6000, 0, z]));
    for (const rings of [[strip([0, 0, 0], [3000, 0, 3000])], rows]) {
      const { parts, bounds } = terrainRound(flat, rings);
      expect(Math.abs(uncoveredM2(parts, { rings, corridors: [] }, bounds))).toBeLessThan(1);
    }
  });

  it('fills a small loop of roads, and leaves the middle of a wide one', () => {
    const triangle = (x: number, z: number, sideM: number) =>
      stripsAlong([
        [x, 0, z],
        [x + sideM, 0, z],
        [x, 0, z + sideM],
        [x, 0, z],
      ]);
    const { heightAt } = terrainRound(flat, [...triangle(0, 0, 20_000), ...triangle(-3500, 0, 3500)]);
    expect(heightAt(-2500, 1000)).toBe(0);
    expect(heightAt(6000, 6000)).toBeUndefined();
  });

  it('runs as far as `marginM` asks, and keeps ground under a lone tree, a lake and a cliff', () => {
    const road = [strip([0, 0, 0], [40_000, 0, 40_000])];
    expect(terrainRound({ ...flat, marginM: 2000 }, road).heightAt(11_300, 8700)).toBe(0);
    const cliffs = { crag: { heightM: 5, points: [5000, 5200].map((x) => ({ x, z: 30_000 })) } };
    const { heightAt, waterAt } = terrainRound({ ...flat, cliffs }, road, [], {
      trees: [{ x: 30_000, z: 2000 }],
      areas: {
        lake: {
          kind: 'water',
          y: -1,
          outline: [
            [20_000, 0],
            [20_400, 0],
            [20_400, 400],
          ],
        },
      },
    });
    expect([heightAt(30_000, 2000), waterAt(20_300, 100)]).toEqual([0, -1]);
    expect(heightAt(5100, 29_980)).toBeGreaterThan(1);
  });

  it('gives each of two far towns the ground that it would have alone, at its own base level', () => {
    const [low, high] = [strip([0, 5, 0], [300, 9, 0]), strip([70_000, 905, 70_000], [70_300, 909, 70_000])];
    const both = terrainRound({ kind: 'implied' }, [low, high]);
    const alone = [low, high].map((ring) => terrainRound({ kind: 'implied' }, [ring]));
    expect(both.covered).toEqual(alone.map(({ bounds }) => bounds));
    expect(both.parts).toEqual(alone.flatMap(({ parts }) => parts));
  });

  it('keeps a given heightmap whole, however far off a road lies', () => {
    const terrain: Terrain = { kind: 'heightmap', file: 'map.raw', sizeM: 5000, maxY: 10, cellM: 32 };
    const world = { ...oneRoad({ x: 300, z: 0 }, terrain), ...smallTowns([{ x: 60_000, z: 60_000 }], terrain) };
    const { parts } = buildWorld(world, { files: new Map([['map.raw', new Uint8Array(8)]]), check: false });
    const nearM2 = -uncoveredM2(
      parts.filter(({ positions }) => positions[0] < 10_000),
      { rings: [], corridors: [] },
      { minX: 0, minZ: 0, maxX: 0, maxZ: 0 },
    );
    expect(nearM2).toBeCloseTo(5056 ** 2, 0);
  });

  it('plants a forest round far towns as thickly as round one', () => {
    const treesIn = (...places: number[]) => {
      const world = smallTowns(
        places.map((x) => ({ x, z: x })),
        flat,
      );
      const { props } = buildWorld({ ...world, blocks: { fill: 'forest' } }, { check: false });
      return props.reduce((sum, { instances }) => sum + instances.length, 0);
    };
    expect(treesIn(0, 64_000) / treesIn(0)).toBeCloseTo(2, 0);
  });

  it('costs about the same for a road on a diagonal as for one due east', () => {
    const areaOf = (to: Vec3) => summedArea(terrainRound(flat, [strip([0, 0, 0], to)]).covered);
    expect(areaOf([21_213, 0, 21_213])).toBeLessThan(2 * areaOf([30_000, 0, 0]));
  });
});

it.each([true, false])(
  'far cliffs change no height, and near ones leave no step off their faces (fading: %s)',
  (fades) => {
    const many = new Cliffs(cliffRows(100), fades);
    expect(many.within({ minX: 400, minZ: 0, maxX: 500, maxZ: 10 }).length).toBeLessThan(10);
    for (let z = 40; z > -600; z--) expect(Math.abs(many.stepAt(500, z) - many.stepAt(500, z - 1))).toBeLessThan(0.15);
    expect(many.stepAt(500, -600)).toBe(0);
  },
);
