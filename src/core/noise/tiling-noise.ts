import { smoothstep } from '../geometry/vector.ts';
import type { Random } from '../random/random.ts';

/** The number of texels along a side. It is a power of two, so that `& WRAP` wraps. */
export const SIZE = 512;
const WRAP = SIZE - 1;

/** One number per texel of a square that wraps both ways. */
export type Texels = Float32Array;

export const field = (value = 0): Texels => new Float32Array(SIZE * SIZE).fill(value);
export const texel = (x: number, y: number) => (y & WRAP) * SIZE + (x & WRAP);

/** Adds smooth noise of up to ±`amount`, with a whole number of cells each way so that it wraps. */
export function addNoise(target: Texels, random: Random, amount: number, cellsX: number, cellsY = cellsX): void {
  const rows = new Float32Array(cellsY * SIZE);
  const knots = new Float32Array(cellsX + 1);
  for (let row = 0; row < cellsY; row++) {
    for (let i = 0; i < cellsX; i++) knots[i] = (random.next() * 2 - 1) * amount;
    knots[cellsX] = knots[0];
    // Each row's knots start somewhere else, or they would line up into a visible grid.
    const shift = random.int(SIZE);
    for (let x = 0; x < SIZE; x++) {
      const at = (x * cellsX) / SIZE;
      const cell = Math.floor(at);
      rows[texel(x + shift, row)] = knots[cell] + (knots[cell + 1] - knots[cell]) * smoothstep(at - cell);
    }
  }
  for (let y = 0; y < SIZE; y++) {
    const at = (y * cellsY) / SIZE;
    const row = Math.floor(at);
    addBlend(target, y * SIZE, rows, row * SIZE, ((row + 1) % cellsY) * SIZE, smoothstep(at - row));
  }
}

function addBlend(target: Texels, to: number, rows: Float32Array, above: number, below: number, t: number): void {
  for (let x = 0; x < SIZE; x++) target[to + x] += rows[above + x] + (rows[below + x] - rows[above + x]) * t;
}

/** Adds noise at each of several cell counts, with the same strength at each. */
export function addMottle(target: Texels, random: Random, amount: number, cellCounts: number[]): void {
  for (const cells of cellCounts) addNoise(target, random, amount, cells);
}

/** Adds up to ±`amount` to each texel alone. */
export function addGrain(target: Texels, random: Random, amount: number): void {
  for (let i = 0; i < target.length; i++) target[i] += (random.next() * 2 - 1) * amount;
}

/** The mean of each block, in a square of `cells` by `cells`. */
export function blockMeans(source: Texels, cells: number): Float32Array {
  const shift = Math.log2(SIZE / cells);
  const weight = (cells / SIZE) ** 2;
  const means = new Float32Array(cells * cells);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) means[(y >> shift) * cells + (x >> shift)] += source[y * SIZE + x] * weight;
  }
  return means;
}

/** Takes out whatever is broader than a block, leaving `mean`. The eye finds a repeat by its broad blotches. */
export function level(target: Texels, cells: number, mean: number): void {
  const means = blockMeans(target, cells);
  const rows = new Float32Array(cells * SIZE);
  const half = SIZE / cells / 2;
  for (let row = 0; row < cells; row++) {
    for (let x = 0; x < SIZE; x++) {
      const at = (x * cells) / SIZE;
      const cell = Math.floor(at);
      const left = means[row * cells + cell];
      const right = means[row * cells + ((cell + 1) % cells)];
      rows[texel(x + half, row)] = mean - left - (right - left) * smoothstep(at - cell);
    }
  }
  for (let y = 0; y < SIZE; y++) {
    const at = (y * cells) / SIZE;
    const row = Math.floor(at);
    addBlend(target, texel(0, y + half), rows, row * SIZE, ((row + 1) % cells) * SIZE, smoothstep(at - row));
  }
}
