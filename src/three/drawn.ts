import type { Object3D } from 'three/webgpu';

/** Something in the scene, the content it was made from, and how to free it. */
export interface Drawn {
  object: Object3D;
  hash: number;
  /** Resolves when all that it loads has arrived. */
  loaded?: Promise<void>;
  dispose(): void;
}

/** Keeps the children of `parent` in step with content that changes, and leaves alone whatever stayed the same. */
export class DrawnSet {
  readonly #parent: Object3D;
  readonly #byKey = new Map<string, Drawn>();

  constructor(parent: Object3D) {
    this.#parent = parent;
  }

  update<T extends { hash: number }>(wanted: ReadonlyMap<string, T>, draw: (content: T) => Drawn): void {
    for (const [key, drawn] of this.#byKey) if (wanted.get(key)?.hash !== drawn.hash) this.#remove(key, drawn);
    for (const [key, content] of wanted) {
      if (this.#byKey.has(key)) continue;
      const drawn = draw(content);
      drawn.object.name = key;
      this.#parent.add(drawn.object);
      this.#byKey.set(key, drawn);
    }
  }

  get loading(): Promise<void>[] {
    return [...this.#byKey.values()].flatMap(({ loaded }) => loaded ?? []);
  }

  clear(): void {
    for (const [key, drawn] of this.#byKey) this.#remove(key, drawn);
  }

  #remove(key: string, drawn: Drawn): void {
    drawn.object.removeFromParent();
    drawn.dispose();
    this.#byKey.delete(key);
  }
}
