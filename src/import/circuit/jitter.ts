// What a receiver adds to a recording: scribbles where the car stood still, stray fixes, and noise on every point.

import { listOf } from '../../core/collections/group-by.ts';
import { quantileOf } from '../../core/collections/quantile.ts';
import { faired } from '../../core/geometry/curves/fairing.ts';
import { turnAt } from '../../core/geometry/polyline.ts';
import { bearing, DEG, distance, lerp, rightOf } from '../../core/geometry/vector.ts';
import { type Lap, meanOf, type TrackPoint } from './lap.ts';

const SAME_PLACE_M = 0.05;
/** No car turns by this much from one point to the next, so a few such turns close together are a scribble. */
const SCRIBBLE = { turnRad: 100 * DEG, turns: 3, radiusM: 12 };
/** A line with fewer points than this was drawn, and each of its corners is meant. */
const LEAST_RECORDED_POINTS = 20;
const STRAY = { turnRad: 120 * DEG, besideRad: 30 * DEG };
/** Less noise than this is left to the builder's own fit. No point is moved by more than the most. */
const NOISE_M = { least: 0.1, mostMove: 5 };
/** The steps of a drawn line are mostly longer than this, and differ from the next by this ratio. */
const DRAWN = { stepM: 8, ratio: 1.25 };
const STEP_M = 4;
/** What a value may be moved by, however little noise it has, and the reach of its smoothing. */
const SMOOTHING = {
  y: { tolerance: 0.25, reachM: 36 },
  widthM: { tolerance: 0.15, reachM: 12 },
  bankDeg: { tolerance: 0.5, reachM: 20 },
};
/** Heights are often rounded to one of these. */
const ROUNDINGS_M = [10, 5, 1, 0.5];

/** Leaves out each point that lies where the one before it does. */
export function withoutRepeats<P extends TrackPoint>(points: readonly P[]): P[] {
  const moving: P[] = [];
  for (const point of points) {
    if (moving.length === 0 || distance(point, moving[moving.length - 1]) >= SAME_PLACE_M) moving.push(point);
  }
  return moving;
}

const turnOf = (points: readonly TrackPoint[], i: number) =>
  points[i - 1] && points[i + 1] ? turnAt(points[i - 1], points[i], points[i + 1]) : 0;

/** Each scribble becomes one point in its middle, and stray fixes go. */
export function withoutJitter(given: readonly TrackPoint[]): TrackPoint[] {
  let points = withoutRepeats(given);
  if (points.length < LEAST_RECORDED_POINTS) return points;
  // What is left of a wide scribble is a smaller one.
  for (let pass = 0; pass < 3; pass++) points = withoutRepeats(withoutStrays(withoutScribbles(points)));
  return points;
}

function withoutScribbles(points: readonly TrackPoint[]): TrackPoint[] {
  const isSharp = (i: number) => Math.abs(turnOf(points, i)) > SCRIBBLE.turnRad;
  const kept: TrackPoint[] = [];
  for (let first = 0; first < points.length; first++) {
    let [last, turns] = [first, 0];
    for (
      let i = first;
      isSharp(first) && i < points.length && distance(points[i], points[first]) < SCRIBBLE.radiusM;
      i++
    ) {
      if (isSharp(i)) [last, turns] = [i, turns + 1];
    }
    kept.push(
      turns < SCRIBBLE.turns
        ? points[first]
        : meanOf(points.slice(first, last + 1).map((point) => ({ point, weight: 1 }))),
    );
    if (turns >= SCRIBBLE.turns) first = last;
  }
  return kept;
}

/** A stray is a point at which the line doubles back, and then turns the other way to go on as it did. */
function withoutStrays(points: readonly TrackPoint[]): TrackPoint[] {
  const usualStepM = quantileOf(
    points.slice(1).map((point, i) => distance(points[i], point)),
    0.5,
  );
  return points.filter((point, i) => {
    const turnRad = turnOf(points, i);
    if (Math.abs(turnRad) < STRAY.turnRad) return true;
    const besideRad = [i - 1, i + 1].map((k) => turnOf(points, k));
    const isSpike = besideRad.every((otherRad) => -otherRad * Math.sign(turnRad) > STRAY.besideRad);
    const isOvershot = besideRad.some((otherRad) => Math.abs(otherRad) > STRAY.turnRad);
    const legM = Math.min(distance(points[i - 1], point), distance(point, points[i + 1]));
    return !isSpike && !isOvershot && legM > usualStepM / 2;
  });
}

