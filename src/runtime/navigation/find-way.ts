// A* over the legs of a road map, from every lane that a car could be in to every lane that passes its destination.

import FlatQueue from 'flatqueue';
import { distance, wrapAngle } from '../../core/geometry/vector.ts';
import type { Placement } from '../motion/placement.ts';
import { isBackward, laneOfLeg, type RoadMap } from './road-map.ts';

/** `legal` keeps to the law. `arcade` may turn round, go the wrong way, take any turn, and use any lane. */
export type RouteStyle = 'legal' | 'arcade';

/** A part of a leg that is driven. It is empty where the way only changes lanes. */
export interface Stretch {
  leg: number;
  fromM: number;
  toM: number;
}

interface Visit extends Stretch {
  costS: number;
  isGoal: boolean;
  before: Visit | undefined;
}

/** The lanes within this of the nearest are all tried, at the start and at the end. */
const ALSO_NEAR_M = 6;
/** What it costs to lie a metre outside a lane, to end a metre farther from the destination, and to turn round. */
const ASIDE_S_PER_M = 2;
const SHORT_S_PER_M = 1;
const TURN_ROUND_S = { legal: 60, arcade: 6 };
const ALONG_RAD = 1.1;
const CHANGE_S = 4;
const RESERVED_FACTOR: Record<string, number> = { player: 1, service: 2 };
const FORBIDDEN_FACTOR = 30;
/** The wrong way is a shortcut on a one-way street, and only a danger on any other. */
const WRONG_WAY_FACTOR = { oneWay: 1.4, twoWay: 6 };
/** An arcade driver keeps up this speed on the slowest lane, and crosses a junction at half of it. */
const ARCADE_MPS = 12;
/** A junction that is wider than this may have islands, so even an arcade route keeps to its lanes. */
const WIDEST_CUT_M = 30;
const USUAL_MPS = 13.9;
const FASTEST_MPS = 45;

export function speedOn(map: RoadMap, leg: number, style: RouteStyle): number {
  const limitMps = map.laneOf(leg).speedMps || USUAL_MPS;
  return Math.min(FASTEST_MPS, style === 'arcade' ? Math.max(ARCADE_MPS, limitMps) : limitMps);
}

function costPerM(map: RoadMap, leg: number, style: RouteStyle): number {
  const { access, road } = map.laneOf(leg);
  const wrongWay = WRONG_WAY_FACTOR[map.twoWayRoads.has(road) ? 'twoWay' : 'oneWay'];
  const lawful =
    access === undefined ? 1 : Object.hasOwn(RESERVED_FACTOR, access) ? RESERVED_FACTOR[access] : FORBIDDEN_FACTOR;
  return (style === 'legal' ? lawful : isBackward(leg) ? wrongWay : 1) / speedOn(map, leg, style);
}

function lanesNear({ locator }: RoadMap, { x, y, z }: Placement) {
  const reachM = (locator.nearest(x, z, y)?.apartM ?? 0) + ALSO_NEAR_M;
  return locator.within(x, z, reachM, y).filter(({ apartM }) => apartM <= reachM);
}

/** The heading counts for more than the place across the road, so a drift over the centre line turns no route round. */
function startsOf(map: RoadMap, from: Placement, style: RouteStyle): Visit[] {
  return lanesNear(map, from).flatMap(({ lane, distanceM, apartM }) =>
    (style === 'arcade' ? [2 * lane, 2 * lane + 1] : [2 * lane]).map((leg) => {
      const fromM = map.along(leg, distanceM);
      const askewRad = Math.abs(wrapAngle(map.poseAt(leg, fromM).headingRad - (from.headingRad ?? Number.NaN))) || 0;
      const turnS = askewRad > ALONG_RAD ? TURN_ROUND_S[style] * (askewRad / Math.PI + 1) : askewRad;
      const asideM = Math.max(0, apartM - map.laneOf(leg).widthM);
      const costS = turnS + ASIDE_S_PER_M * asideM + apartM / FASTEST_MPS;
      return { leg, fromM, toM: fromM, costS, isGoal: false, before: undefined };
    }),
  );
}

/** In each visit, `toM` is where the one before it was left. */
export function findWay(map: RoadMap, from: Placement, to: Placement, style: RouteStyle): Stretch[] | undefined {
  const goals = new Map(lanesNear(map, to).map((near) => [near.lane, near]));
  const [queue, done] = [new FlatQueue<Visit>(), new Set<string>()];
  const add = (visit: Visit) =>
    queue.push(
      visit,
      visit.costS + (visit.isGoal ? 0 : distance(map.poseAt(visit.leg, visit.fromM), to) / FASTEST_MPS),
    );
  for (const start of startsOf(map, from, style)) add(start);
  for (let visit = queue.pop(); visit; visit = queue.pop()) {
    if (visit.isGoal) return stretchesOf(visit);
    const { leg, fromM, costS } = visit;
    // The first lanes are entered in their middles, and may be come round to again from their starts.
    const key = `${leg} ${fromM > 0}`;
    if (done.has(key)) continue;
    done.add(key);
    const [lengthM, perM, before] = [map.lengthM(leg), costPerM(map, leg, style), visit];
    const leave = (toM: number, next: number, nextM: number, extraS: number, isGoal = false) =>
      add({ leg: next, fromM: nextM, toM, costS: costS + (toM - fromM) * perM + extraS, isGoal, before });

    const goal = goals.get(laneOfLeg(leg));
    const goalM = goal ? map.along(leg, goal.distanceM) : -1;
    if (goal && goalM >= fromM) leave(goalM, leg, goalM, SHORT_S_PER_M * goal.apartM, true);
    for (const next of map.onward(leg)) leave(lengthM, next, 0, 0);
    for (const next of map.beside(leg)) leave(fromM, next, (fromM / (lengthM || 1)) * map.lengthM(next), CHANGE_S);
    for (const next of style === 'arcade' ? map.across(leg) : []) {
      const [end, start] = [map.poseAt(leg, lengthM), map.poseAt(next, 0)];
      const turnS = (TURN_ROUND_S.arcade * Math.abs(wrapAngle(start.headingRad - end.headingRad))) / Math.PI;
      if (distance(end, start) < WIDEST_CUT_M)
        leave(lengthM, next, 0, (2 * distance(end, start)) / ARCADE_MPS + turnS + 1);
    }
  }
  return undefined;
}

function stretchesOf(goal: Visit): Stretch[] {
  const stretches: Stretch[] = [];
  for (let visit = goal; visit.before; visit = visit.before)
    stretches.push({ leg: visit.before.leg, fromM: visit.before.fromM, toM: visit.toM });
  return stretches.reverse();
}
