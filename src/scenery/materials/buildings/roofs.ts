import { addGrain, addMottle, addNoise, SIZE } from '../../../core/noise/tiling-noise.ts';
import { layCourses } from '../recipes/marks.ts';
import { reliefMaterial, type TextureRecipe } from '../relief.ts';

/** Roofs are this grey on average, and take their colour from the mesh. Their texture's v runs down the slope. */
export const ROOF_GREY = '#c4c4c4';

const grey = {
  color: ROOF_GREY,
  cast: [0.04, 0.01, -0.03],
  roughness: [0.75, 0.95],
  patterned: true,
} satisfies Partial<TextureRecipe>;

const ROOFS: Record<string, TextureRecipe> = {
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

export const ROOF_MATERIALS = Object.fromEntries(
  Object.entries(ROOFS).map(([name, recipe]) => [name, reliefMaterial(name, recipe)]),
);