/**
 * The standard deviation of the noise in some values, from how far each lies from the cubic through its four neighbours.
 * Real corners spoil some of those, so it is judged from the smaller ones.
 */
function noiseOf({ alongM }: Lap, valueAt: (i: number, about: number) => number): number {
  const misses = listOf(Math.max(0, alongM.length - 4), (first) => {
    const [middle, others] = [first + 2, [first, first + 1, first + 3, first + 4]];
    const weights = others.map((i) =>
      others.reduce(
        (weight, k) => (k === i ? weight : (weight * (alongM[middle] - alongM[k])) / (alongM[i] - alongM[k])),
        1,
      ),
    );
    const miss = others.reduce((sum, i, k) => sum + weights[k] * valueAt(i, middle), -valueAt(middle, middle));
    return Math.abs(miss) / Math.hypot(1, ...weights);
  });
  // Two fifths of a normal distribution lie within 0.52 deviations of its middle.
  return alongM.length < LEAST_RECORDED_POINTS ? 0 : quantileOf(misses, 0.4) / 0.52;
}

/** A value of a lap at even steps, smoothed, and the way to read it between them. */
function smoothed(lap: Lap, key: keyof TrackPoint, reachM: number, tolerance: number): (atM: number) => number {
  const steps = Math.max(4, Math.ceil(lap.lengthM / STEP_M));
  const [stepM, { isClosed }] = [lap.lengthM / steps, lap];
  const given = listOf(steps + (isClosed ? 0 : 1), (i) => lap.at(i * stepM)[key] as number);
  const values = faired(given, { stepM, reachM, tolerance, isClosed });
  return (atM) => {
    const i = Math.min(steps - 1, Math.floor(atM / stepM));
    return lerp(values[i], values[(i + 1) % values.length], atM / stepM - i);
  };
}

/** A receiver gives a point at even times, and a hand only where the line bends. What looks like noise is then its shape. */
function isDrawn({ alongM }: Lap): boolean {
  const stepsM = alongM.slice(1).map((atM, i) => atM - alongM[i]);
  const ratios = stepsM.slice(1).map((stepM, i) => Math.max(stepM / stepsM[i], stepsM[i] / stepM));
  return quantileOf(stepsM, 0.5) > DRAWN.stepM && quantileOf(ratios, 0.5) > DRAWN.ratio;
}

/** The lap without the noise in its plan, if it has any. */
export function withSmoothPlan(lap: Lap): Lap {
  const { points } = lap;
  const asideM = (i: number, about: number) =>
    rightOf({ ...points[about], headingRad: bearing(points[about - 2], points[about + 2]) }, points[i]);
  const noiseM = noiseOf(lap, asideM);
  if (noiseM < NOISE_M.least || isDrawn(lap)) return lap;
  const [reachM, toleranceM] = [4 + 12 * Math.cbrt(noiseM), Math.min(3.5 * noiseM, NOISE_M.mostMove)];
  const [xAt, zAt] = (['x', 'z'] as const).map((key) => smoothed(lap, key, reachM, toleranceM));
  const steps = Math.max(4, Math.ceil(lap.lengthM / STEP_M));
  return lap.through(
    listOf(steps + 1, (i) => (i * lap.lengthM) / steps),
    (point, atM) => ({ ...point, x: xAt(atM), z: zAt(atM) }),
  );
}

/** Gives the heights, widths and banks of a lap without their noise. `given` has them as they came. */
export function smoothValues(lap: Lap, given: Lap): (atM: number) => Partial<TrackPoint> {
  const keys = (['y', 'widthM', 'bankDeg'] as const).filter((key) => lap.points[0][key] !== undefined);
  const isRoundedTo = (stepM: number) => given.points.every(({ y = 0 }) => y % stepM === 0);
  const curves = keys.map((key) => {
    const noise = noiseOf(given, (i) => given.points[i][key] as number);
    const rounding =
      key === 'y' && given.points.length >= LEAST_RECORDED_POINTS ? (ROUNDINGS_M.find(isRoundedTo) ?? 0) : 0;
    const { tolerance, reachM } = SMOOTHING[key];
    return smoothed(lap, key, reachM * Math.max(1, Math.cbrt(4 * noise)), Math.max(tolerance, 5 * noise, rounding));
  });
  return (atM) => Object.fromEntries(keys.map((key, i) => [key, curves[i](atM)]));
}
