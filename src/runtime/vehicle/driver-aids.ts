import { UP, Vector } from '../../core/geometry/mutable-vector.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { axisOf, GRAVITY_MPS2, STEP_S } from '../motion/fixed-step.ts';
import type { RigidBody } from './body.ts';
import { LAUNCH_MPS2, type VehicleSpec, wheelbaseOf } from './spec.ts';
import { CORNERING, type Wheel } from './wheel.ts';

/** What the driver does. Whatever is left out is 0. */
export interface VehicleInput {
  /** From -1 to 1. Against the way the car is rolling it brakes; from rest, below 0 reverses. */
  throttle?: number;
  /** From 0 to 1. */
  brake?: number;
  /** From -1, full left, to 1. Full is as tight a turn as the tyres can hold at this speed. */
  steer?: number;
  /** Locks the rear wheels, to slide round a corner. */
  handbrake?: boolean;
}

/** Angles are kept as tangents, so that a step needs no trigonometry, which differs between engines. */
const FULL_LOCK = 0.78;
const UNDERSTEER = (1 / CORNERING.front - 1 / CORNERING.rear) / GRAVITY_MPS2;
/** Full steering asks for this share of the grip. Backward the car would spin, so it asks for less. */
const BEYOND_GRIP = 1.25;
const REVERSE_GRIP = 0.6;
/** From straight to full takes a sixth of a second, and coming back is quicker. */
const STEER_PER_S = 6;
const RETURN_PER_S = 10;
const SLIDE_STARTS = 0.07;
const COUNTERSTEER = 0.9;

const REVERSE_MPS2 = 5;
const TOP_REVERSE_MPS = 14;
const BRAKE_MPS2 = 14;
const COASTING_MPS2 = 0.6;
/** Under this speed, with no throttle, the car holds itself on a hill. */
const HOLD_MPS = 0.5;
const FRONT_DRIVE = 0.35;
const FRONT_BRAKE = 0.65;

const LEVELLING_PER_S2 = 9;
const AIR_DAMPING_PER_S = 4;
/** In flight the nose follows the path by this share, as a dart's does. */
const NOSE_FOLLOWS = 0.6;

/** Turns what the driver wants into what each wheel does, in a way that is kind to keys that are only on or off. */
export class DriverAids {
  /** The steering input, after smoothing. */
  steer = 0;
  fullTurnRadPerM = 0;
  readonly #body: RigidBody;
  readonly #spec: VehicleSpec;
  readonly #wheels: readonly Wheel[];
  readonly #wantedUp = new Vector();
  readonly #turn = new Vector();

  constructor(body: RigidBody, spec: VehicleSpec, wheels: readonly Wheel[]) {
    this.#body = body;
    this.#spec = spec;
    this.#wheels = wheels;
  }

  turnWheels(input: VehicleInput): void {
    const { velocity, forward, right } = this.#body;
    const change = axisOf(input.steer, -1) - this.steer;
    const most = (change * this.steer < 0 ? RETURN_PER_S : STEER_PER_S) * STEP_S;
    this.steer += clamp(change, -most, most);

    const speedMps = velocity.dot(forward);
    const wheelbaseM = wheelbaseOf(this.#spec);
    const lockPerTurn = wheelbaseM + UNDERSTEER * Math.max(0, speedMps) * speedMps;
    const gripShare = speedMps < 0 ? REVERSE_GRIP : BEYOND_GRIP;
    const grippingTurn = (gripShare * this.#spec.grip * GRAVITY_MPS2) / (speedMps * speedMps);
    this.fullTurnRadPerM = Math.min(FULL_LOCK / lockPerTurn, grippingTurn);
    const rearSideMps = velocity.dot(right) + (this.#body.spin.dot(this.#body.up) * wheelbaseM) / 2;
    const slide = speedMps > 1 ? rearSideMps / (speedMps + 1) : 0;
    const counter = this.#spec.assist * COUNTERSTEER * (slide - clamp(slide, -SLIDE_STARTS, SLIDE_STARTS));
    const lock = clamp(this.steer * this.fullTurnRadPerM * lockPerTurn + counter, -FULL_LOCK, FULL_LOCK);
    for (let i = 0; i < this.#wheels.length; i++) {
      const wheel = this.#wheels[i];
      // Ackermann steering: the inner wheel turns further, so that both roll round one centre.
      if (wheel.front) wheel.steer = lock / Math.max(0.5, 1 - (lock * wheel.centre.x) / wheelbaseM);
    }
  }

  workPedals(input: VehicleInput): void {
    const { massKg, powerW } = this.#spec;
    const speedMps = this.#body.velocity.dot(this.#body.forward);
    const asked = axisOf(input.throttle, -1);
    const opposed = Math.sign(asked) * speedMps < -HOLD_MPS;
    const throttle = opposed ? 0 : asked;
    const holding = throttle === 0 && Math.abs(speedMps) < HOLD_MPS;
    const brake = holding ? 1 : Math.max(axisOf(input.brake, 0), opposed ? Math.abs(asked) : 0);
    const pullN =
      throttle > 0
        ? Math.min(massKg * LAUNCH_MPS2, powerW / Math.abs(speedMps))
        : massKg * Math.min(REVERSE_MPS2, Math.max(0, TOP_REVERSE_MPS + speedMps));
    const brakeN = massKg * (brake * BRAKE_MPS2 + (throttle === 0 ? COASTING_MPS2 : 0));
    for (let i = 0; i < this.#wheels.length; i++) {
      const wheel = this.#wheels[i];
      wheel.locked = !wheel.front && input.handbrake === true;
      wheel.driveN = wheel.locked ? 0 : (throttle * pullN * (wheel.front ? FRONT_DRIVE : 1 - FRONT_DRIVE)) / 2;
      wheel.brakeN = wheel.locked ? massKg * BRAKE_MPS2 : (brakeN * (wheel.front ? FRONT_BRAKE : 1 - FRONT_BRAKE)) / 2;
    }
  }

  /** Brings a flying car round to land on its wheels. */
  level(): void {
    const { velocity, spin, up } = this.#body;
    const assist = this.#spec.assist * STEP_S;
    const climb = (NOSE_FOLLOWS * velocity.y) / (velocity.dot(velocity) + 1);
    this.#wantedUp.copy(UP).add(velocity, -climb).normalize();
    spin.scale(1 - assist * AIR_DAMPING_PER_S).add(this.#turn.cross(up, this.#wantedUp), assist * LEVELLING_PER_S2);
  }
}
