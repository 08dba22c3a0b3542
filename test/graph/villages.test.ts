import { describe, expect, it, vi } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { grown } from '../../src/core/geometry/box-index.ts';
import { type Box, boxOf, inBox } from '../../src/core/geometry/loops.ts';
import { windingRound } from '../../src/core/geometry/polygons.ts';
import { DEG, distance, wrapAngle } from '../../src/core/geometry/vector.ts';
import { LinkRouter } from '../../src/generate/node-graph/routing/link-router.ts';
import { roadNetworkOf } from '../../src/generate/node-graph/routing/network.ts';
import { type Villages, villagesOf } from '../../src/generate/node-graph/villages/village.ts';
import { COUNTRYSIDE, createLandscape, EndlessWorld, freezeArea, type Graph } from '../../src/generate.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { chunksIn } from '../../src/pipeline/endless/grid.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';
import { faultsOf } from '../endless/support.ts';
import { overlapsIn } from '../pathfind/support.ts';

const square = (halfM: number, x = 0, z = 0) => boxOf([{ x, z }], halfM);

/** One village, at a crossroads by the origin. */
function crossroads(nodes: Graph['nodes'] = {}): Graph {
  const points = [
    { x: 6, z: 4 },
    { x: -380, z: -60 },
    { x: 370, z: 70 },
    { x: 60, z: -390 },
    { x: -20, z: 380 },
  ];
  return {
    version: 1,
    nodes: {
      ground: { type: 'noise', settings: { sizeM: 600, octaves: 2, minY: 0, maxY: 22 } },
      places: { type: 'points', settings: { points } },
      links: { type: 'connect', inputs: { points: 'places' }, settings: { loops: 0 } },
      villages: {
        type: 'villages',
        inputs: { splines: 'links', ground: 'ground' },
        settings: { minRadiusM: 220, maxRadiusM: 220 },
      },
      routes: { type: 'findPath', inputs: { splines: 'villages', ground: 'ground' }, settings: { marginM: 80 } },
      roads: { type: 'roads', inputs: { splines: 'routes' } },
      ...nodes,
    },
    outputs: { height: 'ground', roads: 'roads' },
  };
}

/** The junctions of some roads, each with the bearings of its arms. */
function junctionsOf(world: World) {
  const shapes = shapesOf(world);
  const ends = Object.entries(world.roads).flatMap(([id, { from, to }]) => [
    { node: from, headingRad: shapes.get(id)?.start.headingRad as number },
    { node: to, headingRad: (shapes.get(id)?.end.headingRad as number) + Math.PI },
  ]);
  return Object.entries(world.nodes)
    .map(([id, node]) => ({ ...node, armsRad: ends.filter((end) => end.node === id).map((end) => end.headingRad) }))
    .filter(({ armsRad }) => armsRad.length > 2);
}

const pairsOf = <T>(items: T[]) => items.flatMap((a, i) => items.slice(i + 1).map((b) => [a, b] as const));

describe('the villages of the countryside', () => {
  const found = [1, 2, 3].flatMap((seed) => {
    const landscape = createLandscape(COUNTRYSIDE, { seed });
    const villages = villagesOf(landscape.output('villages', 'splines')) as Villages;
    return villages.within(square(1500, seed === 3 ? 2_000_000 : 0)).map((village) => ({ landscape, village }));
  });

  it('differ in size, and have named loops and cul-de-sacs', () => {
    const sizes = found.map(({ village }) => village.streets.length);
    expect(Math.max(...sizes)).toBeGreaterThanOrEqual(2 * Math.min(...sizes));
    const streets = found.flatMap(({ village }) => village.streets);
    expect(new Set(streets.map(({ turnings }) => turnings.length))).toEqual(new Set([0, 1, 2]));
    for (const { village } of found) {
      const names = village.streets.filter(({ link }) => !link).map(({ name }) => name);
      expect(new Set(names).size).toBe(names.length);
    }
  });

  it('lie on dry ground, and have no field or wild plant in them', () => {
    for (const { landscape, village } of found) {
      const wet = village.streets
        .flatMap(({ points }) => points)
        .filter(({ x, z }) => landscape.height.at(x, z) < (landscape.water?.at(x, z) as number) + 1);
      expect(wet).toEqual([]);
      const corners = landscape.colors?.parcels?.within(village.box).flatMap(({ outline }) => outline) ?? [];
      const intruders = [...landscape.plants.within(village.box), ...corners];
      expect(intruders.filter((place) => windingRound(village.outline, place) !== 0)).toEqual([]);
    }
  });

  it('have roomy junctions, and meet other roads only there', () => {
    for (const { landscape, village } of found.slice(0, 3)) {
      const { diagnostics, ...fragment } = landscape.roads?.within(village.box) ?? expect.unreachable();
      const world: World = { version: 1, ...fragment };
      expect([diagnostics, overlapsIn(world)]).toEqual([[], []]);
      const junctions = junctionsOf(world);
      expect(Math.min(...pairsOf(junctions).map(([a, b]) => distance(a, b)))).toBeGreaterThan(45);
      const anglesRad = junctions.flatMap(({ armsRad }) =>
        pairsOf(armsRad).map(([a, b]) => Math.abs(wrapAngle(a - b))),
      );
      expect(Math.min(...anglesRad)).toBeGreaterThan(50 * DEG);
    }
  });
});

