// A node's links and its signal phases name roads, so an edit that renames or removes a road must follow them.

import type { WorldNode } from '../document/schema/node.ts';
import type { World } from '../document/schema/world.ts';
import { tidied, withNodes } from './entries.ts';

/**
 * The world with the links of some nodes in terms of its roads. `rename` gives a road's new id at that node. A link is dropped
 * if its road no longer has just one end there.
 */
export function relinked(
  world: World,
  nodeIds: Iterable<string>,
  rename: (road: string) => string = (id) => id,
): World {
  const given = new Set(nodeIds);
  // One node of a junction may name the roads at the others.
  const namesGiven = ({ links, signals }: WorldNode) =>
    links?.some(({ toNode }) => toNode !== undefined && given.has(toNode)) ||
    signals?.phases?.some(({ go }) => go.some(({ road }) => !Object.hasOwn(world.roads, road)));
  const changed = Object.keys(world.nodes)
    .filter((id) =>
      given.has(id) ? (world.nodes[id].links ?? world.nodes[id].signals?.phases) : namesGiven(world.nodes[id]),
    )
    .map((id) => {
      const endsAt = (road: string, node: string) =>
        Object.hasOwn(world.roads, road) && (world.roads[road].from === node) !== (world.roads[road].to === node);
      const links = world.nodes[id].links
        ?.map((link) => ({ ...link, from: rename(link.from), to: rename(link.to) }))
        .filter(({ from, to, toNode = id }) => endsAt(from, id) && endsAt(to, toNode));
      const { signals } = world.nodes[id];
      const phases = signals?.phases?.map(({ go, ...phase }) => ({
        ...phase,
        go: go
          .map((own) => ({ ...own, road: rename(own.road) }))
          .filter(({ road }) => Object.hasOwn(world.roads, road)),
      }));
      return [
        id,
        tidied({
          ...world.nodes[id],
          links: links?.length ? links : undefined,
          ...(phases && { signals: { ...signals, phases } }),
        }),
      ];
    });
  return changed.length > 0 ? withNodes(world, Object.fromEntries(changed)) : world;
}
