import { createNoise2D } from 'simplex-noise';
import type { KernelSet } from '../../src/core/kernels/kernel-set.ts';
import { type Noise, sampleNoise } from '../../src/core/noise/grid-noise.ts';
import { Random } from '../../src/core/random/random.ts';
import type { Round } from '../runner/case.ts';

const SIDE = 1024;
const OCTAVES = 6;
/** The first octave's lattice is this many samples wide, so the last one's is 8. */
const LATTICE = 256;
const PROBE_STEP = 97;

const proofOf = (values: Float32Array) => ({
  units: values.length,
  proof: Array.from({ length: Math.floor(values.length / PROBE_STEP) }, (_, i) => values[i * PROBE_STEP]),
});

/** Six octaves on a square of 1024, with the copy out of WebAssembly's memory. */
export function ourNoise(kernels: KernelSet, kind: Noise['kind']): Round<number[]> {
  const sizeM = kind === 'simplex' ? LATTICE / 1.5 : LATTICE;
  const noise = { kind, seed: 1, sizeM, octaves: OCTAVES, lacunarity: 2, gain: 0.5 };
  return () => proofOf(sampleNoise(kernels, noise, { column: 0, row: 0, columns: SIDE, rows: SIDE, cellM: 1 }));
}

export function peerNoise(): Round<number[]> {
  const random = new Random(1);
  const noiseAt = createNoise2D(() => random.next());
  return () => {
    const values = new Float32Array(SIDE * SIDE);
    for (let z = 0; z < SIDE; z++) {
      for (let x = 0; x < SIDE; x++) {
        let sum = 0;
        for (let octave = 0, scale = 1 / LATTICE, strength = 0.5; octave < OCTAVES; octave++) {
          sum += strength * noiseAt(x * scale, z * scale);
          scale *= 2;
          strength /= 2;
        }
        values[z * SIDE + x] = sum;
      }
    }
    return proofOf(values);
  };
}

/** The two draw other gradients, so only their spread can be compared. */
export function checkSpread(...sides: number[][]): void {
  for (const values of sides) {
    const spread = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
    if (!(spread > 0.1 && spread < 0.5)) throw new Error(`The noise has a spread of ${spread}.`);
  }
}
