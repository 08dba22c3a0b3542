import Flatbush from 'flatbush';
import type { Box } from './loops.ts';

export const grown = ({ minX, minZ, maxX, maxZ }: Box, byM: number): Box => ({
  minX: minX - byM,
  minZ: minZ - byM,
  maxX: maxX + byM,
  maxZ: maxZ + byM,
});

/** Finds things by their boxes. Results keep the order in which the things were given. */
export class BoxIndex<T> {
  readonly items: readonly T[];
  readonly #tree: Flatbush | undefined;

  constructor(items: readonly T[], boxFor: (item: T) => Box) {
    this.items = items;
    if (items.length === 0) return;
    this.#tree = new Flatbush(items.length);
    for (const item of items) {
      const { minX, minZ, maxX, maxZ } = boxFor(item);
      this.#tree.add(minX, minZ, maxX, maxZ);
    }
    this.#tree.finish();
  }

  within({ minX, minZ, maxX, maxZ }: Box, isWanted?: (item: T) => boolean): T[] {
    return this.#search(minX, minZ, maxX, maxZ, isWanted && ((index) => isWanted(this.items[index])));
  }

  near(x: number, z: number, radiusM = 0): T[] {
    return this.#search(x - radiusM, z - radiusM, x + radiusM, z + radiusM);
  }

  #search(minX: number, minZ: number, maxX: number, maxZ: number, isWanted?: (index: number) => boolean): T[] {
    const found = this.#tree?.search(minX, minZ, maxX, maxZ, isWanted) ?? [];
    if (found.length > 1) found.sort((a, b) => a - b);
    return found.map((index) => this.items[index]);
  }
}
