import { addGrain, addMottle, addNoise, field, SIZE } from '../../../core/noise/tiling-noise.ts';
import type { TextureRecipe } from '../relief.ts';
import { scatterBlades, scatterStones } from './marks.ts';

export const NATURAL: Record<string, TextureRecipe> = {
  grass: {
    color: '#5d723c',
    cast: [0.3, 0.06, -0.05],
    repeatM: 4,
    roughness: [0.9, 1],
    draw(relief, random) {
      addMottle(relief.tone, random, 0.06, [21, 53]);
      addMottle(relief.hue, random, 0.4, [17, 41]);
      scatterBlades(relief, random, 50_000, [4, 10]);
    },
  },
  gravel: {
    color: '#958c7e',
    cast: [0.14, 0.02, -0.14],
    repeatM: 3,
    roughness: [0.82, 1],
    draw(relief, random) {
      relief.tone.fill(0.8);
      scatterStones(relief, random, { count: 16_000, radius: [1.3, 5], tone: [0.75, 1.3], rise: 0.8 });
      addGrain(relief.tone, random, 0.05);
      addMottle(relief.tone, random, 0.04, [19]);
    },
  },
  ballast: {
    color: '#77706a',
    cast: [0.12, 0.02, -0.1],
    repeatM: 3,
    roughness: [0.85, 1],
    draw(relief, random) {
      relief.tone.fill(0.55);
      scatterStones(relief, random, { count: 9000, radius: [3, 8], tone: [0.7, 1.35], rise: 0.9 });
    },
  },
  sleepers: {
    color: '#6c645c',
    cast: [0.12, 0.02, -0.1],
    repeatM: 2.6,
    roughness: [0.85, 1],
    patterned: true,
    draw(relief, random) {
      relief.tone.fill(0.6);
      scatterStones(relief, random, { count: 8000, radius: [3.4, 9], tone: [0.8, 1.5], rise: 0.9 });
      for (let i = 0; i < SIZE * SIZE; i++) {
        const [along, across] = [((4 * (i % SIZE)) / SIZE) % 1, Math.floor(i / SIZE) / SIZE];
        if (Math.abs(along - 0.5) > 0.19 || Math.abs(across - 0.5) > 0.47) continue;
        [relief.tone[i], relief.height[i], relief.hue[i]] = [0.66 + 0.08 * random.next(), 9, 0.9];
      }
    },
  },
  dirt: {
    color: '#7b6852',
    cast: [0.08, 0, -0.12],
    repeatM: 4,
    roughness: [0.9, 1],
    draw(relief, random) {
      addMottle(relief.tone, random, 0.04, [19, 47, 120]);
      addGrain(relief.tone, random, 0.06);
      scatterStones(relief, random, { count: 2200, radius: [0.8, 3.4], tone: [0.85, 1.35], rise: 0.7 });
      addMottle(relief.height, random, 1, [37, 90]);
      addGrain(relief.height, random, 0.5);
    },
  },
  sand: {
    color: '#bcab88',
    cast: [0.04, 0, -0.06],
    repeatM: 4,
    roughness: [0.9, 1],
    draw(relief, random) {
      addNoise(relief.height, random, 1.4, 14, 48);
      addGrain(relief.height, random, 0.4);
      addMottle(relief.tone, random, 0.015, [23, 70]);
      addGrain(relief.tone, random, 0.05);
    },
  },
  rock: {
    color: '#857f76',
    cast: [0.12, 0.01, -0.13],
    repeatM: 12,
    roughness: [0.78, 1],
    patterned: true,
    draw({ height, tone, hue }, random) {
      // Beds are the steps of a noise that is stretched across; each has a dark crack at its foot.
      const beds = field(8);
      addNoise(beds, random, 1.5, 5, 17);
      addNoise(beds, random, 0.6, 17, 31);
      addNoise(beds, random, 0.16, 61, 83);
      for (let i = 0; i < beds.length; i++) {
        const bed = Math.floor(beds[i]);
        const within = beds[i] - bed;
        height[i] = 5 * bed + 1.5 * within;
        tone[i] = 1 + (((bed * 7) % 5) - 2) * 0.03 - 0.3 * Math.max(0, 1 - within * 7);
        hue[i] = (((bed * 3) % 4) - 1.5) * 0.3;
      }
      addMottle(height, random, 1.2, [43, 110]);
      addMottle(tone, random, 0.05, [29, 130]);
      addGrain(tone, random, 0.07);
    },
  },
  // Nearly white, since vertex colours multiply it.
  terrain: {
    color: '#d9d9d9',
    cast: [0.14, 0.02, -0.06],
    repeatM: 6,
    roughness: [0.92, 1],
    draw(relief, random) {
      addMottle(relief.tone, random, 0.05, [23, 67]);
      addMottle(relief.hue, random, 0.4, [19, 53]);
      scatterBlades(relief, random, 70_000, [3, 6]);
      for (let i = 0; i < relief.tone.length; i++) relief.tone[i] *= 0.75;
    },
  },
};

export const RIPPLES: TextureRecipe = {
  color: '#2c5460',
  cast: [0, 0, 0],
  repeatM: 24,
  roughness: [0.1, 0.1],
  draw({ height }, random) {
    addNoise(height, random, 0.8, 19, 37);
    addNoise(height, random, 0.4, 53, 90);
  },
};
