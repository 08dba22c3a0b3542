import { z } from 'zod';
import { boxesMeet, boxOf } from '../../../../core/geometry/loops.ts';
import { length2, lerp, smoothstep } from '../../../../core/geometry/vector.ts';
import { coordinateM, heightM } from '../../../../world/document/schema/units.ts';
import { defineNode, setting } from '../../define-node.ts';
import { boxOfGrid, fillGrid } from '../../grid.ts';

const stampSchema = z.strictObject({
  mode: setting.choice('raise', 'lower', 'level'),
  x: coordinateM,
  z: coordinateM,
  radiusM: setting.number(100, 1, 100_000).describe('Where it has faded out.'),
  hardness: setting.number(0.3, 0, 0.99).describe('The share of the radius that has its full effect.'),
  heightM: setting.number(20, 0, 10_000).describe('How far it raises or lowers.'),
  y: heightM.optional().describe('What it levels to. Left out, the height that comes in at its centre.'),
});

type Stamp = z.infer<typeof stampSchema>;

const pullOf = ({ radiusM, hardness, ...centre }: Stamp) => {
  const fadeM = radiusM * (1 - hardness);
  return (x: number, z: number) => smoothstep((radiusM - length2(x - centre.x, z - centre.z)) / fadeM);
};

export const stamps = defineNode({
  type: 'stamps',
  summary: 'Raises, lowers or levels round places, in order. The mask shows where.',
  inputs: { ground: 'height' },
  outputs: { height: 'height', mask: 'mask' },
  settings: { stamps: z.array(stampSchema).max(1000).default([]) },
  create({ ground }, settings) {
    const all = settings.stamps.map((stamp) => ({ stamp, box: boxOf([stamp], stamp.radiusM), pullAt: pullOf(stamp) }));
    return {
      height(grid) {
        let heights = ground.sample(grid);
        for (const { stamp, pullAt } of all.filter(({ box }) => boxesMeet(box, boxOfGrid(grid)))) {
          if (stamp.mode === 'level') {
            const levelY = stamp.y ?? ground.at(stamp.x, stamp.z);
            heights = fillGrid(grid, (x, z, i) => lerp(heights[i], levelY, pullAt(x, z)));
          } else {
            const riseM = stamp.mode === 'raise' ? stamp.heightM : -stamp.heightM;
            heights = fillGrid(grid, (x, z, i) => heights[i] + riseM * pullAt(x, z));
          }
        }
        return heights;
      },
      mask(grid) {
        const near = all.filter(({ box }) => boxesMeet(box, boxOfGrid(grid)));
        return fillGrid(grid, (x, z) => near.reduce((most, { pullAt }) => Math.max(most, pullAt(x, z)), 0));
      },
    };
  },
});
