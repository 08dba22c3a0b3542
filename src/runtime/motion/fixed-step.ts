/** The length of one step of a vehicle or a walker. */
export const STEP_S = 1 / 120;
export const GRAVITY_MPS2 = 9.81;

/** After a longer pause, such as a hidden tab, the time is dropped and not caught up. */
export const LONGEST_FRAME_S = 0.25;

/** The same input for every step of a frame, or a function that gives each step's own. */
export type InputSource<Input> = Input | ((step: number) => Input);

/** Turns frames of any length into whole steps. */
export class FixedStep {
  /** How far the time has come from the last step toward the next, from 0 to 1. */
  share = 0;

  stepsFor(deltaS: number): number {
    this.share += (deltaS > 0 ? Math.min(deltaS, LONGEST_FRAME_S) : 0) / STEP_S;
    const steps = Math.floor(this.share);
    this.share -= steps;
    return steps;
  }
}

/** An axis of input within its range; 0 if it is missing or not a number. */
export const axisOf = (value: number | undefined, least: number) => Math.min(1, Math.max(least, value || 0));
