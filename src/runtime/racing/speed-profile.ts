// How fast a car can go along a line. Each point allows what its bend, its bank and its crest do. One pass backward then
// leaves room to brake, and one forward holds the car to its engine. Both use only the grip that the bend leaves over.

import type { Xyz } from '../../core/geometry/mutable-vector.ts';
import { turnAt } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { GRAVITY_MPS2 } from '../motion/fixed-step.ts';
import { dragPerMOf, LAUNCH_MPS2, type VehicleSpec } from '../vehicle/spec.ts';
import type { Track } from './track.ts';

/** The share of the tyres' grip that a driver dares to use. */
export const USED_GRIP = { cornering: 0.8, braking: 0.72 };
/** However hard it corners, a car may brake or pull with this share of that. */
const LEAST_LEFT = 0.2;

export function speedProfile(
  track: Track,
  places: readonly Xyz[],
  car: VehicleSpec,
): { speedsMps: number[]; lapTimeS: number } {
  const { closed, crossSlopes } = track.circuit;
  const count = places.length;
  const stepsM = places.map((place, i) => distance(place, places[track.indexOf(i + 1)]));
  const grades = places.map((place, i) => (places[track.indexOf(i + 1)].y - place.y) / (stepsM[i] || 1));
  const friction = USED_GRIP.cornering * car.grip;
  const bendsMps = places.map((place, i) => {
    if (!closed && (i === 0 || i === count - 1)) return 0;
    const before = track.indexOf(i - 1);
    const aboutM = (stepsM[before] + stepsM[i]) / 2;
    const curvature = turnAt(places[before], place, places[track.indexOf(i + 1)]) / aboutM;
    const bank = -crossSlopes[i] * Math.sign(curvature);
    // A crest takes weight off the tyres. A dip adds some, but not for long enough to count on.
    const crest = Math.max(0, (grades[before] - grades[i]) / aboutM);
    const needed = Math.abs(curvature) * (1 - friction * bank) + friction * crest;
    return needed > 0 ? Math.sqrt((GRAVITY_MPS2 * Math.max(friction / 2, friction + bank)) / needed) : Infinity;
  });
  const speedsMps = bendsMps.map((bendMps) => Math.min(bendMps, car.topSpeedMps));
  const gripLeftMps2 = (i: number) => {
    const used = bendsMps[i] > 0 ? (speedsMps[i] / bendsMps[i]) ** 4 : 0;
    return USED_GRIP.braking * car.grip * GRAVITY_MPS2 * Math.max(LEAST_LEFT, Math.sqrt(1 - used));
  };
  const limit = (i: number, from: number, gainMps2: number, stepM: number) => {
    speedsMps[i] = Math.min(speedsMps[i], Math.sqrt(Math.max(1, speedsMps[from] ** 2 + 2 * gainMps2 * stepM)));
  };
  // A lap is passed twice, so that each pass carries across the start line.
  const steps = (closed ? 2 : 1) * track.steps;
  for (let step = steps - 1; step >= 0; step--) {
    const [i, next] = [track.indexOf(step), track.indexOf(step + 1)];
    limit(i, next, gripLeftMps2(next) + GRAVITY_MPS2 * grades[i], stepsM[i]);
  }
  for (let step = 0; step < steps; step++) {
    const [i, next] = [track.indexOf(step), track.indexOf(step + 1)];
    const pullMps2 = Math.min(LAUNCH_MPS2, gripLeftMps2(i), car.powerW / (car.massKg * speedsMps[i]));
    limit(next, i, pullMps2 - dragPerMOf(car) * speedsMps[i] ** 2 - GRAVITY_MPS2 * grades[i], stepsM[i]);
  }
  const lapTimeS = stepsM.reduce(
    (sum, stepM, i) => sum + (stepM && (2 * stepM) / (speedsMps[i] + speedsMps[track.indexOf(i + 1)])),
    0,
  );
  return { speedsMps, lapTimeS };
}
