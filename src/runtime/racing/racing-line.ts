import { requireNumber } from '../../core/input/require-number.ts';
import { Spline } from '../../roads/ribbons/spline.ts';
import type { AutopilotRoute } from '../control/route.ts';
import { GRAVITY_MPS2 } from '../motion/fixed-step.ts';
import { specOf, type VehicleSpec } from '../vehicle/spec.ts';
import { leastCurvature } from './least-curvature.ts';
import { speedProfile, USED_GRIP } from './speed-profile.ts';
import type { Circuit } from './track.ts';
import { Track } from './track.ts';

/** A line round a circuit, and how fast a car can go along it. An `Autopilot` drives it at those speeds. */
export interface RacingLine extends AutopilotRoute {
  /** At each of the circuit's points, how far right of the middle it lies, and the speed there. */
  rightsM: number[];
  speedsMps: number[];
  /** Of a flying lap at those speeds, or of a stage from rest to rest. */
  lapTimeS: number;
}

/** The car that a line is for, and how near to the limits it may come. */
export interface RacingLineOptions extends Partial<VehicleSpec> {
  /** From the side of the car to the track limit; 0.45 of the car's width by default. */
  marginM?: number;
}

const MARGIN_SHARE = 0.45;

/** The line with these offsets from the middle of a track. */
function lineAt(track: Track, rightsM: number[], car: VehicleSpec): RacingLine {
  const places = rightsM.map((rightM, i) => {
    const { x, y, z } = track.poseAt(i, rightM);
    return { x, y, z };
  });
  const spline = new Spline(places, { closed: track.circuit.closed });
  return { spline, rightsM, ...speedProfile(track, places, car) };
}

/** At each point, how far to either side of the middle the middle of a car may go. */
export function roomOf({ widthsM }: Circuit, car: VehicleSpec, marginM = MARGIN_SHARE * car.widthM): number[] {
  requireNumber('marginM', marginM, 0);
  return widthsM.map((widthM) => Math.max(0, (widthM - car.widthM) / 2 - marginM));
}

/** The line of least curvature between two borders. */
export function lineBetween(
  track: Track,
  lowsM: readonly number[],
  highsM: readonly number[],
  car: VehicleSpec,
): RacingLine {
  const flatOutRadiusM = car.topSpeedMps ** 2 / (USED_GRIP.cornering * car.grip * GRAVITY_MPS2);
  return lineAt(track, leastCurvature(track, lowsM, highsM, flatOutRadiusM), car);
}

/**
 * The line of least curvature within a circuit's limits, with the speeds that a car can hold on it.
 *
 * @example
 * ```js fragment
 * import { Autopilot, circuitOf, racingLine } from 'roadloom/query';
 * const line = racingLine(circuitOf(built), { powerW: 400_000, grip: 1.6 });
 * const pilot = new Autopilot(line);
 * ```
 */
export function racingLine(circuit: Circuit, options: RacingLineOptions = {}): RacingLine {
  const [track, car] = [new Track(circuit), specOf(options)];
  const roomM = roomOf(circuit, car, options.marginM);
  return lineBetween(
    track,
    roomM.map((ownM) => -ownM),
    roomM,
    car,
  );
}

/** The middle of the track, with the speeds that a car can hold on it. */
export const centreLine = (circuit: Circuit, car: Partial<VehicleSpec> = {}): RacingLine =>
  lineAt(
    new Track(circuit),
    circuit.points.map(() => 0),
    specOf(car),
  );
