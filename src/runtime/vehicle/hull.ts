import { Vector } from '../../core/geometry/mutable-vector.ts';
import { copyHit, createSurfaceHit, type GroundSurface } from '../ground/surface.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import { RayProbe } from '../motion/ray-probe.ts';
import { ImpulseAxis, type RigidBody } from './body.ts';
import { rideHeightOf, type VehicleSpec } from './spec.ts';

/** Friction is low, so that a car slides along a wall and does not stick to it. */
const FRICTION = 0.25;
const BOUNCE = 0.15;
/** This much penetration is left in place, so that a contact at rest is found again in the next step. */
const RESTING_DEPTH_M = 0.01;
/** A point is pushed out no faster than the car moves, plus this. */
const ESCAPE_MPS = 3;

/** The right half of the outline, as shares of the half width and the half length. */
const SILL = [
  [0, 1],
  [0.45, 0.99],
  [0.9, 0.95],
  [1, 0.6],
  [1, 0.2],
];
const BELT = [
  [0, 0.97],
  [0.9, 0.92],
  [1, 0.4],
  [1, 0],
];
const ROOF = [[0.7, 0.3]];
/** The sill's height, as a share of the wheel's radius. The sill clears a curb, and the belt meets a guard rail. */
const SILL_HEIGHT = 0.95;
const BELT_HEIGHT = 2.2;
/** The nose and tail are higher, to clear a ramp or a loop. */
const SILL_END_RISE = 0.35;

class HullContact {
  readonly push: ImpulseAxis;
  readonly rub: ImpulseAxis;
  leaveMps = 0;

  constructor(body: RigidBody) {
    this.push = new ImpulseAxis(body);
    this.rub = new ImpulseAxis(body);
  }
}

/** The shell of a car, as points that rays from its middle keep out of walls, roofs and the ground. */
export class Hull {
  /** The fastest that a point ran into something in the last step. */
  impactMps = 0;
  readonly impactHit = createSurfaceHit();
  touching = 0;
  readonly #body: RigidBody;
  readonly #points: Vector[];
  readonly #contacts: HullContact[];
  readonly #probe = new RayProbe();
  readonly #arm = new Vector();
  readonly #shift = new Vector();

  constructor(body: RigidBody, spec: VehicleSpec) {
    const ring = (outline: number[][], heightM: number, endRiseM = 0) =>
      outline.flatMap(([across, along]) =>
        [...new Set([across, -across])].flatMap((x) =>
          [...new Set([along, -along])].map(
            (z) =>
              new Vector(
                (x * spec.widthM) / 2,
                heightM + endRiseM * z * z - rideHeightOf(spec),
                (z * spec.lengthM) / 2,
              ),
          ),
        ),
      );
    this.#body = body;
    this.#points = [
      ...ring(SILL, SILL_HEIGHT * spec.wheelRadiusM, SILL_END_RISE * spec.wheelRadiusM),
      ...ring(BELT, BELT_HEIGHT * spec.wheelRadiusM),
      ...ring(ROOF, spec.heightM),
    ];
    this.#contacts = this.#points.map(() => new HullContact(body));
  }

  /** Finds the points that are inside something, and moves the body out. */
  touch(ground: GroundSurface): void {
    const body = this.#body;
    const { hit, normal } = this.#probe;
    const shift = this.#shift.set(0, 0, 0);
    const farthestM = (body.velocity.size() + ESCAPE_MPS) * STEP_S;
    this.touching = this.impactMps = 0;
    for (let i = 0; i < this.#points.length; i++) {
      const arm = body.toWorld(this.#points[i], this.#arm);
      if (!this.#probe.hits(ground, body.position, arm)) continue;
      const share = hit.rangeM / arm.size();
      const depthM = Math.min(farthestM, (share - 1) * arm.dot(normal) - RESTING_DEPTH_M);
      shift.add(normal, Math.max(0, depthM - shift.dot(normal)));

      const contact = this.#contacts[this.touching++];
      contact.push.direction.copy(normal);
      contact.push.aim(arm);
      contact.rub.direction.cross(body.spin, arm).add(body.velocity, 1).flatten(normal).normalize();
      contact.rub.aim(arm);
      const closingMps = -contact.push.speedMps();
      contact.leaveMps = closingMps > ESCAPE_MPS ? Math.min(ESCAPE_MPS, BOUNCE * closingMps) : 0;
      if (closingMps > this.impactMps) copyHit(hit, this.impactHit);
      this.impactMps = Math.max(this.impactMps, closingMps);
    }
    body.position.add(shift, 1);
  }

  /** Stops the car's middle from tunnelling through a face, so that the next step's rays can find that face. */
  guardMove(ground: GroundSurface): void {
    const { position, velocity } = this.#body;
    const { hit, normal } = this.#probe;
    const move = this.#arm.copy(velocity).scale(STEP_S);
    if (!this.#probe.hits(ground, position, move)) return;
    position.add(normal, (hit.rangeM / move.size() - 1) * move.dot(normal) + RESTING_DEPTH_M);
  }

  /** One round of the solver. */
  resist(): void {
    for (let i = 0; i < this.touching; i++) {
      const { push, rub, leaveMps } = this.#contacts[i];
      push.wanted = Math.max(0, push.impulse + (leaveMps - push.speedMps()) / push.give);
      push.push();
      rub.wanted = Math.min(0, Math.max(-FRICTION * push.impulse, rub.impulse - rub.speedMps() / rub.give));
      rub.push();
    }
  }
}
