import type { Connection } from '../../core/geometry/curves/connect.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type Network, type NetworkRoad, readNetwork } from '../network.ts';
import { aimThroughPairs, portAims } from './aims.ts';
import { easeRoads } from './eased.ts';
import { findRoundabouts } from './roundabouts.ts';
import { planSmooth } from './smooth.ts';
import { storedPath } from './stored-arcs.ts';
import { planTraced } from './traced.ts';

/** The axis of each road, from `from` to `to`. */
export type Plans = ReadonlyMap<NetworkRoad, Connection>;

/** Roads with a shape of their own go first; the others take their aims from them. */
export function alignRoads(network: Network): Plans {
  findRoundabouts(network);
  const plans = new Map<NetworkRoad, Connection>();
  const aims = portAims(network);
  for (const road of network.roads) {
    const path = storedPath(road);
    if (!path) continue;
    plans.set(road, { path, fellBack: false });
    aims.set(road.ends[0], path.start.headingRad).set(road.ends[1], path.end.headingRad + Math.PI);
  }
  const unplanned = () => network.roads.filter((road) => !plans.has(road));
  const isTraced = ({ stored, isRing }: NetworkRoad) =>
    stored.fit === 'traced' && !isRing && (stored.from !== stored.to || (stored.via?.length ?? 0) > 1);
  planTraced(unplanned().filter(isTraced), aims, plans);
  aimThroughPairs(network, aims);
  for (const road of unplanned()) plans.set(road, planSmooth(road, aims));
  easeRoads(network.roads, plans);
  return plans;
}

/** The axis of each road by its id. A road of no length has none. */
export function planRoads(world: World): Map<string, Connection> {
  const plans = (['forCars', 'ways'] as const).flatMap((use) => [...alignRoads(readNetwork(world, use))]);
  return new Map(plans.map(([road, plan]) => [road.id, plan]));
}
