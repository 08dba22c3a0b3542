import { groupBy } from './group-by.ts';

/** Items that are joined into ever larger groups. */
export class DisjointSets<T> {
  readonly #parents = new Map<T, T>();

  find(item: T): T {
    let root = item;
    for (let parent = this.#parents.get(root); parent !== undefined; parent = this.#parents.get(root)) root = parent;
    for (let at = item; at !== root; ) {
      const parent = this.#parents.get(at) as T;
      this.#parents.set(at, root);
      at = parent;
    }
    return root;
  }

  join(a: T, b: T): void {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    if (rootA !== rootB) this.#parents.set(rootB, rootA);
  }

  /** The groups, in the order in which each first appears. */
  groups(items: Iterable<T>): T[][] {
    return [...groupBy(items, (item) => this.find(item)).values()];
  }
}
