import { Group, type Object3D } from 'three/webgpu';
import { POSE } from '../../runtime/traffic/poses.ts';
import { VEHICLE_SIZES, type VehicleSize } from '../../runtime/traffic/vehicles.ts';

/** What a car shows. */
export interface CarState {
  speedMps: number;
  isBraking: boolean;
  /** -1 for left, 1 for right, else 0. */
  indicator: number;
  hasLightsOn: boolean;
}

/** Your own model of a car. It stands on its origin, under its middle, and faces -Z. */
export interface CarModel {
  object: Object3D;
  /** Called every frame, to turn its wheels and switch its lamps. */
  animate?(state: CarState): void;
  /** Called when the car has gone. */
  dispose?(): void;
}

/** Makes the model of a car, which should be about its size. Where it gives nothing, the built-in one is drawn. */
export type MakeCar = (id: number, size: Readonly<VehicleSize>) => CarModel | undefined;

/** The cars that the user has models for. */
export class OwnCars {
  readonly group = Object.assign(new Group(), { name: 'own cars' });
  readonly #make: MakeCar;
  #models = new Map<number, CarModel | undefined>();

  constructor(make: MakeCar) {
    this.#make = make;
  }

  has(id: number): boolean {
    return this.#models.get(id) !== undefined;
  }

  update(poses: Float64Array, hasLightsOn: boolean): void {
    const before = this.#models;
    this.#models = new Map();
    for (let at = 0; at < poses.length; at += POSE.stride) {
      const [x, y, z, headingRad, pitchRad, rollRad, speedMps, id, size] = poses.subarray(at, at + POSE.stride);
      const model = before.has(id) ? before.get(id) : this.#make(id, VEHICLE_SIZES[size]);
      before.delete(id);
      this.#models.set(id, model);
      if (!model) continue;
      if (model.object.parent !== this.group) this.group.add(model.object);
      model.object.position.set(x, y, z);
      model.object.rotation.set(pitchRad, -headingRad, -rollRad, 'YXZ');
      model.animate?.({
        speedMps,
        isBraking: poses[at + POSE.braking] === 1,
        indicator: poses[at + POSE.indicator],
        hasLightsOn,
      });
    }
    for (const model of before.values()) {
      model?.object.removeFromParent();
      model?.dispose?.();
    }
  }
}
