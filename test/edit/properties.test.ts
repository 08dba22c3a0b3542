import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Path } from '../../src/core/geometry/curves/path.ts';
import { distance } from '../../src/core/geometry/vector.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import {
  appendNode,
  connectNodes,
  disconnectRoad,
  dissolveNode,
  insertNode,
  moveNode,
  removeNode,
  removeRoad,
  turnNode,
} from '../../src/world/edits/public.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';
import { readScene, sceneNames } from '../support/paths.ts';

const SAMPLES = 40;

/** The farthest that any road lies from where it was. `halves` make up the road with the first one's id. */
function greatestShiftM(before: World, after: World, halves: string[] = []): number {
  const shapes = shapesOf(after);
  let greatestM = 0;
  for (const [id, old] of shapesOf(before)) {
    const [first, second = first] = (id === halves[0] ? halves : [id]).map((id) => shapes.get(id) as Path);
    for (let i = 0; i <= SAMPLES; i++) {
      const atM = (old.lengthM * i) / SAMPLES;
      const now = atM <= first.lengthM || second === first ? first.at(atM) : second.at(atM - first.lengthM);
      greatestM = Math.max(greatestM, distance(old.at(atM), now));
    }
  }
  return greatestM;
}

function expectInsertToBeUndone(world: World, id: string, share: number): World {
  const cut = insertNode(world, id, (shapesOf(world).get(id) as Path).lengthM * share);
  expect(greatestShiftM(world, checkWorld(cut.world), [id, cut.road])).toBeLessThan(0.002);
  const undone = checkWorld(dissolveNode(cut.world, cut.node));
  expect(greatestShiftM(world, undone)).toBeLessThan(0.003);
  return undone;
}

const place = fc.record({ x: fc.integer({ min: -300, max: 300 }), z: fc.integer({ min: -300, max: 300 }) });
const port = fc.option(fc.integer({ min: 0, max: 359 }), { nil: undefined });
const share = fc.integer({ min: 5, max: 95 }).map((percent) => percent / 100);

it('insert keeps the shape of any road, and dissolve gives back the very same world', () => {
  const places = fc.uniqueArray(place, { minLength: 2, maxLength: 5, comparator: (a, b) => distance(a, b) < 20 });
  fc.assert(
    fc.property(places, port, port, share, ([a, b, ...via], fromPortDeg, toPortDeg, share) => {
      const road = { from: 'a', to: 'b', fromPortDeg, toPortDeg, via: via.length > 0 ? via : undefined };
      const world = checkWorld({ version: 1, nodes: { a, b }, roads: { road } });
      expect(expectInsertToBeUndone(world, 'road', share)).toEqual(world);
    }),
    { numRuns: 300 },
  );
});

it('insert and dissolve keep the shape of traced roads, which need not pass through their joints', () => {
  const wobbles = fc.array(fc.integer({ min: -40, max: 40 }), { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(wobbles, share, (wobbles, share) => {
      const points = wobbles.map((wobble, i) => ({ x: i * 20, z: wobble / 10 }));
      const traced = (i: number) => ({ from: `n${i}`, to: `n${i + 1}`, fit: 'traced', via: [points[2 * i + 1]] });
      const nodes = Object.fromEntries([0, 1, 2, 3, 4].map((i) => [`n${i}`, points[2 * i]]));
      const roads = Object.fromEntries([0, 1, 2, 3].map((i) => [`r${i}`, traced(i)]));
      expectInsertToBeUndone(checkWorld({ version: 1, nodes, roads }), 'r1', share);
    }),
  );
});

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

const step = fc.record({ kind: fc.nat(9), first: fc.nat(), second: fc.nat(), place, port });

function apply(
  world: World,
  { kind, first, second, place, port }: typeof step extends fc.Arbitrary<infer T> ? T : never,
): World {
  const pick = (entries: object, n: number) => Object.keys(entries)[n % Object.keys(entries).length] ?? 'none';
  const [node, road] = [pick(world.nodes, first), pick(world.roads, first)];
  const ban = () => {
    const at = world.roads[road]?.to;
    const [to] = Object.entries(world.roads).findLast(([, { from }]) => from === at) ?? [];
    return to
      ? { ...world, restrictions: [...(world.restrictions ?? []), { kind: 'no' as const, from: road, at, to }] }
      : world;
  };
  return [
    () => appendNode(world, node, place, { portDeg: port }).world,
    () => connectNodes(world, node, pick(world.nodes, second), { road: { fromPortDeg: port } }).world,
    () => insertNode(world, road, place).world,
    () => dissolveNode(world, node),
    () => disconnectRoad(world, road, second % 2 ? 'from' : 'to').world,
    () => moveNode(world, node, place),
    () => turnNode(world, node, place.x),
    () => (second % 2 ? removeNode(world, node) : removeRoad(world, road)),
    ban,
    () => appendNode(world, node, place).world,
  ][kind]();
}

it('any run of edits leaves its input alone, and gives a valid world in which insert is still undone', () => {
  const start: World = {
    version: 1,
    nodes: { a: { x: 0, z: 0 }, b: { x: 90, z: 0 } },
    roads: { ab: { from: 'a', to: 'b' } },
  };
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), share, (steps, share) => {
      let world = start;
      for (const step of steps) {
        try {
          world = apply(deepFreeze(world), step);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
        checkWorld(world);
      }
      const [id] = [...shapesOf(world)].find(([, { lengthM }]) => lengthM > 20) ?? [];
      if (id) expectInsertToBeUndone(world, id, share);
    }),
    { numRuns: 200 },
  );
});

describe('the scenes', () => {
  it.each(sceneNames('roads'))('in %s every road can be cut and mended', (name) => {
    const world = readScene(name);
    for (const id of Object.keys(world.roads)) expect(expectInsertToBeUndone(world, id, 0.4), id).toEqual(world);
  });
});
