// A small Rapier world of knocked props. It gets the ground only in the squares that they come near.

import { type Box, boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { UP, Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { boxOfPart } from '../../world/built/part-box.ts';
import { addToRapier, type RapierModule, type RapierShape } from '../ground/rapier.ts';
import { GRAVITY_MPS2, STEP_S } from '../motion/fixed-step.ts';
import type { Xyzw } from '../motion/rotation.ts';
import { rideHeightOf } from '../vehicle/spec.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Scenery, SolidProp } from './solids.ts';
import { type Knocked, standing, type Tumbler, type Tumbling } from './tumbling.ts';

interface PlacedShape extends RapierShape {
  setTranslation(x: number, y: number, z: number): PlacedShape;
  setMass(massKg: number): PlacedShape;
}

interface Body {
  translation(): Xyz;
  rotation(): Xyzw;
  isSleeping(): boolean;
  setTranslation(to: Xyz, wakes: boolean): void;
  setRotation(to: Xyzw, wakes: boolean): void;
  setLinvel(to: Xyz, wakes: boolean): void;
  setAngvel(to: Xyz, wakes: boolean): void;
  setAngularDamping(perS: number): void;
  enableCcd(isOn: boolean): void;
  setNextKinematicTranslation(to: Xyz): void;
  setNextKinematicRotation(to: Xyzw): void;
}

interface PhysicsWorld {
  timestep: number;
  createRigidBody(description: unknown): Body;
  createCollider(shape: unknown, parent?: unknown): unknown;
  removeRigidBody(body: unknown): void;
  step(): void;
  free(): void;
}

/** As much of the Rapier module as knocked props use. Any 3D build of it fits, once it is initialised. */
export interface RapierPhysics extends RapierModule<RapierShape> {
  World: new (gravity: Xyz) => PhysicsWorld;
  RigidBodyDesc: {
    /** Describes a body that tumbles. */
    dynamic(): unknown;
    /** Describes the car, which is moved from outside. */
    kinematicPositionBased(): unknown;
  };
  ColliderDesc: RapierModule<RapierShape>['ColliderDesc'] & {
    /** Describes a box by half its sizes. */
    cuboid(x: number, y: number, z: number): PlacedShape;
  };
}

const SQUARE_M = 32;
const GROUND_AHEAD_M = 6;
/** A thing is thrown up by this share of its speed, and tips over no faster than this. */
const LIFT = { share: 0.2, mostMps: 5 };
const TIPPING_RAD_PER_S = 5;
const FALLEN_M = 100;
/** The car's box clears the road by this much, so that it drives over a post that lies flat. */
const CLEARANCE_M = 0.3;
/** A car that moves farther than this in a step has been put elsewhere, and shoves nothing on the way. */
const JUMP_M = 2;

/** The triangles of a part that may reach into a square, with only their own corners. */
function trianglesIn({ positions: p, indices }: MeshPart, square: Box) {
  const positions: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    if (Math.max(p[a], p[b], p[c]) < square.minX || Math.min(p[a], p[b], p[c]) > square.maxX) continue;
    if (Math.max(p[a + 2], p[b + 2], p[c + 2]) < square.minZ || Math.min(p[a + 2], p[b + 2], p[c + 2]) > square.maxZ)
      continue;
    for (const corner of [a, b, c]) positions.push(p[corner], p[corner + 1], p[corner + 2]);
  }
  return { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) };
}

export class RapierTumbler implements Tumbler {
  readonly #rapier: RapierPhysics;
  readonly #scenery: () => readonly Scenery[];
  readonly #bodies = new Map<Tumbling, Body>();
  /** It lasts while anything lies in it. Rapier computes in float32, so its origin is where the first thing stood. */
  #scene: { world: PhysicsWorld; origin: Xyz; squares: Set<string>; car?: Body } | undefined;

