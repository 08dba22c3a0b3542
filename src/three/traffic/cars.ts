import {
  Box3,
  type BufferGeometry,
  Color,
  Euler,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Vector3,
} from 'three/webgpu';
import { listOf } from '../../core/collections/group-by.ts';
import { hashInt, unitOf } from '../../core/random/random.ts';
import { POSE } from '../../runtime/traffic/poses.ts';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { CAR_PAINTS, type CarModel, carModel, farCarModel } from '../../scenery/props/cars/car-model.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import { type Pass, Passes, regionAt } from '../detail/passes.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';
import type { Lights } from '../sky/weather.ts';
import { type MakeCar, OwnCars } from './own-cars.ts';

/** The indicator's colour. If it were brighter, tone mapping would wash it out. */
export const INDICATOR = new Color(1.6, 0.38, 0);
export const BLINK_S = 0.75;
const PAINT_SEED = 1;
const BLINK_SEED = 2;
/** Where a pixel spans more than the first, a car is its far model, and past the second it is left out. */
const FAR_FROM_M = 0.16;
const HIDDEN_FROM_M = 4;

type Part = keyof CarModel | 'far';

/** Every car in sight as an instance: one mesh for each size and material, and for each lamp while it is lit. */
export class CarMeshes {
  readonly #passes = new Passes((pass) => this.#draw(pass));
  readonly group = Object.assign(this.#passes.object, { name: 'cars' });
  readonly #materials = {
    paint: new MeshStandardMaterial({ roughness: 0.24, metalness: 0.35 }),
    glass: new MeshStandardMaterial({ color: '#141c24', roughness: 0.12, metalness: 0.35 }),
    trim: new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 }),
    lights: new MeshBasicMaterial({ vertexColors: true, color: new Color(4, 4, 4) }),
    brake: new MeshBasicMaterial({ color: new Color(1.1, 0, 0.004) }),
    left: new MeshBasicMaterial({ color: INDICATOR }),
    right: new MeshBasicMaterial({ color: INDICATOR }),
    far: new MeshStandardMaterial({ vertexColors: true, roughness: 0.4, metalness: 0.25 }),
  };
  readonly #sizes = VEHICLE_SIZES.map((vehicle) => {
    const parts: [string, Mesh][] = Object.entries({ ...carModel(vehicle), far: farCarModel(vehicle) });
    const geometries = parts.map(([part, mesh]) => [part, mergeGeometry([wholeMesh(mesh)], [0, 0, 0], 1)]);
    return Object.fromEntries(geometries) as Record<Part, BufferGeometry>;
  });
  readonly #matrix = new Matrix4();
  readonly #turn = new Euler(0, 0, 0, 'YXZ');
  #poses = new Float64Array();
  #matrices = new Float32Array();
  #colors = new Float32Array();
  #timeS = 0;
  #areLit = false;
  readonly own: OwnCars | undefined;

  constructor(make?: MakeCar) {
    this.own = make && new OwnCars(make);
  }

  update(poses: Float64Array, timeS: number): void {
    const count = poses.length / POSE.stride;
    if (count > this.#colors.length / 3) {
      this.#matrices = new Float32Array(2 * count * 16);
      this.#colors = new Float32Array(2 * count * 3);
    }
    if (poses.length !== this.#poses.length) this.#poses = new Float64Array(poses.length);
    this.#poses.set(poses);
    this.#timeS = timeS;
    this.own?.update(poses, this.#areLit);
  }

  /** Gives the cars whose lights are on. */
  switchLights(areLit: boolean): Lights['cars'] {
    this.#areLit = areLit;
    return listOf(areLit ? this.#poses.length / POSE.stride : 0, (car) => {
      const [x, y, z, headingRad] = this.#poses.subarray(car * POSE.stride + POSE.x);
      return { x, y, z, headingRad };
    });
  }

  dispose(): void {
    this.own?.update(new Float64Array(), false);
    this.#passes.clear();
    for (const made of [...this.#sizes, this.#materials].flatMap(Object.values)) made.dispose();
  }

  #draw(pass: Pass): void {
    const poses = this.#poses;
    const plain = { matrices: this.#matrices };
    const painted = pass.isShadow ? plain : { matrices: this.#matrices, colors: this.#colors };
    const [box, place] = [new Box3(), new Vector3()];
    let origin: Vector3 | undefined;
    for (let at = 0, car = 0; at < poses.length; at += POSE.stride, car++) {
      const [size, id] = [poses[at + POSE.vehicle], poses[at + POSE.id]];
      if (this.own?.has(id)) continue;
      const { name, lengthM } = VEHICLE_SIZES[size];
      place.set(poses[at + POSE.x], poses[at + POSE.y], poses[at + POSE.z]);
      const pixelM = pass.sight.pixelM(box.set(place, place).expandByScalar(0.6 * lengthM));
      if (pixelM > HIDDEN_FROM_M || pass.sight.sees(box) === 'none') continue;
      origin ??= regionAt(pass.sight.eye);
      // A bearing turns clockwise seen from above, and three.js the other way.
      this.#turn.set(poses[at + POSE.pitchRad], -poses[at + POSE.headingRad], -poses[at + POSE.rollRad]);
      this.#matrix.makeRotationFromEuler(this.#turn).setPosition(place.sub(origin));
      this.#matrix.toArray(this.#matrices, car * 16);
      this.#colors.set(CAR_PAINTS[hashInt(PAINT_SEED, id) % CAR_PAINTS.length], car * 3);
      for (const part of this.#partsOf(at, pixelM > FAR_FROM_M, pass.isShadow)) {
        const receiveShadow = part === 'paint' || part === 'trim' || part === 'far';
        const look = { name: `${name} ${part}`, material: this.#materials[part], receiveShadow, renderOrder: 0 };
        const copies = part === 'paint' || part === 'far' ? painted : plain;
        pass.instances(this.#sizes[size][part], look, origin).add(copies, car, car + 1);
      }
    }
  }

  #partsOf(at: number, isFar: boolean, isShadow: boolean): Part[] {
    const lights: Part[] = this.#areLit && !isShadow ? ['lights'] : [];
    if (isFar) return ['far', ...lights];
    if (isShadow) return ['paint', 'trim'];
    const parts: Part[] = ['paint', 'glass', 'trim', ...lights];
    if (this.#poses[at + POSE.braking]) parts.push('brake');
    const indicator = this.#poses[at + POSE.indicator];
    const blink = (this.#timeS / BLINK_S + unitOf(hashInt(BLINK_SEED, this.#poses[at + POSE.id]))) % 1;
    if (indicator !== 0 && blink < 0.5) parts.push(indicator < 0 ? 'left' : 'right');
    return parts;
  }
}
