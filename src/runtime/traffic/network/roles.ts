import { groupsOf } from '../../../roads/conflicts/topology.ts';
import type { Lane, LaneGraph } from '../../../world/built/lanes.ts';
import type { Links } from './links.ts';
import { listOf, NONE } from './lists.ts';

export const NO_STOP = 0;
const STOP_SIGN = 1;
export const ALL_WAY_STOP = 2;

/** What each link means to a driver. */
export interface Roles {
  /** How likely a car with no destination is to choose it, relative to the other branches. */
  appeal: Float32Array;
  /** Its lane's `density`, and whether any lane has one. */
  density: Float32Array;
  hasDensities: boolean;
  /** A number for the road that the link is, or leads onto. */
  road: Int32Array;
  /** The lane ends here, and cars would rather be in another. */
  merges: Uint8Array;
  /** It has an `access`, so only a destination takes a car there. */
  reserved: Uint8Array;
  /** -1 to indicate left, 1 right. */
  indicator: Int8Array;
  stop: Uint8Array;
  /** The junction that the link is in or, failing that, leads to. */
  junction: Int32Array;
  /** The links that a car may change to. */
  left: Int32Array;
  right: Int32Array;
  /** The same number for links that lie side by side. */
  carriageway: Int32Array;
}

const TURN_APPEAL: Record<NonNullable<Lane['turn']>, number> = {
  straight: 1,
  split: 0.6,
  merge: 0.3,
  left: 0.45,
  right: 0.55,
  'u-turn': 0.05,
};
/** On a roundabout, straight on leads round the ring again, so it gets this lower weight. */
const RING_APPEAL = 0.4;
/** Narrower lanes leave no room for the tail of a car that changes lanes. */
const CHANGE_SPARE_WIDTH_M = 0.7;
const CHANGE_MIN_LENGTH_M = 16;

/** A road with no density is still taken where there is no other. */
const LEAST_DENSITY = 1e-4;

const roadAppeal = ({ speedMps, density = 1 }: Lane) => (speedMps || 1) * Math.max(LEAST_DENSITY, density);

export function rolesOf(graph: LaneGraph, indexOf: Map<string, number>, links: Links, carWidthM: number): Roles {
  const laneOf = (link: number) => graph.lanes[links.lane[link]];
  const onward = (link: number) => (laneOf(link).road === undefined ? (listOf(links.next, link).at(0) ?? link) : link);
  const roads = new Map(graph.lanes.map((lane, index) => [lane.road ?? lane.id, index]));
  const junctions = new Map(graph.junctions.map((junction, index) => [junction.id, index]));
  const junctionOf = (lane: Lane | undefined) => junctions.get(lane?.junction ?? '');
  const turnAppeal = (lane: Lane) =>
    lane.turn === 'straight' && graph.junctions[junctionOf(lane) ?? NONE]?.control === 'roundabout'
      ? RING_APPEAL
      : TURN_APPEAL[lane.turn ?? 'straight'];
  const stops = stopsOf(graph, indexOf);
  const each = <T>(value: (lane: Lane, link: number) => T) =>
    Array.from(links.lane, (_, link) => value(laneOf(link), link));
  const beside = (side: 'left' | 'right') =>
    each((lane, link) => {
      const other = indexOf.get(lane[side] ?? '');
      const wide =
        other !== undefined && Math.min(lane.widthM, graph.lanes[other].widthM) >= carWidthM + CHANGE_SPARE_WIDTH_M;
      return wide ? linkBeside(links, link, other) : NONE;
    });
  const left = beside('left');
  return {
    appeal: Float32Array.from(each((lane, link) => turnAppeal(lane) * roadAppeal(laneOf(onward(link))))),
    density: Float32Array.from(each((lane) => lane.density ?? 1)),
    hasDensities: graph.lanes.some(({ density }) => density !== undefined),
    road: Int32Array.from(each((_, link) => roads.get(laneOf(onward(link)).road ?? laneOf(onward(link)).id) ?? NONE)),
    merges: Uint8Array.from(each((lane) => Number(lane.turn === 'merge'))),
    reserved: Uint8Array.from(each((lane) => Number(lane.access !== undefined))),
    indicator: Int8Array.from(each((lane) => indicatorOf(lane, graph.driveOn))),
    stop: Uint8Array.from(each((_, link) => stops[links.lane[link]])),
    junction: Int32Array.from(
      each((lane) => junctionOf(lane) ?? junctionOf(graph.lanes[indexOf.get(lane.next[0]) ?? NONE]) ?? NONE),
    ),
    carriageway: groupsOf(
      links.count,
      left.flatMap((other, link) => (other === NONE ? [] : [[link, other] as const])),
    ),
    left: Int32Array.from(left),
    right: Int32Array.from(beside('right')),
  };
}

function indicatorOf({ turn, points }: Lane, driveOn: LaneGraph['driveOn']): number {
  if (turn === 'u-turn') return driveOn === 'right' ? -1 : 1;
  if (turn === 'left') return -1;
  if (turn === 'right') return 1;
  if (turn !== 'merge' || points.length < 3) return 0;
  const [start, second, end] = [points[0], points[1], points[points.length - 1]];
  return Math.sign((second[0] - start[0]) * (end[2] - start[2]) - (second[2] - start[2]) * (end[0] - start[0]));
}

function stopsOf({ lanes, junctions }: LaneGraph, indexOf: Map<string, number>): Uint8Array {
  const stops = new Uint8Array(lanes.length);
  for (const { control, arms } of junctions) {
    for (const { sign, incoming } of arms) {
      if (control === 'signals' || (control !== 'all-way-stop' && sign !== 'stop')) continue;
      const paths = incoming.flatMap((id) => lanes[indexOf.get(id) ?? NONE]?.next ?? []);
      for (const path of paths.flatMap((id) => indexOf.get(id) ?? [])) {
        stops[path] = control === 'all-way-stop' ? ALL_WAY_STOP : STOP_SIGN;
      }
    }
  }
  return stops;
}

/** The link of another lane whose bay runs beside ours the longest. */
function linkBeside(links: Links, link: number, otherLane: number): number {
  if (!links.hasBay[link]) return NONE;
  let best = NONE;
  let bestM = CHANGE_MIN_LENGTH_M;
  for (let other = links.firstOfLane[otherLane]; other < links.firstOfLane[otherLane + 1]; other++) {
    const fromM = Math.max(links.offsetM[link] + links.bayFromM[link], links.offsetM[other] + links.bayFromM[other]);
    const toM = Math.min(links.offsetM[link] + links.bayToM[link], links.offsetM[other] + links.bayToM[other]);
    if (toM - fromM > bestM) [best, bestM] = [other, toM - fromM];
  }
  return best;
}
