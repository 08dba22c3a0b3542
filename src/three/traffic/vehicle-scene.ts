import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
} from 'three/webgpu';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { rideHeightOf } from '../../runtime/vehicle/spec.ts';
import type { Vehicle } from '../../runtime/vehicle/vehicle.ts';
import { type CarModel, carModel } from '../../scenery/props/cars/car-model.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';

/** A `Vehicle` as a saloon, with wheels that steer, roll and ride. */
export interface VehicleScene {
  /** Add this to your scene. */
  readonly group: Group;
  /** Shows the car as it is now. Call it after `car.advance`. */
  update(braking?: boolean): void;
  /** Frees every geometry and material, and takes `group` out of its scene. */
  dispose(): void;
}

const TYRE_WIDTH_M = 0.25;

export const matt = (color: string, roughness = 0.8) => new MeshStandardMaterial({ color, roughness });

export function solid(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** Draws the player's car, with standard materials. */
export function createVehicleScene(car: Vehicle, { color = '#f0690f' }: { color?: string } = {}): VehicleScene {
  const model = carModel(VEHICLE_SIZES[0], { tyres: false });
  const part = (name: keyof CarModel, material: Material) =>
    solid(mergeGeometry([wholeMesh(model[name])], [0, rideHeightOf(car.spec), 0], 1), material);
  const brakeLamps = part('brake', new MeshBasicMaterial({ color: new Color(1.1, 0, 0.004) }));
  const wheels = car.wheels.map(() => wheelFigure(car.spec.wheelRadiusM));
  const group = new Group().add(
    part('paint', matt(color, 0.3)),
    part('glass', matt('#141c24', 0.12)),
    part('trim', new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 })),
    brakeLamps,
    ...wheels,
  );
  return {
    group,
    update(braking = false) {
      const { x, y, z, w } = car.drawnRotation;
      group.position.copy(car.drawnPosition);
      group.quaternion.set(x, y, z, w);
      brakeLamps.visible = braking;
      for (let i = 0; i < wheels.length; i++) {
        const { centre, steer, rollRad } = car.wheels[i];
        wheels[i].position.copy(centre);
        wheels[i].rotation.set(-rollRad, -Math.atan(steer), 0, 'YXZ');
      }
    },
    dispose() {
      group.removeFromParent().traverse((object) => {
        if (object instanceof Mesh) for (const used of [object.geometry, object.material, object]) used.dispose();
      });
    },
  };
}

/** A tyre and a spoked rim, so that it is seen to turn. */
function wheelFigure(radiusM: number): Group {
  const disc = (share: number, widthM: number) =>
    new CylinderGeometry(radiusM * share, radiusM * share, widthM, 20).rotateZ(Math.PI / 2);
  const spokes = [0, 1, 2].map((i) =>
    solid(new BoxGeometry(TYRE_WIDTH_M + 0.02, 1.3 * radiusM, 0.05).rotateX((i * Math.PI) / 3), matt('#c9cdd2', 0.35)),
  );
  return new Group().add(
    solid(disc(1, TYRE_WIDTH_M), matt('#232427')),
    solid(disc(0.68, TYRE_WIDTH_M + 0.01), matt('#4a4f55')),
    ...spokes,
  );
}