describe('a village', () => {
  const landscape = createLandscape(crossroads(), { seed: 1 });

  it('is found without routing', () => {
    const route = vi.spyOn(LinkRouter.prototype, 'route');
    const mask = createLandscape(crossroads(), { seed: 1 }).output('villages', 'mask');
    expect([mask.at(6, 4), mask.at(400, 400)]).toEqual([1, 0]);
    expect(route).not.toHaveBeenCalled();
    route.mockRestore();
  });

  it('is the same whichever box asks, from the links that were asked for', () => {
    const whole = roadNetworkOf(landscape).roadsIn(square(500));
    expect(Object.keys(whole.settlements ?? {})).toEqual(['places_0']);
    for (const box of [square(10, 6, 4), square(10, -90, 90), square(30, 340, 60)]) {
      const other = roadNetworkOf(createLandscape(crossroads(), { seed: 1, budgetBytes: 4 * 2 ** 20 }));
      for (const link of other.linksFor(box)) other.supply(structuredClone(roadNetworkOf(landscape).routeLink(link)));
      const route = vi.spyOn(LinkRouter.prototype, 'route');
      expect(other.roadsIn(box)).toEqual(whole);
      expect(route).not.toHaveBeenCalled();
      route.mockRestore();
    }
  });

  it('is frozen with its church, and built with houses', () => {
    const { world } = freezeArea(landscape);
    expect(world.settlements?.places_0.districts?.map(({ kind }) => kind)).toEqual(['market', 'homes']);
    expect(world.landmarks?.places_0.kind).toBe('church');
    const built = buildWorld(world);
    expect(built.diagnostics).toEqual([]);
    expect(built.parts.some(({ surface }) => surface === 'building')).toBe(true);
  });

  it.each<Box>([
    square(150),
    { minX: -70, minZ: -500, maxX: 500, maxZ: 110 },
    { minX: 40, minZ: -300, maxX: 500, maxZ: 300 },
    { minX: -500, minZ: -20, maxX: 500, maxZ: 500 },
    { minX: -500, minZ: -500, maxX: 30, maxZ: 500 },
  ])('is cut to a sound network by the border of %o', (area) => {
    const { world } = freezeArea(landscape, { area });
    const places = [...shapesOf(world).values()].flatMap((path) => [...path.pieces, path.end]);
    expect(places.filter((place) => !inBox(grown(area, -10), place))).toEqual([]);
    expect(countNetworks(world)).toBe(1);
    expect(Object.keys(world.settlements ?? {})).toHaveLength(1);
    expect(Object.values(world.roads).some(({ name }) => name)).toBe(true);
    const built = buildWorld({ ...world, settlements: undefined, terrain: { kind: 'none' } });
    expect(built.diagnostics).toEqual([]);
    expect(built.lanes.filter(({ next }) => next.length === 0)).toEqual([]);
  });

  it('can be driven across the borders of chunks', async () => {
    const world = new EndlessWorld(crossroads(), { seed: 1 });
    const chunks = await Promise.all(chunksIn(square(200)).map((place) => world.chunk(place)));
    world.close();
    expect(chunks.flatMap(({ junctions }) => junctions).length).toBeGreaterThan(3);
    expect([chunks.flatMap(({ diagnostics }) => diagnostics), faultsOf(chunks)]).toEqual([[], []]);
  });

  it.each([
    ['under water', { water: 30 }],
    ['outside its mask', { mask: 0 }],
    ['on steep ground', { ground: 'crags' }],
  ])('is not built %s', (_, inputs) => {
    const graph = crossroads({
      crags: { type: 'noise', settings: { sizeM: 200, maxY: 300 } },
      villages: { type: 'villages', inputs: { splines: 'links', ground: 'ground', ...inputs } },
    });
    expect(createLandscape(graph, { seed: 1 }).output('villages', 'mask').at(6, 4)).toBe(0);
  });

  it('needs routes', () => {
    const graph = crossroads({ roads: { type: 'roads', inputs: { splines: 'villages' } } });
    expect(() => createLandscape(graph)).toThrow(/nodes\.roads.*findPath/s);
  });
});
