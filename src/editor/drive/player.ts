import {
  type Autopilot,
  ChaseCamera,
  type Chased,
  createSurfaceHit,
  type Placement,
  type PlayerInput,
  Vehicle,
  Walker,
  type Xyz,
} from '../../query.ts';
import { HORIZON_OWNER } from '../../three/horizon.ts';
import type { DrivingCourse } from './course.ts';

const ON_FOOT_CAMERA = { distanceM: 3.6, heightM: 0.7, aimHeightM: 1.5 };
const PARKED = { brake: 1 };
const DOOR_M = 1.5;
const WALKER_TURN_RAD_PER_S = 2.6;
/** A car that has lain on its side or roof for this long, or that an autopilot cannot move, is put back. */
const HELPLESS_S = 2.5;
const TIPPED = 0.35;
const CRAWL_MPS = 1;
/** An autopilot that takes over further than this from a way puts the car on it first. */
const TAKE_OVER_M = 3;

/** The user in the world: in the car, in the car with the autopilot driving, or on foot. */
export class Player {
  readonly car: Vehicle;
  walker: Walker | undefined;
  pilot: Autopilot | undefined;
  camera = new ChaseCamera();
  braking = false;
  /** The way that the player looks on foot. Turning on the spot and walking backward do not turn a `Walker`. */
  readonly walkView = { x: 0, y: 0, z: -1 };
  #course: DrivingCourse;
  #watched: Chased | undefined;
  #walkHeadingRad = 0;
  #helplessS = 0;
  #wasOnRibbon = false;
  readonly #walk = { moveX: 0, moveZ: 0, jump: false };
  /** Where the player last touched the ground, to start again from after a fall. */
  readonly #lastGround = { x: 0, y: 0, z: 0 };

  constructor(course: DrivingCourse, near: Xyz) {
    this.#course = course;
    this.car = new Vehicle(course.ground);
    this.restartNear(near);
  }

  /** Carries on in a world that was built anew. */
  moveTo(course: DrivingCourse): void {
    this.#course = course;
    this.car.ground = course.ground;
    this.restartNear(this.#lastGround);
  }

  restartNear(near: Xyz): void {
    const start = this.#course.startNear(near);
    this.startAt(start?.placement ?? { x: near.x, z: near.z }, this.pilot && start?.pilot);
  }

  startAt(placement: Placement, pilot?: Autopilot): void {
    this.car.place(placement);
    this.pilot = pilot;
    this.walker = undefined;
    this.camera = new ChaseCamera();
    this.#helplessS = 0;
    Object.assign(this.#lastGround, this.car.position);
  }

  toggleAutopilot(): void {
    const start = this.pilot ? undefined : this.#course.startNear(this.car.position);
    this.pilot = start?.pilot;
    if (!start) return;
    const { position, forward } = this.car;
    const { x, z, headingRad = 0 } = start.placement;
    const facesOn = forward.x * Math.sin(headingRad) - forward.z * Math.cos(headingRad) > Math.SQRT1_2;
    if (this.walker || !facesOn || Math.hypot(x - position.x, z - position.z) > TAKE_OVER_M) this.restartNear(position);
  }

  toggleOnFoot(): void {
    const { position, right, forward } = this.car;
    this.pilot = undefined;
    this.#walkHeadingRad = Math.atan2(forward.x, -forward.z);
    const toLeft = { ...position, directionX: -right.x, directionY: -right.y, directionZ: -right.z, lengthM: DOOR_M };
    const asideM = this.#course.ground.cast(toLeft, createSurfaceHit()) ? DOOR_M : -DOOR_M;
    const door = { x: position.x + asideM * right.x, y: position.y, z: position.z + asideM * right.z };
    this.walker = this.walker
      ? undefined
      : new Walker(this.#course.ground, { ...door, headingRad: this.#walkHeadingRad });
    this.#watched = this.walker && { ...this.walker, forward: this.walkView };
    this.camera = new ChaseCamera(this.walker && ON_FOOT_CAMERA);
  }

  advance(deltaS: number, input: PlayerInput): void {
    if (input.throttle !== 0 || input.steer !== 0) this.pilot = undefined;
    if (this.walker) this.#walkOn(this.walker, deltaS, input);
    this.braking = this.walker !== undefined || input.handbrake || input.throttle * this.car.speedMps < 0;
    this.car.advance(deltaS, this.pilot ? this.#steerByPilot : this.walker ? PARKED : input);

    const { position, grounded } = this.walker ?? this.car;
    const under = this.car.wheels.find((wheel) => wheel.loadN > 0)?.hit.owner;
    // A track in the air has only the backdrop under it.
    const hasLeftTrack = this.#wasOnRibbon && under?.id === HORIZON_OWNER.id;
    if (under) this.#wasOnRibbon = under.kind === 'ribbon';
    if (grounded && !hasLeftTrack) Object.assign(this.#lastGround, position);
    const stalled = Math.hypot(this.car.velocity.x, this.car.velocity.y, this.car.velocity.z) < CRAWL_MPS;
    const helpless = !this.walker && stalled && (this.car.up.y < TIPPED || this.pilot !== undefined);
    this.#helplessS = helpless ? this.#helplessS + deltaS : 0;
    if (input.reset || hasLeftTrack || this.#helplessS > HELPLESS_S || position.y < this.#course.lowestY)
      this.restartNear(this.#lastGround);
    this.camera.follow(this.walker ? (this.#watched ?? this.walker) : this.car, deltaS);
  }

  readonly #steerByPilot = () => {
    const input = this.pilot?.drive(this.car) ?? PARKED;
    this.braking = input.brake > 0.1;
    return input;
  };

  #walkOn(walker: Walker, deltaS: number, { steer, throttle, jump }: PlayerInput): void {
    this.#walkHeadingRad += steer * WALKER_TURN_RAD_PER_S * deltaS;
    this.walkView.x = Math.sin(this.#walkHeadingRad);
    this.walkView.z = -Math.cos(this.#walkHeadingRad);
    this.#walk.moveX = throttle * this.walkView.x;
    this.#walk.moveZ = throttle * this.walkView.z;
    this.#walk.jump = jump;
    walker.advance(deltaS, this.#walk);
  }
}
