import RAPIER from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../src/core/geometry/vector.ts';
import type { Drivable, Placement, VehicleInput } from '../../src/query.ts';

const MASS_KG = 1200;
const WHEELBASE_M = 2.6;
const FULL_LOCK = 0.85;
const WHEELS = [-1, 1].flatMap((end) => [-1, 1].map((side) => ({ x: side * 0.75, y: 0, z: (end * WHEELBASE_M) / 2 })));

/** Rapier's own ray-cast vehicle, in a form that an autopilot can drive. */
export class RapierCar implements Drivable {
  readonly position = new Vector3();
  readonly forward = new Vector3();
  readonly right = new Vector3();
  readonly fullTurnRadPerM = FULL_LOCK / WHEELBASE_M;
  speedMps = 0;
  readonly #world: RAPIER.World;
  readonly #body: RAPIER.RigidBody;
  readonly #controller: RAPIER.DynamicRayCastVehicleController;

  constructor(world: RAPIER.World, { x, y, z, headingRad }: Required<Placement>) {
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), -headingRad);
    this.#world = world;
    this.#body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(x, y + 0.6, z)
        .setRotation(rotation)
        .setCanSleep(false),
    );
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.9, 0.3, 2.2).setMass(MASS_KG), this.#body);
    this.#controller = world.createVehicleController(this.#body);
    WHEELS.forEach((at, i) => {
      this.#controller.addWheel(at, { x: 0, y: -1, z: 0 }, { x: 1, y: 0, z: 0 }, 0.35, 0.33);
      this.#controller.setWheelSuspensionStiffness(i, 30);
      this.#controller.setWheelSuspensionCompression(i, 3);
      this.#controller.setWheelSuspensionRelaxation(i, 4);
      this.#controller.setWheelFrictionSlip(i, 2);
    });
    this.#read();
  }

  /** The handle of the collider under each wheel. */
  get standsOn(): (number | undefined)[] {
    return WHEELS.map((_, i) =>
      this.#controller.wheelIsInContact(i) ? this.#controller.wheelGroundObject(i)?.handle : undefined,
    );
  }

  step({ throttle, brake, steer }: Required<VehicleInput>): void {
    for (let i = 0; i < WHEELS.length; i++) {
      if (i < 2) this.#controller.setWheelSteering(i, -Math.atan(clamp(steer, -1, 1) * FULL_LOCK));
      this.#controller.setWheelEngineForce(i, throttle * MASS_KG);
      this.#controller.setWheelBrake(i, brake * 2 * MASS_KG * this.#world.timestep);
    }
    this.#controller.updateVehicle(this.#world.timestep, RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC);
    this.#world.step();
    this.#read();
  }

  #read(): void {
    const rotation = this.#body.rotation();
    this.position.copy(this.#body.translation());
    this.forward.set(0, 0, -1).applyQuaternion(rotation);
    this.right.set(1, 0, 0).applyQuaternion(rotation);
    this.speedMps = this.forward.dot(this.#body.linvel());
  }
}
