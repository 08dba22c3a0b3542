/**
 * Takes a route and a car's state, and gives the car's input for the next step.
 *
 * It plans a speed for each station, from the bends and the room to brake, and steers by pure pursuit of a point ahead.
 */

import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import type { Rectangle } from '../../core/geometry/rectangles.ts';
import { aheadOf, clamp, eastOf, northOf, rightOf } from '../../core/geometry/vector.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import type { Spline } from '../../roads/ribbons/spline.ts';
import { createSplineSample } from '../../roads/ribbons/spline-sample.ts';
import { GRAVITY_MPS2 } from '../motion/fixed-step.ts';
import type { Placement } from '../motion/placement.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';
import type { AutopilotRoute } from './route.ts';

/** What an autopilot must know of a car. A `Vehicle` is one, and a physics engine's car can be made into one. */
export interface Drivable {
  readonly position: Xyz;
  readonly forward: Xyz;
  readonly right: Xyz;
  readonly speedMps: number;
  /** The curvature that full steering gives at this speed. */
  readonly fullTurnRadPerM: number;
}

/** How hard an autopilot drives. */
export interface AutopilotOptions {
  maxSpeedMps?: number;
  /** The sideways acceleration that it asks of the tyres; 7 by default. Lower it for loose ground. */
  corneringMps2?: number;
  /** The braking that it plans with; 5 by default. */
  brakingMps2?: number;
  /** Gives what it must not run into, such as `() => traffic.carsNear(car.position, 100)`. */
  avoids?: () => readonly InTheWay[];
}

/** Something on the road. `y` is the height of the road under it. */
export interface InTheWay extends Rectangle {
  y: number;
  speedMps: number;
}

const STATION_M = 1;
const MOST_STATIONS = 1_000_000;
/** A bend is measured over this many stations to each side, which evens out the corners of a polyline. */
const BEND_STATIONS = 3;
/** How far the rear axle of a common car lies behind its middle. */
const REAR_AXLE_M = 1.3;
const LOOK_AHEAD_M = 1.6;
const LOOK_AHEAD_S = 0.3;
export const REACTION_S = 0.25;
const PLANNED_BRAKING_MPS2 = 50;
const PEDAL_PER_MPS = 0.5;
/** It stops this far before the end of an open route, where the road may end too. */
const STOP_SHORT_M = 3;
const ARRIVED_M = STOP_SHORT_M + 0.5;
/** A car that is further than this from where it was on the route has been moved. */
const LOST_M = 30;
/** It keeps this far from its own middle to what is ahead, and a little to each side. It looks once in so many steps. */
const CLEAR = { aheadM: 5.5, asideM: 1.2, upM: 3, brakingMps2: 3.5 };
const STEPS_A_LOOK = 6;
/** What crosses its way is expected where it will be after this time too. */
const FORESIGHT_S = 1.2;
const MERGING_COS = 0.9;

/** How far ahead of a car the point lies that it chases. */
export const lookAheadM = (speedMps: number) => LOOK_AHEAD_M + LOOK_AHEAD_S * speedMps;

const toTarget = new Vector();

/** The steering that takes a car through a point. */
export function steerToward(car: Drivable, target: Xyz): number {
  toTarget.copy(target).add(car.position, -1);
  const asideM = toTarget.dot(car.right);
  const aheadM = toTarget.dot(car.forward);
  // The circle through the car's middle and the target, with its centre on the line of the rear axle.
  const turnRadPerM = (2 * asideM) / (asideM * asideM + aheadM * (aheadM + 2 * REAR_AXLE_M));
  return aheadM > 0 ? clamp(turnRadPerM / car.fullTurnRadPerM, -1, 1) : Math.sign(asideM) || 1;
}

/** From -1, full brake, to 1, full throttle. */
export const pedalFor = (car: Drivable, wantedMps: number) => clamp((wantedMps - car.speedMps) * PEDAL_PER_MPS, -1, 1);

