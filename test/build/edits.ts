import fc from 'fast-check';
import { distance, type Point } from '../../src/core/geometry/vector.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import type { WorldBuilder } from '../../src/pipeline/world-builder.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { withNodes, withRoads } from '../../src/world/edits/entries.ts';
import * as edit from '../../src/world/edits/public.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';

interface Target {
  node: string;
  road: string;
  /** A place near the node, and the other node that is nearest to there. */
  place: Point;
  other: string;
  pick<T>(choices: T[]): T;
}

const setRoad = (world: World, id: string, keys: object) => withRoads(world, { [id]: { ...world.roads[id], ...keys } });
const setNode = (world: World, id: string, keys: object) => withNodes(world, { [id]: { ...world.nodes[id], ...keys } });

/** Three one-way roads in a cycle, which make a roundabout where they are short. */
function addCycle(world: World, { node, place }: Target): World {
  const road = { lanesBackward: 0 };
  const first = edit.appendNode(world, node, place, { road });
  const second = edit.appendNode(first.world, first.node, { x: place.x + 25, z: world.nodes[node].z + 20 }, { road });
  return edit.connectNodes(second.world, second.node, node, { road }).world;
}

function addRestriction(world: World, { node, road, pick }: Target): World {
  const restriction = { kind: 'no' as const, from: road, at: node, to: pick(armsAt(world, node)).id };
  return { ...world, restrictions: [...(world.restrictions ?? []), restriction] };
}

const EDITS: Record<string, (world: World, target: Target) => World> = {
  move: (world, { node, place }) => edit.moveNode(world, node, place),
  turn: (world, { node, pick }) => edit.turnNode(world, node, pick([-40, 10, 25])),
  append: (world, { node, place }) => edit.appendNode(world, node, place).world,
  connect: (world, { node, other }) => edit.connectNodes(world, node, other).world,
  insert: (world, { road, place }) => edit.insertNode(world, road, place).world,
  dissolve: (world, { road, place }) => {
    const cut = edit.insertNode(world, road, place);
    return edit.dissolveNode(edit.moveNode(cut.world, cut.node, place), cut.node);
  },
  disconnect: (world, { road, pick }) => edit.disconnectRoad(world, road, pick(['from', 'to'] as const)).world,
  removeRoad: (world, { road }) => edit.removeRoad(world, road),
  removeNode: (world, { node }) => edit.removeNode(world, node),
  profile: (world, { road, pick }) => setRoad(world, road, { profile: pick(['avenue', 'city', 'track', 'plain']) }),
  oneWay: (world, { road }) => setRoad(world, road, { lanesBackward: 0 }),
  trace: (world, { road, place }) => setRoad(world, road, { fit: 'traced', via: [place] }),
  junction: (world, { node, pick }) => setNode(world, node, pick([{ control: 'signals' }, { cornerRadiusM: 14 }])),
  cycle: addCycle,
  restrict: addRestriction,
  raise: (world, { node, pick }) => edit.moveNode(world, node, { y: pick([2, 7]) }),
  bank: (world, { road }) => setRoad(world, road, { profile: 'highway', bankDeg: 'auto' }),
  bridge: (world, { node, other }) => edit.connectNodes(world, node, other, { road: { structure: 'bridge' } }).world,
  ribbon: (world, { node, place }) => {
    const points = [world.nodes[node], place].map(({ x, z }, i) => ({ x: x + 30 * i, y: 30 + i, z }));
    return { ...world, ribbons: { ...world.ribbons, [`over-${node}`]: { points, pillars: { groundY: 20 } } } };
  },
  building: (world, { node, place: { x, z } }) => {
    const outline = [0, 1, 2, 3].map((i): [number, number] => [x + 9 * (i >> 1), z + 7 * ((i ^ (i >> 1)) & 1)]);
    return { ...world, buildings: { ...world.buildings, [`by-${node}`]: { outline } } };
  },
  setting: (world) => ({ ...world, driveOn: world.driveOn === 'left' ? 'right' : 'left' }),
};

export const EDIT_KINDS = Object.keys(EDITS);

export interface Step {
  kind: string;
  node: number;
  choice: number;
  by: Point;
  /** What the builder is asked for before the finished world. */
  before: 'nothing' | 'draft' | 'cancelled build';
}

export function stepsOf(kinds: string[], count: number): fc.Arbitrary<Step[]> {
  const shiftM = fc.integer({ min: -130, max: 130 });
  const by = fc.record({ x: shiftM, z: shiftM });
  const before = fc.constantFrom<Step['before']>('nothing', 'draft', 'cancelled build');
  const step = fc.record({ before, kind: fc.constantFrom(...kinds), node: fc.nat(), choice: fc.nat(), by });
  return fc.noBias(fc.array(step, { minLength: count, maxLength: count }));
}

/** The world after one edit, or as it was if the edit is refused. */
export function applied(world: World, { kind, node: index, choice, by }: Step): World {
  const pick = <T>(choices: T[]) => choices[choice % choices.length];
  const nodes = Object.keys(world.nodes).filter((id) => armsAt(world, id).length > 0);
  const node = nodes[index % nodes.length];
  // Half the edits are small, as in a drag.
  const share = choice % 2 === 0 ? 0.2 : 1;
  const place = { x: world.nodes[node].x + by.x * share, z: world.nodes[node].z + by.z * share };
  const awayM = (id: string) => (id === node ? Infinity : distance(world.nodes[id], place));
  const other = nodes.reduce((a, b) => (awayM(b) < awayM(a) ? b : a));
  try {
    const edited = EDITS[kind](world, { node, road: pick(armsAt(world, node)).id, place, other, pick });
    checkWorld(edited);
    return edited;
  } catch (error) {
    if (error instanceof InputError) return world;
    throw error;
  }
}

/** Makes the edit and builds it. A draft or a cancelled build before that is of another edit, which is then taken back. */
export async function rebuilt(builder: WorldBuilder, { world, files }: BuiltWorld, step: Step): Promise<BuiltWorld> {
  const other = applied(world, { ...step, kind: 'move', choice: step.choice + 1 });
  if (step.before === 'draft') await builder.build(other, { files, draft: true });
  if (step.before === 'cancelled build') {
    const controller = new AbortController();
    let reportsLeft = step.choice % 24;
    const onProgress = () => reportsLeft-- === 0 && controller.abort();
    await builder.build(other, { files, signal: controller.signal, onProgress }).catch((error) => {
      if (error !== controller.signal.reason) throw error;
    });
  }
  return builder.build(applied(world, step), { files });
}
