import { groupBy, listOf } from '../../core/collections/group-by.ts';
import { clamp, DEG, rightOf, shifted } from '../../core/geometry/vector.ts';
import type { Turn } from '../../world/document/schema/road.ts';
import { type Access, accessInto, accessOutOf } from '../lanes/lane-rules.ts';
import { type Arm, armPose, lanesInto, lanesOutOf } from '../run.ts';
import type { LanePair } from './linked-lanes.ts';
import { linkedLanes } from './linked-lanes.ts';
import type { Route } from './routes.ts';

/** A route, from one lane to one lane. */
export interface Movement extends Route, LanePair {
  turn: Turn;
}

const STRAIGHT_RAD = 35 * DEG;
const U_TURN_RAD = 160 * DEG;

export function turnOf({ from, to, turnRad }: Route): Turn {
  if ((from.road.isRing && to.road.isRing) || Math.abs(turnRad) < STRAIGHT_RAD) return 'straight';
  if (Math.abs(turnRad) > U_TURN_RAD && turnRad * from.run.forwardSide < 0) return 'u-turn';
  return turnRad < 0 ? 'left' : 'right';
}

const range = (from: number, to: number) => listOf(to - from, (i) => from + i);

/** Gives every route its lanes, so that each lane in has a way on, and each lane out a way in. */
export function chooseLanes(routes: readonly Route[]): Movement[] {
  const sources = new Map<Route, number[]>();
  for (const [arm, own] of groupBy(routes, (route) => route.from)) {
    const leftToRight = own.toSorted((a, b) => a.turnRad - b.turnRad);
    const lanes = markedLanes(arm, leftToRight) ?? usualLanes(arm, leftToRight);
    for (const [i, route] of leftToRight.entries()) sources.set(route, lanes[i]);
  }
  const movements = [...groupBy(routes, (route) => route.to)].flatMap(([arm, own]) => leadInto(arm, own, sources));
  const usual = withGeneralTurns(movements);
  return routes.some(({ from }) => from.node.stored.links) ? withLinks(routes, usual) : usual;
}

/** The movements that links give, and the usual ones elsewhere. A lane that the links forget goes where its neighbour does. */
function withLinks(routes: readonly Route[], usual: readonly Movement[]): Movement[] {
  const linked = routes.flatMap((route) => {
    const own = usual.filter(({ from, to }) => from === route.from && to === route.to);
    return linkedLanes(route, own)?.map((pair) => ({ ...own[0], ...pair })) ?? own;
  });
  const forgotten = [...groupBy(linked, ({ from }) => from)].flatMap(([arm, own]) =>
    range(0, lanesInto(arm).length)
      .flatMap((fromLane) => {
        const cost = (movement: Movement) => Math.abs(movement.fromLane - fromLane) + Math.abs(movement.turnRad) / 4;
        return { ...own.reduce((best, other) => (cost(other) < cost(best) ? other : best)), fromLane };
      })
      .filter(({ fromLane }) => !own.some((movement) => movement.fromLane === fromLane)),
  );
  return distinct([...linked, ...forgotten]);
}

/** Two lanes are joined only once. */
const distinct = (all: readonly Movement[]) =>
  all.filter(
    (own, i) =>
      all.findIndex(
        ({ from, to, fromLane, toLane }) =>
          from === own.from && to === own.to && fromLane === own.fromLane && toLane === own.toLane,
      ) === i,
  );

/** The nearest lane for general traffic, if there is one. */
function nearestGeneral(access: readonly Access[], lane: number): number | undefined {
  const general = range(0, access.length).filter((other) => access[other] === undefined);
  return general.sort((a, b) => Math.abs(a - lane) - Math.abs(b - lane)).at(0);
}

/** Each movement from or to a reserved lane, such as a bus lane, gets a twin for general traffic where it lacks one. */
function withGeneralTurns(movements: Movement[]): Movement[] {
  const isGeneral = ({ from, fromLane, to, toLane }: Movement) =>
    !accessInto(from)[fromLane] && !accessOutOf(to)[toLane];
  const general = movements.filter(isGeneral);
  const twins: Movement[] = [];
  for (const movement of movements.filter((own) => !general.includes(own))) {
    const { from, to } = movement;
    const fromLane = nearestGeneral(accessInto(from), movement.fromLane);
    const toLane = nearestGeneral(accessOutOf(to), movement.toLane);
    if (fromLane === undefined || toLane === undefined) continue;
    const known = [...general, ...twins];
    const isServed =
      known.some((other) => other.from === from && other.to === to && other.fromLane === fromLane) &&
      known.some((other) => other.to === to && other.toLane === toLane);
    if (!isServed) twins.push({ ...movement, fromLane, toLane });
  }
  return [...movements, ...twins];
}

