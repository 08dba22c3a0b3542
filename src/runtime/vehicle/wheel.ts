import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { clamp, TURN } from '../../core/geometry/vector.ts';
import type { GroundSurface, SurfaceHit } from '../ground/surface.ts';
import { GRAVITY_MPS2, STEP_S } from '../motion/fixed-step.ts';
import { RayProbe } from '../motion/ray-probe.ts';
import { ImpulseAxis, type RigidBody } from './body.ts';
import { rideHeightOf, type VehicleSpec, wheelbaseOf } from './spec.ts';

/** One wheel, for drawing it, and for sounds and skid marks. */
export interface WheelState {
  /** Its middle in the car's own axes: x to the right, y up and z backward. */
  readonly centre: Xyz;
  /** The tangent of its steering angle; positive to the right. */
  readonly steer: number;
  /** How far it has rolled forward, within one turn. */
  readonly rollRad: number;
  readonly grounded: boolean;
  /** What it stands on, while it is grounded. */
  readonly hit: Readonly<SurfaceHit>;
  readonly loadN: number;
  /** How fast the tyre slides over the ground; 0 while it grips. */
  readonly skidMps: number;
}

/** Sideways force per radian of slip, as a share of the load. A stiffer rear makes the car run straight. */
export const CORNERING = { front: 15, rear: 24 };
const REAR_GRIP = 1.1;
const LOCKED_GRIP = 0.5;
const DAMPING_RATIO = 0.5;
const ANTI_ROLL = 0.2;
/** The bump stop begins this share of the wheel's radius above rest, and is stiff at any spring rate. */
const BUMP_TRAVEL = 0.3;
const BUMP_STOP_HZ = 5;
const BUMP_DAMPING_PER_S = 14;
/** Ground counts as a wall if the cosine between its normal and the car's up is less than this. */
const LEAST_FACING = 0.4;
/** Tyres push at this share of the way down to the ground. The car leans, but slides before it would roll over. */
const ROLL_ARM = 0.85;
/** The share of the sideways force that is set aside before driving or braking may use the tyre. */
const STEERING_PRIORITY = 0.85;

/** A spring along a ray, and a tyre that is solved by impulses, so that it neither jitters nor creeps at rest. */
export class Wheel implements WheelState {
  readonly centre: Vector;
  readonly front: boolean;
  steer = 0;
  rollRad = 0;
  grounded = false;
  loadN = 0;
  skidMps = 0;
  /** What the driver asks of it in this step. */
  driveN = 0;
  brakeN = 0;
  locked = false;
  /** How far the spring is pressed in from hanging free. */
  squashM = 0;
  readonly #body: RigidBody;
  readonly #spec: VehicleSpec;
  readonly #probe = new RayProbe();
  readonly #spring: ImpulseAxis;
  readonly #along: ImpulseAxis;
  readonly #across: ImpulseAxis;
  /** The ray starts as far above the centre of mass as the ground is below, so a hard landing cannot outrun it. */
  readonly #mount: Vector;
  readonly #rateRadPerS: number;
  readonly #sagM: number;
  readonly #arm = new Vector();
  readonly #reach = new Vector();
  #limit = 0;
  #softness = 0;
  #rollingMps = 0;

