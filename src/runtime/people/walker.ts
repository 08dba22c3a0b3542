/**
 * A kinematic character controller. It takes a ground surface and the player's input, and gives a position and a
 * heading.
 *
 * Each fixed step steers and moves the walker in plan, pushes it out of walls with rays, and then lets it step up, step
 * down or fall.
 */

import { UP, Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import type { GroundSurface, SurfaceHit } from '../ground/surface.ts';
import { axisOf, FixedStep, GRAVITY_MPS2, type InputSource, STEP_S } from '../motion/fixed-step.ts';
import { footingAt, type Placement } from '../motion/placement.ts';
import { RayProbe } from '../motion/ray-probe.ts';

/** What a walker is like. */
export interface WalkerSpec {
  /** The highest ledge that it walks up or down. */
  stepHeightM: number;
  /** It cannot climb what is steeper, and slides down it. */
  maxSlopeRad: number;
  jumpHeightM: number;
  speedMps: number;
  radiusM: number;
  heightM: number;
}

/** What a walker does. Whatever is left out is 0. */
export interface WalkerInput {
  /** The way to go, east and south. A length of 1 is full speed. */
  moveX?: number;
  moveZ?: number;
  /** Jumps once for each time that it turns true. */
  jump?: boolean;
}

const DEFAULTS: WalkerSpec = {
  stepHeightM: 0.4,
  maxSlopeRad: 45 * DEG,
  jumpHeightM: 1,
  speedMps: 4.5,
  radiusM: 0.3,
  heightM: 1.8,
};
const GROUND_MPS2 = 30;
const AIR_MPS2 = 8;
const FACING_PER_S = 14;
const SKIN_M = 1e-3;
/** A jump is still allowed this many steps after walking off an edge, since players press late. */
const LATE_JUMP_STEPS = 12;
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((z) => (x || z ? [new Vector(x, 0, z).normalize()] : [])));
const NO_INPUT: WalkerInput = {};

/**
 * A figure on foot. From the same placement, the same inputs give the same walk, to the last bit.
 *
 * @example
 * import { Walker, WorldSurface } from 'roadloom/query';
 * const walker = new Walker(new WorldSurface(built), { x: -40, z: 0 });
 * walker.advance(1 / 60, { moveX: 1 });
 */
export class Walker {
  /** The ground that it walks on. It may be swapped between steps. */
  ground: GroundSurface;
  readonly spec: Readonly<WalkerSpec>;
  readonly #position = new Vector();
  readonly #velocity = new Vector();
  readonly #forward = new Vector();
  readonly #drawn = new Vector();
  readonly #foot = new RayProbe();
  /** The position of its feet after the last step. */
  readonly position: Xyz = this.#position;
  /** Where to draw it: between the last two steps, as far as `advance` has come. */
  readonly drawnPosition: Xyz = this.#drawn;
  readonly velocity: Xyz = this.#velocity;
  /** The way it faces, which follows the way it is told to go. */
  readonly forward: Xyz = this.#forward;
  readonly up: Xyz = UP;
  /** What it stands on, while it is grounded. */
  readonly hit: Readonly<SurfaceHit> = this.#foot.hit;
  readonly #hand = new RayProbe();
  readonly #clock = new FixedStep();
  readonly #before = new Vector();
  readonly #from = new Vector();
  readonly #reach = new Vector();
  readonly #leastNormalY: number;
  #stepCount = 0;
  #stepsInAir = 0;
  #jumpHeld = false;

  constructor(ground: GroundSurface, options: Partial<WalkerSpec & Placement> = {}) {
    const spec = { ...DEFAULTS };
    for (const key of Object.keys(spec) as (keyof WalkerSpec)[]) {
      requireNumber(key, options[key], 0);
      spec[key] = options[key] ?? spec[key];
    }
    this.ground = ground;
    this.spec = spec;
    this.#leastNormalY = Math.fround(Math.cos(spec.maxSlopeRad)) - 1e-6;
    this.place({ x: 0, z: 0, ...options });
  }

  get grounded(): boolean {
    return this.#stepsInAir === 0;
  }

  /** Steps since it was placed. */
  get stepCount(): number {
    return this.#stepCount;
  }

  /** Stands it on the ground, and forgets all that went before. */
  place(placement: Placement): void {
    const { at, forward } = footingAt(this.ground, placement);
    this.#drawn.copy(this.#before.copy(this.#position.copy(at)));
    this.#forward.copy(forward).flatten(UP).normalize();
    this.#velocity.set(0, 0, 0);
    this.#stepCount = this.#clock.share = 0;
    this.#stepsInAir = this.#findFloor(SKIN_M) ? 0 : LATE_JUMP_STEPS;
    this.#jumpHeld = false;
  }

