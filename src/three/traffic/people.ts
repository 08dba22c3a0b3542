import {
  Box3,
  type BufferGeometry,
  CapsuleGeometry,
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
import { CYCLE_M, LIMBS, type Limb, WARDROBE } from '../../scenery/props/figure.ts';
import { type Pass, Passes, regionAt } from '../detail/passes.ts';

/** Your own model of one person. It stands on its origin and faces -Z. */
export interface PersonModel {
  object: Object3D;
  /** Called in each `update`, to drive a walk cycle. */
  animate?(walkedM: number, speedMps: number): void;
  /** Called once the person has gone. */
  dispose?(): void;
}

/** Where a pixel spans more than the first, a person has no small parts. Past the second they are left out. */
const PIXEL_M = { plain: 0.06, hidden: 0.5 };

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
        this.#colors.set(choices[hashInt(choices.length + limb.wears.length, id) % choices.length], 3 * copy);
        pass.instances(this.#shapes[limb.shape], look, origin).add(copies, copy, copy + 1);
      }
    }
  }
}
