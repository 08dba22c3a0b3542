import Flatbush from 'flatbush';
import type { Box } from './loops.ts';

export const grown = ({ minX, minZ, maxX, maxZ }: Box, byM: number): Box => ({
  minX: minX - byM,
  minZ: minZ - byM,
  maxX: maxX + byM,
  maxZ: maxZ + byM,
});

const NODE_SIZE = 8;
/** Up to this many things are quicker to go through than to put in a tree. */
const MOST_LISTED = 64;
/** Up to this many, sorting by insertion is quicker than `sort`. */
const FEW = 48;

function sortIndices(indices: number[]): void {
  if (indices.length > FEW) indices.sort((a, b) => a - b);
  for (let i = 1; i < indices.length; i++) {
    const index = indices[i];
    let at = i;
    for (; at > 0 && indices[at - 1] > index; at--) indices[at] = indices[at - 1];
    indices[at] = index;
  }
}

/** Finds things by their boxes. Results keep the order in which the things were given. */
export class BoxIndex<T> {
  readonly items: readonly T[];
  readonly #tree: Flatbush | undefined;
  /** Without a tree, the least x and z and the most x and z of each. */
  readonly #bounds: number[] = [];

  constructor(items: readonly T[], boxFor: (item: T) => Box) {
    this.items = items;
    if (items.length > MOST_LISTED) this.#tree = new Flatbush(items.length, NODE_SIZE);
    for (const item of items) {
      const { minX, minZ, maxX, maxZ } = boxFor(item);
      if (this.#tree) this.#tree.add(minX, minZ, maxX, maxZ);
      else this.#bounds.push(minX, minZ, maxX, maxZ);
    }
    this.#tree?.finish();
  }

  within({ minX, minZ, maxX, maxZ }: Box, isWanted?: (item: T) => boolean): T[] {
    return this.#search(minX, minZ, maxX, maxZ, isWanted && ((index) => isWanted(this.items[index])));
  }

  near(x: number, z: number, radiusM = 0): T[] {
    return this.#search(x - radiusM, z - radiusM, x + radiusM, z + radiusM);
  }

  #search(minX: number, minZ: number, maxX: number, maxZ: number, isWanted?: (index: number) => boolean): T[] {
    const { items } = this;
    if (this.#tree) {
      const found = this.#tree.search(minX, minZ, maxX, maxZ, isWanted);
      sortIndices(found);
      return found.map((index) => items[index]);
    }
    const bounds = this.#bounds;
    const found: T[] = [];
    for (let i = 0, at = 0; at < bounds.length; i++, at += 4) {
      if (maxX < bounds[at] || maxZ < bounds[at + 1] || minX > bounds[at + 2] || minZ > bounds[at + 3]) continue;
      if (!isWanted || isWanted(i)) found.push(items[i]);
    }
    return found;
  }
}
