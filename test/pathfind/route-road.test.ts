import { describe, expect, it } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { routeRoad } from '../../src/generate/route-road/route-road.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';
import { hillsTerrain, overlapsIn } from './support.ts';

const worldOf = (keys: object) => checkWorld({ version: 1, nodes: {}, roads: {}, ...keys });
const STREET = worldOf({
  nodes: { a: { x: -300, z: 0 }, b: { x: 300, z: 0 } },
  roads: { street: { from: 'a', to: 'b' } },
});
const junctionsOf = (world: World) =>
  Object.keys(world.nodes)
    .map((id) => armsAt(world, id).length)
    .filter((arms) => arms > 2);

describe('a road that is routed in a world', () => {
  it('forms one sound network with others over hills', () => {
    let world = worldOf({ terrain: { ...hillsTerrain(4, 45), marginM: 30, cellM: 32 } });
    const first = routeRoad(world, { x: -350, z: 0 }, { x: 350, z: 40 });
    world = routeRoad(first.world, { x: -120, z: -280 }, { x: -20, z: 300 }, { road: { profile: 'track' } }).world;
    world = routeRoad(world, { node: first.node }, { x: 250, z: -300 }).world;
    expect([junctionsOf(world), countNetworks(world), overlapsIn(world)]).toEqual([[4], 1, []]);
    expect(buildWorld(checkWorld(world)).diagnostics).toEqual([]);
  });

  it('leaves a road squarely, and does not move it', () => {
    const { world, roads } = routeRoad(STREET, { road: 'street', x: 0, z: 0 }, { x: 250, z: 80 });
    const shapes = shapesOf(world);
    expect(Math.cos(shapes.get(roads[0])?.start.headingRad ?? 0)).toBeCloseTo(-1, 6);
    expect([junctionsOf(world), overlapsIn(world), shapes.get('street')?.totalTurnRad]).toEqual([[3], [], 0]);
  });

  it('is eased if it is fast, or if its profile asks for that', () => {
    const street = { ...STREET, profiles: { gentle: { bends: 'eased' as const } } };
    const hasSpirals = (road: object) => {
      const { world, roads } = routeRoad(street, { road: 'street', x: 0, z: 0 }, { x: 250, z: 280 }, { road });
      return world.roads[roads[0]].arcs?.pieces.some(({ toRadiusM }) => toRadiusM !== undefined);
    };
    expect([{}, { speedMps: 25 }, { profile: 'gentle' }].map(hasSpirals)).toEqual([false, true, true]);
  });

  it('shares a road that it would cross twice', () => {
    const via = [-1, 1].map((side) => ({ x: side * 70, z: -450 }));
    const nodes = { a: { x: -90, z: 450 }, b: { x: 90, z: 450 } };
    const horseshoe = worldOf({ nodes, roads: { loop: { from: 'a', to: 'b', via } } });
    const { world, roads } = routeRoad(horseshoe, { x: -300, z: 0 }, { x: 300, z: 0 });
    expect([roads.length, junctionsOf(world), countNetworks(world)]).toEqual([2, [3, 3], 1]);
  });

  it('goes round a building and a lake', () => {
    const square = (x: number) => [
      [x - 40, -50],
      [x + 40, -50],
      [x + 40, 50],
      [x - 40, 50],
    ];
    const world = worldOf({
      terrain: { kind: 'implied' },
      buildings: { hall: { outline: square(-100) } },
      areas: { pond: { kind: 'water', outline: square(100) } },
    });
    const [path] = shapesOf(routeRoad(world, { x: -300, z: 0 }, { x: 300, z: 0 }).world).values();
    for (const x of [-100, 100]) expect(Math.abs(path.at(path.nearest({ x, z: 0 })).z)).toBeGreaterThan(54);
  });

  it('is refused with the reason', () => {
    const [from, to] = [
      { x: 0, z: 100 },
      { x: 0, z: 400 },
    ];
    const costAt = (_: number, z: number) => (z > 200 && z < 240 ? Infinity : 0);
    expect(() => routeRoad(STREET, from, to, { costAt })).toThrow(/Forbidden ground parts/);
    expect(() => routeRoad(STREET, from, from)).toThrow(/where it starts/);
    expect(() => routeRoad(STREET, { x: 0, z: 6 }, to)).toThrow(/no room/);
    expect(() => routeRoad(STREET, from, to, { road: { profile: 'trak' } })).toThrow(/track/);
  });
});
