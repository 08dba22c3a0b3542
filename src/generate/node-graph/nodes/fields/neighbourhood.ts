import { fastestKernels } from '../../../../core/kernels/kernels.ts';
import { sampleNoise } from '../../../../core/noise/grid-noise.ts';
import { hashInt } from '../../../../core/random/random.ts';
import { defineNode, setting } from '../../define-node.ts';
import { withMargin } from '../../grid.ts';
import { scaled } from './shaping.ts';

/** The first and the count of the cells that a row of `count` samples reads, bicubically, when moved by `shifts`. */
function reachOf(shifts: Float32Array, count: number): [first: number, count: number] {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < shifts.length; i++) {
    least = Math.min(least, shifts[i]);
    most = Math.max(most, shifts[i]);
  }
  return [Math.floor(least) - 1, count + Math.floor(most) - Math.floor(least) + 3];
}

export const warp = defineNode({
  type: 'warp',
  summary: 'Pushes a height or a mask about with noise, so that its lines wind.',
  inputs: { value: 'field' },
  outputs: { value: 'field' },
  settings: {
    amountM: setting.number(60, 0, 2000).describe('The farthest that a place moves along x, and along z.'),
    sizeM: setting.number(400, 1, 1_000_000).describe('The width of a bend.'),
    octaves: setting.whole(2, 1, 8),
  },
  marginM: ({ amountM }) => amountM,
  create: ({ value }, { amountM, sizeM, octaves }, { seed }) => ({
    value(grid) {
      const kernels = fastestKernels();
      const cells = amountM / grid.cellM;
      const [east, south] = [0, 1].map((axis) => {
        const noise = { kind: 'simplex', seed: hashInt(seed, axis), sizeM, octaves, lacunarity: 2, gain: 0.4 } as const;
        return scaled(sampleNoise(kernels, noise, grid), [-1, 1], [-cells, cells]);
      });
      const [left, columns] = reachOf(east, grid.columns);
      const [top, rows] = reachOf(south, grid.rows);
      const source = value.sample({ ...grid, column: grid.column + left, row: grid.row + top, columns, rows });
      const values = new Float32Array(east.length);
      kernels.warp(values, grid.columns, grid.rows, source, columns, -top * columns - left, east, south);
      return values;
    },
  }),
});

/** Weights like a Gaussian's that reach 0. They avoid `exp`, whose last bits differ between engines. */
function bellWeights(radiusCells: number): Float32Array {
  const reach = Math.ceil(radiusCells) - 1;
  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) => {
    const near = 1 - ((i - reach) * (i - reach)) / (radiusCells * radiusCells);
    return near * near;
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  return Float32Array.from(weights, (weight) => weight / total);
}

export const blur = defineNode({
  type: 'blur',
  summary: 'Smooths a height or a mask.',
  inputs: { value: 'field' },
  outputs: { value: 'field' },
  settings: { radiusM: setting.number(24, 1, 500).describe('How far the pull of a sample reaches.') },
  marginM: ({ radiusM }) => radiusM,
  create: ({ value }, { radiusM }) => ({
    value(grid) {
      const kernels = fastestKernels();
      const weights = bellWeights(radiusM / grid.cellM);
      const wide = withMargin(grid, (weights.length - 1) / 2);
      const { columns, rows } = grid;
      const across = new Float32Array(columns * wide.rows);
      kernels.convolve(across, columns, wide.rows, value.sample(wide), wide.columns, weights, weights.length, 1);
      const values = new Float32Array(columns * rows);
      kernels.convolve(values, columns, rows, across, columns, weights, weights.length, columns);
      return values;
    },
  }),
});

export const slope = defineNode({
  type: 'slope',
  summary: 'The steepness of the ground, as rise over run: 1 at 45°.',
  inputs: { ground: 'height' },
  outputs: { mask: 'mask' },
  create: ({ ground }) => ({
    mask(grid) {
      const values = new Float32Array(grid.columns * grid.rows);
      fastestKernels().slope(values, grid.columns, grid.rows, ground.sample(withMargin(grid, 1)), 0.5 / grid.cellM);
      return values;
    },
  }),
});
