import { bestOutlookAfter, willingness } from '../control/outlook.ts';
import { NONE } from '../network/lists.ts';
import { DOOMED } from '../network/prospects.ts';
import { speedAt } from '../network/speeds.ts';
import type { Simulation } from '../state/simulation.ts';
import { memberAhead } from './placing.ts';

/** Nearer than this to the end of its road, a car keeps to the lanes that serve its turn. */
const GET_IN_LANE_M = 60;
const GET_IN_LANE_S = 12;
/** A car that is nearer ahead than this sets a lane's pace. */
const PACE_M = 20;
const PACE_S = 3.5;
/** What another lane must promise, as a part of the driver's own speed, to be worth a change. */
const PASSING_GAIN = 0.1;
/** Ways that cost within this of the best are as good. */
const SAME_COST_S = 1.5;
/** No road has more lanes; it stops a walk across neighbours that name each other in a ring. */
const MAX_LANES = 16;

/** Why a car wants another lane. */
export const wish = { side: 0, needed: false };

export const linkBeside = ({ net }: Simulation, link: number, side: number) =>
  side < 0 ? net.roles.left[link] : net.roles.right[link];

/** Sets `wish` to the side that a car in a bay would like to change to, or to 0. */
export function chooseLane(sim: Simulation, car: number): void {
  const { cars } = sim;
  const link = cars.link[car];
  const costs = sim.router.costsTo(cars.destination[car]);
  const routed = costs !== undefined && costs[link] < Infinity ? costs : undefined;
  if (!routed && cars.wishRoad[car] === NONE) cars.wishRoad[car] = pickRoad(sim, link);
  const nearEnd = cars.gateOdoM[car] - cars.odoM[car] < GET_IN_LANE_M + GET_IN_LANE_S * cars.speedMps[car];
  const ownPace = paceOf(sim, car, link);
  const blocked = ownPace < 0;
  wish.side = 0;
  wish.needed = blocked;

  if (nearEnd && !blocked && !serves(sim, car, link, routed)) {
    wish.side = sideThatServes(sim, car, link, routed);
    wish.needed = true;
    if (wish.side !== 0) return;
  }
  const outer = sim.net.graph.driveOn === 'right' ? 1 : -1;
  for (let side = -outer, tries = 0; tries < 2 && wish.side === 0; side = -side, tries++) {
    const other = linkBeside(sim, link, side);
    if (other === NONE || sim.roads.prospect[other] < sim.roads.prospect[link]) continue;
    if (nearEnd && !blocked && !serves(sim, car, other, routed)) continue;
    const pace = paceOf(sim, car, other);
    const passes = pace > ownPace + (side === outer ? 2 : 1) * PASSING_GAIN;
    if (passes || (side === outer && pace >= 1 && !nearEnd)) wish.side = side;
  }
}

/** How fast a lane runs ahead of the car, as a part of the speed it would like; below 0 where it leads nowhere or is blocked. */
function paceOf(sim: Simulation, car: number, link: number): number {
  const { cars } = sim;
  const atM = cars.atM[car];
  const freeMps = speedAt(sim.net.speeds, cars.link[car], atM) * cars.haste[car];
  const sightM = PACE_M + PACE_S * freeMps;
  let pace = sim.roads.prospect[link] <= DOOMED ? -1 : 1;
  for (let mark = sim.obstacles.firstOn(link); mark !== undefined; mark = mark.next) {
    if (mark.toM > atM && mark.fromM < atM + 2 * sightM)
      pace = Math.min(pace, mark.standing ? -1 : mark.speedMps / freeMps);
  }
  const ahead = link === cars.link[car] ? sim.onLink.ahead[car] : memberAhead(sim, link, atM);
  if (ahead === NONE || cars.atM[ahead] > atM + sightM) return pace;
  return Math.min(pace, cars.speedMps[sim.carOf(ahead)] / freeMps);
}

function leftmost(sim: Simulation, link: number): number {
  let first = link;
  for (let i = 0; i < MAX_LANES && sim.net.roles.left[first] !== NONE; i++) first = sim.net.roles.left[first];
  return first;
}

/** One of the roads that any lane of this carriageway leads to. */
function pickRoad(sim: Simulation, link: number): number {
  const { roles, links } = sim.net;
  const { prospect } = sim.roads;
  const bestS = bestOutlookAfter(sim, link);
  let road = NONE;
  let total = 0;
  for (let lane = leftmost(sim, link), i = 0; lane !== NONE && i < MAX_LANES; lane = roles.right[lane], i++) {
    for (let k = links.next.first[lane]; k < links.next.first[lane + 1]; k++) {
      const to = links.next.items[k];
      if (prospect[to] < prospect[link]) continue;
      const weight = roles.appeal[to] * willingness(Math.max(0, sim.roads.outlookS[to] - bestS));
      total += weight;
      if (sim.random.next() * total < weight) road = roles.road[to];
    }
  }
  return road;
}

function serves(sim: Simulation, car: number, link: number, costs: Float32Array | undefined): boolean {
  const { links, roles } = sim.net;
  if (costs) return sim.router.costWithoutChange(costs, link) <= costs[link] + SAME_COST_S;
  for (let k = links.next.first[link]; k < links.next.first[link + 1]; k++) {
    const to = links.next.items[k];
    if (
      roles.road[to] === sim.cars.wishRoad[car] &&
      !roles.merges[to] &&
      sim.roads.prospect[to] >= sim.roads.prospect[link]
    )
      return true;
  }
  return sim.cars.wishRoad[car] === NONE;
}

function sideThatServes(sim: Simulation, car: number, link: number, costs: Float32Array | undefined): number {
  const { roles } = sim.net;
  let left = roles.left[link];
  let right = roles.right[link];
  for (let i = 0; i < MAX_LANES && (left !== NONE || right !== NONE); i++) {
    if (left !== NONE && serves(sim, car, left, costs)) return -1;
    if (right !== NONE && serves(sim, car, right, costs)) return 1;
    if (left !== NONE) left = roles.left[left];
    if (right !== NONE) right = roles.right[right];
  }
  return 0;
}
