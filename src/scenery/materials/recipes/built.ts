import { addGrain, addMottle, addNoise, SIZE } from '../../../core/noise/tiling-noise.ts';
import type { TextureRecipe } from '../relief.ts';
import { layCourses } from './marks.ts';

/** Roofs are this grey on average, and take their colour from the mesh. Their texture's v runs down the slope. */
export const ROOF_GREY = '#c4c4c4';

const grey = {
  color: ROOF_GREY,
  cast: [0.04, 0.01, -0.03],
  roughness: [0.75, 0.95],
  patterned: true,
} satisfies Partial<TextureRecipe>;

export const ROOFS: Record<string, TextureRecipe> = {
  'roof-tiles': {
    ...grey,
    repeatM: 4,
    draw(relief, random) {
      const [rows, columns] = [10, 16];
      layCourses(relief, random, { rows, columns, stagger: 0, bevel: 3, depth: 1, jointTone: 0.7, variety: 0.13 });
      for (let i = 0; i < relief.tone.length; i++) {
        const across = 2 * ((((i % SIZE) * columns) / SIZE) % 1) - 1;
        const down = ((Math.floor(i / SIZE) * rows) / SIZE) % 1;
        relief.height[i] += 7 * (1 - across * across) + 2 * down;
        relief.tone[i] *= (1.06 - 0.3 * across ** 4) * (0.88 + 0.2 * down);
      }
      addMottle(relief.tone, random, 0.04, [13, 47]);
    },
  },
  'roof-slates': {
    ...grey,
    repeatM: 4,
    draw(relief, random) {
      layCourses(relief, random, {
        rows: 16,
        columns: 12,
        stagger: 0.5,
        bevel: 3,
        depth: 2,
        jointTone: 0.6,
        variety: 0.12,
      });
      addNoise(relief.tone, random, 0.05, 40, 6);
    },
  },
  'roof-felt': {
    ...grey,
    repeatM: 12,
    draw(relief, random) {
      layCourses(relief, random, {
        rows: 10,
        columns: 2,
        stagger: 0.5,
        bevel: 2,
        depth: 1,
        jointTone: 0.82,
        variety: 0.03,
      });
      addMottle(relief.tone, random, 0.035, [9, 31]);
      addGrain(relief.tone, random, 0.03);
    },
  },
};

/** What keeps, steeples and piers are made of. */
export const LANDMARKS: Record<string, TextureRecipe> = {
  masonry: {
    color: '#a39b8b',
    cast: [0.08, 0.02, -0.08],
    repeatM: 6,
    roughness: [0.85, 1],
    patterned: true,
    draw(relief, random) {
      addMottle(relief.height, random, 0.6, [50, 120]);
      addMottle(relief.tone, random, 0.04, [9, 31]);
      addGrain(relief.tone, random, 0.07);
      const ashlar = { rows: 14, columns: 8, stagger: 0.42 };
      layCourses(relief, random, { ...ashlar, bevel: 3.5, depth: 3, jointTone: 0.55, variety: 0.11 });
    },
  },
  planks: {
    color: '#8a755c',
    cast: [0.07, 0, -0.09],
    repeatM: 4,
    roughness: [0.8, 1],
    patterned: true,
    draw(relief, random) {
      addGrain(relief.tone, random, 0.06);
      const boards = { rows: 16, columns: 1, stagger: 0.37 };
      layCourses(relief, random, { ...boards, bevel: 2, depth: 3, jointTone: 0.3, variety: 0.1 });
    },
  },
};
