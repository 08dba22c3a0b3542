import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { distance } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { exportHeightmap, type TracedRing, traceRings } from '../../src/scenery/terrain/public.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { RingPoint } from '../../src/world/built/footprint.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { inspectBuilt } from '../support/judges.ts';
import { readScene, sceneNames } from '../support/paths.ts';
import { cracksIn, groundParts, hitsAt, randomPlaces, trianglesOf, uncoveredM2 } from './support.ts';

const scenes = new Map<string, BuiltWorld>();
function scene(name: string): BuiltWorld {
  const built = scenes.get(name) ?? buildWorld(readScene(name), { check: false });
  scenes.set(name, built);
  return built;
}

const cornersOf = (parts: BuiltWorld['parts']) => [...trianglesOf(parts)].flat();
const boundsOf = ({ parts }: BuiltWorld) => boxOf(cornersOf(groundParts(parts)).map(([x, , z]) => ({ x, z })));

describe('the terrain scenes', () => {
  describe.each(sceneNames('terrain'))('%s', (name) => {
    it('shares every corner of the road’s edge, exactly', () => {
      const { parts, footprint } = scene(name);
      // The ground moves a corner that rounding left a hair off a tile's border onto it.
      const settled = (value: number) => (Math.abs(value - Math.round(value)) < 1e-5 ? Math.round(value) : value);
      const keyOf = (corner: number[]) => String(corner.map(settled));
      const ofGround = new Set(cornersOf(parts.filter(({ owner }) => owner.kind === 'terrain')).map(keyOf));
      const ofRoads = new Set(cornersOf(parts.filter(({ owner }) => owner.kind !== 'terrain')).map(keyOf));
      // Inside a sharp corner a ring may curl over itself by millimetres; those corners lie under the sidewalk.
      const isCurl = (point: RingPoint, i: number, points: RingPoint[]) =>
        [points.at(i - 1), points[(i + 1) % points.length]].some((next) => next && distance(point, next) < 0.02);
      const edge = footprint.rings.flatMap(({ points }) =>
        points.filter((point, i) => point.edge === 'side' && !isCurl(point, i, points)),
      );
      expect(edge.length).toBeGreaterThan(3);
      expect(edge.filter(({ x, y, z }) => !ofGround.has(keyOf([x, y, z])) || !ofRoads.has(keyOf([x, y, z])))).toEqual(
        [],
      );
    });

    it('has no crack, and stops every ray cast down on it', () => {
      const built = scene(name);
      const bounds = boundsOf(built);
      expect(cracksIn(built.parts, built.footprint, bounds)).toEqual([]);
      expect(Math.abs(uncoveredM2(built.parts, built.footprint, bounds))).toBeLessThan(0.1);
      const triangles = [...trianglesOf(built.parts.filter(({ solid }) => solid))];
      const nearRoads = boxOf(
        built.footprint.rings.flatMap(({ points }) => points),
        5,
      );
      const places = [...randomPlaces(bounds, 100), ...randomPlaces(nearRoads, 300)];
      expect(places.filter(({ x, z }) => hitsAt(triangles, x, z).length === 0)).toEqual([]);
    });

    it('has no fault for the inspector', async () => {
      expect((await inspectBuilt(scene(name))).faults).toEqual([]);
    });
  });

  const shapeOf = ({ kind, children }: TracedRing): string => `${kind}(${children.map(shapeOf).join(' ')})`;
  it.each([
    ['ring-in-a-ring', 'outline(block(outline(block())))'],
    ['dead-ends-in-a-block', 'outline(block() block() block() block())'],
    ['overpass', 'outline() outline() outline()'],
    ['two-levels-side-by-side', 'outline() outline()'],
  ])('traces the rings of %s', (name, shape) => {
    expect(
      traceRings(scene(`terrain/${name}`))
        .map(shapeOf)
        .join(' '),
    ).toBe(shape);
  });

  it('gives rings their heights, areas and roads', () => {
    const upper = traceRings(scene('terrain/two-levels-side-by-side')).find(({ ids }) => ids.includes('c-d'));
    expect(upper?.areaM2).toBeCloseTo(260 * 7.2, 0);
    expect(Math.max(...(upper?.points ?? []).map(([, y]) => y))).toBeCloseTo(19, 0);
  });

  it.each([
    ['hairpins', 65],
    ['hairpins', 513],
    ['overpass', 257],
  ])('exports %s as a heightmap of %i samples that never rises above the road', (name, size) => {
    const built = scene(`terrain/${name}`);
    const files = exportHeightmap(built, { size });
    const place = JSON.parse(new TextDecoder().decode(files.get('heightmap.json')));
    const { data } = decode(files.get('heightmap.png') ?? new Uint8Array());
    const raw = exportHeightmap(built, { size, format: 'raw' }).get('heightmap.raw') ?? new Uint8Array();
    expect(new Uint16Array(raw.buffer).every((value, i) => value === data[i])).toBe(true);

    const cellAt = (x: number, z: number) => [x - place.x, z - place.z].map((m) => (m + place.sizeM / 2) / place.cellM);
    /** The highest that an engine can make it: cells are split along one diagonal or the other. */
    function highestAt(x: number, z: number): number {
      const [u, v] = cellAt(x, z);
      const [s, t] = [u % 1, v % 1];
      const [a, b, c, d] = [0, 1, size, size + 1].map((step) => data[Math.floor(v) * size + Math.floor(u) + step]);
      const falling = s > t ? a + (b - a) * s + (d - b) * t : a + (c - a) * t + (d - c) * s;
      const rising = s + t < 1 ? a + (b - a) * s + (c - a) * t : d + (c - d) * (1 - s) + (b - d) * (1 - t);
      return place.minY + (Math.max(falling, rising) / 0xffff) * (place.maxY - place.minY);
    }
    const onRoad = [...trianglesOf(built.parts.filter(({ surface }) => surface === 'road'))].flatMap(([a, b, c]) =>
      [0, 0.2, 0.45].map((t) => a.map((value, k) => value + t * (b[k] - value) + t * (c[k] - value))),
    );
    expect(onRoad.filter(([x, y, z]) => highestAt(x, z) > y)).toEqual([]);

    const ground = [...trianglesOf(groundParts(built.parts))];
    expect(Math.abs(highestAt(70, 60) - hitsAt(ground, 70, 60)[0])).toBeLessThan(0.5);
    const road = decode(files.get('mask-road.png') ?? new Uint8Array()).data;
    const maskAt = (x: number, z: number) => road[Math.round(cellAt(x, z)[1]) * size + Math.round(cellAt(x, z)[0])];
    if (place.cellM < 4) expect([maskAt(70, 0), maskAt(70, 60)]).toEqual([255, 0]);
  });
});

