import { deepestM, highestM, OVER_WATER_M, type Rules } from './rules.ts';
import type { SurveySample } from './survey.ts';

/** The search keeps this far inside the height limits, to leave room for the true ground and for vertical curves. */
const SPARE_M = 0.6;
export const DECK_OVER_WATER_M = OVER_WATER_M + SPARE_M;
/** The share of the grade limit that the plan may count on, for the same reason. */
export const PLANNED_GRADE_SHARE = 0.88;

const CLIMB_PRICE = 0.35;
const SIDE_SLOPE_PRICE = 1.2;
const EARTH_PER_M = 0.09;
const EARTH_PER_M2 = 0.035;
const PIER_PER_M = 0.04;
/** On a bridge or in a tunnel, bends and grades cost this many times as much. */
const SHAPE_OF_STRUCTURE = 5;
const TURN_PRICE_PER_RAD = 10;
/** Bends tighter than this are always priced as uncomfortable. */
const COMFORT_RADIUS_M = 20;

/** What a metre of road costs. */
export class Prices {
  readonly #rules: Rules;
  readonly #deepestM: number;
  readonly #highestM: number;
  readonly #sharpBendPrice: number;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.#deepestM = deepestM(rules) - SPARE_M;
    this.#highestM = highestM(rules) - SPARE_M;
    this.#sharpBendPrice = 2 * Math.max(COMFORT_RADIUS_M, rules.minRadiusM) ** 2;
  }

  /**
   * The price of a metre, given `shape`, the price of its bend and grade. It is `Infinity` at a height that is not
   * allowed.
   */
  ofRoad(spot: SurveySample, y: number, shape: number): number {
    const rules = this.#rules;
    const aboveM = y - spot.groundY;
    if (aboveM > this.#highestM || -aboveM > this.#deepestM) return Infinity;
    const plain = 1 + spot.cost + shape;
    const built = plain + SHAPE_OF_STRUCTURE * shape;
    const isWet = spot.waterY > -Infinity;
    if (isWet && y < spot.waterY + DECK_OVER_WATER_M - 1e-6) return Infinity;
    if (isWet || aboveM > rules.maxFillM) return built + rules.bridgeCost * (1 + PIER_PER_M * aboveM);
    if (-aboveM > rules.maxCutM) return built + rules.tunnelCost;
    const sideSlope = Math.min(2, spot.perEast * spot.perEast + spot.perSouth * spot.perSouth);
    const earth = EARTH_PER_M * Math.abs(aboveM) + EARTH_PER_M2 * aboveM * aboveM + SIDE_SLOPE_PRICE * sideSlope;
    return plain + rules.earthworkCost * earth;
  }

  ofGrade(grade: number): number {
    const share = grade / this.#rules.maxGrade;
    return CLIMB_PRICE * this.#rules.heightStrength * share * share;
  }

  ofBend(curvature: number): number {
    const sharpness = Math.abs(curvature);
    return this.#rules.bendCost * sharpness * (TURN_PRICE_PER_RAD + this.#sharpBendPrice * sharpness);
  }
}

/** The height at which a road would lie here if no grade held it back. */
export const restingY = (spot: SurveySample) => Math.max(spot.groundY, spot.waterY + DECK_OVER_WATER_M);
