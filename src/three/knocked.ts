// Draws the props that a crash has moved, and takes them out of the meshes that they stood in.

import { Group, type Object3D } from 'three/webgpu';
import { length2 } from '../core/geometry/vector.ts';
import type { Scenery } from '../runtime/collisions/solids.ts';
import type { Knocked } from '../runtime/collisions/tumbling.ts';
import type { MeshPart, PropBatch, SignPost } from '../world/built/mesh.ts';
import type { Drawn } from './drawn.ts';

/** A chunk that is loaded again has other objects in the same places. */
const SAME_PLACE_M = 0.05;

const isSamePlace = (a: readonly number[], b: readonly number[]) =>
  length2(a[0] - b[0], a[2] - b[2]) + Math.abs(a[1] - b[1]) < SAME_PLACE_M;

const hasPost = ({ posts }: MeshPart, { at }: SignPost) => posts?.some((post) => isSamePlace(post.at, at));

/** Those of a part's triangles that hang on one of these posts, or those that do not. */
function trianglesOn({ positions: p, indices }: MeshPart, posts: readonly SignPost[], wanted: boolean): Uint32Array {
  const isOn = (first: number) =>
    posts.some(({ at, reachM = 0 }) =>
      indices
        .subarray(first, first + 3)
        .every((vertex) => length2(p[3 * vertex] - at[0], p[3 * vertex + 2] - at[2]) < reachM),
    );
  return indices.filter((_, i) => isOn(i - (i % 3)) === wanted);
}

/** Parts and batches that lose nothing stay the same objects, so that they are not looked at again. */
export function withoutKnocked({ parts, props }: Scenery, knocked: readonly Knocked[]): Scenery {
  if (knocked.length === 0) return { parts, props };
  const sources = knocked.map(({ solid }) => solid.source);
  const posts = sources.flatMap((source) => ('post' in source ? source.post : []));
  return {
    parts: parts.map((part) => {
      const own = part.posts ? posts.filter((post) => hasPost(part, post)) : [];
      return own.length > 0 ? { ...part, indices: trianglesOn(part, own, false) } : part;
    }),
    props: props.map((batch) => {
      const gone = sources.flatMap((source) =>
        'batch' in source && source.batch.model === batch.model ? source.instance : [],
      );
      const instances =
        gone.length > 0
          ? batch.instances.filter(({ at }) => !gone.some((own) => isSamePlace(own.at, at)))
          : batch.instances;
      return instances.length < batch.instances.length ? { ...batch, instances } : batch;
    }),
  };
}

/** A sign as a model of its own, in the world's axes about the foot of its post. */
function modelOfSign(post: SignPost, parts: readonly MeshPart[]): PropBatch {
  const meshes = parts
    .filter((part) => hasPost(part, post))
    .map((part) => ({
      ...part,
      indices: trianglesOn(part, [post], true),
      positions: part.positions.map((m, i) => m - post.at[i % 3]),
    }));
  return { model: 'sign', meshes, instances: [] };
}

type Copy = Pick<Drawn, 'object' | 'dispose'>;

export class KnockedProps {
  readonly group = Object.assign(new Group(), { name: 'knocked props' });
  readonly #copies = new Map<Knocked, Copy & { holder: Object3D }>();

  show(knocked: readonly Knocked[], parts: readonly MeshPart[], copyOf: (batch: PropBatch) => Copy): void {
    this.clear(knocked);
    for (const thing of knocked) {
      const { holder } = this.#copies.get(thing) ?? this.#add(thing, parts, copyOf);
      const { x, y, z, w } = thing.rotation;
      holder.position.copy(thing.position);
      holder.quaternion.set(x, y, z, w);
    }
  }

  clear(kept: readonly Knocked[] = []): void {
    for (const [thing, { holder, dispose }] of this.#copies) {
      if (kept.includes(thing)) continue;
      holder.removeFromParent();
      dispose();
      this.#copies.delete(thing);
    }
  }

  #add(thing: Knocked, parts: readonly MeshPart[], copyOf: (batch: PropBatch) => Copy) {
    const { source, x, z, headingRad } = thing.solid;
    const copy = copyOf('post' in source ? modelOfSign(source.post, parts) : source.batch);
    if ('batch' in source) {
      // The middle of its box need not be the origin of its model.
      const { at, scale } = source.instance;
      copy.object.position.set(at[0] - x, 0, at[2] - z).applyAxisAngle(copy.object.up, headingRad);
      copy.object.scale.setScalar(scale);
    }
    const added = { ...copy, holder: new Group().add(copy.object) };
    this.group.add(added.holder);
    this.#copies.set(thing, added);
    return added;
  }
}
