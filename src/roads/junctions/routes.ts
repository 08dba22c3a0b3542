import { wrapAngle } from '../../core/geometry/vector.ts';
import { accessThrough } from '../lanes/lane-rules.ts';
import { type Arm, armPose, farArm } from '../run.ts';
import { isTurnBack } from './corners.ts';
import { leadsTo, linksBetween, linksThrough } from './linked-lanes.ts';
import type { PlannedJunction } from './planned-junction.ts';

/** A way through a junction. */
export interface Route {
  from: Arm;
  /** The arms by which inner runs are entered, in order. */
  through: Arm[];
  to: Arm;
  /** All turning from the end of the lanes to their start; positive to the right. */
  turnRad: number;
}

/** Each turn counts as this much length, so that of two ways through a cluster the plainer wins. */
const COST_PER_RAD_M = 8;
/** A way through that general traffic may not take is the last resort. */
const RESERVED_COST_M = 1000;

/** The best route from an arm to each other arm that can be reached. With `isLegal` it heeds the turn restrictions and the links. */
export function routesFrom(
  junction: PlannedJunction,
  from: Arm,
  { isLegal, mayTurnBack = false }: { isLegal: boolean; mayTurnBack?: boolean },
): Route[] {
  const named = isLegal ? linksThrough(from) : undefined;
  const found = new Map<Arm, Route>();
  const entered = new Set<Arm>();
  const open = [{ left: [] as Arm[], costM: 0 }];
  for (let best = open.pop(); best; best = open.pop()) {
    const { left, costM } = best;
    const last = left.at(-1);
    if (last && entered.has(last)) continue;
    if (last) entered.add(last);
    if (last && !junction.inner.has(last.run)) {
      found.set(last, { from, through: left.slice(0, -1), to: last, turnRad: totalTurnRad(from, left) });
      continue;
    }
    const arrival = last ? farArm(last) : from;
    for (const exit of junction.nodes.get(arrival.node.id) ?? []) {
      const links = isLegal && !named ? linksBetween(arrival, exit) : undefined;
      if (exit.lanesOut === 0 || links?.length === 0) continue;
      const isNamed = links ?? named?.some((link) => leadsTo(link, from, exit));
      if (!isNamed && (exit === arrival || (!mayTurnBack && isTurnBack(arrival, exit)))) continue;
      if (isLegal && !named && isForbidden(from, [...left, exit])) continue;
      const lengthM = junction.inner.has(exit.run) ? exit.run.lengthM + (accessThrough(exit) ? RESERVED_COST_M : 0) : 0;
      open.push({ left: [...left, exit], costM: costM + lengthM + COST_PER_RAD_M * Math.abs(bendRad(arrival, exit)) });
    }
    open.sort((a, b) => b.costM - a.costM);
  }
  if (named) return [...found.values()].filter(({ to }) => named.some((link) => leadsTo(link, from, to)));
  // Coming back out by the same road is a movement only round a roundabout, or as a last resort.
  const isWanted = ({ to, through }: Route) =>
    to !== from || mayTurnBack || through.length === 0 || through.some((arm) => arm.road.isRing);
  return [...found.values()].filter(isWanted);
}

/** The turn at a node, from the way in by one arm to the way out by another. */
const bendRad = (arrival: Arm, exit: Arm) =>
  wrapAngle(armPose(exit, 0).headingRad - armPose(arrival, 0).headingRad - Math.PI);

function totalTurnRad(from: Arm, left: Arm[]): number {
  const ownRad = (arm: Arm, outM: number) => armPose(arm, outM).headingRad - armPose(arm, 0).headingRad;
  return left.reduce(
    (sum, exit, i) =>
      sum +
      bendRad(i === 0 ? from : farArm(left[i - 1]), exit) +
      ownRad(exit, i === left.length - 1 ? exit.setbackM : exit.run.lengthM),
    -ownRad(from, from.setbackM),
  );
}

function isForbidden(from: Arm, left: Arm[]): boolean {
  return left.some((_, start) => {
    const arrival = start === 0 ? from : farArm(left[start - 1]);
    return arrival.node.restrictions.some((rule) => {
      if (rule.from !== arrival.road.id) return false;
      const driven = left.slice(start).flatMap(roadsFrom);
      const named = [...(rule.through ?? []), rule.to];
      const agreeSoFar = named.every((id, i) => i >= driven.length || driven[i] === id);
      return rule.kind === 'only' ? !agreeSoFar : agreeSoFar && driven.length >= named.length;
    });
  });
}

function roadsFrom(arm: Arm): string[] {
  const ids = arm.run.spans.map((span) => span.road.id);
  return arm.atEnd ? ids.reverse() : ids;
}
