import { addGrain, addMottle } from '../../../core/noise/tiling-noise.ts';
import type { BuiltInMaterial } from '../material.ts';
import { layCourses } from '../recipes/marks.ts';
import { reliefMaterial } from '../relief.ts';

/** What keeps, steeples and piers are made of. */
export const LANDMARK_MATERIALS: Record<string, BuiltInMaterial> = {
  masonry: reliefMaterial('masonry', {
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
  }),
  planks: reliefMaterial('planks', {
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
  }),
};