describe('roads on ground with heights of its own', () => {
  const across = (terrain: World['terrain'], rest: Partial<World> = {}): World => ({
    version: 1,
    nodes: { west: { x: -300, z: 0 }, east: { x: 300, z: 0 } },
    roads: { road: { from: 'west', to: 'east' } },
    terrain,
    ...rest,
  });
  const corridorsOf = ({ footprint }: BuiltWorld) => footprint.corridors.map(({ kind }) => kind);
  const ridge = (peakY: number) => {
    const heights = new Uint16Array(33 * 9).map((_, i) => 0xffff * Math.max(0, 1 - Math.abs((i % 33) - 16) / 4));
    const world = across({ kind: 'heightmap', file: 'ridge.raw', columns: 33, sizeM: 700, maxY: peakY });
    return buildWorld(world, { files: new Map([['ridge.raw', new Uint8Array(heights.buffer)]]) });
  };
  const errorsOf = ({ diagnostics }: BuiltWorld) => diagnostics.filter(({ severity }) => severity === 'error');

  it.each([
    [8, []],
    [70, ['tunnel']],
    [-70, ['deck']],
  ])('a ridge of %i m is crossed with %j, within the grade limit', (peakY, corridors) => {
    const built = ridge(peakY);
    expect([corridorsOf(built), errorsOf(built)]).toEqual([corridors, []]);
    for (const { points } of built.lanes.filter(({ road }) => road)) {
      const grades = points.slice(1).map(([x, y], i) => Math.abs((y - points[i][1]) / (x - points[i][0])));
      expect(Math.max(...grades)).toBeLessThan(0.105);
    }
  });

  it('a heightmap keeps the hill over a tunnel, and marks its mouths as holes', () => {
    const size = 351;
    const files = exportHeightmap(ridge(70), { size });
    const alongRoad = (name: string) => [
      ...decode(files.get(name) ?? new Uint8Array()).data.slice(175 * size, 176 * size),
    ];
    const [heights, holes, road] = ['heightmap.png', 'mask-holes.png', 'mask-road.png'].map(alongRoad);
    expect(heights[175]).toBeGreaterThan(0.9 * 0xffff);
    expect(holes.map((value) => (value ? 'o' : '-')).join('')).toMatch(/^-+o{1,8}-+o{1,8}-+$/);
    expect([road[40], road[175]]).toEqual([255, 0]);
  });

  it('cross water on a bridge', () => {
    const outline: [number, number][] = [
      [-40, -90],
      [40, -90],
      [40, 90],
      [-40, 90],
    ];
    const built = buildWorld(across({ kind: 'flat' }, { areas: { lake: { kind: 'water', outline } } }));
    expect([corridorsOf(built), errorsOf(built)]).toEqual([['deck'], []]);
    const water = [...trianglesOf(built.parts.filter(({ surface }) => surface === 'water'))];
    expect(hitsAt(water, 0.3, 0.4)).toHaveLength(1);
    const { data } = decode(exportHeightmap(built, { size: 65 }).get('mask-water.png') ?? new Uint8Array());
    expect([data[28 * 65 + 32], data[28 * 65 + 10]]).toEqual([255, 0]);
  });
});