  constructor(rapier: RapierPhysics, scenery: () => readonly Scenery[]) {
    [this.#rapier, this.#scenery] = [rapier, scenery];
    this.#warmUp();
  }

  /** WebAssembly is compiled as it is first run, which would hold up the first crash for a tenth of a second. */
  #warmUp(): void {
    const { World, RigidBodyDesc, ColliderDesc } = this.#rapier;
    const world = new World({ x: 0, y: -GRAVITY_MPS2, z: 0 });
    addToRapier(this.#rapier, world, [{ positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] }]);
    world.createCollider(ColliderDesc.cuboid(1, 1, 1), world.createRigidBody(RigidBodyDesc.dynamic()));
    world.step();
    world.free();
  }

  add(solid: SolidProp, velocity: Xyz): Tumbling {
    const { World, RigidBodyDesc, ColliderDesc } = this.#rapier;
    this.#scene ??= { world: new World({ x: 0, y: -GRAVITY_MPS2, z: 0 }), origin: solid, squares: new Set() };
    const { world, origin } = this.#scene;
    const [thing, { widthM, heightM, lengthM, massKg }] = [standing(solid), solid];
    world.timestep = STEP_S;
    const body = world.createRigidBody(RigidBodyDesc.dynamic());
    const shape = ColliderDesc.cuboid(widthM / 2, heightM / 2, lengthM / 2);
    world.createCollider(shape.setTranslation(0, heightM / 2, 0).setMass(massKg), body);
    const thrown = new Vector().copy(velocity);
    const speedMps = thrown.size();
    body.setTranslation(new Vector().copy(solid).add(origin, -1), true);
    body.setRotation(thing.rotation, true);
    body.setAngvel(
      new Vector()
        .cross(UP, thrown)
        .normalize()
        .scale(Math.min(TIPPING_RAD_PER_S, 1 + speedMps / heightM)),
      true,
    );
    body.setLinvel(thrown.add(UP, Math.min(LIFT.mostMps, LIFT.share * speedMps)), true);
    body.setAngularDamping(0.5);
    body.enableCcd(true);
    this.#bodies.set(thing, body);
    return thing;
  }

  remove(thing: Knocked): void {
    const body = this.#bodies.get(thing as Tumbling);
    if (body) this.#scene?.world.removeRigidBody(body);
    this.#bodies.delete(thing as Tumbling);
    if (this.#bodies.size === 0) this.dispose();
  }

  step(car: Vehicle): void {
    if (!this.#scene) return;
    const { world, origin } = this.#scene;
    for (const [thing, body] of this.#bodies) if (!body.isSleeping()) this.#layGround(thing);
    this.#moveCar(car);
    world.step();
    for (const [thing, body] of this.#bodies) {
      thing.position.copy(body.translation()).add(origin, 1);
      thing.rotation.copy(body.rotation());
      if (thing.position.y < thing.solid.y - FALLEN_M) this.remove(thing);
    }
  }

  dispose(): void {
    this.#scene?.world.free();
    this.#scene = undefined;
    this.#bodies.clear();
  }

  #moveCar({ position, rotation, spec }: Vehicle): void {
    const [scene, { RigidBodyDesc, ColliderDesc }] = [this.#scene, this.#rapier];
    if (!scene) return;
    if (!scene.car) {
      const halfM = (spec.heightM - CLEARANCE_M) / 2;
      const shape = ColliderDesc.cuboid(spec.widthM / 2, halfM, spec.lengthM / 2);
      scene.car = scene.world.createRigidBody(RigidBodyDesc.kinematicPositionBased());
      scene.world.createCollider(shape.setTranslation(0, CLEARANCE_M + halfM - rideHeightOf(spec), 0), scene.car);
    }
    const to = new Vector().copy(position).add(scene.origin, -1);
    if (new Vector().copy(to).add(scene.car.translation(), -1).size() > JUMP_M) {
      scene.car.setTranslation(to, false);
      scene.car.setRotation(rotation, false);
    }
    scene.car.setNextKinematicTranslation(to);
    scene.car.setNextKinematicRotation(rotation);
  }

  #layGround({ position, solid }: Knocked): void {
    if (!this.#scene) return;
    const { world, origin, squares } = this.#scene;
    const near = boxOf([position], solid.heightM + GROUND_AHEAD_M);
    for (let minX = SQUARE_M * Math.floor(near.minX / SQUARE_M); minX < near.maxX; minX += SQUARE_M) {
      for (let minZ = SQUARE_M * Math.floor(near.minZ / SQUARE_M); minZ < near.maxZ; minZ += SQUARE_M) {
        if (squares.has(`${minX} ${minZ}`)) continue;
        squares.add(`${minX} ${minZ}`);
        const square = { minX, minZ, maxX: minX + SQUARE_M, maxZ: minZ + SQUARE_M };
        const parts = this.#scenery().flatMap((own) =>
          own.parts.filter((part) => part.solid && boxesMeet(boxOfPart(part), square)),
        );
        addToRapier(
          this.#rapier,
          world,
          parts.map((part) => trianglesIn(part, square)),
          { origin },
        );
      }
    }
  }
}
