/**
 * A raycast vehicle. It takes a ground surface and the driver's input, and gives the pose of the body and the wheels.
 *
 * Each fixed step does this:
 *
 * 1. The driver's aids turn the input into steering angles and wheel forces.
 * 2. Rays find the ground under each wheel and the walls round the hull, and the springs bear the load.
 * 3. Sequential impulses solve the tyres' grip and the hull's contacts.
 * 4. The rigid body moves, by semi-implicit Euler integration.
 */

import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { checkPoint } from '../../core/input/require-number.ts';
import { softnessOf } from '../ground/grip.ts';
import type { GroundSurface, SurfaceHit } from '../ground/surface.ts';
import { FixedStep, GRAVITY_MPS2, type InputSource, STEP_S } from '../motion/fixed-step.ts';
import { footingAt, type Placement } from '../motion/placement.ts';
import { Rotation, type Xyzw } from '../motion/rotation.ts';
import { ImpulseAxis, RigidBody } from './body.ts';
import { DriverAids, type VehicleInput } from './driver-aids.ts';
import { Hull } from './hull.ts';
import { dragPerMOf, rideHeightOf, specOf, type VehicleSpec } from './spec.ts';
import { Wheel, type WheelState } from './wheel.ts';

const SOLVER_ROUNDS = 6;
const FASTEST_SPIN_RAD_PER_S = 12;
/** On soft ground, a car loses this share of its speed in a second, but brakes no harder than this. */
const PLOUGH_PER_S = 0.4;
const PLOUGH_MPS2 = 9;
const NO_INPUT: VehicleInput = {};

/**
 * A car on four sprung wheels. From the same placement, the same inputs give the same drive, to the last bit.
 *
 * @example
 * import { Vehicle, WorldSurface } from 'roadloom/query';
 * const car = new Vehicle(new WorldSurface(built), { x: -70, z: 1.6, headingRad: Math.PI / 2 });
 * for (let frame = 0; frame < 60; frame++) car.advance(1 / 60, { throttle: 1, steer: 0.1 });
 * console.log(car.position, car.speedMps);
 */
export class Vehicle {
  /** The ground that it drives on. It may be swapped between steps, as when the world is rebuilt. */
  ground: GroundSurface;
  readonly spec: Readonly<VehicleSpec>;
  /** Its centre of mass and its attitude after the last step. */
  readonly position: Xyz;
  readonly rotation: Xyzw;
  readonly velocity: Xyz;
  /** Its angular velocity in radians per second, about the world's axes. */
  readonly spin: Xyz;
  readonly forward: Xyz;
  readonly right: Xyz;
  readonly up: Xyz;
  /** Where to draw it: between the last two steps, as far as `advance` has come. */
  readonly drawnPosition: Xyz;
  readonly drawnRotation: Xyzw;
  /** Front left, front right, rear left, rear right. */
  readonly wheels: readonly WheelState[];
  #stepCount = 0;
  #impactMps = 0;
  readonly #body: RigidBody;
  readonly #wheels: Wheel[];
  readonly #hull: Hull;
  readonly #aids: DriverAids;
  readonly #clock = new FixedStep();
  readonly #before = { position: new Vector(), rotation: new Rotation() };
  readonly #drawn = { position: new Vector(), rotation: new Rotation() };

