import { length2 } from '../../core/geometry/vector.ts';
import type { Terminal } from './ends.ts';
import { GridSearch, KING_AND_KNIGHT_MOVES } from './grid-search.ts';
import { DECK_OVER_WATER_M, PLANNED_GRADE_SHARE, type Prices } from './prices.ts';
import { type GroundSurvey, SurveySample } from './survey.ts';

/** Cuttings and banks take up some of a slope that is too steep. The rest needs a longer road. */
const DETOUR_SHARE = 0.9;
const LOOK_AHEAD_M = 110;
const LEAST_STEEPNESS_CAP = 6;

/** Where the cheapest way over the lattice goes on to. */
interface GuideTarget {
  goal: number;
  /** The height of the ground a little way on, and how far that is. */
  aheadY: number;
  aheadM: number;
}

/**
 * The heuristic of the road search: a search back from the goals that ignores bends. It steers the real search round
 * lakes, hills and forbidden ground.
 */
export class Guide {
  readonly #survey: GroundSurvey;
  readonly #goals: readonly Terminal[];
  readonly #search: GridSearch;
  readonly #grade: number;
  readonly #goalOf: Int32Array;
  readonly #outlooks = new Map<number, GuideTarget>();
  /** The goal that the last estimate was for. */
  goal = 0;

  constructor(survey: GroundSurvey, prices: Prices, start: Terminal, goals: readonly Terminal[]) {
    const { rules, cellM, columns, rows, waterY, costs } = survey;
    const grade = PLANNED_GRADE_SHARE * rules.maxGrade;
    const steepnessCap = Math.max(LEAST_STEEPNESS_CAP, Math.min(rules.tunnelCost, 3 * LEAST_STEEPNESS_CAP));
    const [startColumn, startRow] = [(start.tip.x - survey.minX) / cellM, (start.tip.z - survey.minZ) / cellM];
    this.#survey = survey;
    this.#goals = goals;
    this.#grade = grade;
    this.#goalOf = new Int32Array(columns * rows).fill(-1);
    this.#search = new GridSearch({
      columns,
      rows,
      moves: KING_AND_KNIGHT_MOVES,
      estimate: (column, row) => cellM * length2(column - startColumn, row - startRow),
      stepCost: (from, to, length) => {
        survey.read(to);
        const lengthM = length * cellM;
        if (waterY[to] > -Infinity) return lengthM * (1 + costs[to] + rules.bridgeCost);
        const slope = Math.abs(this.#restingY(to) - this.#restingY(from)) / lengthM;
        const detour = Math.min(steepnessCap, DETOUR_SHARE * Math.max(0, slope / grade - 1));
        return lengthM * (1 + detour) * (1 + costs[to] + prices.ofGrade(Math.min(slope, grade)));
      },
    });
    goals.forEach(({ tip, extraCost, leadM }, goal) => {
      const first = survey.cornerAt(tip.x, tip.z);
      if (first < 0) return;
      survey.look(tip.x, tip.z, new SurveySample());
      for (const corner of [first, first + 1, first + columns, first + columns + 1]) {
        const gapM = length2(survey.xOf(corner) - tip.x, survey.zOf(corner) - tip.z);
        if (this.#search.startAt(corner, extraCost + leadM + gapM)) this.#goalOf[corner] = goal;
      }
    });
  }

  /** The cost still to pay from height `y` at a surveyed place. It is `Infinity` where no goal can be reached. */
  estimate(x: number, y: number, z: number, hereY: number): number {
    const survey = this.#survey;
    const first = survey.cornerAt(x, z);
    const east = (x - survey.xOf(first)) / survey.cellM;
    const south = (z - survey.zOf(first)) / survey.cellM;
    let sum = 0;
    let weights = 0;
    let nearest = -1;
    let mostWeight = 0;
    for (let i = 0; i < 4; i++) {
      const corner = first + (i & 1) + (i >> 1) * survey.columns;
      const cost = survey.costs[corner] === Infinity ? Infinity : this.#search.costTo(corner);
      if (cost === Infinity) continue;
      const weight = (i & 1 ? east : 1 - east) * (i >> 1 ? south : 1 - south) + 1e-6;
      sum += weight * cost;
      weights += weight;
      if (weight > mostWeight) {
        nearest = corner;
        mostWeight = weight;
      }
    }
    if (nearest < 0) return Infinity;
    const { goal, aheadY, aheadM } = this.#outlooks.get(nearest) ?? this.#lookOut(nearest);
    this.goal = goal;
    // The lattice assumes that the road is on the ground. A road that is below it still has that height to gain.
    const freeM = aheadM * this.#grade;
    const lagM = Math.max(0, Math.abs(aheadY - y) - freeM) - Math.max(0, Math.abs(aheadY - hereY) - freeM);
    const { tip, extraCost } = this.#goals[goal];
    const leastM = Math.max(Math.abs(tip.y - y) / this.#grade, length2(tip.x - x, tip.z - z));
    return Math.max(sum / weights + lagM / this.#grade, leastM + extraCost);
  }

  #restingY(corner: number): number {
    return Math.max(this.#survey.groundY[corner], this.#survey.waterY[corner] + DECK_OVER_WATER_M);
  }

  #lookOut(corner: number): GuideTarget {
    const survey = this.#survey;
    const search = this.#search;
    let ahead = corner;
    let aheadM = 0;
    for (let next = search.parentOf(ahead); next !== undefined && aheadM < LOOK_AHEAD_M; next = search.parentOf(next)) {
      aheadM += length2(survey.xOf(next) - survey.xOf(ahead), survey.zOf(next) - survey.zOf(ahead));
      ahead = next;
    }
    const goal = this.#goalFrom(corner);
    const aheadY = search.parentOf(ahead) === undefined ? this.#goals[goal].tip.y : this.#restingY(ahead);
    const outlook = { goal, aheadY, aheadM };
    this.#outlooks.set(corner, outlook);
    return outlook;
  }

  #goalFrom(corner: number): number {
    if (this.#goals.length === 1) return 0;
    let source = corner;
    for (let next = this.#search.parentOf(source); next !== undefined; next = this.#search.parentOf(next)) {
      const known = this.#outlooks.get(next);
      if (known) return known.goal;
      source = next;
    }
    return this.#goalOf[source];
  }
}
