import { NONE, sizeOf } from '../network/lists.ts';
import { SHUT } from '../network/prospects.ts';
import { FORCED_SHUT } from '../state/roads.ts';
import { FREE_CHOICES, type Simulation } from '../state/simulation.ts';
import { bestOutlookAfter, willingness } from './outlook.ts';
import { hasRoom } from './room.ts';

const ATTEMPTS = 4;
/** How much likelier a car is to take the turn that it chose its lane for. */
const WISH_FACTOR = 50;

/** Plans the way from the car's gate to the next bay. It fails where every way on is closed. */
export function planPassage(sim: Simulation, car: number): boolean {
  const costs = sim.router.costsTo(sim.cars.destination[car]);
  const count = draftPassage(sim, car, costs, true);
  if (count !== NONE) adoptDraft(sim, car, count);
  return count !== NONE;
}

/** Looks for another way on that is free now. The plan stays if none turns up. */
export function planDetour(sim: Simulation, car: number): boolean {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const count = draftPassage(sim, car, undefined, false);
    if (count === NONE || !isDraftFree(sim, car, count)) continue;
    adoptDraft(sim, car, count);
    return true;
  }
  return false;
}

/** The bay that the plan ends in; `NONE` if it leaves the world. */
export function plannedBay(sim: Simulation, car: number): number {
  const { cars } = sim;
  const last = sim.linkAtMark(car, cars.pathPlanned[car]);
  return cars.pathPlanned[car] > cars.pathGranted[car] && sim.net.links.hasBay[last] ? last : NONE;
}

const draftedBay = (sim: Simulation, count: number) =>
  count > 0 && sim.net.links.hasBay[sim.draft[count - 1]] ? sim.draft[count - 1] : NONE;

function isDraftFree(sim: Simulation, car: number, count: number): boolean {
  const bay = draftedBay(sim, count);
  for (let i = 0; i < count; i++) {
    const link = sim.draft[i];
    if (sim.roads.forced[link] === FORCED_SHUT || (link !== bay && sim.obstacles.blocks(link))) return false;
  }
  return bay === NONE || hasRoom(sim, car, bay);
}

function adoptDraft(sim: Simulation, car: number, count: number): void {
  const granted = sim.cars.pathGranted[car];
  for (let i = 0; i < count; i++) sim.cars.path[sim.pathIndex(car, granted + 1 + i)] = sim.draft[i];
  sim.cars.pathPlanned[car] = granted + count;
}

/** Fills `sim.draft`, and returns how many links it has, or `NONE`. */
function draftPassage(sim: Simulation, car: number, costs: Float32Array | undefined, keepWish: boolean): number {
  const { links } = sim.net;
  let link = sim.linkAtMark(car, sim.cars.pathGranted[car]);
  let count = 0;
  while (sizeOf(links.next, link) > 0) {
    const wishRoad = keepWish && count === 0 ? sim.cars.wishRoad[car] : NONE;
    const mustNear = count >= FREE_CHOICES;
    const routed = costs ? cheapestBranch(sim, link, costs, sim.longestPassage - count - 1) : NONE;
    link = routed === NONE ? randomBranch(sim, link, wishRoad, mustNear) : routed;
    if (link === NONE) return NONE;
    sim.draft[count++] = link;
    if (links.hasBay[link]) break;
  }
  return count;
}

function cheapestBranch(sim: Simulation, link: number, costs: Float32Array, hopsLeft: number): number {
  const { next, hopsToBay } = sim.net.links;
  let best = NONE;
  for (let i = next.first[link]; i < next.first[link + 1]; i++) {
    const to = next.items[i];
    if (sim.roads.closed[to]) continue;
    if (hopsToBay[to] <= hopsLeft && costs[to] < (best === NONE ? Infinity : costs[best])) best = to;
  }
  return best;
}

function randomBranch(sim: Simulation, link: number, wishRoad: number, mustNear: boolean): number {
  const { links, roles } = sim.net;
  const { prospect } = sim.roads;
  const bestS = bestOutlookAfter(sim, link);
  let chosen = NONE;
  let bestProspect = SHUT + 1;
  let total = 0;
  for (let i = links.next.first[link]; i < links.next.first[link + 1]; i++) {
    const to = links.next.items[i];
    if (prospect[to] < bestProspect || (mustNear && links.hopsToBay[to] >= links.hopsToBay[link])) continue;
    if (prospect[to] > bestProspect) total = 0;
    bestProspect = prospect[to];
    const wish = roles.road[to] === wishRoad ? WISH_FACTOR : 1;
    const weight = roles.appeal[to] * wish * willingness(sim.roads.outlookS[to] - bestS);
    total += weight;
    if (total === weight || sim.random.next() * total < weight) chosen = to;
  }
  return chosen;
}
