/**
 * Passing something that is parked in the lane, where there is no lane to change to.
 *
 * The car stays in its own lane's order, and moves aside along a curve. First it sweeps its outline along that curve:
 * it must touch no obstacle, and stay on lanes. Then it claims the stretches of the other lanes that it will cover,
 * if every car that is coming there can stop in comfort. A pass that runs past a gate starts with its grant.
 */

import { listOf } from '../../../core/collections/group-by.ts';
import { shifted } from '../../../core/geometry/vector.ts';
import { listOf as itemsOf, NONE, sizeOf } from '../network/lists.ts';
import { endOdoOf, type Knot, knotAt, type Manoeuvre, type Outline } from '../state/manoeuvres.ts';
import { type BlockedSpan, claimedSpans, SAME_LEVEL_M, type Span } from '../state/obstacles.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2, QUEUE_GAP_M, VEHICLE_SIZES } from '../vehicles.ts';
import { hitsObstacle, type LinkAhead, linksAhead, outlineAhead } from './way-ahead.ts';

export const PASSING_MPS = 5.5;
/** A car starts a pass within this of the obstacle; from a gate, within the second. */
const STARTS_WITHIN_M = 20;
const GATE_STARTS_WITHIN_M = 60;
const BESIDE_M = 0.45;
/** The lengths of the curves out and back in, and how far beside the obstacle the first may end, gentlest first. */
const OUT_M = { least: 4.5, most: 12 };
const BACK_M = 9;
const OVERLAPS_M = [2.5, 1.2, 0];
const SWEEP_M = 1;
const SWEEP_CLEARANCE_M = 0.15;
/** So much of a car may overhang the lanes. */
const OVERHANG_M = 0.35;
const LANE_SEARCH_M = 3;
/** The lanes within this distance along its way are a car's own. */
const OWN_LANE_M = 10;
/** Beyond its braking distance, a car that is coming must be this far off, until the driver loses patience. */
const GAP_S = 2.5;
const GAP_M = 3;
/** Where it could change lanes, a car tries that for this long first. */
const CHANGE_FIRST_S = 6;

/** The obstacles ahead that a car would pass in one go, measured from its middle. */
function obstaclesOn(sim: Simulation, car: number, way: readonly LinkAhead[]) {
  const [marks, lengthM]: [BlockedSpan[], number] = [[], sim.cars.lengthM[car]];
  for (const { link, startM } of way) {
    for (let mark = sim.obstacles.firstOn(link); mark; mark = mark.next)
      if (startM + mark.toM > 0 && mark.claimant !== sim.cars.id[car])
        marks.push({ ...mark, fromM: startM + mark.fromM, toM: startM + mark.toM });
  }
  const [first, ...rest] = marks.sort((a, b) => a.fromM - b.fromM);
  for (const { fromM, toM, leftM, rightM, isParked } of rest) {
    if (fromM > first.toM + lengthM + BACK_M + OUT_M.least) break;
    first.toM = Math.max(first.toM, toM);
    first.leftM = Math.min(first.leftM, leftM);
    first.rightM = Math.max(first.rightM, rightM);
    first.isParked &&= isParked;
  }
  return first as BlockedSpan | undefined;
}

function isOnLanes({ net }: Simulation, outline: Outline, rightM: number): boolean {
  const side = Math.sign(rightM);
  // The middle is tried too, since the outer edge may be over a lane beyond a median.
  return [0, outline.widthM / 2].every((asideM) => {
    const { x, z } = shifted(outline, 0, side * asideM);
    return net.locator
      .within(x, z, LANE_SEARCH_M, outline.y)
      .some(({ lane, apartM }) => apartM < Math.min(SAME_LEVEL_M, net.graph.lanes[lane].widthM / 2 + OVERHANG_M));
  });
}

function isOwnWayFree(sim: Simulation, car: number, way: readonly LinkAhead[], endM: number): boolean {
  const { cars, onLink } = sim;
  for (const { link, startM } of way) {
    for (let other = onLink.front[link]; other !== NONE; other = onLink.behind[other]) {
      const aheadM = startM + cars.atM[other];
      const neededM = endM + (cars.lengthM[car] + cars.lengthM[other]) / 2 + QUEUE_GAP_M;
      if (other !== car && aheadM > 0 && aheadM < neededM) return false;
    }
  }
  return true;
}

/** Whether no car is on these spans, too near to stop before them, or on its way there through a junction. */
function areFree(sim: Simulation, car: number, spans: readonly Span[]): boolean {
  const { cars, capacity } = sim;
  const byLink = new Map(spans.map((span) => [span.link, span]));
  const gapS = cars.standingS[car] > cars.patienceS[car] ? 0 : GAP_S;
  for (let other = 0; other < capacity; other++) {
    if (other === car || cars.link[other] === NONE) continue;
    const [speedMps, halfM] = [cars.speedMps[other], cars.lengthM[other] / 2];
    const needsM = halfM + GAP_M + speedMps * (gapS + speedMps / (2 * COMFORT_MPS2));
    const ghost = { link: cars.link[other + capacity], startM: -cars.atM[other + capacity] };
    for (const { link, startM } of [...linksAhead(sim, other), ghost]) {
      const span = byLink.get(link);
      if (!span || startM + span.toM < -halfM) continue;
      if (startM + span.fromM < needsM || !sim.isInBay(other)) return false;
    }
  }
  return true;
}

