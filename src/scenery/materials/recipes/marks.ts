import { lerp, TURN } from '../../../core/geometry/vector.ts';
import { SIZE, texel } from '../../../core/noise/tiling-noise.ts';
import type { Random } from '../../../core/random/random.ts';
import type { TextureMaps } from '../relief.ts';

type RandomRange = [low: number, high: number];

interface Stones {
  count: number;
  /** The range of radii in texels. Most stones are small. */
  radius: RandomRange;
  tone: RandomRange;
  /** Height over radius. */
  rise: number;
}

/** Scatters oval stones. Each shows where it stands above what is there already. */
export function scatterStones({ height, tone, hue }: TextureMaps, random: Random, stones: Stones): void {
  for (let n = 0; n < stones.count; n++) {
    const centreX = random.int(SIZE);
    const centreY = random.int(SIZE);
    const radius = lerp(stones.radius[0], stones.radius[1], random.next() * random.next());
    const stretch = 0.7 + random.next() * 0.7;
    const shear = random.next() - 0.5;
    const stoneTone = random.range(...stones.tone);
    const stoneHue = random.next() + random.next() - 1;
    const reach = Math.floor(radius * 1.5);
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const across = (x + shear * y) * stretch;
        const inside = 1 - (across * across + (y * y) / (stretch * stretch)) / (radius * radius);
        const top = inside * (2 - inside) * radius * stones.rise;
        const i = texel(centreX + x, centreY + y);
        if (inside <= 0 || top <= height[i]) continue;
        height[i] = top;
        tone[i] = stoneTone * (0.86 + 0.2 * inside);
        hue[i] = stoneHue;
      }
    }
  }
}

/** Scatters short blades that lighten toward their tips, and take their colour from the ground they grow in. */
export function scatterBlades(
  { height, tone, hue }: TextureMaps,
  random: Random,
  count: number,
  length: RandomRange,
): void {
  const groundTone = tone.slice();
  const groundHue = hue.slice();
  for (let i = 0; i < tone.length; i++) tone[i] *= 0.72;
  for (let n = 0; n < count; n++) {
    const x = random.int(SIZE);
    const y = random.int(SIZE);
    const angleRad = random.next() * TURN;
    const dx = Math.cos(angleRad);
    const dy = Math.sin(angleRad);
    const steps = random.range(...length);
    const bladeTone = groundTone[texel(x, y)] * (0.82 + 0.4 * random.next());
    const bladeHue = groundHue[texel(x, y)] + (random.next() - 0.5) * 0.9;
    for (let at = 0; at < steps; at++) {
      const i = texel(Math.round(x + dx * at), Math.round(y + dy * at));
      height[i] = (1.6 * at) / steps + bladeTone * 2 - 1.6;
      tone[i] = bladeTone * (0.85 + (0.3 * at) / steps);
      hue[i] = bladeHue;
    }
  }
}

interface Courses {
  rows: number;
  columns: number;
  /** How far every second row is shifted, as a share of a block. */
  stagger: number;
  /** In texels: the width over which a block's edge falls into the joint, and how far. */
  bevel: number;
  depth: number;
  jointTone: number;
  /** How much blocks differ in tone. */
  variety: number;
}

/** Cuts the surface into blocks laid in rows. */
export function layCourses({ height, tone, hue }: TextureMaps, random: Random, courses: Courses): void {
  const { rows, columns } = courses;
  const blocks = Array.from({ length: rows * columns }, () => ({
    tone: 1 + (random.next() * 2 - 1) * courses.variety,
    hue: (random.next() - 0.5) * 1.2,
  }));
  for (let y = 0; y < SIZE; y++) {
    const down = ((y + 0.5) * rows) / SIZE;
    const row = Math.floor(down);
    const toRowJoint = ((0.5 - Math.abs(down - row - 0.5)) * SIZE) / rows;
    for (let x = 0; x < SIZE; x++) {
      const across = ((x + 0.5) * columns) / SIZE + (row % 2) * courses.stagger;
      const column = Math.floor(across);
      const toJoint = Math.min(toRowJoint, ((0.5 - Math.abs(across - column - 0.5)) * SIZE) / columns);
      const sunk = Math.max(0, 1 - toJoint / courses.bevel) ** 2;
      const block = blocks[row * columns + (column % columns)];
      const i = y * SIZE + x;
      height[i] -= sunk * courses.depth;
      tone[i] *= lerp(block.tone, courses.jointTone, sunk);
      hue[i] += block.hue;
    }
  }
}
