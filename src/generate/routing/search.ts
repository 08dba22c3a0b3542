import FlatQueue from 'flatqueue';
import { biarc } from '../../core/geometry/curves/biarc.ts';
import { keepsRadius } from '../../core/geometry/curves/connect.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { advance } from '../../core/geometry/curves/path.ts';
import { bearing, clamp, DEG, distance, lerp, type Pose, positiveAngle, TURN } from '../../core/geometry/vector.ts';
import type { Terminal } from './ends.ts';
import type { Guide } from './guide.ts';
import {
  climbM,
  crowds,
  crowdsItself,
  fitHeights,
  isAllowed,
  lineAlong,
  type PricingContext,
  type RouteLine,
  stationAt,
} from './line.ts';
import { DECK_OVER_WATER_M, restingY } from './prices.ts';
import { SurveySample } from './survey.ts';

/** How hard one search tries. */
export interface Effort {
  /** The weight of the heuristic, as in weighted A*. Above 1 the search is quicker, and its route a little dearer. */
  greed: number;
  maxStates: number;
  /** Tests every step against the caller's own map, for forbidden ground too small for the lattice. */
  isExact: boolean;
}

/** A place, heading and height that the road can reach. */
interface State extends Pose {
  y: number;
  cost: number;
  rank: number;
  goal: number;
  /** The step that led here. */
  parent: State | undefined;
  curvature: number;
  isDoubtful: boolean;
  key: number;
  /** The rest of the way, if this state is an arrival. */
  finish: RouteLine | undefined;
}

const HEADINGS = 24;
const LEVELS = 32;
const SHARPEST_STEP_RAD = 60 * DEG;
const TURN_SHARES = [0, -0.17, 0.17, -0.45, 0.45, -1, 1];
/** Steps ahead at which the ground is read, so that the road climbs in time for a bridge or a hill. */
const FAR_STEPS = 3;
const FINISH_STEPS = 4;
const DONE = -Infinity;

/** A* over arcs, with the road's heading and its own height in the state. */
export class RoadSearch {
  readonly #site: PricingContext;
  readonly #guide: Guide;
  readonly #goals: readonly Terminal[];
  readonly #effort: Effort;
  readonly #stepM: number;
  readonly #probes: number;
  readonly #curvatures: number[];
  readonly #open = new FlatQueue<State>();
  readonly #ranks = new Map<number, number>();
  readonly #spots: SurveySample[];
  readonly #far = new SurveySample();
  /** The state that came nearest to a goal, by the estimate of the cost left. */
  nearest: State | undefined;
  states = 0;

