import {
  type BufferGeometry,
  Color,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
} from 'three/webgpu';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { rideHeightOf } from '../../runtime/vehicle/spec.ts';
import type { Vehicle } from '../../runtime/vehicle/vehicle.ts';
import { type CarModel, carModel, drawWheel } from '../../scenery/props/cars/car-model.ts';
import { CarParts } from '../../scenery/props/cars/car-parts.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';
import { LIGHTS_ON, underSky } from '../sky/weather.ts';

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
  const lights = part('lights', new MeshBasicMaterial({ vertexColors: true, color: new Color(4, 4, 4) }));
  lights.visible = false;
  const wheels = car.wheels.map(() => wheelFigure(car.spec.wheelRadiusM));
  const group = new Group().add(
    part('paint', new MeshStandardMaterial({ color, roughness: 0.24, metalness: 0.35 })),
    part('glass', matt('#141c24', 0.12)),
    part('trim', new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 })),
    lights,
    brakeLamps,
    ...wheels,
  );
  underSky.set(group, ({ darkness }) => {
    lights.visible = darkness > LIGHTS_ON;
    return { cars: lights.visible ? [{ x: 0, y: -rideHeightOf(car.spec), z: 0, headingRad: 0 }] : [] };
  });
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

/** A tyre with a spoked rim on each face, so that it is seen to turn. */
function wheelFigure(radiusM: number): Mesh {
  const parts = new CarParts();
  for (const side of [-1, 1]) drawWheel(parts, [TYRE_WIDTH_M / 2, 0, 0], radiusM, side);
  return solid(
    mergeGeometry([wholeMesh(parts.finish())], [0, 0, 0], 1),
    new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 }),
  );
}
