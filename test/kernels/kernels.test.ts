import { describe, expect, it } from 'vitest';
import { areKernelsFresh } from '../../scripts/package/kernels.ts';
import { CELL_MEASURES, type KernelSet, OPERATIONS, SHAPES } from '../../src/core/kernels/kernel-set.ts';
import { fastestKernels, PLAIN_KERNELS } from '../../src/core/kernels/kernels.ts';
import { type Noise, sampleNoise } from '../../src/core/noise/grid-noise.ts';
import { Random } from '../../src/core/random/random.ts';

const simd = fastestKernels();
const bytesOf = (values: Float32Array) => Buffer.from(values.buffer, values.byteOffset, values.byteLength);

function expectTwins(run: (kernels: KernelSet) => Float32Array): void {
  const values = run(simd);
  expect(new Set(values).size).toBeGreaterThan(1);
  expect(bytesOf(values).equals(bytesOf(run(PLAIN_KERNELS)))).toBe(true);
}

const USUAL = { seed: 7, sizeM: 300, octaves: 6, lacunarity: 2, gain: 0.5 };
const NOISES: Noise[] = [
  { ...USUAL, kind: 'perlin' },
  { ...USUAL, kind: 'perlin', sizeM: 9, lacunarity: 2.7, ridged: 0.4 },
  { ...USUAL, kind: 'simplex' },
  { ...USUAL, kind: 'simplex', ridged: 1 },
  ...CELL_MEASURES.map((measure): Noise => ({ ...USUAL, kind: 'cell', measure })),
];

describe('the SIMD kernels', () => {
  it('are on by default, and compiled from the present sources', () => {
    expect(simd).not.toBe(PLAIN_KERNELS);
    expect(Object.keys(simd).sort()).toEqual(Object.keys(PLAIN_KERNELS).sort());
    expect(areKernelsFresh(), 'Run `npm run kernels`.').toBe(true);
  });

  it.each(NOISES)('give the bits of the plain ones for $kind noise, near and far', (noise) => {
    for (const column of [-20, 2_400_000]) {
      expectTwins((kernels) => sampleNoise(kernels, noise, { column, row: -column, columns: 61, rows: 43, cellM: 4 }));
    }
  });

  it.each([1, 2, 3, 4])('give the bits of the plain ones for all else, in rows of 16 + %i', (extra) => {
    const random = new Random(extra);
    const drawn = (length: number, reach: number) =>
      Float32Array.from({ length }, () => (random.chance(0.1) ? 0 : random.range(-reach, reach)));
    const [columns, rows] = [16 + extra, 7];
    const count = columns * rows;
    const [first, other, mask, east, south] = [90, 90, 1.5, 2, 2].map((reach) => drawn(count, reach));
    const [source, table] = [drawn(40 * 40, 300), drawn(18, 5)];
    const twins = (change: (kernels: KernelSet, out: Float32Array) => void) =>
      expectTwins((kernels) => {
        const out = first.slice();
        change(kernels, out);
        return out;
      });
    for (const operation of OPERATIONS.keys()) twins((k, out) => k.combine(out, other, count, operation));
    for (const shape of SHAPES.keys()) twins((k, out) => k.remap(out, count, -30.1, 0.013, 2.2, -7.7, shape));
    twins((k, out) => k.blend(out, other, mask, count));
    twins((k, out) => k.terrace(out, count, 7.3, 2.9, 0.8));
    twins((k, out) => k.curve(out, count, table, 16, -50.3, 0.011));
    twins((k, out) => k.convolve(out, columns, rows, source, 40, table, 9, 1));
    twins((k, out) => k.convolve(out, columns, rows, source, 40, table, 9, 40));
    twins((k, out) => k.slope(out, columns, rows, source, 0.37));
    twins((k, out) => k.warp(out, columns, rows, source, 40, 5 * 40 + 5, east, south));
  });
});

describe.each(NOISES)('$kind noise', (noise) => {
  it('has the same bits in any window', () => {
    const whole = sampleNoise(simd, noise, { column: -150, row: -150, columns: 300, rows: 300, cellM: 4 });
    const part = sampleNoise(simd, noise, { column: -7, row: 60, columns: 9, rows: 20, cellM: 4 });
    expect([...part]).toEqual([...part].map((_, i) => whole[(210 + Math.floor(i / 9)) * 300 + 143 + (i % 9)]));
  });

  it('spreads over -1 to 1, as widely 9,000 km out as at the origin', () => {
    const [near, far] = [0, 100_000].map((column) => {
      const values = sampleNoise(
        simd,
        { ...noise, octaves: 1 },
        { column, row: 0, columns: 128, rows: 128, cellM: 90 },
      );
      return values.sort();
    });
    for (const values of [near, far]) {
      expect(values[0]).toBeGreaterThanOrEqual(-1);
      expect(values[values.length - 1]).toBeLessThanOrEqual(1);
      expect(values[values.length - 1] - values[0]).toBeGreaterThan(0.8);
    }
    for (const at of [4096, 12_288]) expect(Math.abs(far[at] - near[at])).toBeLessThan(0.1);
  });
});
