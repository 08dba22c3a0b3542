import { Scratch } from '../../../core/collections/scratch.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { mix } from '../../../core/geometry/segments.ts';
import { clamp, length2 } from '../../../core/geometry/vector.ts';

const takenScratch = /* @__PURE__ */ new Scratch(Uint8Array);

/** Remembers roughly where a tile's lines and corners are, so that new corners keep their distance. */
export class Spacing {
  readonly #box: Box;
  readonly #stepM: number;
  readonly #columns: number;
  readonly #rows: number;
  #taken: Uint8Array | undefined;

  constructor(box: Box, stepM: number) {
    this.#box = box;
    this.#stepM = stepM;
    this.#columns = Math.ceil((box.maxX - box.minX) / stepM) + 1;
    this.#rows = Math.ceil((box.maxZ - box.minZ) / stepM) + 1;
  }

  take(x: number, z: number): void {
    this.#taken ??= takenScratch.filled(this.#columns * this.#rows, 0);
    this.#taken[this.#row(z) * this.#columns + this.#column(x)] = 1;
  }

  takeLine(ax: number, az: number, bx: number, bz: number): void {
    const steps = Math.max(1, Math.ceil(length2(bx - ax, bz - az) / this.#stepM));
    for (let i = 0; i <= steps; i++) this.take(mix(ax, bx, i / steps), mix(az, bz, i / steps));
  }

  isFree(x: number, z: number, radiusM: number): boolean {
    const taken = this.#taken;
    if (!taken) return true;
    const firstColumn = this.#column(x - radiusM);
    const lastColumn = this.#column(x + radiusM);
    const lastRow = this.#row(z + radiusM);
    for (let row = this.#row(z - radiusM); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (taken[row * this.#columns + column]) return false;
      }
    }
    return true;
  }

  #column(x: number): number {
    return clamp(((x - this.#box.minX) / this.#stepM + 0.5) | 0, 0, this.#columns - 1);
  }

  #row(z: number): number {
    return clamp(((z - this.#box.minZ) / this.#stepM + 0.5) | 0, 0, this.#rows - 1);
  }
}
