import { z } from 'zod';
import { clamp } from '../../../../core/geometry/vector.ts';
import { quote } from '../../../../core/input/fault.ts';
import { InputError } from '../../../../core/input/input-error.ts';
import { CELL_MEASURES } from '../../../../core/kernels/kernel-set.ts';
import { fastestKernels } from '../../../../core/kernels/kernels.ts';
import { type Noise, sampleNoise } from '../../../../core/noise/grid-noise.ts';
import { gridHeightAt, type HeightGrid } from '../../../../import/elevation/height-grid.ts';
import { readHeightmap } from '../../../../import/elevation/read-heightmap.ts';
import { MAX_GRID_SIDE } from '../../../../world/document/schema/terrain.ts';
import { coordinateM } from '../../../../world/document/schema/units.ts';
import { defineNode, setting } from '../../define-node.ts';
import { fillGrid, type Grid } from '../../grid.ts';
import { scaled } from './shaping.ts';

const heightRange = {
  minY: setting.number(0, -10_000, 10_000).describe('The height where the mask is 0.'),
  maxY: setting.number(60, -10_000, 10_000).describe('The height where the mask is 1.'),
};

export const noise = defineNode({
  type: 'noise',
  summary: 'Octaves of Perlin, simplex, ridged or cell noise.',
  outputs: { height: 'height', mask: 'mask' },
  settings: {
    kind: setting.choice('perlin', 'simplex', 'ridged', 'cell'),
    sizeM: setting.number(500, 1, 1_000_000).describe('The width of a hill of the first octave.'),
    octaves: setting.whole(4, 1, 12),
    gain: setting.number(0.5, 0, 1).describe('The strength of each octave, against the last.'),
    lacunarity: setting.number(2, 1, 4).describe('How many times finer each octave is than the last.'),
    measure: setting.choice(...CELL_MEASURES).describe('Of cell noise: from its middle, from its edge, or one value.'),
    ...heightRange,
  },
  create(_, { kind, minY, maxY, ...rest }, { seed }) {
    const own: Noise = kind === 'ridged' ? { ...rest, seed, kind: 'simplex', ridged: 1 } : { ...rest, seed, kind };
    const between = (low: number, high: number) => (grid: Grid) =>
      scaled(sampleNoise(fastestKernels(), own, grid), [-1, 1], [low, high], 'clamped');
    return { height: between(minY, maxY), mask: between(0, 1) };
  },
});

/** Where a place falls on an image that runs from 0 to `sizeM`. The sampler itself holds the edge. */
const BEYOND = {
  edge: (placeM: number) => placeM,
  repeat: (placeM: number, sizeM: number) => placeM - sizeM * Math.floor(placeM / sizeM),
  mirror: (placeM: number, sizeM: number) => Math.abs(placeM - 2 * sizeM * Math.round(placeM / (2 * sizeM))),
};

export const image = defineNode({
  type: 'image',
  summary: 'A PNG, or 16-bit RAW, laid on the land with its first row to the north.',
  outputs: { height: 'height', mask: 'mask' },
  settings: {
    file: z.string().min(1).max(1000).describe('Relative to the file that holds the graph.'),
    sizeM: setting.number(1000, 1, 1_000_000).describe('From its west edge to its east edge.'),
    x: coordinateM.default(0).describe('Of its centre.'),
    z: coordinateM.default(0).describe('Of its centre.'),
    beyond: setting.choice('edge', 'repeat', 'mirror').describe('What lies outside it.'),
    columns: z.int().min(2).max(MAX_GRID_SIDE).optional().describe('Of a RAW file that is not square.'),
    ...heightRange,
  },
  create(_, { beyond, minY, maxY, ...placing }, { file, refuse }) {
    function read(bytes: Uint8Array): HeightGrid {
      try {
        return readHeightmap({ kind: 'heightmap', ...placing, maxY: 1 }, bytes);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return refuse(`${quote(placing.file)}: ${error.faults[0].cause}`, error.faults[0].cure);
      }
    }
    const pixels = read(file(placing.file));
    const depthM = (pixels.rows - 1) * pixels.cellM;
    const mask = (grid: Grid) =>
      fillGrid(grid, (x, z) => {
        const eastM = BEYOND[beyond](x - pixels.x, placing.sizeM);
        const southM = BEYOND[beyond](z - pixels.z, depthM);
        return clamp(gridHeightAt(pixels, pixels.x + eastM, pixels.z + southM), 0, 1);
      });
    return { mask, height: (grid) => scaled(mask(grid), [0, 1], [minY, maxY]) };
  },
});
