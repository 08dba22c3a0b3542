// A jump is a hump that a road's `strips` lay over a length of it. It is added to the finished heights, so the solver, which
// keeps grades gentle, never sees it. It rises and falls as one wave of a cosine, so it can be driven either way at any speed.
import { clamp, evenSteps, lerp, TURN } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/ranges.ts';
import type { LaidStrip } from '../profile/laid-strips.ts';
import { marksOf } from '../profile/laid-strips.ts';
import type { Knotted } from './vertical-profile.ts';
import { VerticalProfile } from './vertical-profile.ts';

export interface Jump extends Range {
  riseM: number;
  /** Whether it was made longer, or moved, than the world asks. */
  isEased: boolean;
}

/** As much of a run as its jumps depend on. */
type Jumped = Pick<Knotted, 'lengthM' | 'isClosed'> & {
  strips: readonly LaidStrip[];
  arms: readonly { setbackM: number }[];
};

const USUAL_RISE_M = 1;
/** The sharpest bend of a crest, as the change of grade in a metre. */
const SHARPEST = 0.14;
/** A jump has at least this many knots, and they lie no farther apart than this. */
const KNOTS = { least: 12, longestM: 2 };
const STATIONS = 48;
/** Between a jump and a junction. */
const RUN_UP_M = 2;

const shortestM = (riseM: number) => Math.PI * Math.sqrt((2 * Math.abs(riseM)) / SHARPEST);

/** One that a node has cut in two is one again. */
export function jumpsOf(run: Jumped): Jump[] {
  const wished: (Range & { riseM: number })[] = [];
  for (const { look, fromM, toM } of marksOf(run.strips, 'jump').sort((a, b) => a.fromM - b.fromM)) {
    const last = wished.at(-1);
    if (last && fromM < last.toM) last.toM = Math.max(last.toM, toM);
    else wished.push({ fromM, toM, riseM: look.heightM ?? USUAL_RISE_M });
  }
  const [startM, endM] = [run.arms[0].setbackM + RUN_UP_M, run.lengthM - run.arms[1].setbackM - RUN_UP_M];
  return wished.map(({ fromM, toM, riseM }) => {
    const lengthM = Math.max(0, Math.min(Math.max(toM - fromM, shortestM(riseM)), endM - startM));
    const firstM = clamp((fromM + toM - lengthM) / 2, startM, endM - lengthM);
    const isEased = Math.abs(firstM - fromM) + Math.abs(firstM + lengthM - toM) > 1;
    return {
      fromM: firstM,
      toM: firstM + lengthM,
      riseM: riseM * Math.min(1, (lengthM / shortestM(riseM || 1)) ** 2),
      isEased,
    };
  });
}

/** Chaikin's corner cutting halves the knots of a quadratic B-spline, and leaves its curve as it is. */
function halved(controls: Float64Array, isClosed: boolean): Float64Array {
  const count = controls.length / 2;
  return new Float64Array(4 * (isClosed ? count : count - 1)).map((_, i) => {
    const [control, spline] = [i >> 2, i & 1];
    return lerp(controls[2 * control + spline], controls[2 * ((control + 1) % count) + spline], i & 2 ? 3 / 4 : 1 / 4);
  });
}

/** A run's profile, with knots close enough for its jumps, and those added. */
export function withJumps(run: Jumped, plain: VerticalProfile): VerticalProfile {
  const jumps = jumpsOf(run).filter(({ fromM, toM }) => toM - fromM > 1);
  if (jumps.length === 0) return plain;
  const { lengthM, isClosed } = run;
  const wantedM = Math.min(KNOTS.longestM, ...jumps.map(({ fromM, toM }) => (toM - fromM) / KNOTS.least));
  let controls = plain.isLevel
    ? new Float64Array(plain.unknowns).map((_, i) => (i % 2 ? 0 : plain.heightAt(0)))
    : plain.controls;
  let { stepM } = plain;
  for (; stepM > wantedM; stepM /= 2) controls = halved(controls, isClosed);
  for (const { fromM, toM, riseM } of jumps) {
    const waveM = (atM: number) => (riseM * (1 - Math.cos(TURN * clamp((atM - fromM) / (toM - fromM), 0, 1)))) / 2;
    // The curve passes inside its controls, and this much more at the crest makes up for that.
    const gain = 1 / (1 - (Math.PI * stepM) ** 2 / (4 * (toM - fromM) ** 2));
    for (
      let control = Math.floor(fromM / stepM);
      (control - 1) * stepM < toM && 2 * control < controls.length;
      control++
    )
      controls[2 * control] += gain * waveM((control - 1 / 2) * stepM);
  }
  return new VerticalProfile({ lengthM, isClosed, knotM: stepM }, controls);
}

/** The stations that keep a mesh smooth over a run's jumps. */
export const jumpStations = (run: Jumped): number[] =>
  jumpsOf(run).flatMap(({ fromM, toM }) => evenSteps(toM - fromM, STATIONS).map((alongM) => fromM + alongM));
