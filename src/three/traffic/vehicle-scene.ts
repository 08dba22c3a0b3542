import {
  type BufferGeometry,
  Color,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
} from 'three/webgpu';
import { STEP_S } from '../../runtime/motion/fixed-step.ts';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { rideHeightOf } from '../../runtime/vehicle/spec.ts';
import type { Vehicle } from '../../runtime/vehicle/vehicle.ts';
import { carModel, drawWheel } from '../../scenery/props/cars/car-model.ts';
import { CarParts } from '../../scenery/props/cars/car-parts.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';
import { LIGHTS_ON, underSky } from '../sky/weather.ts';
import { BLINK_S, INDICATOR } from './cars.ts';
import type { CarModel, CarState } from './own-cars.ts';

/** A `Vehicle` as a saloon, with wheels that steer, roll and ride. */
export interface VehicleScene {
  /** Add this to your scene. */
  readonly group: Group;
  /** Shows the car as it is now. Call it after `car.advance`. `indicator` is -1 for left and 1 for right. */
  update(braking?: boolean, indicator?: number): void;
  /** Frees every geometry and material, and takes `group` out of its scene. */
  dispose(): void;
}

const TYRE_WIDTH_M = 0.25;

export const matt = (color: string, roughness = 0.8) => new MeshStandardMaterial({ color, roughness });

export function solid(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** How the player's car looks. */
export interface VehicleLook {
  color?: string;
  /** Your own model, in place of the saloon. */
  model?: CarModel;
}

function saloonOf(car: Vehicle, color: string): CarModel {
  const meshes = carModel(VEHICLE_SIZES[0], { tyres: false });
  const part = (name: keyof typeof meshes, material: Material) =>
    solid(mergeGeometry([wholeMesh(meshes[name])], [0, 0, 0], 1), material);
  const brakeLamps = part('brake', new MeshBasicMaterial({ color: new Color(1.1, 0, 0.004) }));
  const lights = part('lights', new MeshBasicMaterial({ vertexColors: true, color: new Color(4, 4, 4) }));
  const [left, right] = (['left', 'right'] as const).map((side) =>
    part(side, new MeshBasicMaterial({ color: INDICATOR })),
  );
  const wheels = car.wheels.map(() => wheelFigure(car.spec.wheelRadiusM));
  const object = new Group().add(
    part('paint', new MeshStandardMaterial({ color, roughness: 0.24, metalness: 0.35 })),
    part('glass', matt('#141c24', 0.12)),
    part('trim', new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 })),
    ...[lights, brakeLamps, left, right, ...wheels],
  );
  return {
    object,
    animate({ isBraking, indicator, hasLightsOn }) {
      const isLit = ((car.stepCount * STEP_S) / BLINK_S) % 1 < 0.5;
      [brakeLamps.visible, lights.visible] = [isBraking, hasLightsOn];
      [left.visible, right.visible] = [isLit && indicator < 0, isLit && indicator > 0];
      for (let i = 0; i < wheels.length; i++) {
        const { centre, steer, rollRad } = car.wheels[i];
        wheels[i].position.copy(centre).y += rideHeightOf(car.spec);
        wheels[i].rotation.set(-rollRad, -Math.atan(steer), 0, 'YXZ');
      }
    },
    dispose() {
      object.traverse((own) => {
        if (own instanceof Mesh) for (const used of [own.geometry, own.material, own]) used.dispose();
      });
    },
  };
}

/** Draws the player's car, with standard materials. */
export function createVehicleScene(
  car: Vehicle,
  { color = '#f0690f', model = saloonOf(car, color) }: VehicleLook = {},
): VehicleScene {
  const group = new Group().add(model.object);
  const state: CarState = { speedMps: 0, isBraking: false, indicator: 0, hasLightsOn: false };
  model.object.position.y = -rideHeightOf(car.spec);
  model.animate?.(state);
  underSky.set(group, ({ darkness }) => {
    state.hasLightsOn = darkness > LIGHTS_ON;
    return { cars: state.hasLightsOn ? [{ x: 0, y: -rideHeightOf(car.spec), z: 0, headingRad: 0 }] : [] };
  });
  return {
    group,
    update(isBraking = false, indicator = 0) {
      const { x, y, z, w } = car.drawnRotation;
      group.position.copy(car.drawnPosition);
      group.quaternion.set(x, y, z, w);
      model.animate?.(Object.assign(state, { speedMps: car.speedMps, isBraking, indicator }));
    },
    dispose() {
      group.removeFromParent();
      model.dispose?.();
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
