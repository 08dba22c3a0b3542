import {
  Color,
  DynamicDrawUsage,
  Euler,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
} from 'three/webgpu';
import { hashInt, unitOf } from '../../core/random/random.ts';
import { POSE } from '../../runtime/traffic/poses.ts';
import { VEHICLE_SIZES } from '../../runtime/traffic/vehicles.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';
import { type CarModel, carModel } from './car-model.ts';

/** As on real roads, most cars are white, grey or black. */
const PAINTS = [
  '#e9e9e6',
  '#e9e9e6',
  '#dedfdc',
  '#aeb3b8',
  '#aeb3b8',
  '#6c7278',
  '#4a4f55',
  '#1d2024',
  '#1d2024',
  '#1f3f77',
  '#3a78b5',
  '#a81c1c',
  '#c7301f',
  '#5e1420',
  '#22503f',
  '#d9a521',
  '#cfc2a4',
  '#d4641f',
].map((hex) => new Color(hex));
/** The indicator's colour. If it were brighter, tone mapping would wash it out. */
const INDICATOR = new Color(1.6, 0.38, 0);
const BLINK_S = 0.75;
const PAINT_SEED = 1;
const BLINK_SEED = 2;
/** Instances are in float32 from an origin that follows the cars in steps of this. */
const ORIGIN_STEP_M = 2048;

type Part = keyof CarModel;

/** Every car as an instance: one mesh for each size and material, and for each lamp while it is lit. */
export class CarMeshes {
  readonly group = new Group();
  readonly #materials = {
    paint: new MeshStandardMaterial({ roughness: 0.32, metalness: 0.25 }),
    glass: new MeshStandardMaterial({ color: '#141c24', roughness: 0.12, metalness: 0.35 }),
    trim: new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 }),
    brake: new MeshBasicMaterial({ color: new Color(1.1, 0, 0.004) }),
    left: new MeshBasicMaterial({ color: INDICATOR }),
    right: new MeshBasicMaterial({ color: INDICATOR }),
  };
  readonly #sizes: Record<Part, InstancedMesh>[];
  readonly #meshes: InstancedMesh[];
  readonly #matrix = new Matrix4();
  readonly #turn = new Euler(0, 0, 0, 'YXZ');

  constructor(capacity: number) {
    this.group.name = 'cars';
    this.#sizes = VEHICLE_SIZES.map((vehicle) => {
      const model = carModel(vehicle);
      const meshOf = (part: Part) => {
        const mesh = new InstancedMesh(
          mergeGeometry([wholeMesh(model[part])], [0, 0, 0], 1),
          this.#materials[part],
          Math.max(1, capacity),
        );
        mesh.name = `${vehicle.name} ${part}`;
        mesh.instanceMatrix.setUsage(DynamicDrawUsage);
        // Bounds that follow every car would cost more than they save.
        mesh.frustumCulled = false;
        mesh.castShadow = part === 'paint' || part === 'trim';
        mesh.receiveShadow = mesh.castShadow;
        if (part === 'paint') mesh.setColorAt(0, PAINTS[0]);
        return mesh;
      };
      return {
        paint: meshOf('paint'),
        glass: meshOf('glass'),
        trim: meshOf('trim'),
        brake: meshOf('brake'),
        left: meshOf('left'),
        right: meshOf('right'),
      };
    });
    this.#meshes = this.#sizes.flatMap((size) => Object.values(size));
    this.group.add(...this.#meshes);
  }

  update(poses: Float64Array, timeS: number): void {
    const origin = this.group.position;
    if (poses.length > 0)
      origin.set(poses[POSE.x], 0, poses[POSE.z]).divideScalar(ORIGIN_STEP_M).round().multiplyScalar(ORIGIN_STEP_M);
    for (const mesh of this.#meshes) mesh.count = 0;
    for (let at = 0; at < poses.length; at += POSE.stride) {
      const size = this.#sizes[poses[at + POSE.vehicle]];
      const id = poses[at + POSE.id];
      // A bearing turns clockwise seen from above, and three.js the other way.
      this.#turn.set(poses[at + POSE.pitchRad], -poses[at + POSE.headingRad], -poses[at + POSE.rollRad]);
      this.#matrix.makeRotationFromEuler(this.#turn);
      this.#matrix.setPosition(poses[at + POSE.x] - origin.x, poses[at + POSE.y], poses[at + POSE.z] - origin.z);
      size.paint.setColorAt(size.paint.count, PAINTS[hashInt(PAINT_SEED, id) % PAINTS.length]);
      this.#add(size.paint);
      this.#add(size.glass);
      this.#add(size.trim);
      if (poses[at + POSE.braking]) this.#add(size.brake);
      const indicator = poses[at + POSE.indicator];
      if (indicator !== 0 && (timeS / BLINK_S + unitOf(hashInt(BLINK_SEED, id))) % 1 < 0.5)
        this.#add(indicator < 0 ? size.left : size.right);
    }
    for (const mesh of this.#meshes) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const mesh of this.#meshes) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
    for (const material of Object.values(this.#materials)) material.dispose();
  }

  #add(mesh: InstancedMesh): void {
    mesh.setMatrixAt(mesh.count++, this.#matrix);
  }
}
