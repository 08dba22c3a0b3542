import { UP, Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { GroundSurface } from '../ground/surface.ts';
import { RayProbe } from '../motion/ray-probe.ts';

/** What a chase camera follows: a `Vehicle`, a `Walker`, or anything like them. */
export interface Chased {
  readonly drawnPosition: Xyz;
  readonly velocity: Xyz;
  readonly forward: Xyz;
  readonly up: Xyz;
  /** If given, the camera stays out of it. */
  readonly ground?: GroundSurface;
}

/** Where a chase camera sits. The defaults suit a car. */
export interface ChaseOptions {
  distanceM?: number;
  heightM?: number;
  /** How far above the subject's position it looks. */
  aimHeightM?: number;
  /** The field of view at rest. It widens with speed. */
  fovDeg?: number;
}

interface Settable {
  set(x: number, y: number, z: number): unknown;
}

/** As much of a three.js `PerspectiveCamera` as `applyTo` needs. */
export interface AimableCamera {
  position: Settable;
  up: Settable;
  fov: number;
  /** Turns the camera toward a point. */
  lookAt(x: number, y: number, z: number): void;
  /** Called after `fov` has been set. */
  updateProjectionMatrix(): void;
}

const SWING_PER_S = 5;
const TILT_PER_S = 6;
const EASE_OUT_PER_S = 2.5;
/** At this speed the view is at its widest. */
const FAST_MPS = 50;
const FAST_WIDENING_DEG = 14;
/** From this speed it looks half along the path and half along the nose. */
const SLIDE_MPS = 12;
const WALL_CLEARANCE_M = 0.4;
/** A subject whose lean has a cosine above this leaves the horizon mostly level. */
const UPRIGHT = 0.85;
const LEAST_LEAN = 0.3;

/** The share of the way to go in this time, the same at any frame rate. */
const ease = (perS: number, elapsedS: number) => 1 - Math.exp(-perS * elapsedS);

/**
 * Trails a subject: it swings out in bends, rolls with a loop, and comes in where a wall would hide the view.
 *
 * @example
 * import { ChaseCamera, Vehicle, WorldSurface } from 'roadloom/query';
 * import { PerspectiveCamera } from 'three';
 * const chase = new ChaseCamera({ distanceM: 6.5 });
 * chase.follow(new Vehicle(new WorldSurface(built), { x: -70, z: 1.6 }), 1 / 60);
 * chase.applyTo(new PerspectiveCamera());
 */
export class ChaseCamera {
  readonly #position = new Vector();
  readonly #target = new Vector();
  readonly #up = new Vector();
  readonly position: Xyz = this.#position;
  readonly target: Xyz = this.#target;
  readonly up: Xyz = this.#up;
  fovDeg: number;
  readonly #options: Required<ChaseOptions>;
  readonly #ahead = new Vector();
  readonly #scratch = new Vector();
  readonly #probe = new RayProbe();
  #boomShare = 1;
  #fresh = true;

  constructor({ distanceM = 6.5, heightM = 1.4, aimHeightM = 1.1, fovDeg = 56 }: ChaseOptions = {}) {
    this.#options = { distanceM, heightM, aimHeightM, fovDeg };
    this.fovDeg = fovDeg;
  }

  /** Makes the next `follow` jump into place, as after a respawn. */
  reset(): void {
    this.#fresh = true;
  }

  /** Call once a frame, after the subject has advanced. */
  follow(subject: Chased, deltaS: number): void {
    const { distanceM, heightM, aimHeightM, fovDeg } = this.#options;
    const elapsedS = this.#fresh ? Number.POSITIVE_INFINITY : Math.max(0, deltaS || 0);
    const wanted = this.#scratch.copy(subject.velocity);
    const speedMps = wanted.size();
    const aheadMps = Math.max(0, wanted.dot(subject.forward));
    // Looking partly along the path shows a slide for what it is.
    wanted.scale(Math.min(1, aheadMps / SLIDE_MPS) / (speedMps || 1)).add(subject.forward, 1);
    this.#ahead.approach(wanted.normalize(), ease(SWING_PER_S, elapsedS)).normalize();
    // Only speed can hold a subject upside down; one that has rolled over is watched from above.
    const lean = clamp((1 - subject.up.y) / (1 - UPRIGHT), LEAST_LEAN, 1) * Math.min(1, aheadMps / (SLIDE_MPS / 2));
    this.#up.approach(wanted.copy(UP).approach(subject.up, lean), ease(TILT_PER_S, elapsedS)).normalize();
    const wideDeg = fovDeg + FAST_WIDENING_DEG * Math.min(1, speedMps / FAST_MPS);
    this.fovDeg += (wideDeg - this.fovDeg) * ease(EASE_OUT_PER_S, elapsedS);

    this.#target.copy(subject.drawnPosition).add(this.#up, aimHeightM);
    const boom = wanted.copy(this.#ahead).scale(-distanceM).add(this.#up, heightM);
    const blocked = subject.ground && this.#probe.hits(subject.ground, this.#target, boom);
    const freeShare = blocked ? Math.max(WALL_CLEARANCE_M, this.#probe.hit.rangeM - WALL_CLEARANCE_M) / boom.size() : 1;
    this.#boomShare = Math.min(freeShare, this.#boomShare + (1 - this.#boomShare) * ease(EASE_OUT_PER_S, elapsedS));
    this.#position.copy(this.#target).add(boom, this.#boomShare);
    this.#fresh = false;
  }

  /** Places and aims a three.js camera, and sets its field of view. */
  applyTo(camera: AimableCamera): void {
    const { position, up, target } = this;
    camera.position.set(position.x, position.y, position.z);
    camera.up.set(up.x, up.y, up.z);
    camera.lookAt(target.x, target.y, target.z);
    camera.fov = this.fovDeg;
    camera.updateProjectionMatrix();
  }
}
