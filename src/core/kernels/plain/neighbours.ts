import type { KernelSet } from '../kernel-set.ts';
import { dot, f } from './float.ts';

/** Each of Catmull-Rom's four weights, as the factors of t³, t², t and 1. */
const CUBICS = [-0.5, 1, -0.5, 0, 1.5, -2.5, 0, 1, -1.5, 2, 0.5, 0, 0.5, -0.5, 0, 0];

function findWeights(weights: Float32Array, t: number): void {
  for (let k = 0; k < 4; k++) {
    const square = f(f(CUBICS[4 * k] * t) + CUBICS[4 * k + 1]);
    weights[k] = f(f(f(square * t) + CUBICS[4 * k + 2]) * t) + CUBICS[4 * k + 3];
  }
}

export const withNeighbours = {
  convolve(out, columns, rows, source, sourceColumns, weights, taps, stride) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const first = row * sourceColumns + column;
        let sum = 0;
        for (let tap = 0; tap < taps; tap++) sum = f(sum + f(source[first + tap * stride] * weights[tap]));
        out[row * columns + column] = sum;
      }
    }
  },
  slope(out, columns, rows, source, scale) {
    const width = columns + 2;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const middle = (row + 1) * width + column + 1;
        const east = f(source[middle + 1] - source[middle - 1]);
        const south = f(source[middle + width] - source[middle - width]);
        out[row * columns + column] = f(Math.sqrt(dot(east, south, east, south))) * f(scale);
      }
    }
  },
  warp(out, columns, rows, source, width, origin, east, south) {
    const [across, down, terms] = [0, 1, 2].map(() => new Float32Array(4));
    for (let row = 0, i = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, i++) {
        const u = Math.floor(east[i]);
        const v = Math.floor(south[i]);
        findWeights(across, f(east[i] - u));
        findWeights(down, f(south[i] - v));
        for (let k = 0, at = origin + (row + v - 1) * width + column + u - 1; k < 4; k++, at++) {
          const upper = dot(source[at], source[at + width], down[0], down[1]);
          terms[k] = f(upper + dot(source[at + 2 * width], source[at + 3 * width], down[2], down[3])) * across[k];
        }
        out[i] = f(terms[0] + terms[1]) + f(terms[2] + terms[3]);
      }
    }
  },
} satisfies Partial<KernelSet>;
