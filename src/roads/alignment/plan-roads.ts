import type { Connection } from '../../core/geometry/curves/connect.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type Link, type Network, readNetwork } from '../network.ts';
import { aimThroughPairs, portAims } from './aims.ts';
import { findRoundabouts } from './roundabouts.ts';
import { planSmooth } from './smooth.ts';
import { storedPath } from './stored-arcs.ts';
import { planTraced } from './traced.ts';

/** The axis of each road, from `from` to `to`. */
export type Plans = ReadonlyMap<Link, Connection>;

/** Roads with a shape of their own go first; the others take their aims from them. */
export function planLinks(network: Network): Plans {
  findRoundabouts(network);
  const plans = new Map<Link, Connection>();
  const aims = portAims(network);
  for (const link of network.links) {
    const path = storedPath(link);
    if (!path) continue;
    plans.set(link, { path, fellBack: false });
    aims.set(link.ends[0], path.start.headingRad).set(link.ends[1], path.end.headingRad + Math.PI);
  }
  const unplanned = () => network.links.filter((link) => !plans.has(link));
  const isTraced = ({ road, isRing }: Link) =>
    road.fit === 'traced' && !isRing && (road.from !== road.to || (road.via?.length ?? 0) > 1);
  planTraced(unplanned().filter(isTraced), aims, plans);
  aimThroughPairs(network, aims);
  for (const link of unplanned()) plans.set(link, planSmooth(link, aims));
  return plans;
}

/** The axis of each road by its id. A road of no length has none. */
export function planRoads(world: World): Map<string, Connection> {
  return new Map([...planLinks(readNetwork(world))].map(([link, plan]) => [link.id, plan]));
}
