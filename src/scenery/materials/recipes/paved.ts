import { addGrain, addMottle } from '../../../core/noise/tiling-noise.ts';
import type { TextureRecipe } from '../relief.ts';
import { layCourses, scatterStones } from './marks.ts';

const drawConcrete: TextureRecipe['draw'] = (relief, random) => {
  addMottle(relief.tone, random, 0.018, [17, 43, 110]);
  addGrain(relief.tone, random, 0.04);
  addGrain(relief.height, random, 0.25);
  scatterStones(relief, random, { count: 2500, radius: [0.6, 1.5], tone: [0.78, 1.08], rise: 0.3 });
};

export const PAVED: Record<string, TextureRecipe> = {
  asphalt: {
    color: '#525354',
    cast: [0.06, 0.01, -0.06],
    repeatM: 2.25,
    brittle: true,
    roughness: [0.8, 0.98],
    draw(relief, random) {
      addGrain(relief.tone, random, 0.1);
      addGrain(relief.height, random, 0.3);
      scatterStones(relief, random, { count: 22_000, radius: [0.7, 2.2], tone: [0.85, 1.4], rise: 0.7 });
      addMottle(relief.tone, random, 0.022, [23, 61]);
    },
  },
  concrete: {
    color: '#9f9d97',
    cast: [0.04, 0.01, -0.04],
    repeatM: 3,
    roughness: [0.82, 0.95],
    brittle: true,
    draw: drawConcrete,
  },
  paving: {
    color: '#8a8680',
    cast: [0.035, 0, -0.04],
    repeatM: 4.8,
    roughness: [0.78, 0.98],
    patterned: true,
    draw(relief, random) {
      drawConcrete(relief, random);
      const slabs = { rows: 8, columns: 8, stagger: 0.5 };
      layCourses(relief, random, { ...slabs, bevel: 2.2, depth: 2, jointTone: 0.45, variety: 0.04 });
    },
  },
  cobbles: {
    color: '#77736f',
    cast: [0.12, 0, -0.12],
    repeatM: 3.2,
    roughness: [0.6, 1],
    patterned: true,
    draw(relief, random) {
      addMottle(relief.height, random, 0.6, [50, 120]);
      addGrain(relief.tone, random, 0.08);
      const setts = { rows: 24, columns: 16, stagger: 0.45 };
      layCourses(relief, random, { ...setts, bevel: 5, depth: 4, jointTone: 0.35, variety: 0.13 });
    },
  },
};
