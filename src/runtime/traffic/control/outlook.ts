/**
 * Cars that turn at random would pile up wherever many lanes drain into few, which real drivers avoid. So each link
 * keeps the delay to be expected from there on, and roaming cars lean away from the branches where it is longer.
 */
import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { slownessOf } from '../statistics.ts';

/** Each link's expected delay is renewed once in this time, and moves this share of the way to its present delay. */
const RENEW_S = 2;
const SMOOTHING = 0.1;
/** The delay that a metre of standing queue means. */
const QUEUE_S_PER_M = 0.3;
/** Delay this far ahead counts half. */
const HORIZON_M = 600;
/** A branch with this much more delay than the best is a quarter as likely. */
const TOLERANCE_S = 25;

/** The factor on the chance of taking a branch, given how much its delay exceeds that of the best. */
export function willingness(excessS: number): number {
  const shyness = 1 + (excessS * excessS) / (TOLERANCE_S * TOLERANCE_S);
  return 1 / (shyness * shyness);
}

/** Renews this step's share of the links. */
export function renewOutlooks(sim: Simulation): void {
  const { count } = sim.net.links;
  const turns = Math.round(RENEW_S / sim.stepS);
  const share = Math.ceil(count / turns);
  const first = (sim.totals.steps % turns) * share;
  for (let link = first; link < Math.min(count, first + share); link++) renewOutlook(sim, link);
}

function renewOutlook(sim: Simulation, link: number): void {
  const { delayS, outlookS, loadM, prospect } = sim.roads;
  const { next, lengthM } = sim.net.links;
  const front = sim.queues.front[link];
  const nowS =
    front === NONE ? 0 : sim.cars.standingS[sim.carOf(front)] + QUEUE_S_PER_M * loadM[link] * slownessOf(sim, link);
  delayS[link] += SMOOTHING * (nowS - delayS[link]);

  const bestS = bestOutlookAfter(sim, link);
  let weights = 0;
  let sumS = 0;
  for (let i = next.first[link]; i < next.first[link + 1]; i++) {
    const to = next.items[i];
    if (prospect[to] < prospect[link]) continue;
    const weight = sim.net.roles.appeal[to] * willingness(outlookS[to] - bestS);
    weights += weight;
    sumS += weight * outlookS[to];
  }
  outlookS[link] = delayS[link] + (weights > 0 ? ((sumS / weights) * HORIZON_M) / (HORIZON_M + lengthM[link]) : 0);
}

/** The least expected delay among the branches that a car on the link would consider. */
export function bestOutlookAfter({ net, roads }: Simulation, link: number): number {
  const { next } = net.links;
  let bestS = Infinity;
  for (let i = next.first[link]; i < next.first[link + 1]; i++) {
    const to = next.items[i];
    if (roads.prospect[to] >= roads.prospect[link] && roads.outlookS[to] < bestS) bestS = roads.outlookS[to];
  }
  return bestS === Infinity ? 0 : bestS;
}