/**
 * Steers a car along a route by chasing a point ahead, and slows it in time for each bend.
 *
 * @example
 * import { Autopilot, routeOfLanes, Vehicle, wanderLanes, WorldSurface } from 'roadloom/query';
 * const pilot = new Autopilot(routeOfLanes(wanderLanes(built.lanes, built.lanes[0])));
 * const car = new Vehicle(new WorldSurface(built), pilot.startAt(5));
 * car.advance(1 / 60, () => pilot.drive(car));
 */
export class Autopilot {
  readonly #spline: Spline;
  readonly #speedsMps: Float64Array;
  readonly #sample = createSplineSample();
  readonly #offset = new Vector();
  readonly #input = { throttle: 0, brake: 0, steer: 0, handbrake: false };
  readonly #avoids: AutopilotOptions['avoids'];
  #clearMps = Infinity;
  #steps = 0;
  #progressM = 0;
  #lateralM = 0;

  constructor(route: AutopilotRoute | Spline, options: AutopilotOptions = {}) {
    const whole = 'spline' in route ? route : { spline: route };
    this.#spline = whole.spline;
    this.#avoids = options.avoids;
    this.#speedsMps = planSpeeds(whole, options);
  }

  /** How far along the route the car has come. On a closed route it goes on rising, lap after lap. */
  get progressM(): number {
    return this.#progressM;
  }

  /** How far the car is to the right of the route. */
  get lateralM(): number {
    return this.#lateralM;
  }

  /** Whether the car has reached the end of an open route. */
  get arrived(): boolean {
    return !this.#spline.closed && this.#progressM > this.#spline.lengthM - ARRIVED_M;
  }

  /** Takes up the route at this distance, and returns where to place a car there. */
  startAt(distanceM = 0): Required<Placement> {
    const { x, y, z, tangentX, tangentZ } = this.#spline.sampleAt(distanceM);
    this.#progressM = distanceM;
    return { x, y, z, headingRad: Math.atan2(tangentX, -tangentZ) };
  }

