import type { Point } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { diagnosticAt } from '../diagnostics.ts';
import type { GivenLink } from '../plan/run-plan.ts';
import { type Arm, alongArm, lanesInto, lanesOutOf } from '../run.ts';
import { bulbLoop } from './cul-de-sac.ts';
import { forkOf, rampLinks, slipForkOf, throughPath } from './forks.ts';
import { linksAmong, STUB_M } from './given-junctions.ts';
import { chooseLanes, type Movement, turnOf } from './lane-choice.ts';
import { linksBetween } from './linked-lanes.ts';
import { lostRoads } from './lost-roads.ts';
import { onLanesOf } from './mouths.ts';
import type { PlannedJunction } from './planned-junction.ts';
import { type Route, routesFrom } from './routes.ts';
import { runsOff, type TurnPath, turnPath } from './turn-path.ts';

/** A movement and its path in plan. */
export interface PlannedTurn extends Movement, TurnPath, Pick<GivenLink, 'seats'> {}

/** Every path through a junction. */
export function planTurns(
  junction: PlannedJunction,
  isOnSurface: (point: Point) => boolean,
  diagnostics: Diagnostic[],
): PlannedTurn[] {
  if (junction.arms[0]?.links) return givenTurns(junction);
  if (junction.kind === 'cul-de-sac') return bulbTurns(junction.arms[0], isOnSurface);
  const fork = junction.nodes.size === 1 ? forkOf(junction.arms) : undefined;
  const ramps = fork && slipForkOf(junction.arms) ? rampLinks(fork) : [];
  // A ramp with a lane of its own serves only the carriageway beside it.
  const crossesOver = ({ from, to }: Route) =>
    ramps.length > 0 && from !== fork?.trunk && to !== fork?.trunk && !linksBetween(from, to);
  const routes = junction.arms
    .filter((arm) => arm.lanesIn > 0)
    .flatMap((arm) => {
      const ways = waysOn(junction, arm, diagnostics);
      return ways.every(crossesOver) ? ways : ways.filter((route) => !crossesOver(route));
    });
  const room = { isOnSurface, isOnArm: onLanesOf(junction.arms) };
  const turns = chooseLanes(routes).map((movement): PlannedTurn => {
    const { from, fromLane, to, toLane } = movement;
    const onRamp = ramps.find(
      (link) => link.from === from && link.fromLane === fromLane && link.to === to && link.toLane === toLane,
    );
    if (onRamp) return { path: onRamp.path, leavesSurface: false, ...movement };
    const path = throughPath(fork, movement);
    return path
      ? { path, leavesSurface: false, ...movement, turn: 'straight' }
      : Object.assign(turnPath(junction, movement, room), movement);
  });
  diagnostics.push(...lostRoads(junction, turns));
  return turns;
}

/** A bend that is wider than this may be a road's own, carried on through the junction. */
export const THROUGH_RADIUS_M = 40;

function givenTurns({ arms }: PlannedJunction): PlannedTurn[] {
  // The curvature just outside the junction, for a car that leaves.
  const bendAt = (arm: Arm) => (arm.atEnd ? -1 : 1) * arm.run.path.curvatureAt(alongArm(arm, arm.setbackM + STUB_M));
  return linksAmong(arms).map(({ from, fromLane, to, toLane, path, seats }) => {
    const route = { from, through: [], to, turnRad: path.end.headingRad - path.start.headingRad };
    const ownRad = ((bendAt(to) - bendAt(from)) / 2) * path.lengthM;
    const isGentle = path.lengthM > THROUGH_RADIUS_M * Math.abs(route.turnRad);
    const runsOn = isGentle && turnOf({ ...route, turnRad: route.turnRad - ownRad }) === 'straight';
    return {
      path,
      leavesSurface: false,
      fromLane,
      toLane,
      turn: runsOn ? 'straight' : turnOf(route),
      ...route,
      ...(seats && { seats }),
    };
  });
}

/** The legal routes from an arm. If there are none, first the fork's sharp side is allowed, and then what is banned. */
function waysOn(junction: PlannedJunction, arm: Arm, diagnostics: Diagnostic[]): Route[] {
  const search = (isLegal: boolean) => {
    const routes = routesFrom(junction, arm, { isLegal });
    return routes.length > 0 ? routes : routesFrom(junction, arm, { isLegal, mayTurnBack: true });
  };
  const legal = search(true);
  if (legal.length > 0) return legal;
  const any = search(false);
  if (any.length === 0 && arm.node.stored.end === 'open') return [];
  const place = `road "${arm.road.id}" at node "${arm.node.id}"`;
  const [code, message] =
    any.length > 0
      ? ['restriction-ignored', `Turn restrictions leave no exit from ${place}, so they are ignored. Remove one.`]
      : [
          'no-way-onward',
          `No road leads on from ${place}, so its lanes end there. Reverse a one-way road, or add one.`,
        ];
  diagnostics.push(diagnosticAt(arm.run, alongArm(arm, 0), 'warning', code, message, [arm.road.id, arm.node.id]));
  return any;
}

/** Lanes pair up from the kerb inward, and those left over share the innermost. */
function bulbTurns(arm: Arm, isOnSurface: (point: Point) => boolean): PlannedTurn[] {
  const [into, outOf] = [lanesInto(arm), lanesOutOf(arm)];
  if (into.length === 0 || outOf.length === 0) return [];
  const side = arm.run.forwardSide;
  return Array.from({ length: Math.max(into.length, outOf.length) }, (_, fromKerb) => {
    const laneOf = ({ length }: readonly unknown[]) =>
      side > 0 ? Math.max(0, length - 1 - fromKerb) : Math.min(length - 1, fromKerb);
    const [fromLane, toLane] = [laneOf(into), laneOf(outOf)];
    const path = bulbLoop(arm, into[fromLane], outOf[toLane]);
    const route = { from: arm, through: [], to: arm, turnRad: -side * Math.PI };
    const movement: Movement = { fromLane, toLane, turn: 'u-turn', ...route };
    return { path, leavesSurface: runsOff(movement, path, isOnSurface), ...movement };
  });
}
