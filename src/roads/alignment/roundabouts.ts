import { distancesAlong, turnAt } from '../../core/geometry/polyline.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { farEnd, guidePoints, type Network, type NetworkEnd, type NetworkRoad } from '../network.ts';

export const MAX_RING_M = 350;
const MAX_RING_ROADS = 24;
const IN_LINE_RAD = 15 * DEG;

/** A map says which of its roads are roundabouts; its other one-way cycles are blocks and dual carriageways. */
const mayBeRing = ({ stored, ends }: NetworkRoad) =>
  (ends[0].lanesIn === 0 || ends[0].lanesOut === 0) && (stored.roundabout ?? stored.fit !== 'traced');

/** Sets `isRing` on the roads of each short one-way cycle. */
export function findRoundabouts({ roads }: Network): void {
  for (const road of roads) {
    if (road.isRing || !mayBeRing(road)) continue;
    const cycle = shortestCycle(road.ends[road.ends[0].lanesOut > 0 ? 0 : 1]);
    if (cycle && !isGridCell(cycle)) for (const end of cycle) end.road.isRing = true;
  }
}

/** The ends by which each road of the cycle is entered. */
function shortestCycle(first: NetworkEnd): NetworkEnd[] | undefined {
  const lengthOf = (end: NetworkEnd) => distancesAlong(guidePoints(end)).at(-1) ?? 0;
  const open = [{ route: [first], lengthM: lengthOf(first) }];
  const reached = new Set();
  for (let best = open.pop(); best && best.lengthM <= MAX_RING_M; best = open.pop()) {
    const { node } = farEnd(best.route[best.route.length - 1]);
    if (node === first.node) return best.route;
    if (reached.has(node) || best.route.length >= MAX_RING_ROADS) continue;
    reached.add(node);
    for (const end of node.ends.filter((end) => end.lanesOut > 0 && mayBeRing(end.road))) {
      open.push({ route: [...best.route, end], lengthM: best.lengthM + lengthOf(end) });
    }
    open.sort((a, b) => b.lengthM - a.lengthM);
  }
  return undefined;
}

/** Where streets cross in a grid, each side of the cycle is part of a longer straight road. */
function isGridCell(cycle: NetworkEnd[]): boolean {
  const runsOn = (end: NetworkEnd) =>
    end.node.ends.some(
      (other) =>
        !cycle.some(({ road }) => road === other.road) &&
        Math.abs(turnAt(guidePoints(end)[1], end.node, guidePoints(other)[1])) < IN_LINE_RAD,
    );
  return cycle.filter((end) => runsOn(end) || runsOn(farEnd(end))).length > (cycle.length * 2) / 3;
}