function sweep(sim: Simulation, car: number, way: readonly LinkAhead[], knots: Knot[]): Manoeuvre | undefined {
  const { cars, net, obstacles } = sim;
  const steps = Math.ceil((endOdoOf(knots) - cars.odoM[car]) / SWEEP_M);
  const swept = listOf(steps, (i) => outlineAhead(sim, car, way, knots, (i + 1) * SWEEP_M));
  if (swept.some((outline) => hitsObstacle(sim, outline, SWEEP_CLEARANCE_M))) return undefined;
  const outlines = swept.filter(({ rightM }) => Math.abs(rightM) > SWEEP_CLEARANCE_M);
  if (!outlines.every((outline) => isOnLanes(sim, outline, outline.rightM))) return undefined;
  // Round a cul-de-sac, the lane that the car came by is the other side of the road.
  const behind = Array.from(itemsOf(net.links.previous, way[0].link), (link) => ({
    link,
    startM: way[0].startM - net.links.lengthM[link],
  }));
  const lanesAt = (aheadM: number) =>
    [...behind, ...way]
      .filter(
        ({ link, startM }) => startM < aheadM + OWN_LANE_M && startM + net.links.lengthM[link] > aheadM - OWN_LANE_M,
      )
      .map(({ link }) => net.graph.lanes[net.links.lane[link]].id);
  const claims = outlines.map((outline) => ({ ...outline, ownLanes: lanesAt(outline.odoM - cars.odoM[car]) }));
  const spans = claimedSpans(net, claims);
  const isClaimed = ({ link, fromM, toM }: Span) => {
    for (let mark = obstacles.firstOn(link); mark; mark = mark.next)
      if (!mark.body && mark.claimant !== cars.id[car] && mark.fromM < toM && mark.toM > fromM) return true;
    return false;
  };
  return !spans.some(isClaimed) && areFree(sim, car, spans) ? { kind: 'pass', knots, claims } : undefined;
}

/** A pass that may start now, over the car's way up to `lastMark`. It is back in its lane before the gate there. */
function planPass(sim: Simulation, car: number, lastMark: number, withinM: number): Manoeuvre | undefined {
  const { cars, net } = sim;
  if (cars.speedMps[car] > 2 * PASSING_MPS || cars.hidden[car] || sim.isChanging(car)) return undefined;
  const way = linksAhead(sim, car, lastMark);
  const obstacle = obstaclesOn(sim, car, way);
  if (!obstacle?.isParked || obstacle.fromM > withinM) return undefined;
  const hasLaneBeside = net.roles.left[way[0].link] !== NONE || net.roles.right[way[0].link] !== NONE;
  if (hasLaneBeside && cars.standingS[car] < CHANGE_FIRST_S) return undefined;

  const { lengthM, widthM } = VEHICLE_SIZES[cars.vehicle[car]];
  const odoM = cars.odoM[car];
  const backM = Math.max(OUT_M.least + 1, obstacle.toM + lengthM / 2 - OVERLAPS_M[1]);
  const last = way[way.length - 1];
  const gateM =
    net.links.hasBay[last.link] && !(lastMark === cars.pathPlanned[car] && sizeOf(net.links.next, last.link) === 0)
      ? last.startM + net.links.bayToM[last.link]
      : Infinity;
  if (backM + BACK_M > gateM || !isOwnWayFree(sim, car, way, backM + BACK_M)) return undefined;

  const now = knotAt(sim.manoeuvres.byCar.get(cars.id[car])?.knots, odoM);
  const sides = [obstacle.leftM - widthM / 2 - BESIDE_M, obstacle.rightM + widthM / 2 + BESIDE_M];
  for (const rightM of sides.sort((a, b) => Math.abs(a - now[1]) - Math.abs(b - now[1]))) {
    for (const overlapM of OVERLAPS_M) {
      const outM = Math.min(backM - 1, Math.max(OUT_M.least, obstacle.fromM - lengthM / 2 + overlapM));
      const straight: Knot[] = outM > OUT_M.most ? [[odoM + outM - OUT_M.most, now[1], 0]] : [];
      const knots: Knot[] = [
        now,
        ...straight,
        [odoM + outM, rightM, 0],
        [odoM + backM, rightM, 0],
        [odoM + backM + BACK_M, 0, 0],
      ];
      const pass = sweep(sim, car, way, knots);
      if (pass) return pass;
    }
  }
  return undefined;
}

export function startPass(sim: Simulation, car: number, pass: Manoeuvre): void {
  sim.manoeuvres.byCar.set(sim.cars.id[car], pass);
  sim.obstacles.claim(sim.cars.id[car], pass.claims ?? []);
}

/** Starts a pass within the way that the car already has. One that is stuck in a manoeuvre plans anew from there. */
export function considerPass(sim: Simulation, car: number): void {
  if (sim.manoeuvres.has(sim.cars.id[car]) && sim.cars.standingS[car] === 0) return;
  const pass = planPass(sim, car, sim.cars.pathGranted[car], STARTS_WITHIN_M);
  if (pass) startPass(sim, car, pass);
}

/** A pass that needs the car's planned passage. `isBlocked` if an obstacle keeps it from being granted otherwise. */
export function passThroughGate(sim: Simulation, car: number, isBlocked: boolean): Manoeuvre | undefined {
  const { cars } = sim;
  if (sim.manoeuvres.has(cars.id[car]) && cars.standingS[car] === 0) return undefined;
  const pass = planPass(sim, car, cars.pathPlanned[car], isBlocked ? GATE_STARTS_WITHIN_M : STARTS_WITHIN_M);
  return pass && endOdoOf(pass.knots) > cars.gateOdoM[car] ? pass : undefined;
}

/** Whether the car stands behind an obstacle, so near its gate that a pass would need a grant. */
export function isHeldShortOfGate(sim: Simulation, car: number): boolean {
  const { cars, obstacles } = sim;
  if (!obstacles.any || cars.standingS[car] === 0) return false;
  return cars.gateOdoM[car] - cars.odoM[car] < GATE_STARTS_WITHIN_M && obstacles.blocks(cars.link[car]);
}
