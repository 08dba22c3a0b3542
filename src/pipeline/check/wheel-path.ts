import { clamp } from '../../core/geometry/vector.ts';
import { DRIVABLE } from './drivable.ts';
import type { PathSteps } from './steps.ts';
import { MOST_LEG_STEPS, type TrackLeg } from './wheel-tracks.ts';

/** In `WheelPath.faces`: no face has been met at a step, or what lies there needs a closer look. */
export const NO_FACE = -1;
export const IN_DOUBT = -2;

/**
 * The places of one wheel along a leg, in the frame of its band, and what a first look has found at each. Place 0 is the step
 * before the leg. It is filled again for each wheel and leg.
 */
export class WheelPath {
  count = 0;
  readonly alongM = new Float64Array(MOST_LEG_STEPS + 1);
  readonly acrossM = new Float64Array(MOST_LEG_STEPS + 1);
  minAcrossM = 0;
  maxAcrossM = 0;
  /** The height of the lane at each place. */
  readonly laneYs = new Float64Array(MOST_LEG_STEPS + 1);
  /** The lowest face high over each place that is seen from its front, and the lowest that is seen from behind. */
  readonly ceilingYs = new Float64Array(MOST_LEG_STEPS + 1);
  readonly roofYs = new Float64Array(MOST_LEG_STEPS + 1);
  /** The one face near the lane's height at each place, if that is road which faces up. */
  readonly faces = new Int32Array(MOST_LEG_STEPS + 1);
  /** The height of that face, and otherwise not a number. */
  readonly heights = new Float64Array(MOST_LEG_STEPS + 1);
  /** Whether the bumper may hit something on its way to each place. */
  readonly mayHit = new Uint8Array(MOST_LEG_STEPS + 1);
  /** The length along the band that is selected. */
  leastM = 0;
  mostM = 0;
  /** The inner wheel can roll backward in a tight bend. */
  #isForward = true;

  follow(steps: PathSteps, shifts: readonly number[], { from, to, band }: TrackLeg, side: number): void {
    const { alongM, acrossM } = this;
    this.count = to - from + 1;
    this.minAcrossM = Infinity;
    this.maxAcrossM = -Infinity;
    this.#isForward = true;
    for (let place = 0, i = from - 1; i < to; place++, i++) {
      const x = steps[i * 3] + side * shifts[i * 2];
      const z = steps[i * 3 + 2] + side * shifts[i * 2 + 1];
      alongM[place] = band.along(x, z);
      acrossM[place] = band.across(x, z);
      if (acrossM[place] < this.minAcrossM) this.minAcrossM = acrossM[place];
      if (acrossM[place] > this.maxAcrossM) this.maxAcrossM = acrossM[place];
      if (place > 0 && alongM[place] < alongM[place - 1]) this.#isForward = false;
      this.laneYs[place] = steps[i * 3 + 1];
      this.ceilingYs[place] = this.roofYs[place] = Infinity;
      this.faces[place] = NO_FACE;
      this.heights[place] = Number.NaN;
      this.mayHit[place] = 0;
    }
  }

  select(leastM: number, mostM: number): void {
    this.leastM = leastM;
    this.mostM = mostM;
  }

  /** Keeps the length on which `perAlong * along + perAcross * across + base` may be 0 or more. */
  narrow(perAlong: number, perAcross: number, base: number): void {
    const most = base + perAcross * (perAcross > 0 ? this.maxAcrossM : this.minAcrossM);
    if (perAlong > 0) this.leastM = Math.max(this.leastM, -most / perAlong);
    else if (perAlong < 0) this.mostM = Math.min(this.mostM, -most / perAlong);
    else if (most < 0) this.mostM = -Infinity;
  }

  /** All the selected places but place 0 lie from this one up to `endOfSelected`. */
  firstSelected(): number {
    return this.#isForward ? Math.max(1, this.#countBefore(this.leastM)) : 1;
  }

  endOfSelected(): number {
    return this.#isForward ? this.#countBefore(this.mostM) : this.count;
  }

  /** The places are about a step apart, so a guess is seldom out by more than one. */
  #countBefore(limitM: number): number {
    const { alongM, count } = this;
    let before = clamp(Math.ceil((limitM - alongM[0]) / DRIVABLE.stepM), 0, count) | 0;
    while (before > 0 && alongM[before - 1] >= limitM) before--;
    while (before < count && alongM[before] < limitM) before++;
    return before;
  }
}
