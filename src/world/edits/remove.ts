import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import type { World } from '../document/schema/world.ts';
import type { Added } from './add.ts';
import { nodeOf, roadOf, tidied, withNodes, withRoads } from './entries.ts';
import { cutRoad, shapeToCut } from './insert.ts';
import { relinked } from './links.ts';
import { keepMarkers, offRibbons } from './markers.ts';
import { type RestrictedPath, rerouted } from './restrictions.ts';
import { armsAt, END_KEYS, type End } from './road-ends.ts';
import { shapesNear } from './shapes.ts';
import { HOMES, idsOf, offRoadByKind, type Thing, valueAt, withEntries } from './things.ts';

/** The default gap leaves room for a cul-de-sac beside the junction that it was cut from. */
const DEFAULT_GAP_M = 30;

/** Takes the signs, turn lanes and controls from a node that is no longer a junction. */
function withoutJunction(world: World, id: string): World {
  const { links } = world.nodes[id];
  const node = tidied({
    ...world.nodes[id],
    control: undefined,
    signals: undefined,
    cornerRadiusM: undefined,
    crossings: undefined,
    slipLaneM: undefined,
    // Stored paths still join the roads that are left.
    links: links?.some(({ pieces }) => pieces) ? links : undefined,
  });
  return armsAt(world, id).reduce(
    (cleared, arm) => {
      const { sign, turns } = END_KEYS[arm.end];
      return withRoads(cleared, {
        [arm.id]: tidied({ ...cleared.roads[arm.id], [sign]: undefined, [turns]: undefined }),
      });
    },
    withNodes(world, { [id]: node }),
  );
}

export function removeRoads(world: World, ids: readonly string[]): World {
  const ends = new Set(ids.flatMap((id) => [roadOf(world, id).from, roadOf(world, id).to]));
  const rest = relinked(withRoads(world, Object.fromEntries(ids.map((id) => [id, undefined]))), ends);
  const undone = [...ends].filter((node) => armsAt(world, node).length > 2 && armsAt(rest, node).length <= 2);
  // Where there is no longer a choice, a ban would only leave traffic with nowhere to go.
  const isVoid = ({ roads, nodes }: RestrictedPath) =>
    roads.some((id) => ids.includes(id)) || nodes.every((node) => undone.includes(node));
  const routed = rerouted(world, undone.reduce(withoutJunction, rest), isVoid);
  return keepMarkers(world, routed, ids, []);
}

/** Removes a road and the restrictions that name it. Its nodes stay. */
export const removeRoad = (world: World, id: string): World => removeRoads(world, [id]);

/** Removes a node and all its roads. */
export function removeNode(world: World, id: string): World {
  nodeOf(world, id);
  const roads = armsAt(world, id).map((arm) => arm.id);
  return withNodes(removeRoads(world, roads), { [id]: undefined });
}

/** Removes things of any kind, the roads of the nodes among them, and the nodes that this leaves with no road. */
export function removeThings(world: World, things: readonly Thing[]): World {
  const nodes = idsOf(things, 'node');
  const roads = [
    ...new Set([...idsOf(things, 'road'), ...nodes.flatMap((node) => roadsByNode(world).get(node) ?? [])]),
  ];
  const rest = removeRoads(world, roads);
  const bare = roads
    .flatMap((id) => [world.roads[id].from, world.roads[id].to])
    .filter((node) => !roadsByNode(rest).has(node));
  const cleared = withNodes(rest, Object.fromEntries([...nodes, ...bare].map((id) => [id, undefined])));
  const gone = idsOf(things, 'building').filter((id) => world.buildings?.[id]?.lot);
  const removedBuildings = gone.length > 0 ? [...new Set([...(world.removedBuildings ?? []), ...gone])] : undefined;
  let left = offRibbons(removedBuildings ? { ...cleared, removedBuildings } : cleared, idsOf(things, 'ribbon'));
  for (const [kind, own] of offRoadByKind(things)) {
    const ids = new Set(own.map(({ id }) => id));
    left = withEntries(
      left,
      kind,
      Object.entries(valueAt(left, HOMES[kind]) ?? {}).filter(([id]) => !ids.has(id)),
    );
  }
  return left;
}

/**
 * Takes one end of a road off its node. The road keeps its id and its shape, and stops at a new node `gapM` short of
 * the old one: 30 m by default, or half way.
 */
export function disconnectRoad(
  world: World,
  road: string,
  end: End,
  { id, gapM }: { id?: string; gapM?: number } = {},
): Omit<Added, 'road'> {
  if (armsAt(world, roadOf(world, road)[end]).length === 1) {
    throw new InputError({
      cause: `Road ${quote(road)} meets no other at its "${end}" end.`,
      cure: 'Name its other end.',
    });
  }
  const shapes = shapesNear(world, [world.roads[road].from, world.roads[road].to]);
  const { lengthM } = shapeToCut(shapes, road);
  const backM = gapM ?? Math.min(DEFAULT_GAP_M, lengthM / 2);
  const cut = cutRoad(world, shapes, road, end === 'from' ? backM : lengthM - backM, id);
  if (end === 'to') return { world: removeRoad(cut.world, cut.road), node: cut.node };

  // The second half is what stays, and takes the id back.
  const rest = removeRoad(cut.world, road);
  const rename = (name: string) => (name === cut.road ? road : name);
  const roads = Object.fromEntries(Object.entries(rest.roads).map(([name, value]) => [rename(name), value]));
  const renamed = (route: RestrictedPath) => [{ ...route, roads: route.roads.map(rename) }];
  const routed = rerouted(
    rest,
    relinked({ ...rest, roads }, [rest.roads[cut.road].to], rename),
    (route) => route.roads.includes(cut.road),
    renamed,
  );
  return { world: keepMarkers(rest, routed, [cut.road], [road]), node: cut.node };
}
