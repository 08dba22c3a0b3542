import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import { distance } from '../../../core/geometry/vector.ts';
import { sliceRoute } from '../../routing/alignment.ts';
import type { Alignment } from '../../routing/types.ts';
import type { RoadFragment } from '../ports.ts';
import { addRoute, type DeadEnd, type Terminus } from '../routing/fragment.ts';
import type { RoadLink, RoadNode } from '../routing/layout.ts';
import type { RoutedNetwork } from '../routing/network.ts';
import { type KeptSpan, leadsOn } from '../villages/add-village.ts';
import { highStreetOf } from '../villages/village.ts';

/** A place to turn takes this much room round the end of a road. */
const BULB_M = 15;
/** A node is kept only with all its arms, each at least this long: without one, the others would meet in a kink. */
const SHORTEST_ARM_M = 45;
const STEP_M = 3;
/** Other parts of its own road keep this far from a place to turn, once they are farther along it than the next. */
const CLEAR_M = 30;
const OWN_BEND_M = 40;

/** A link with neither node in the box joins nothing there. Beside this many others, it is not worth routing. */
const LINKS_OF_NETWORK = 8;

/** The roads of a network that lie in a box. Those that would leave it end short of its border. */
export function cutAtBorder(network: RoutedNetwork, box: Box, end: DeadEnd): RoadFragment {
  const forRoads = grown(box, -BULB_M);
  const forNodes = grown(forRoads, -SHORTEST_ARM_M);
  const near = network.routes.linksNear(box);
  const anchored = near.filter(({ ends }) => ends.some((node) => inBox(forNodes, node)));
  const links = anchored.length >= LINKS_OF_NETWORK ? anchored : near;
  const failed = links.filter((link) => !network.routes.of(link).route);
  const border = { box: forRoads, keeps: (node: RoadNode) => inBox(forNodes, node), end };
  const isJoined = (link: RoadLink, node: RoadNode) => {
    const street = highStreetOf(network.routes.router.villages?.at(node), link);
    return street ? leadsOn(street, border) : border.keeps(node);
  };
  const fragment = network.routesFragmentOf(failed, isJoined);
  for (const village of network.villagesOn(links)) network.addVillage(fragment, village, border);
  for (const link of links) {
    const { route } = network.routes.of(link);
    if (!route) continue;
    const isKept = link.ends.map((node) => isJoined(link, node));
    spansIn(route, forRoads, isKept).forEach((span, i) => {
      const isWhole = span[0] === 0 && span[1] === route.path.lengthM;
      const id = isWhole ? link.id : `${link.id}.part-${i + 1}`;
      const ends = terminiOf(network.terminiOf(link), id, [span[0] === 0, span[1] === route.path.lengthM], end);
      addRoute(fragment, id, isWhole ? route : sliceRoute(route, ...span), ends, network.roadOf(link));
    });
  }
  return fragment;
}

const terminiOf = (ends: RoadNode[], id: string, isAtNode: boolean[], end: DeadEnd) =>
  ends.map((node, i) => (isAtNode[i] ? node : { id: `${id}:${i ? 'end' : 'start'}`, end })) as [Terminus, Terminus];

/** The parts of a route that lie in a box. Each ends at a node that is kept, or where there is room to turn. */
function spansIn(route: Alignment, box: Box, isKept: boolean[]): KeptSpan[] {
  const { lengthM } = route.path;
  const steps = Math.ceil(lengthM / STEP_M);
  const alongM = (step: number) => (step === steps ? lengthM : (lengthM * step) / steps);
  const places = Array.from({ length: steps + 1 }, (_, step) => route.path.at(alongM(step)));
  const arm = Math.min(Math.floor(SHORTEST_ARM_M / STEP_M), steps >> 1);
  const spans: KeptSpan[] = [];
  for (let next = 0; next <= steps; next++) {
    if (!inBox(box, places[next])) continue;
    let first = next;
    while (next < steps && inBox(box, places[next + 1])) next++;
    let last = next;
    const [isFromNode, isToNode] = [first === 0 && isKept[0], last === steps && isKept[1]];
    const hasRoom = (step: number) =>
      route.structures.every(({ fromM, toM }) => alongM(step) < fromM - CLEAR_M || alongM(step) > toM + CLEAR_M) &&
      places
        .slice(first, last + 1)
        .every(
          (place, i) => Math.abs(first + i - step) * STEP_M < OWN_BEND_M || distance(place, places[step]) > CLEAR_M,
        );
    // The other roads of a node that is dropped may end beside this one, unless all stop short of it.
    if (!isFromNode) first = Math.max(first, arm);
    if (!isToNode) last = Math.min(last, steps - arm);
    while (!isFromNode && last - first > arm && !hasRoom(first)) first++;
    while (!isToNode && last - first > arm && !hasRoom(last)) last--;
    if (isFromNode || isToNode || last - first > arm) spans.push([alongM(first), alongM(last)]);
  }
  return spans;
}
