import type { Connection } from '../../core/geometry/curves/connect.ts';
import { withEasedBends } from '../../core/geometry/curves/ease-bends.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { clamp, wrapAngle } from '../../core/geometry/vector.ts';
import { chainsOf } from '../chains.ts';
import type { NetworkEnd, NetworkNode, NetworkRoad } from '../network.ts';
import { isJoint } from '../network.ts';

const TANGENT_RAD = 1e-6;
const SEARCH_M = 15;
const SHORTEST_M = 0.005;

/** Whether a road asks for spirals. One that stores its plan has just the pieces that it stores. */
export const isEased = ({ stored, profile }: NetworkRoad) =>
  (stored.bends ?? profile.bends) === 'eased' && !stored.arcs;

/**
 * Eases the bends of the drawn roads that ask for it; traced ones get their spirals as they are fitted. Roads that run on
 * into each other are eased as one, so a joint may lie on a spiral.
 */
export function easeRoads(roads: readonly NetworkRoad[], plans: Map<NetworkRoad, Connection>): void {
  const eased = new Set(roads.filter((road) => isEased(road) && !road.isRing && road.stored.fit !== 'traced'));
  const pathFrom = ({ road, atTo }: NetworkEnd) => {
    const { path } = plans.get(road) as Connection;
    return atTo ? path.reversed() : path;
  };
  const passes = (node: NetworkNode) => {
    if (!isJoint(node) || !node.ends.every(({ road }) => eased.has(road))) return false;
    const [a, b] = node.ends.map((end) => pathFrom(end).start.headingRad);
    return Math.abs(wrapAngle(a - b - Math.PI)) < TANGENT_RAD;
  };
  for (const chain of chainsOf([...eased], passes, () => 0)) {
    const plain = chain.map(pathFrom);
    const speedMps = Math.max(...chain.map(({ road }) => road.speedMps));
    const path = withEasedBends(Path.join(plain), speedMps, { isClosed: passes(chain[0].node) });
    let fromM = 0;
    for (const [i, { road, atTo }] of chain.entries()) {
      const within = (byM: number) =>
        clamp(fromM + plain[i].lengthM + byM, fromM + SHORTEST_M, path.lengthM - (chain.length - 1 - i) * SHORTEST_M);
      const toM =
        i === chain.length - 1 ? path.lengthM : path.nearest(plain[i].end, within(-SEARCH_M), within(SEARCH_M));
      const own = path.slice(fromM, toM);
      plans.set(road, { path: atTo ? own.reversed() : own, fellBack: (plans.get(road) as Connection).fellBack });
      fromM = toM;
    }
  }
}
