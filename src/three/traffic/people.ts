import {
  Box3,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Euler,
  Group,
  Matrix4,
  MeshStandardMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from 'three/webgpu';
import { TURN } from '../../core/geometry/vector.ts';
import { hashInt, unitOf } from '../../core/random/random.ts';
import { PERSON } from '../../runtime/traffic/people/person.ts';
import { type Pass, Passes, regionAt } from '../detail/passes.ts';

/** Your own model of one person. It stands on its origin and faces -Z. */
export interface PersonModel {
  object: Object3D;
  /** Called in each `update`, to drive a walk cycle. */
  animate?(walkedM: number, speedMps: number): void;
  /** Called once the person has gone. */
  dispose?(): void;
}

const colors = (hexes: string) => hexes.split(' ').map((hex) => new Color(`#${hex}`));
const WARDROBE = {
  top: colors('d8d6cf 24272c 2f4a73 8a2c2a 4d6b4a c9a447 6f7f92 b5653a 5b3a5e e0e2e6 1f6f78'),
  trousers: colors('232a3a 34476b 1d1e21 6e6553 4a4d52 9a9382'),
  skin: colors('e9c1a1 d9a77f b9825a 8a5a3a 5e3b26'),
  hair: colors('1a1512 2e2016 5a3d22 a98a55 9a9a98'),
  shoes: colors('18181a e4e4e0 4a3322'),
};
/** Two steps. */
const CYCLE_M = 1.45;
/** Where a pixel spans more than the first, a person has no small parts. Past the second they are left out. */
const PIXEL_M = { plain: 0.06, hidden: 0.5 };

interface Limb {
  shape: 'limb' | 'ball';
  wears: keyof typeof WARDROBE;
  /** Its width, length and depth, and where its upper end lies from that of its parent. */
  size: [number, number, number];
  at: [number, number, number];
  parent?: number;
  /** How far it swings forward, at a place in the cycle. */
  swing?(cycleRad: number): number;
  isSmall?: boolean;
}

const sideOf = (side: number, first: number): Limb[] => {
  const wave = (cycleRad: number, lagRad = 0) => side * Math.sin(cycleRad + lagRad);
  // biome-ignore format: a table
  return [
    { shape: 'limb', wears: 'trousers', size: [0.17, 0.56, 0.18], at: [0.09 * side, 0.99, 0], swing: (at) => 0.42 * wave(at) + 0.08 },
    { shape: 'limb', wears: 'trousers', size: [0.125, 0.5, 0.135], at: [0, -0.46, 0], parent: first, swing: (at) => -0.1 - 0.75 * Math.max(0, wave(at, 1.9)) },
    { shape: 'ball', wears: 'shoes', size: [0.11, 0.1, 0.27], at: [0, -0.43, -0.05], parent: first + 1, isSmall: true },
    { shape: 'limb', wears: 'top', size: [0.105, 0.36, 0.115], at: [0.215 * side, 1.46, 0], swing: (at) => -0.36 * wave(at) },
    { shape: 'limb', wears: 'top', size: [0.085, 0.3, 0.09], at: [0.01 * side, -0.29, 0], parent: first + 3, swing: () => 0.35, isSmall: true },
    { shape: 'ball', wears: 'skin', size: [0.06, 0.12, 0.08], at: [0, -0.26, 0], parent: first + 4, isSmall: true },
  ];
};
// biome-ignore format: a table
const LIMBS: Limb[] = [
  { shape: 'limb', wears: 'top', size: [0.39, 0.68, 0.24], at: [0, 1.52, 0] },
  { shape: 'ball', wears: 'skin', size: [0.165, 0.25, 0.2], at: [0, 1.74, -0.012] },
  { shape: 'ball', wears: 'hair', size: [0.185, 0.2, 0.21], at: [0, 1.765, 0.012], isSmall: true },
  ...sideOf(-1, 3),
  ...sideOf(1, 9),
];

/** Every person in sight as a few instances of two shapes, which are posed limb by limb. */
export class PeopleMeshes {
  readonly #passes = new Passes((pass) => this.#draw(pass));
  readonly group = Object.assign(new Group(), { name: 'people' }).add(this.#passes.object);
  readonly #material = new MeshStandardMaterial({ roughness: 0.85 });
  /** Each is a metre in every direction, and hangs from its origin. */
  readonly #shapes: Record<Limb['shape'], BufferGeometry> = {
    limb: new CapsuleGeometry(0.5, 2, 2, 6).scale(1, 1 / 3, 1).translate(0, -0.5, 0),
    ball: new SphereGeometry(0.5, 7, 5).translate(0, -0.5, 0),
  };
  readonly #makeModel: ((id: number) => PersonModel) | undefined;
  #models = new Map<number, PersonModel>();
  #poses = new Float64Array();
  #matrices = new Float32Array();
  #colors = new Float32Array();

  constructor(makeModel?: (id: number) => PersonModel) {
    this.#makeModel = makeModel;
  }

  update(poses: Float64Array): void {
    if (this.#makeModel) this.#moveModels(poses, this.#makeModel);
    else this.#poses = poses.slice();
    const count = (this.#poses.length / PERSON.stride) * LIMBS.length;
    if (3 * count > this.#colors.length)
      [this.#matrices, this.#colors] = [new Float32Array(32 * count), new Float32Array(6 * count)];
  }

  dispose(): void {
    this.update(new Float64Array());
    this.#passes.clear();
    for (const made of [this.#material, ...Object.values(this.#shapes)]) made.dispose();
  }

  #moveModels(poses: Float64Array, make: (id: number) => PersonModel): void {
    const gone = this.#models;
    this.#models = new Map();
    for (let at = 0; at < poses.length; at += PERSON.stride) {
      const id = poses[at + PERSON.id];
      const model = gone.get(id) ?? make(id);
      if (!gone.delete(id)) this.group.add(model.object);
      this.#models.set(id, model);
      model.object.position.fromArray(poses, at + PERSON.x);
      model.object.rotation.y = -poses[at + PERSON.headingRad];
      model.animate?.(poses[at + PERSON.walkedM], poses[at + PERSON.speedMps]);
    }
    for (const model of gone.values()) {
      model.object.removeFromParent();
      model.dispose?.();
    }
  }

  #draw(pass: Pass): void {
    const poses = this.#poses;
    const copies = pass.isShadow ? { matrices: this.#matrices } : { matrices: this.#matrices, colors: this.#colors };
    const [box, place, size, turn] = [new Box3(), new Vector3(), new Vector3(), new Euler()];
    const [body, local, joints] = [new Matrix4(), new Matrix4(), LIMBS.map(() => new Matrix4())];
    const look = { name: 'people', material: this.#material, receiveShadow: true, renderOrder: 0 };
    const origin = regionAt(pass.sight.eye);
    for (let at = 0, person = 0; at < poses.length; at += PERSON.stride, person++) {
      place.fromArray(poses, at + PERSON.x);
      const pixelM = pass.sight.pixelM(box.set(place, place).expandByScalar(2));
      if (pixelM > PIXEL_M.hidden / (pass.isShadow ? 3 : 1) || pass.sight.sees(box) === 'none') continue;
      const id = poses[at + PERSON.id];
      const [cycleRad, gait] = [
        TURN * (poses[at + PERSON.walkedM] / CYCLE_M + unitOf(hashInt(9, id))),
        Math.min(1, poses[at + PERSON.speedMps]),
      ];
      place.sub(origin).y -= 0.035 * gait * Math.sin(cycleRad) ** 2;
      body
        .makeRotationY(-poses[at + PERSON.headingRad])
        .scale(size.setScalar(0.9 + 0.16 * unitOf(hashInt(8, id))))
        .setPosition(place);
      for (const [i, limb] of LIMBS.entries()) {
        if (limb.isSmall && pixelM > PIXEL_M.plain) continue;
        local.makeRotationFromEuler(turn.set(gait * (limb.swing?.(cycleRad) ?? 0), 0, 0)).setPosition(...limb.at);
        joints[i].multiplyMatrices(limb.parent === undefined ? body : joints[limb.parent], local);
        const [copy, choices] = [person * LIMBS.length + i, WARDROBE[limb.wears]];
        local
          .copy(joints[i])
          .scale(size.fromArray(limb.size))
          .toArray(this.#matrices, 16 * copy);
        choices[hashInt(choices.length + limb.wears.length, id) % choices.length].toArray(this.#colors, 3 * copy);
        pass.instances(this.#shapes[limb.shape], look, origin).add(copies, copy, copy + 1);
      }
    }
  }
}