  /** The input for the car's next step. The same object is returned each time. */
  drive(car: Drivable): Required<VehicleInput> {
    const spline = this.#spline;
    const offset = this.#offset;
    let s = spline.sampleAt(this.#progressM, this.#sample);
    if (offset.copy(car.position).add(s, -1).size() > LOST_M) {
      s = spline.nearest(car.position.x, car.position.y, car.position.z, s);
      this.#progressM = s.distanceM;
      offset.copy(car.position).add(s, -1);
    }
    this.#progressM += offset.x * s.tangentX + offset.y * s.tangentY + offset.z * s.tangentZ;
    if (!spline.closed) this.#progressM = clamp(this.#progressM, 0, spline.lengthM);
    this.#lateralM = offset.x * s.rightX + offset.y * s.rightY + offset.z * s.rightZ;

    const speedMps = Math.max(0, car.speedMps);
    const targetM = this.#progressM + lookAheadM(speedMps);
    s = spline.sampleAt(targetM, s);
    const beyondM = spline.closed ? 0 : targetM - s.distanceM;
    const input = this.#input;
    input.steer = steerToward(car, offset.set(s.tangentX, s.tangentY, s.tangentZ).scale(beyondM).add(s, 1));

    const share = spline.sampleAt(this.#progressM + REACTION_S * speedMps, s).distanceM / spline.lengthM;
    const wantedMps = this.#speedsMps[Math.floor(share * (this.#speedsMps.length - 1))];
    if (this.#avoids && this.#steps++ % STEPS_A_LOOK === 0) this.#clearMps = this.#lookOut(this.#avoids(), speedMps);
    const pedal = this.arrived || this.#clearMps === 0 ? -1 : pedalFor(car, Math.min(wantedMps, this.#clearMps));
    input.throttle = Math.max(0, pedal);
    input.brake = Math.max(0, -pedal);
    return input;
  }

  /** The speed from which it can still slow down behind all that is on its route. */
  #lookOut(others: readonly InTheWay[], speedMps: number): number {
    const reactionM = CLEAR.aheadM + 2 * REACTION_S * speedMps;
    const sightM = 2 * reactionM + (speedMps * speedMps) / (2 * CLEAR.brakingMps2);
    let clearMps = Infinity;
    for (let aheadM = 2; aheadM < sightM && others.length > 0; aheadM++) {
      const s = this.#spline.sampleAt(this.#progressM + aheadM, this.#sample);
      for (const other of others) {
        const along = s.tangentX * eastOf(other.headingRad) + s.tangentZ * -northOf(other.headingRad);
        const crossingM = along > -Math.SQRT1_2 && along < MERGING_COS ? FORESIGHT_S * other.speedMps : 0;
        const isThere =
          Math.abs(rightOf(other, s)) < other.widthM / 2 + CLEAR.asideM &&
          Math.abs(aheadOf(other, s) - crossingM / 2) <
            (other.lengthM + crossingM) / 2 + CLEAR.asideM * (1 - Math.abs(along));
        if (!isThere || Math.abs(other.y - s.y) > CLEAR.upM) continue;
        const leaderMps = Math.max(0, other.speedMps * along);
        clearMps = Math.min(
          clearMps,
          Math.sqrt(Math.max(0, leaderMps ** 2 + 2 * CLEAR.brakingMps2 * (aheadM - reactionM))),
        );
      }
    }
    return clearMps;
  }
}

/** The speed at evenly spaced stations: what each bend allows, lowered to leave room to brake for the next. */
function planSpeeds(route: AutopilotRoute, options: AutopilotOptions): Float64Array {
  for (const key of ['maxSpeedMps', 'corneringMps2', 'brakingMps2'] as const) requireNumber(key, options[key], 0.1);
  const { spline, limitsMps = route.speedsMps?.slice(1) ?? [] } = route;
  // Each step aims for the speed that is planned at its end. Planned speeds heed the bends and the brakes already.
  const usual = route.speedsMps ? { cornering: Infinity, braking: PLANNED_BRAKING_MPS2 } : { cornering: 7, braking: 5 };
  const { maxSpeedMps = 150, corneringMps2 = usual.cornering, brakingMps2 = usual.braking } = options;
  const count = clamp(Math.ceil(spline.lengthM / STATION_M), 1, MOST_STATIONS);
  const stepM = spline.lengthM / count;
  const speedsMps = new Float64Array(count + 1);
  const sample = createSplineSample();
  for (let i = 0, point = 0; i <= count; i++) {
    let turnRadPerM = 0;
    for (let k = -BEND_STATIONS; k <= BEND_STATIONS; k += 0.5) {
      turnRadPerM += spline.sampleAt((i + k) * stepM, sample).turnRadPerM / (4 * BEND_STATIONS + 1);
    }
    while (spline.pointsM[point + 1] <= i * stepM && point < limitsMps.length - 1) point++;
    const bankHelpMps2 = -GRAVITY_MPS2 * spline.sampleAt(i * stepM, sample).rightY * Math.sign(turnRadPerM);
    const bendMps = Math.sqrt(Math.max(corneringMps2 / 2, corneringMps2 + bankHelpMps2) / Math.abs(turnRadPerM));
    speedsMps[i] = Math.min(maxSpeedMps, limitsMps[point] ?? maxSpeedMps, bendMps);
  }
  if (!spline.closed) speedsMps.fill(0, Math.max(0, count - STOP_SHORT_M / STATION_M));
  for (let lap = 0; lap < 2; lap++) {
    speedsMps[count] = spline.closed ? speedsMps[0] : 0;
    for (let i = count - 1; i >= 0; i--) {
      speedsMps[i] = Math.min(speedsMps[i], Math.sqrt(speedsMps[i + 1] ** 2 + 2 * brakingMps2 * stepM));
    }
  }
  return speedsMps;
}
