import { type KernelSet, type NoiseArguments, STEP_U, STEP_V } from '../kernel-set.ts';
import { dot, f, greater, lesser, mix } from './float.ts';

const PER_INT = 2 ** -31;
const UNSKEW = f(0.21132486540518713);
const SIMPLEX_SCALE = 70 * PER_INT;
const CELL_SCATTER = f(0.4 * PER_INT);
const SIMPLEX = -1;

/** The hash of a lattice point. It is odd, so that no gradient has length 0. */
function hashOf(u: number, v: number): number {
  const bits = Math.imul(u ^ v, 0x27d4eb2d);
  return Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) | 1;
}

const fade = (t: number) => f(f(f(t * t) * t) * f(f(t * f(f(t * 6) - 15)) + 10));
const scaleOf = (hash: number) => f(f(Math.SQRT2) / f(Math.sqrt(dot(f(hash), hash << 16, f(hash), hash << 16))));

function fillLine(line: Float32Array, cells: Int32Array, parts: Float32Array, table: number, v: number): void {
  for (let column = 0; 2 * column < line.length; column++) {
    const dx = parts[table + column];
    const west = hashOf(cells[table + column], v);
    const east = hashOf(cells[table + column] + STEP_U, v);
    const westScale = scaleOf(west);
    const eastScale = scaleOf(east);
    line[2 * column] = mix(f(f(f(west) * westScale) * dx), f(f(f(east) * eastScale) * f(dx - 1)), fade(dx));
    line[2 * column + 1] = mix(f((west << 16) * westScale), f((east << 16) * eastScale), fade(dx));
  }
}

function corner(u: number, v: number, x: number, z: number): number {
  const near = greater(f(0.5 - dot(x, z, x, z)), 0);
  const square = f(near * near);
  const hash = hashOf(u, v);
  return f(f(square * square) * dot(f(hash), hash << 16, x, z));
}

function simplexAt(u: number, v: number, du: number, dv: number): number {
  const back = f(f(du + dv) * UNSKEW);
  const x = f(du - back);
  const z = f(dv - back);
  const second =
    x > z
      ? corner((u + STEP_U) | 0, v, f(f(x - 1) + UNSKEW), f(z + UNSKEW))
      : corner(u, (v + STEP_V) | 0, f(x + UNSKEW), f(f(z - 1) + UNSKEW));
  const across = f(2 * UNSKEW - 1);
  const third = corner((u + STEP_U) | 0, (v + STEP_V) | 0, f(x + across), f(z + across));
  return f(f(f(corner(u, v, x, z) + second) + third) * SIMPLEX_SCALE);
}

function cellAt(u: number, v: number, du: number, dv: number, measure: number): number {
  let nearest = 9;
  let next = 9;
  let owner = 0;
  for (let j = -1; j <= 1; j++) {
    for (let i = -1; i <= 1; i++) {
      const hash = hashOf((u + i * STEP_U) | 0, (v + j * STEP_V) | 0);
      const x = f(f(i + 0.5 - du) + f(f(hash) * CELL_SCATTER));
      const z = f(f(j + 0.5 - dv) + f((hash << 16) * CELL_SCATTER));
      const square = dot(x, z, x, z);
      next = lesser(next, greater(nearest, square));
      if (square < nearest) owner = hash;
      nearest = lesser(nearest, square);
    }
  }
  if (measure === 2) return f(owner << 8) * PER_INT;
  const length = measure === 0 ? f(Math.sqrt(nearest)) : f(f(Math.sqrt(next)) - f(Math.sqrt(nearest)));
  return lesser(f(2 * length - 1), 1);
}

function turnedNoise([out, columns, rows, octaves, cells, parts, weights]: NoiseArguments, measure: number): void {
  for (let octave = 0; octave < octaves; octave++) {
    const table = octave * 2 * (columns + rows);
    for (let row = 0, i = 0; row < rows; row++) {
      const ofRow = table + 2 * columns + row;
      for (let at = table; at < table + columns; at++, i++) {
        const sumU = f(parts[at] + parts[ofRow]);
        const sumV = f(parts[at + columns] + parts[ofRow + rows]);
        const u = (cells[at] + cells[ofRow] + (sumU >= 1 ? STEP_U : 0)) | 0;
        const v = (cells[at + columns] + cells[ofRow + rows] + (sumV >= 1 ? STEP_V : 0)) | 0;
        const du = sumU >= 1 ? sumU - 1 : sumU;
        const dv = sumV >= 1 ? sumV - 1 : sumV;
        const value = measure === SIMPLEX ? simplexAt(u, v, du, dv) : cellAt(u, v, du, dv, measure);
        out[i] += dot(value, Math.abs(value), weights[2 * octave], weights[2 * octave + 1]);
      }
    }
  }
}

export const noises = {
  perlinNoise(out, columns, rows, octaves, cells, parts, weights, scratch) {
    let north = scratch.subarray(0, 2 * columns);
    let south = scratch.subarray(2 * columns);
    for (let octave = 0; octave < octaves; octave++) {
      const table = octave * 2 * (columns + rows);
      for (let row = 0, i = 0; row < rows; row++) {
        const ofRow = table + 2 * columns + rows + row;
        const v = cells[ofRow];
        if (row === 0 || v !== cells[ofRow - 1]) {
          [north, south] = [south, north];
          if (row === 0 || v !== ((cells[ofRow - 1] + STEP_V) | 0)) fillLine(north, cells, parts, table, v);
          fillLine(south, cells, parts, table, (v + STEP_V) | 0);
        }
        const dz = parts[ofRow];
        const share = fade(dz);
        for (let at = 0; at < 2 * columns; at += 2, i++) {
          const value = mix(f(north[at] + f(north[at + 1] * dz)), f(south[at] + f(south[at + 1] * f(dz - 1))), share);
          out[i] += dot(value, Math.abs(value), weights[2 * octave], weights[2 * octave + 1]);
        }
      }
    }
  },
  simplexNoise: (...args) => turnedNoise(args, SIMPLEX),
  cellNoise: (out, columns, rows, octaves, cells, parts, weights, measure) =>
    turnedNoise([out, columns, rows, octaves, cells, parts, weights], measure),
} satisfies Partial<KernelSet>;
