// How a light thing moves once it is knocked over: by Rapier where the game has it, and otherwise it just falls flat.

import { UP, Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { createSurfaceHit, type GroundSurface } from '../ground/surface.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import { Rotation, type Xyzw } from '../motion/rotation.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { SolidProp } from './solids.ts';

/** A prop that has left its place. Draw its box's foot at `position`. */
export interface Knocked {
  readonly solid: SolidProp;
  readonly position: Xyz;
  readonly rotation: Xyzw;
}

/** A knocked prop, as it is moved. */
export interface Tumbling extends Knocked {
  readonly position: Vector;
  readonly rotation: Rotation;
}

export interface Tumbler {
  add(solid: SolidProp, velocity: Xyz): Tumbling;
  remove(thing: Knocked): void;
  /** Moves all on by `STEP_S`. The player's car shoves them. */
  step(car: Vehicle): void;
  dispose(): void;
}

export function standing(solid: SolidProp): Tumbling {
  const rotation = new Rotation().copy({
    x: 0,
    y: Math.sin(-solid.headingRad / 2),
    z: 0,
    w: Math.cos(solid.headingRad / 2),
  });
  return { solid, position: new Vector().copy(solid), rotation };
}

const FALL_S = 0.5;
const SLIDING_MPS2 = 14;

/** Without Rapier, a thing falls the way that it was hit, and slides to a halt. */
export class Toppler implements Tumbler {
  readonly #ground: () => GroundSurface;
  readonly #things = new Map<Knocked, { thing: Tumbling; velocity: Vector; axis: Vector; stepsLeft: number }>();
  readonly #hit = createSurfaceHit();

  constructor(ground: () => GroundSurface) {
    this.#ground = ground;
  }

  add(solid: SolidProp, { x, z }: Xyz): Tumbling {
    const [thing, velocity] = [standing(solid), new Vector(x, 0, z)];
    this.#things.set(thing, {
      thing,
      velocity,
      axis: new Vector().cross(UP, velocity).normalize(),
      stepsLeft: FALL_S / STEP_S,
    });
    return thing;
  }

  remove(thing: Knocked): void {
    this.#things.delete(thing);
  }

  step(): void {
    for (const own of this.#things.values()) {
      const { thing, velocity, axis } = own;
      const { position, solid } = thing;
      if (own.stepsLeft-- > 0) thing.rotation.turn(axis, ((Math.PI / 2) * STEP_S) / FALL_S);
      velocity.scale(Math.max(0, 1 - (SLIDING_MPS2 * STEP_S) / velocity.size()));
      position.add(velocity, STEP_S);
      const liftM = Math.min(solid.widthM, solid.lengthM) / 2;
      if (this.#ground().sample(position.x, position.z, this.#hit, position.y)) position.y = this.#hit.y + liftM;
      if (own.stepsLeft < 0 && velocity.size() === 0) this.#things.delete(thing);
    }
  }

  dispose(): void {
    this.#things.clear();
  }
}
