import { type Fault, quote, suggest } from '../../../core/input/fault.ts';
import type { Anchored } from '../schema/marker.ts';
import type { Restriction } from '../schema/road.ts';
import type { World } from '../schema/world.ts';

/** The fault of a marker, a restriction or a link that names a road which does not exist. */
const noSuchRoad = (roads: World['roads'], id: string, path: Fault['path'], what: string): Fault => ({
  path,
  cause: `There is no road ${quote(id)}.`,
  cure: suggest(id, Object.keys(roads), `Name a road in "roads", or remove the ${what}.`),
});

/** Yields a fault for a marker or an object that does not have exactly one place: on a road or a ribbon that exists, or at `x` and `z`. */
export function* anchorFaults(world: World): Generator<Fault> {
  for (const [key, noun] of [
    ['markers', 'Marker'],
    ['objects', 'Object'],
  ] as const) {
    for (const [id, { road, ribbon, along, rightM, x, z }] of Object.entries<Anchored>(world[key] ?? {})) {
      const isAnchored = (road === undefined) !== (ribbon === undefined) && (x ?? z) === undefined;
      const isFree = (road ?? ribbon ?? along ?? rightM) === undefined && x !== undefined && z !== undefined;
      if (!isAnchored && !isFree) {
        const cure = 'Give it either "road" and "along", or "x" and "z".';
        yield { path: [key, id], cause: `${noun} ${quote(id)} has no one place.`, cure };
      } else if (road !== undefined && !Object.hasOwn(world.roads, road)) {
        yield noSuchRoad(world.roads, road, [key, id, 'road'], noun.toLowerCase());
      } else if (ribbon !== undefined && !Object.hasOwn(world.ribbons ?? {}, ribbon)) {
        const cure = suggest(ribbon, Object.keys(world.ribbons ?? {}), 'Name one of "ribbons".');
        yield { path: [key, id, 'ribbon'], cause: `There is no ribbon ${quote(ribbon)}.`, cure };
      }
    }
  }
}

function* restrictionFaults({ nodes, roads }: World, restriction: Restriction, index: number): Generator<Fault> {
  const named = [
    { id: restriction.from, key: ['from'] },
    ...(restriction.through ?? []).map((id, i) => ({ id, key: ['through', i] })),
    { id: restriction.to, key: ['to'] },
  ];
  let at = restriction.at;
  if (!Object.hasOwn(nodes, at)) {
    const cure = suggest(at, Object.keys(nodes), 'Name the node where the turn is made.');
    yield { path: ['restrictions', index, 'at'], cause: `There is no node ${quote(at)}.`, cure };
    return;
  }
  for (const [i, { id, key }] of named.entries()) {
    const path = ['restrictions', index, ...key];
    if (!Object.hasOwn(roads, id)) {
      yield noSuchRoad(roads, id, path, 'restriction');
      return;
    }
    const { from, to } = roads[id];
    if (from !== at && to !== at) {
      const cure = 'Name roads that follow on from each other, or remove the restriction.';
      yield { path, cause: `Road ${quote(id)} does not touch node ${quote(at)}.`, cure };
      return;
    }
    if (i > 0) at = from === at ? to : from;
  }
}

function* linkFaults({ nodes, roads }: World, node: string): Generator<Fault> {
  for (const [i, link] of (nodes[node].links ?? []).entries()) {
    for (const key of ['from', 'to'] as const) {
      const [id, path] = [link[key], ['nodes', node, 'links', i, key]];
      const at = key === 'to' ? (link.toNode ?? node) : node;
      if (!Object.hasOwn(roads, id)) {
        yield noSuchRoad(roads, id, path, 'link');
      } else if (roads[id].from !== at && roads[id].to !== at) {
        yield {
          path,
          cause: `Road ${quote(id)} does not touch node ${quote(at)}.`,
          cure: 'Name a road that ends there, or remove the link.',
        };
      } else if (roads[id].from === roads[id].to) {
        yield {
          path,
          cause: `Road ${quote(id)} has both its ends at this node, so the link could mean either.`,
          cure: 'Divide the road with a node.',
        };
      }
    }
  }
}

/** A junction may have several nodes, so a phase may name a road that ends at another. */
function* phaseFaults({ nodes, roads }: World, node: string): Generator<Fault> {
  for (const [i, { go }] of (nodes[node].signals?.phases ?? []).entries()) {
    for (const [k, { road }] of go.entries())
      if (!Object.hasOwn(roads, road))
        yield noSuchRoad(roads, road, ['nodes', node, 'signals', 'phases', i, 'go', k, 'road'], 'entry');
  }
}

/** Yields a fault for each node or road that is named and does not exist. */
export function* referenceFaults(world: World): Generator<Fault> {
  for (const [id, road] of Object.entries(world.roads)) {
    for (const end of ['from', 'to'] as const) {
      if (Object.hasOwn(world.nodes, road[end])) continue;
      yield {
        path: ['roads', id, end],
        cause: `Road ${quote(id)} runs ${end} node ${quote(road[end])}, which does not exist.`,
        cure: suggest(road[end], Object.keys(world.nodes), 'Add it to "nodes", or name another.'),
      };
    }
  }
  for (const id in world.nodes) if (world.nodes[id].links) yield* linkFaults(world, id);
  for (const id in world.nodes) if (world.nodes[id].signals) yield* phaseFaults(world, id);
  for (const [i, restriction] of (world.restrictions ?? []).entries()) yield* restrictionFaults(world, restriction, i);
}
