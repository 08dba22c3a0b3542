import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import { Rotation } from '../motion/rotation.ts';
import type { VehicleSpec } from './spec.ts';

/** A rigid box. Its own axes are x to the right, y up and z backward. */
export class RigidBody {
  readonly position = new Vector();
  readonly rotation = new Rotation();
  readonly velocity = new Vector();
  /** The angular velocity in radians per second, about the world's axes. */
  readonly spin = new Vector();
  readonly right = new Vector();
  readonly up = new Vector();
  readonly forward = new Vector();
  readonly perKg: number;
  /** The inverse of the moment of inertia about each of its own axes. */
  readonly agility: Xyz;

  constructor({ massKg, widthM, heightM, lengthM }: VehicleSpec) {
    const about = (a: number, b: number) => 12 / (massKg * (a * a + b * b));
    this.perKg = 1 / massKg;
    this.agility = new Vector(about(heightM, lengthM), about(widthM, lengthM), about(widthM, heightM));
  }

  /** Converts a direction from its own axes to the world's. */
  toWorld(own: Xyz, out: Vector): Vector {
    return out.copy(this.right).scale(own.x).add(this.up, own.y).add(this.forward, -own.z);
  }

  move(): void {
    this.position.add(this.velocity, STEP_S);
    this.rotation.turn(this.spin, STEP_S).writeAxes(this.right, this.up, this.forward);
  }
}

/**
 * One row of the impulse solver: a direction at a point of a body, along which speed is measured and impulses are
 * applied.
 */
export class ImpulseAxis {
  readonly direction = new Vector();
  /** The inverse effective mass: the change of speed along the direction for each newton second. */
  give = 0;
  /** The impulse accumulated in this step, and the total that `push` should bring it to, in newton seconds. */
  impulse = 0;
  wanted = 0;
  readonly #body: RigidBody;
  readonly #torque = new Vector();
  readonly #spinChange = new Vector();

  constructor(body: RigidBody) {
    this.#body = body;
  }

  /** Starts a step at `arm` from the centre of mass, along `direction` as it now is. */
  aim(arm: Xyz): void {
    const { right, up, forward, agility, perKg } = this.#body;
    const torque = this.#torque.cross(arm, this.direction);
    this.#spinChange.copy(right).scale(torque.dot(right) * agility.x);
    this.#spinChange.add(up, torque.dot(up) * agility.y).add(forward, torque.dot(forward) * agility.z);
    this.give = perKg + torque.dot(this.#spinChange);
    this.impulse = 0;
  }

  speedMps(): number {
    return this.#body.velocity.dot(this.direction) + this.#body.spin.dot(this.#torque);
  }

  /** Applies the impulse that brings the step's total to `wanted`. */
  push(): void {
    const change = this.wanted - this.impulse;
    this.impulse = this.wanted;
    this.#body.velocity.add(this.direction, change * this.#body.perKg);
    this.#body.spin.add(this.#spinChange, change);
  }
}
