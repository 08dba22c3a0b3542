import type { WorldNode } from '../../world/document/schema/node.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { RoadSettings } from '../../world/edits/add.ts';
import { tidied } from '../../world/edits/entries.ts';
import { arcsOf, stored } from '../../world/edits/shapes.ts';
import type { PlannedStreet, StreetNode, StreetPlan } from './street-plan.ts';

/** The keys that each street and corner gets in the world, beside its course and place. */
export interface StreetKeys {
  road(street: PlannedStreet): RoadSettings;
  node?(corner: StreetNode): Partial<WorldNode> | undefined;
  /** Goes before each id. */
  prefix?: string;
}

/** A plan as the nodes and roads of a world, with the id that each corner got. */
export function streetsToRoads(
  plan: StreetPlan,
  { road, node, prefix = '' }: StreetKeys,
): Pick<World, 'nodes' | 'roads'> & { nodeIds: Map<StreetNode, string> } {
  const nodeIds = new Map(plan.corners.map((corner, i) => [corner, `${prefix}node-${i + 1}`]));
  const nodes = [...nodeIds].map(([corner, id]) => [
    id,
    tidied({ x: stored(corner.x), z: stored(corner.z), ...node?.(corner) }),
  ]);
  const roads = plan.streets.map((street, i) => [
    `${prefix}road-${i + 1}`,
    tidied({ from: nodeIds.get(street.from), to: nodeIds.get(street.to), arcs: arcsOf(street.path), ...road(street) }),
  ]);
  return { nodes: Object.fromEntries(nodes), roads: Object.fromEntries(roads), nodeIds };
}