/** For each route, the lanes that the road's turn markings give it; nothing where they do not fit the road. */
function markedLanes(arm: Arm, routes: Route[]): number[][] | undefined {
  const marks = arm.atTo ? arm.road.stored.turnsForward : arm.road.stored.turnsBackward;
  if (marks?.length !== lanesInto(arm).length || marks.every((turns) => turns.length === 0)) return undefined;
  const usual = usualLanes(arm, routes);
  const turns = routes.map(turnOf);
  const marked = (turn: Turn) =>
    range(0, marks.length).filter((lane) => (marks[lane][0] ? marks[lane] : ['straight']).includes(turn));
  const straights = routes.filter((_, i) => turns[i] === 'straight');
  const lanes = routes.map((route, i) => {
    // At a fork both ways are nearly straight, and the arrows name the sides.
    const side = route === straights[0] ? 'left' : route === straights.at(-1) ? 'right' : 'straight';
    const isBranch = turns[i] === 'straight' && straights.length > 1 && !turns.includes(side);
    return [isBranch ? marked(side) : [], marked(turns[i]), usual[i]].find((own) => own.length > 0) ?? [];
  });
  for (const lane of range(0, marks.length)) {
    if (!lanes.some((own) => own.includes(lane))) lanes[usual.findIndex((own) => own.includes(lane))].push(lane);
  }
  return lanes.map((own) => own.toSorted((a, b) => a - b));
}

/** The ways ahead share out the lanes, and turns leave from the outermost. With no way ahead, all ways share them. */
function usualLanes(arm: Arm, routes: Route[]): number[][] {
  const count = lanesInto(arm).length;
  const ahead = routes.filter((route) => turnOf(route) === 'straight');
  const turning = routes.filter((route) => turnOf(route) !== 'u-turn');
  // The way into a car park may lead straight on too, but takes no lane from the street.
  const onward = ahead.filter(({ to }) => accessOutOf(to).some((access) => access !== 'service'));
  const main = [onward, ahead, turning, routes].find((some) => some.length > 0) ?? [];
  const widths = main.map((route) => lanesOutOf(route.to).length);
  const total = widths.reduce((sum, width) => sum + width, 0);
  // Lanes that the ways ahead cannot take become turn lanes, first on the side that crosses the oncoming traffic.
  const hasTurn = [routes[0] !== main[0], routes.at(-1) !== main.at(-1)];
  const spare = Math.max(0, count - total);
  const half = arm.run.forwardSide > 0 ? Math.ceil(spare / 2) : Math.floor(spare / 2);
  const leftSpare = hasTurn[0] ? (hasTurn[1] ? half : spare) : 0;
  const rightSpare = hasTurn[1] ? spare - leftSpare : 0;
  const shared = count - leftSpare - rightSpare;
  return routes.map((route, i) => {
    const place = main.indexOf(route);
    if (place < 0) {
      const isLeft = ahead.includes(route)
        ? rightOf(armPose(arm, arm.setbackM), armPose(route.to, route.to.setbackM)) > 0
        : i < routes.indexOf(main[0]);
      return isLeft ? range(0, Math.max(1, leftSpare)) : range(count - Math.max(1, rightSpare), count);
    }
    const before = widths.slice(0, place).reduce((sum, width) => sum + width, 0);
    const [start, end] = [before, before + widths[place]].map((lanes) => (lanes * shared) / total);
    return range(leftSpare + Math.floor(start + 1e-9), leftSpare + Math.ceil(end - 1e-9));
  });
}

/** The movements of all routes that leave by one arm. */
function leadInto(arm: Arm, routes: Route[], sources: Map<Route, number[]>): Movement[] {
  const count = lanesOutOf(arm).length;
  // Of roads that merge, the one that turns left most comes from the left.
  const merging = routes.filter((route) => turnOf(route) === 'straight').sort((a, b) => a.turnRad - b.turnRad);
  const movements = routes.flatMap((route) => {
    const lanes = sources.get(route) ?? [];
    const shift = Math.round(keepsRightBy(route, merging, lanes) * (count - lanes.length));
    const turn = turnOf(route);
    return lanes.map((fromLane, i) => ({ turn, fromLane, toLane: clamp(i + shift, 0, count - 1), ...route }));
  });
  for (const toLane of range(0, count).filter((lane) => !movements.some((movement) => movement.toLane === lane))) {
    const cost = (movement: Movement) => Math.abs(movement.toLane - toLane) + Math.abs(movement.turnRad);
    movements.push({ ...movements.reduce((best, other) => (cost(other) < cost(best) ? other : best)), toLane });
  }
  return movements;
}

/** 0 where a route's lanes line up with the left of the road they enter, 1 with the right. */
function keepsRightBy(route: Route, merging: Route[], lanes: number[]): number {
  const turn = turnOf(route);
  if (turn === 'u-turn') return route.turnRad < 0 ? 1 : 0;
  if (turn !== 'straight') return turn === 'left' ? 0 : 1;
  if (merging.length > 1) return merging.indexOf(route) / (merging.length - 1);
  const [into, outOf] = [lanesInto(route.from), lanesOutOf(route.to)];
  const first = shifted(armPose(route.from, 0), 0, -into[lanes[0]].rightM);
  const besideLanes = (rightOf(armPose(route.to, 0), first) - outOf[0].rightM) / outOf[0].widthM;
  return clamp(besideLanes / (outOf.length - lanes.length || 1), 0, 1);
}
