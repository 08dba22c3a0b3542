import { DEG, type Point, pairsOf, pointsOf, toDecimals } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import type { Building, Outline } from '../document/schema/land-use.ts';
import type { PavedPlace } from '../document/schema/level.ts';
import type { WorldSettlement } from '../document/schema/settlement.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, tidied, withNodes, withRoads } from './entries.ts';
import { followsTerrain } from './ground.ts';
import { moveNode } from './move.ts';
import { cornersOf, withCorners } from './points.ts';
import { stored } from './shapes.ts';
import { checkedThing, idsOf, isNetwork, pathOf, type Thing, type ThingKind, valueAt, withValue } from './things.ts';

/** A turn, clockwise about a point, and then a shift. */
export interface Motion {
  by?: Point;
  turnDeg?: number;
  about?: Point;
}

/** The nodes among some things, and those at the ends of the roads among them. */
export const nodesOf = (world: World, things: readonly Thing[]): Set<string> =>
  new Set([
    ...idsOf(things, 'node'),
    ...idsOf(things, 'road').flatMap((id) => [world.roads[id].from, world.roads[id].to]),
  ]);

/** The roads that have both ends among some nodes. */
export function roadsAmong(world: World, nodes: ReadonlySet<string>): string[] {
  const touching = new Set([...nodes].flatMap((node) => roadsByNode(world).get(node) ?? []));
  return [...touching].filter((id) => nodes.has(world.roads[id].from) && nodes.has(world.roads[id].to));
}

function mover({ by = { x: 0, z: 0 }, turnDeg = 0, about = { x: 0, z: 0 } }: Motion) {
  const [sin, cos] = [Math.sin(turnDeg * DEG), Math.cos(turnDeg * DEG)];
  return <P extends Point>(point: P): P => {
    const [x, z] = [point.x - about.x, point.z - about.z];
    return { ...point, x: stored(about.x + x * cos - z * sin + by.x), z: stored(about.z + x * sin + z * cos + by.z) };
  };
}

function moveNetwork(world: World, nodes: ReadonlySet<string>, motion: Motion): World {
  const move = mover(motion);
  const inner = new Set(roadsAmong(world, nodes));
  const isOnRim = (node: string) => (roadsByNode(world).get(node) ?? []).some((id) => !inner.has(id));
  const bent = [...nodes].filter(isOnRim).reduce((moved, id) => {
    const { x, z } = move(world.nodes[id]);
    return moveNode(moved, id, { x, z });
  }, world);
  const turned = (headingDeg = 0) => stored((headingDeg + (motion.turnDeg ?? 0)) % 360);
  const movedNodes = [...nodes].map((id) => {
    const node = move(world.nodes[id]);
    return [id, motion.turnDeg ? { ...node, headingDeg: turned(node.headingDeg) } : node];
  });
  const movedRoads = [...inner].map((id) => {
    const { via, arcs, ...road } = world.roads[id];
    return [
      id,
      tidied({ ...road, via: via?.map(move), arcs: arcs && { ...arcs, headingDeg: turned(arcs.headingDeg) } }),
    ];
  });
  const moved = withRoads(withNodes(bent, Object.fromEntries(movedNodes)), Object.fromEntries(movedRoads));
  return checkedAround(moved, [...nodes]);
}

/** Some kinds face where they please unless they have a heading. These face north. */
const FACING_NORTH: ThingKind[] = ['object', 'marker', 'landmark'];

/** The keys of a thing, beside its corners, that say where it lies or which way it faces. */
function movedKeys(world: World, thing: Thing, motion: Motion) {
  const { holes, entrances, headingDeg, districts, lot } = valueAt(world, pathOf(thing)) as PavedPlace &
    Pick<WorldSettlement, 'districts'> &
    Pick<Building, 'lot'>;
  const [move, { turnDeg }] = [mover(motion), motion];
  const movedLoop = (loop: Outline) => pairsOf(pointsOf(loop).map(move));
  const isFree = cornersOf(world, thing).length > 0;
  const turns = turnDeg && isFree && (headingDeg !== undefined || FACING_NORTH.includes(thing.kind));
  const ridge = lot?.ridge && pairsOf(pointsOf([lot.ridge]).map(mover({ turnDeg })))[0];
  return tidied({
    holes: thing.kind === 'ribbon' ? undefined : holes?.map(movedLoop),
    entrances: entrances?.map(move),
    headingDeg: turns ? stored(((headingDeg ?? 0) + turnDeg) % 360) : undefined,
    districts: districts?.map((district) => ({ ...district, outline: movedLoop(district.outline) })),
    // A building that leaves its lot leaves its garden, and faces the street that is then nearest.
    lot: lot && tidied({ seed: lot.seed, density: lot.density, ridge }),
  });
}

/** Moves and turns things as one. Roads between them keep their shapes; those that lead away bend to follow. */
export function moveThings(world: World, things: readonly Thing[], motion: Motion): World {
  const nodes = nodesOf(world, things);
  return things
    .filter((thing) => !isNetwork(thing))
    .reduce(
      (changed, thing) => {
        const moved = Object.entries(movedKeys(world, thing, motion)).reduce(
          (own, [key, value]) => withValue(own, [...pathOf(thing), key], value),
          withCorners(changed, thing, cornersOf(world, thing).map(mover(motion))),
        );
        return checkedThing(moved, thing);
      },
      nodes.size > 0 ? moveNetwork(world, nodes, motion) : world,
    );
}

/**
 * Gives nodes heights. With no ground to follow, a free height comes from its neighbours, so the whole network would
 * rise too: the nodes next to these are held at `presentY`.
 */
export function setHeights(
  world: World,
  heights: ReadonlyMap<string, number>,
  presentY: (node: string) => number,
): World {
  const neighbours = [...heights.keys()]
    .flatMap((node) => roadsByNode(world).get(node) ?? [])
    .flatMap((id) => [world.roads[id].from, world.roads[id].to])
    .filter((node) => !followsTerrain(world) && world.nodes[node].y === undefined);
  const all = new Map([...neighbours.map((node) => [node, presentY(node)] as const), ...heights]);
  const nodes = [...all].map(([id, y]) => [id, { ...world.nodes[id], y: toDecimals(y, 2) }]);
  return checkedAround(withNodes(world, Object.fromEntries(nodes)), [...all.keys()]);
}
