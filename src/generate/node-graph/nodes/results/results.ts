import { z } from 'zod';
import { clamp } from '../../../../core/geometry/vector.ts';
import { hashInt, Random } from '../../../../core/random/random.ts';
import { linearColor } from '../../../../world/built/color.ts';
import { id } from '../../../../world/document/schema/units.ts';
import { defineNode, setting } from '../../define-node.ts';
import type { Grid } from '../../grid.ts';
import { scaled } from '../fields/shaping.ts';
import { parcels, rows } from './parcels.ts';

const water = defineNode({
  type: 'water',
  summary: 'Floods the ground below a level. The masks show where it is wet, and where dry.',
  inputs: { ground: 'height', level: 'height?' },
  outputs: { level: 'height', wet: 'mask', dry: 'mask' },
  settings: { shoreM: setting.number(1, 0.01, 100).describe('The masks fade from the water up to this far above it.') },
  create({ ground, level }, { shoreM }) {
    const shore = (ends: [number, number]) => (grid: Grid) => {
      const [heights, levels] = [ground.sample(grid), level?.sample(grid)];
      return scaled(levels ? heights.map((y, i) => y - levels[i]) : heights, [0, shoreM], ends, 'smooth');
    };
    return {
      level: (grid) => level?.sample(grid) ?? new Float32Array(grid.columns * grid.rows),
      wet: shore([1, 0]),
      dry: shore([0, 1]),
    };
  },
});

const color = defineNode({
  type: 'color',
  summary: 'Lays a colour on the ground, over those that come in. Cliffs stay rock.',
  inputs: { under: 'colors?', mask: 'mask?' },
  outputs: { colors: 'colors' },
  settings: {
    color: z
      .string()
      .regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as #rrggbb.')
      .default('#6b8a3e'),
    strength: setting.number(1, 0, 1),
  },
  create({ under, mask }, settings) {
    const own = linearColor(settings.color);
    function paint(x: number, z: number, out: Float32Array): void {
      under?.paint(x, z, out);
      const share = settings.strength * clamp(mask?.at(x, z) ?? 1, 0, 1);
      for (let channel = 0; channel < 3; channel++) out[channel] += (own[channel] - out[channel]) * share;
    }
    return { colors: { paint, parcels: under?.parcels } };
  },
});

const plants = defineNode({
  type: 'plants',
  summary: 'Stands a tree, bush or rock at each point, but never on a road or in the water.',
  inputs: { points: 'points', mask: 'mask?' },
  outputs: { plants: 'plants' },
  settings: {
    models: z.array(id).min(1).max(50).default(['tree']).describe('Drawn from evenly; a repeat is a weight.'),
    minScale: setting.number(0.8, 0.05, 4),
    maxScale: setting.number(1.25, 0.05, 4),
    clearM: setting.number(3, 0, 40).describe('The least distance from a road’s edge. A wide crown keeps farther off.'),
  },
  create: ({ points, mask }, { models, minScale, maxScale, clearM }, { seed }) => ({
    plants: {
      within: (box) =>
        points.within(box).flatMap(({ x, z, hash, headingRad }) => {
          const random = new Random(hashInt(seed, hash));
          if (!random.chance(mask?.at(x, z) ?? 1)) return [];
          return { x, z, model: random.pick(models), scale: random.range(minScale, maxScale), clearM, headingRad };
        }),
    },
  }),
});

export const RESULT_NODES = [water, color, parcels, rows, plants];
