import type { Grid } from '../kernels/grid.ts';
import { CELL_MEASURES, type KernelSet, type NoiseArguments, STEP_U, STEP_V } from '../kernels/kernel-set.ts';
import { hashCell, unitOf } from '../random/random.ts';

export interface Noise {
  kind: 'perlin' | 'simplex' | 'cell';
  seed: number;
  /** The width of the first octave's features. */
  sizeM: number;
  octaves: number;
  /** Each octave is `lacunarity` times as fine as the last, and `gain` times as strong. */
  lacunarity: number;
  gain: number;
  /** From 0 to 1: how far each octave is folded into crests. */
  ridged?: number;
  measure?: (typeof CELL_MEASURES)[number];
}

const SKEW = 0.3660254037844386;
/** Simplex noise has finer features than the others on the same lattice. */
const SIMPLEX_WIDENING = 1.5;
/** Each octave turns by the angle of the 3-4-5 triangle, which needs no sine: engines differ in those. */
const TURN = { cos: 0.8, sin: 0.6 };
/** Large grids are made in bands of about this many samples, which stay in the processor's cache. */
const BAND_SAMPLES = 65_536;

function tablesOf({ kind, seed, sizeM, octaves, lacunarity }: Noise, { column, row, columns, rows, cellM }: Grid) {
  const cells = new Int32Array(octaves * 2 * (columns + rows));
  const parts = new Float32Array(cells.length);
  const fill = (at: number, first: number, count: number, perSample: number, step: number, shift: number) => {
    for (let i = 0; i < count; i++) {
      const place = (first + i) * perSample + unitOf(shift);
      const whole = Math.floor(place);
      cells[at + i] = Math.imul(whole + shift, step);
      parts[at + i] = place - whole;
    }
  };
  const skew = kind === 'simplex' ? SKEW : 0;
  let cos = cellM / sizeM / (kind === 'simplex' ? SIMPLEX_WIDENING : 1);
  let sin = 0;
  for (let octave = 0; octave < octaves; octave++) {
    const table = octave * 2 * (columns + rows);
    fill(table, column, columns, cos + skew * (cos + sin), STEP_U, hashCell(seed, octave, 0));
    fill(table + 2 * columns + rows, row, rows, cos + skew * (cos - sin), STEP_V, hashCell(seed, octave, 1));
    if (kind !== 'perlin') {
      fill(table + columns, column, columns, sin + skew * (cos + sin), STEP_V, 0);
      fill(table + 2 * columns, row, rows, skew * (cos - sin) - sin, STEP_U, 0);
      [cos, sin] = [cos * TURN.cos - sin * TURN.sin, cos * TURN.sin + sin * TURN.cos];
    }
    cos *= lacunarity;
    sin *= lacunarity;
  }
  return [cells, parts] as const;
}

function weightsOf({ octaves, gain, ridged = 0 }: Noise): Float32Array {
  const strengths = [1];
  while (strengths.length < octaves) strengths.push(strengths[strengths.length - 1] * gain);
  const total = strengths.reduce((sum, strength) => sum + strength);
  return Float32Array.from(
    strengths.flatMap((strength) => [1 - ridged, -2 * ridged].map((k) => (k * strength) / total)),
  );
}

/** Octaves of noise, from -1 to 1. A sample has the same bits in every grid of that spacing. */
export function sampleNoise(kernels: KernelSet, noise: Noise, grid: Grid): Float32Array {
  const { kind, octaves, ridged = 0, measure = 'distance' } = noise;
  const columns = 4 * Math.ceil(grid.columns / 4);
  const weights = weightsOf(noise);
  const values = new Float32Array(columns * grid.rows).fill(ridged);
  const bandRows = Math.ceil(BAND_SAMPLES / columns);
  for (let top = 0; top < grid.rows; top += bandRows) {
    const rows = Math.min(bandRows, grid.rows - top);
    const band = values.subarray(top * columns, (top + rows) * columns);
    const tables = tablesOf(noise, { ...grid, row: grid.row + top, columns, rows });
    const args: NoiseArguments = [band, columns, rows, octaves, ...tables, weights];
    if (kind === 'perlin') kernels.perlinNoise(...args, new Float32Array(4 * columns));
    else if (kind === 'simplex') kernels.simplexNoise(...args);
    else kernels.cellNoise(...args, CELL_MEASURES.indexOf(measure));
  }
  if (columns === grid.columns) return values;
  for (let row = 1; row < grid.rows; row++) values.copyWithin(row * grid.columns, row * columns, (row + 1) * columns);
  return values.subarray(0, grid.columns * grid.rows);
}