  constructor(ground: GroundSurface, options: Partial<VehicleSpec & Placement> & { speedMps?: number } = {}) {
    this.ground = ground;
    const spec = specOf(options);
    const body = new RigidBody(spec);
    this.spec = spec;
    this.#body = body;
    this.#wheels = [true, false].flatMap((front) => [
      new Wheel(body, spec, -1, front),
      new Wheel(body, spec, 1, front),
    ]);
    this.#hull = new Hull(body, spec);
    this.#aids = new DriverAids(body, spec, this.#wheels);
    this.wheels = this.#wheels;
    this.position = body.position;
    this.rotation = body.rotation;
    this.velocity = body.velocity;
    this.spin = body.spin;
    this.forward = body.forward;
    this.right = body.right;
    this.up = body.up;
    this.drawnPosition = this.#drawn.position;
    this.drawnRotation = this.#drawn.rotation;
    this.place({ x: 0, z: 0, ...options });
  }

  /** Its speed along its nose, which is negative in reverse. */
  get speedMps(): number {
    return this.#body.velocity.dot(this.#body.forward);
  }

  /** The compass bearing of its nose. */
  get headingRad(): number {
    return Math.atan2(this.forward.x, -this.forward.z);
  }

  /** What its body ran into hardest in the last step, while `impactMps` is above 0. */
  get impactHit(): Readonly<SurfaceHit> {
    return this.#hull.impactHit;
  }

  /** Whether any wheel is on the ground. */
  get grounded(): boolean {
    const wheels = this.#wheels;
    return wheels[0].grounded || wheels[1].grounded || wheels[2].grounded || wheels[3].grounded;
  }

  /** How fast its body ran into something in the last `step`, or at the most in the last `advance`; 0 if it did not. */
  get impactMps(): number {
    return this.#impactMps;
  }

  /** The curvature that full steering asks for at this speed. */
  get fullTurnRadPerM(): number {
    return this.#aids.fullTurnRadPerM;
  }

  /** Steps since it was placed. */
  get stepCount(): number {
    return this.#stepCount;
  }

  /** Stands it on the ground, and forgets all that went before. */
  place(placement: Placement & { speedMps?: number }): void {
    const body = this.#body;
    const { at, up, forward } = footingAt(this.ground, placement);
    body.rotation.setAxes(body.right.cross(forward, up), up, forward).writeAxes(body.right, body.up, body.forward);
    body.position.copy(at).add(up, rideHeightOf(this.spec));
    body.velocity.copy(forward).scale(placement.speedMps || 0);
    body.spin.set(0, 0, 0);
    this.#stepCount = this.#clock.share = this.#aids.steer = this.#impactMps = 0;
    for (const wheel of this.#wheels) {
      wheel.reset();
      wheel.touch(this.ground);
    }
    this.#aids.turnWheels(NO_INPUT);
    this.#remember();
    this.drawBetweenSteps(1);
  }

  /** Gives it an impulse in newton seconds, at a point of the world or else at its centre of mass. */
  push(impulse: Xyz, at: Xyz = this.position): void {
    for (const point of [impulse, at]) checkPoint(point);
    const axis = new ImpulseAxis(this.#body);
    axis.wanted = axis.direction.copy(impulse).size();
    axis.direction.normalize();
    axis.aim(new Vector().copy(at).add(this.position, -1));
    axis.push();
  }

  /** Moves it by an offset, out of something that it has sunk into. Its speed stays. */
  shift(offset: Xyz): void {
    checkPoint(offset);
    this.#body.position.add(offset, 1);
  }

  /** Moves on by `STEP_S`. */
  step(input: VehicleInput = NO_INPUT): void {
    const body = this.#body;
    const wheels = this.#wheels;
    this.#remember();
    this.#aids.turnWheels(input);
    this.#aids.workPedals(input);
    this.#hull.touch(this.ground);
    for (let i = 0; i < 4; i++) wheels[i].touch(this.ground);
    for (let i = 0; i < 4; i++) wheels[i].weigh(wheels[i ^ 1]);
    for (let i = 0; i < 4; i++) wheels[i].bear();

    body.velocity.scale(1 / (1 + dragPerMOf(this.spec) * body.velocity.size() * STEP_S));
    this.#plough();
    body.velocity.y -= GRAVITY_MPS2 * STEP_S;
    if (!this.grounded && this.#hull.touching === 0) this.#aids.level();
    for (let round = 0; round < SOLVER_ROUNDS; round++) {
      // The order of the wheels alternates, so that neither side of the car is favoured.
      for (let i = 0; i < 4; i++) wheels[i ^ (round & 1)].grip();
      this.#hull.resist();
    }
    for (let i = 0; i < 4; i++) wheels[i].roll();
    body.spin.scale(Math.min(1, FASTEST_SPIN_RAD_PER_S / body.spin.size()));
    this.#hull.guardMove(this.ground);
    body.move();
    this.#impactMps = this.#hull.impactMps;
    this.#stepCount++;
    this.drawBetweenSteps(1);
  }

  /** Takes as many steps as fit in a frame, and carries the rest over. */
  advance(deltaS: number, input: InputSource<VehicleInput> = NO_INPUT): void {
    let hardestMps = 0;
    for (let steps = this.#clock.stepsFor(deltaS); steps > 0; steps--) {
      this.step(typeof input === 'function' ? input(this.#stepCount) : input);
      hardestMps = Math.max(hardestMps, this.#impactMps);
    }
    this.#impactMps = hardestMps;
    this.drawBetweenSteps(this.#clock.share);
  }

  /** Wheels sink into fields and sand, which takes more the faster they go. */
  #plough(): void {
    const { velocity } = this.#body;
    let softness = 0;
    for (let i = 0; i < 4; i++) if (this.#wheels[i].grounded) softness += softnessOf(this.#wheels[i].hit) / 4;
    if (softness > 0) velocity.scale(1 - softness * STEP_S * Math.min(PLOUGH_PER_S, PLOUGH_MPS2 / velocity.size()));
  }

  #remember(): void {
    this.#before.position.copy(this.position);
    this.#before.rotation.copy(this.rotation);
  }

  /** Sets where to draw it, from 0 at the step before the last to 1 at the last. `advance` does this itself. */
  drawBetweenSteps(share: number): void {
    this.#drawn.position.copy(this.#before.position).approach(this.position, share);
    this.#drawn.rotation.copy(this.#before.rotation).approach(this.rotation, share);
  }
}
