import { distancesAlong, turnAt } from '../../core/geometry/polyline.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { farEnd, guidePoints, type Link, type LinkEnd, type Network } from '../network.ts';

export const MAX_RING_M = 350;
const MAX_RING_ROADS = 24;
const IN_LINE_RAD = 15 * DEG;

/** A map says which of its roads are roundabouts; its other one-way cycles are blocks and dual carriageways. */
const mayBeRing = ({ road, ends }: Link) =>
  (ends[0].lanesIn === 0 || ends[0].lanesOut === 0) && (road.roundabout ?? road.fit !== 'traced');

/** Sets `isRing` on the roads of each short one-way cycle. */
export function findRoundabouts({ links }: Network): void {
  for (const link of links) {
    if (link.isRing || !mayBeRing(link)) continue;
    const cycle = shortestCycle(link.ends[link.ends[0].lanesOut > 0 ? 0 : 1]);
    if (cycle && !isGridCell(cycle)) for (const end of cycle) end.link.isRing = true;
  }
}

/** The ends by which each road of the cycle is entered. */
function shortestCycle(first: LinkEnd): LinkEnd[] | undefined {
  const lengthOf = (end: LinkEnd) => distancesAlong(guidePoints(end)).at(-1) ?? 0;
  const open = [{ route: [first], lengthM: lengthOf(first) }];
  const reached = new Set();
  for (let best = open.pop(); best && best.lengthM <= MAX_RING_M; best = open.pop()) {
    const { site } = farEnd(best.route[best.route.length - 1]);
    if (site === first.site) return best.route;
    if (reached.has(site) || best.route.length >= MAX_RING_ROADS) continue;
    reached.add(site);
    for (const end of site.ends.filter((end) => end.lanesOut > 0 && mayBeRing(end.link))) {
      open.push({ route: [...best.route, end], lengthM: best.lengthM + lengthOf(end) });
    }
    open.sort((a, b) => b.lengthM - a.lengthM);
  }
  return undefined;
}

/** Where streets cross in a grid, each side of the cycle is part of a longer straight road. */
function isGridCell(cycle: LinkEnd[]): boolean {
  const runsOn = (end: LinkEnd) =>
    end.site.ends.some(
      (other) =>
        !cycle.some(({ link }) => link === other.link) &&
        Math.abs(turnAt(guidePoints(end)[1], end.site, guidePoints(other)[1])) < IN_LINE_RAD,
    );
  return cycle.filter((end) => runsOn(end) || runsOn(farEnd(end))).length > (cycle.length * 2) / 3;
}
