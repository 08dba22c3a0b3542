import type { Box3, Object3D } from 'three/webgpu';
import type { Pass } from './detail/passes.ts';

/** Something in the scene, the content it was made from, and how to free it. */
export interface Drawn {
  object: Object3D;
  hash: number;
  /** Resolves when all that it loads has arrived. */
  loaded?: Promise<void>;
  /** Its bounds in the space of its parent. */
  box: Box3;
  /** Adds what a pass can see of it, in the detail that it needs. */
  draw(pass: Pass): void;
  /** Frees what the objects use; the objects themselves are freed by the set. */
  dispose(): void;
}

/** Keeps the children of `parent` in step with content that changes, and leaves alone whatever stayed the same. */
export class DrawnSet {
  readonly #parent: Object3D;
  readonly #byKey = new Map<string, Drawn>();
  /**
   * The renderer drops a shader with the last object that uses it. So what an update takes out is let go only at the
   * next, once its successors have been drawn, or every edit would compile the shaders again.
   */
  #retired: Object3D[] = [];

  constructor(parent: Object3D) {
    this.#parent = parent;
  }

  update<T extends { hash: number }>(wanted: ReadonlyMap<string, T>, draw: (content: T) => Drawn): void {
    this.#releaseRetired();
    for (const [key, drawn] of this.#byKey) if (wanted.get(key)?.hash !== drawn.hash) this.#remove(key, drawn);
    for (const [key, content] of wanted) {
      if (this.#byKey.has(key)) continue;
      const drawn = draw(content);
      drawn.object.name = key;
      // Nothing here moves, and a city has thousands of matrices to work out in each frame.
      drawn.object.traverse((object) => Object.assign(object, { matrixAutoUpdate: false }).updateMatrix());
      this.#parent.add(drawn.object);
      this.#byKey.set(key, drawn);
    }
  }

  get(key: string): Drawn {
    return this.#byKey.get(key) as Drawn;
  }

  draw(pass: Pass): void {
    for (const drawn of this.#byKey.values()) if (drawn.object.visible) drawn.draw(pass);
  }

  get loading(): Promise<void>[] {
    return [...this.#byKey.values()].flatMap(({ loaded }) => loaded ?? []);
  }

  clear(): void {
    for (const [key, drawn] of this.#byKey) this.#remove(key, drawn);
    this.#releaseRetired();
  }

  #releaseRetired(): void {
    for (const root of this.#retired) root.traverse((object) => object.dispose());
    this.#retired = [];
  }

  #remove(key: string, drawn: Drawn): void {
    drawn.object.removeFromParent();
    drawn.dispose();
    this.#retired.push(drawn.object);
    this.#byKey.delete(key);
  }
}