  constructor(body: RigidBody, spec: VehicleSpec, side: -1 | 1, front: boolean) {
    this.#body = body;
    this.#spec = spec;
    this.front = front;
    this.#mount = new Vector(side * 0.44 * spec.widthM, rideHeightOf(spec), (front ? -0.5 : 0.5) * wheelbaseOf(spec));
    this.centre = new Vector().copy(this.#mount);
    this.#spring = new ImpulseAxis(body);
    this.#along = new ImpulseAxis(body);
    this.#across = new ImpulseAxis(body);
    this.#rateRadPerS = TURN * spec.springHz;
    this.#sagM = GRAVITY_MPS2 / (this.#rateRadPerS * this.#rateRadPerS);
  }

  get hit(): SurfaceHit {
    return this.#probe.hit;
  }

  reset(): void {
    this.steer = this.rollRad = this.loadN = this.skidMps = this.#rollingMps = 0;
  }

  touch(ground: GroundSurface): void {
    const body = this.#body;
    const { hit, normal } = this.#probe;
    const freeM = 2 * this.#mount.y + this.#sagM;
    const from = body.toWorld(this.#mount, this.#arm).add(body.position, 1);
    this.grounded =
      this.#probe.hits(ground, from, this.#reach.copy(body.up).scale(-freeM)) && normal.dot(body.up) > LEAST_FACING;
    this.squashM = this.grounded ? freeM - hit.rangeM : 0;
    this.centre.y = this.#mount.y - freeM + this.squashM + this.#spec.wheelRadiusM;
  }

  /** Works out this step's load. `opposite` is the other wheel on the axle. */
  weigh(opposite: Wheel): void {
    this.loadN = 0;
    if (!this.grounded) return;
    const body = this.#body;
    const { hit, normal } = this.#probe;
    const arm = this.#arm.set(hit.x, hit.y, hit.z).add(body.position, -1);
    this.#spring.direction.copy(normal);
    this.#spring.aim(arm);
    const rate = this.#rateRadPerS;
    const stoppedM = Math.max(0, this.squashM - this.#sagM - BUMP_TRAVEL * this.#spec.wheelRadiusM);
    const stopRate = TURN * BUMP_STOP_HZ;
    const sprung = rate * rate * (this.squashM + ANTI_ROLL * (this.squashM - opposite.squashM));
    const damping = 2 * DAMPING_RATIO * rate + (stoppedM > 0 ? BUMP_DAMPING_PER_S : 0);
    const lift = sprung + stopRate * stopRate * stoppedM - damping * this.#spring.speedMps();
    this.loadN = (Math.max(0, lift) * this.#spec.massKg) / 4;

    arm.add(body.up, (ROLL_ARM - 1) * arm.dot(body.up));
    const ahead = this.#along.direction.copy(body.forward).add(body.right, this.steer).flatten(normal).normalize();
    this.#across.direction.cross(ahead, normal);
    this.#along.aim(arm);
    this.#across.aim(arm);
    const share = this.locked ? LOCKED_GRIP : this.front ? 1 : REAR_GRIP;
    this.#limit = this.#spec.grip * hit.grip * share * this.loadN * STEP_S;
    const stiffness = (this.front ? CORNERING.front : CORNERING.rear) * this.loadN * STEP_S;
    this.#softness = Math.abs(this.#along.speedMps()) / stiffness;
  }

  bear(): void {
    if (this.loadN === 0) return;
    this.#spring.wanted = this.loadN * STEP_S;
    this.#spring.push();
  }

  /** One round of the solver. The tyre's grip is shared between steering and driving, and steering comes first. */
  grip(): void {
    if (this.loadN === 0) return;
    const along = this.#along;
    const across = this.#across;
    const limit = this.#limit;
    const sideways = (across.impulse * across.give - across.speedMps()) / (across.give + this.#softness);
    const kept = STEERING_PRIORITY * Math.min(limit, Math.abs(sideways));
    const alongLimit = Math.sqrt(limit * limit - kept * kept);
    const drive = this.driveN * STEP_S;
    const brake = this.brakeN * STEP_S;
    const stopping = along.impulse - along.speedMps() / along.give;
    along.wanted = clamp(clamp(stopping, drive - brake, drive + brake), -alongLimit, alongLimit);
    // The rear keeps all of its sideways grip, or lifting off or braking in a bend would spin the car.
    const acrossLimit = this.front ? Math.sqrt(Math.max(0, limit * limit - along.wanted * along.wanted)) : limit;
    across.wanted = clamp(sideways, -acrossLimit, acrossLimit);
    across.push();
    along.push();
  }

  roll(): void {
    this.skidMps = 0;
    if (this.loadN > 0) {
      this.#rollingMps = this.#along.speedMps();
      const slidingMps = Math.abs(this.#across.speedMps()) - this.#softness * this.#limit;
      this.skidMps = Math.max(0, slidingMps, this.locked ? Math.abs(this.#rollingMps) : 0);
    }
    if (!this.locked) this.rollRad = (this.rollRad + (this.#rollingMps * STEP_S) / this.#spec.wheelRadiusM) % TURN;
  }
}