  /** Moves on by `STEP_S`. */
  step(input: WalkerInput = NO_INPUT): void {
    this.#before.copy(this.#position);
    this.#steer(input);
    if (input.jump && !this.#jumpHeld && this.#stepsInAir < LATE_JUMP_STEPS) {
      this.#velocity.y = Math.sqrt(2 * GRAVITY_MPS2 * this.spec.jumpHeightM) + (GRAVITY_MPS2 * STEP_S) / 2;
      this.#stepsInAir = LATE_JUMP_STEPS;
    }
    this.#jumpHeld = input.jump === true;
    this.#position.x += this.#velocity.x * STEP_S;
    this.#position.z += this.#velocity.z * STEP_S;
    this.#keepOutOfWalls();
    this.#riseOrFall();
    this.#drawn.copy(this.#position);
    this.#stepCount++;
  }

  /** Takes as many steps as fit in a frame, and carries the rest over. */
  advance(deltaS: number, input: InputSource<WalkerInput> = NO_INPUT): void {
    for (let steps = this.#clock.stepsFor(deltaS); steps > 0; steps--) {
      this.step(typeof input === 'function' ? input(this.#stepCount) : input);
    }
    this.#drawn.copy(this.#before).approach(this.#position, this.#clock.share);
  }

  #steer(input: WalkerInput): void {
    const move = this.#reach.set(axisOf(input.moveX, -1), 0, axisOf(input.moveZ, -1));
    if (move.size() > 1) move.normalize();
    // The small turn to one side lets it come round when told to go straight back.
    const aside = this.#from.cross(this.#forward, UP).scale(move.dot(this.#forward) < 0 ? SKIN_M : 0);
    this.#forward
      .add(move, FACING_PER_S * STEP_S)
      .add(aside, 1)
      .normalize();
    const change = move.scale(this.spec.speedMps).add(this.#velocity, -1).flatten(UP);
    this.#velocity.add(change, Math.min(1, ((this.grounded ? GROUND_MPS2 : AIR_MPS2) * STEP_S) / change.size()));
  }

  /** Pushes the walker out of walls. It casts rays all round, just above a step, at the waist and at the head. */
  #keepOutOfWalls(): void {
    const { stepHeightM, heightM, radiusM } = this.spec;
    const { hit, normal } = this.#hand;
    // In the air the step does not count, or it would add to the height of a jump.
    const lowestM = (this.grounded ? stepHeightM : Math.min(stepHeightM, radiusM / 3)) + SKIN_M;
    for (let level = 0; level <= 2; level++) {
      for (let i = 0; i < AROUND.length; i++) {
        const from = this.#from.copy(this.#position).add(UP, lowestM + ((heightM - 2 * SKIN_M - lowestM) * level) / 2);
        if (!this.#hand.hits(this.ground, from, this.#reach.copy(AROUND[i]).scale(radiusM))) continue;
        if (normal.y >= this.#leastNormalY) continue;
        const outward = normal.flatten(UP).normalize();
        this.#position.add(outward, (hit.rangeM - radiusM) * outward.dot(AROUND[i]));
        this.#velocity.add(outward, Math.max(0, -outward.dot(this.#velocity)));
      }
    }
  }

  #riseOrFall(): void {
    const position = this.#position;
    const velocity = this.#velocity;
    const { hit, normal } = this.#foot;
    velocity.y -= GRAVITY_MPS2 * STEP_S;
    const head = this.#from.copy(position).add(UP, this.spec.heightM / 2);
    const headroom = this.#reach.set(0, this.spec.heightM / 2 + velocity.y * STEP_S, 0);
    if (velocity.y > 0 && this.#hand.hits(this.ground, head, headroom)) velocity.y = 0;
    const riseM = velocity.y * STEP_S;
    if (!this.#findFloor(this.grounded ? this.spec.stepHeightM + SKIN_M : -riseM)) {
      position.y += riseM;
      this.#stepsInAir++;
    } else if (normal.y >= this.#leastNormalY) {
      position.y = hit.y;
      velocity.y = this.#stepsInAir = 0;
    } else {
      // On a slope that is too steep, the move uphill is taken back and the walker keeps falling, so it slides down.
      const planShare = Math.sqrt(1 - normal.y * normal.y);
      const backM = (Math.max(0, hit.y - position.y - riseM) * normal.y) / planShare;
      const downhill = normal.flatten(UP).normalize();
      position.add(downhill, backM).add(UP, riseM);
      velocity.add(downhill, Math.max(0, -downhill.dot(velocity)));
      this.#stepsInAir = LATE_JUMP_STEPS;
    }
  }

  /** Looks from a step above its feet to this far below them. */
  #findFloor(belowM: number): boolean {
    const aboveM = this.spec.stepHeightM + 2 * SKIN_M;
    const from = this.#from.copy(this.#position).add(UP, aboveM);
    return aboveM + belowM > 0 && this.#foot.hits(this.ground, from, this.#reach.set(0, -aboveM - belowM, 0));
  }
}