  constructor(site: PricingContext, guide: Guide, goals: readonly Terminal[], effort: Effort) {
    const { rules, survey } = site;
    this.#site = site;
    this.#guide = guide;
    this.#goals = goals;
    this.#effort = effort;
    this.#stepM = Math.max(2 * survey.cellM, 0.35 * rules.minRadiusM);
    this.#probes = Math.ceil(this.#stepM / survey.cellM - 1e-6);
    this.#spots = Array.from({ length: this.#probes }, () => new SurveySample());
    const sharpest = Math.min(1 / rules.minRadiusM, SHARPEST_STEP_RAD / this.#stepM);
    this.#curvatures = TURN_SHARES.map((share) => share * sharpest);
  }

  /** Finds a line from the tip of the start's lead to that of a goal's. A line counts only if `isSound` accepts it. */
  run(
    start: Terminal,
    isSound: (line: RouteLine, goal: number) => boolean,
  ): { line: RouteLine; goal: number } | undefined {
    const { tip, headingRad } = start;
    const spot = this.#site.survey.look(tip.x, tip.z, new SurveySample());
    const leftCost = this.#guide.estimate(tip.x, tip.y, tip.z, restingY(spot));
    if (leftCost === Infinity) return undefined;
    const aimRad = bearing(tip, this.#goals[this.#guide.goal].tip);
    for (let i = 0; i < (headingRad === undefined ? HEADINGS : 1); i++) {
      const pose = { x: tip.x, z: tip.z, headingRad: headingRad ?? aimRad + (i * TURN) / HEADINGS };
      this.#add(pose, tip.y, 0, leftCost, -1 - i, undefined, 0, false);
    }
    for (let state = this.#open.pop(); state && this.states < this.#effort.maxStates; state = this.#open.pop()) {
      if (state.finish) {
        this.states += state.finish.length;
        const line = this.#lineTo(state);
        if (!crowdsItself(this.#site.rules, line) && isSound(line, state.goal)) return { line, goal: state.goal };
      } else if (state.rank === this.#ranks.get(state.key)) {
        const isFree = this.#isFree(state);
        this.#ranks.set(state.key, isFree ? DONE : Infinity);
        if (isFree) this.#expand(state);
      }
    }
    return undefined;
  }

  #add(
    { x, z, headingRad }: Pose,
    y: number,
    cost: number,
    leftCost: number,
    key: number,
    parent: State | undefined,
    curvature: number,
    isDoubtful: boolean,
  ): void {
    const rank = cost + this.#effort.greed * leftCost;
    if (!(rank < (this.#ranks.get(key) ?? Infinity))) return;
    this.#ranks.set(key, rank);
    const goal = this.#guide.goal;
    this.#open.push(
      { x, y, z, headingRad, cost, rank, goal, parent, curvature, isDoubtful, key, finish: undefined },
      rank,
    );
  }

  /** Runs the costly tests. They wait until a state is taken from the queue, which most states never are. */
  #isFree(state: State): boolean {
    const { rules } = this.#site;
    const { parent } = state;
    if (!parent) return true;
    let alongM = this.#stepM;
    for (let to = parent; to.parent; to = to.parent, alongM += this.#stepM) {
      if (crowds(rules, state, to.parent, to, alongM)) return false;
    }
    if (!state.isDoubtful && !this.#effort.isExact) return true;
    return isAllowed(rules, stationAt(parent, 0, this.#stepM, state.curvature));
  }

  #expand(state: State): void {
    this.states++;
    if (!this.nearest || state.rank - state.cost < this.nearest.rank - this.nearest.cost) this.nearest = state;
    this.#tryToFinish(state);
    for (const curvature of this.#curvatures) this.#step(state, curvature);
  }

  #step(state: State, curvature: number): void {
    const { rules, survey, prices } = this.#site;
    const stepM = this.#stepM;
    const probes = this.#probes;
    const spots = this.#spots;
    let pose: Pose = state;
    let isDoubtful = false;
    for (let probe = 0; probe < probes; probe++) {
      pose = advance(state, (stepM * (probe + 1)) / probes, curvature);
      if (survey.look(pose.x, pose.z, spots[probe]).cost === Infinity) return;
      isDoubtful ||= spots[probe].isDoubtful;
    }
    const here = spots[probes - 1];
    const mostM = climbM(rules, { lengthM: stepM, curvature });
    let lowestY = here.waterY + DECK_OVER_WATER_M;
    let farY = restingY(here);
    const eastM = stepM * Math.sin(pose.headingRad);
    const southM = -stepM * Math.cos(pose.headingRad);
    for (let ahead = 1; ahead <= FAR_STEPS; ahead += rules.ground.waterAt ? 1 : FAR_STEPS - 1) {
      const far = survey.look(pose.x + ahead * eastM, pose.z + ahead * southM, this.#far);
      if (far.cost === Infinity) break;
      lowestY = Math.max(lowestY, far.waterY + DECK_OVER_WATER_M - (ahead - 1) * mostM);
      farY = lerp(state.y, restingY(far), 1 / (ahead + 1));
    }
    const { tip } = this.#goals[state.goal];
    const evenY = lerp(state.y, tip.y, Math.min(1, stepM / distance(state, tip)));
    const bendPrice = prices.ofBend(curvature);
    let lastKey = -1;
    // The road may follow the ground, make for the ground farther on, or hold one grade to the goal.
    for (let choice = 0; choice < 3; choice++) {
      const wishedY = choice === 0 ? here.groundY : Math.max(lowestY, choice === 1 ? farY : evenY);
      const y = clamp(Math.max(wishedY, here.waterY + DECK_OVER_WATER_M), state.y - mostM, state.y + mostM);
      const key = this.#keyOf(pose, y - restingY(here), mostM);
      if (key === lastKey || this.#ranks.get(key) === DONE) continue;
      const shape = bendPrice + prices.ofGrade((y - state.y) / stepM);
      let cost = state.cost;
      for (let probe = 0; probe < probes; probe++) {
        cost += (stepM / probes) * prices.ofRoad(spots[probe], lerp(state.y, y, (probe + 1) / probes), shape);
      }
      if (cost === Infinity) continue;
      if (Math.abs(y - wishedY) > 0) lastKey = key;
      const leftCost = this.#guide.estimate(pose.x, y, pose.z, restingY(here));
      this.#add(pose, y, cost, leftCost, key, state, curvature, isDoubtful);
    }
  }

  /** States with one key count as the same. Heights are told apart finely near the ground, and coarsely far from it. */
  #keyOf({ x, z, headingRad }: Pose, aboveM: number, unitM: number): number {
    const { survey } = this.#site;
    const binM = 0.7 * this.#stepM;
    const place = Math.floor((z - survey.minZ) / binM) * survey.columns + Math.floor((x - survey.minX) / binM);
    const heading = Math.round((positiveAngle(headingRad) * HEADINGS) / TURN) % HEADINGS;
    const level = Math.min(LEVELS / 2 - 1, Math.floor(Math.sqrt((1.5 * Math.abs(aboveM)) / Math.max(1, unitM))));
    return (place * HEADINGS + heading) * LEVELS + LEVELS / 2 + (aboveM < 0 ? -level : level);
  }

  #tryToFinish(state: State): void {
    const { rules, survey } = this.#site;
    const { tip, headingRad, extraCost, leadM } = this.#goals[state.goal];
    const gapM = distance(state, tip);
    if (gapM > FINISH_STEPS * this.#stepM + 2 * rules.minRadiusM) return;
    if (Math.abs(tip.y - state.y) > rules.maxGrade * (gapM + 3 * rules.minRadiusM)) return;
    const arrival = { x: tip.x, z: tip.z, headingRad: headingRad ?? 2 * bearing(state, tip) - state.headingRad };
    const smooth = biarc(state, arrival);
    const isFair = smooth && keepsRadius(smooth, rules.minRadiusM) && smooth.lengthM < 2 * gapM;
    const path = isFair ? smooth : dubins(state, arrival, rules.minRadiusM);
    if (path.totalTurnRad > 0.7 * TURN) return;
    const finish = lineAlong(state, path.pieces, survey.cellM);
    const lastCost = fitHeights(this.#site, finish, state.y, tip.y);
    if (lastCost === Infinity || !finish.every((piece) => isAllowed(rules, piece))) return;
    const cost = state.cost + lastCost + extraCost + leadM;
    // An arrival is ranked like the states beside it, or weighted A* would take the first one however dear.
    const rank = state.cost + lastCost * Math.sqrt(this.#effort.greed) + this.#effort.greed * (extraCost + leadM);
    this.#open.push({ ...state, cost, rank, finish }, rank);
  }

  #lineTo(arrival: State): RouteLine {
    const parts = [arrival.finish as RouteLine];
    for (let state = arrival; state.parent; state = state.parent) {
      const { parent, curvature, y } = state;
      const part = lineAlong(parent, [{ lengthM: this.#stepM, curvature }], this.#stepM / this.#probes).slice(0, -1);
      parts.push(part.map((station, i) => ({ ...station, y: lerp(parent.y, y, i / part.length) })));
    }
    return parts.reverse().flat();
  }
}
