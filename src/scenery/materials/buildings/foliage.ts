import { clamp, lerp, TURN } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import type { BuiltInMaterial } from '../material.ts';
import { pixelTexture } from '../texture.ts';

const CELL = 256;
const FOLIAGE_SIDE = 2 * CELL;

/** The top left corner of each quarter of the texture. `mass` is solid; the others are cut out. */
export const FOLIAGE_CELLS = { spray: [0, 0], mass: [0.5, 0], needles: [0, 0.5], frond: [0.5, 0.5] } as const;
export type FoliageCell = keyof typeof FOLIAGE_CELLS;

/** Few tones keep the file small. */
const TONE_STEP = 12;
const GAP_TONE = 0.66;

/** A pointed leaf from a place in its cell, with sizes as shares of the cell. */
type DrawLeaf = (x: number, y: number, angleRad: number, length: number, width: number, tone: number) => void;

function setTexel(data: Uint8Array, index: number, tone: number, alpha: number): void {
  const grey = Math.floor((clamp(tone, 0, 1) * 255) / TONE_STEP) * TONE_STEP;
  data[index * 4] = grey;
  data[index * 4 + 1] = grey;
  // Lit leaves are yellower than those in the shade.
  data[index * 4 + 2] = Math.min(grey, 130 + grey / 4);
  data[index * 4 + 3] = alpha;
}

function leavesIn(data: Uint8Array, cell: FoliageCell): DrawLeaf {
  const [left, top] = FOLIAGE_CELLS[cell].map((share) => share * FOLIAGE_SIDE);
  for (let i = 0; i < CELL * CELL; i++) {
    const index = (top + Math.floor(i / CELL)) * FOLIAGE_SIDE + left + (i % CELL);
    setTexel(data, index, cell === 'mass' ? 0.45 : GAP_TONE, cell === 'mass' ? 255 : 0);
  }
  return (x, y, angleRad, length, width, tone) => {
    const [dx, dy] = [Math.cos(angleRad), Math.sin(angleRad)];
    for (let along = 0; along < length * CELL; along += 0.7) {
      const share = along / (length * CELL);
      const half = 2 * share * (1 - share) * width * CELL;
      for (let across = -half; across <= half; across += 0.7) {
        const column = Math.round(x * CELL + dx * along - dy * across);
        const row = Math.round(y * CELL + dy * along + dx * across);
        if (column < 0 || row < 0 || column >= CELL || row >= CELL) continue;
        setTexel(data, (top + row) * FOLIAGE_SIDE + left + column, tone * (across < 0 ? 1 : 0.9), 255);
      }
    }
  };
}

function drawSpray(leaf: DrawLeaf, random: Random): void {
  const twigs = 34;
  for (let twig = 0; twig < twigs; twig++) {
    const outwardRad = twig * 2.4;
    const reach = 0.34 * Math.sqrt((twig + 0.5) / twigs);
    const tone = random.range(0.68, 0.98);
    for (let n = 0; n < 17; n++) {
      const x = 0.5 + reach * Math.cos(outwardRad) + random.range(-0.06, 0.06);
      const y = 0.5 + reach * Math.sin(outwardRad) + random.range(-0.06, 0.06);
      leaf(x, y, outwardRad + random.range(-1.6, 1.6), 0.065, 0.036, tone * random.range(0.8, 1.1));
    }
  }
}

function drawMass(leaf: DrawLeaf, random: Random): void {
  const count = 1900;
  for (let n = 0; n < count; n++) {
    const tone = lerp(0.5, 0.85, n / count) * random.range(0.8, 1.15);
    leaf(random.next(), random.next(), random.range(0, TURN), 0.055, 0.03, tone);
  }
}

/** A rib from the top of the cell to the bottom, with blades on both sides that sweep toward its tip. */
function drawFeather(leaf: DrawLeaf, random: Random, blades: number, width: number, reachAt: (t: number) => number) {
  for (let n = blades; n >= 0; n--) {
    const along = n / blades;
    for (const side of [-1, 1]) {
      const angleRad = TURN / 4 + side * (lerp(1.1, 0.45, along) + random.range(-0.1, 0.1));
      leaf(0.5, lerp(0.03, 0.8, along), angleRad, reachAt(along) * random.range(0.75, 1), width, random.range(0.6, 1));
    }
  }
  leaf(0.5, 0.02, TURN / 4, 0.95, 0.03, 0.8);
}

/** A cut-out material of leaves, which are drawn when they are first needed. */
function leafMaterial(name: string, seed: number, draw: (data: Uint8Array, random: Random) => void): BuiltInMaterial {
  const color = pixelTexture(`${name}-color`, () => {
    const data = new Uint8Array(FOLIAGE_SIDE * FOLIAGE_SIDE * 4);
    draw(data, new Random(seed));
    return { width: FOLIAGE_SIDE, height: FOLIAGE_SIDE, data };
  });
  return { alphaMode: 'MASK', roughness: 1, textures: { color } };
}

/** Grey leaves, to be tinted by vertex colour. */
export const FOLIAGE = leafMaterial('foliage', 1, (data, random) => {
  drawSpray(leavesIn(data, 'spray'), random);
  drawMass(leavesIn(data, 'mass'), random);
  drawFeather(leavesIn(data, 'needles'), random, 46, 0.03, (along) => lerp(0.55, 0.18, along));
  drawFeather(leavesIn(data, 'frond'), random, 30, 0.022, (along) => 0.2 + 1.3 * along * (1 - along));
});

/** The sheet is laid out like that of foliage. Each crop is a row of stalks with its roots at the bottom. */
export const STALK_CELLS = { wheat: 'spray', maize: 'needles' } as const satisfies Record<string, FoliageCell>;

const UP_RAD = -TURN / 4;

function drawWheat(leaf: DrawLeaf, random: Random): void {
  for (let n = 0; n < 330; n++) {
    const [x, height, tone] = [random.next(), random.range(0.55, 0.88), random.range(0.7, 1)];
    const angleRad = UP_RAD + random.range(-0.025, 0.025);
    leaf(x, 1.3, angleRad, height + 0.3, 0.005, tone * 0.85);
    leaf(x + Math.cos(angleRad) * (height + 0.3), 1.04 - height, UP_RAD + random.range(-0.1, 0.1), 0.13, 0.009, tone);
  }
}

function drawMaize(leaf: DrawLeaf, random: Random): void {
  const plants = 15;
  for (let n = 0; n < plants; n++) {
    const [x, height] = [(n + random.range(0.3, 0.7)) / plants, random.range(0.82, 0.98)];
    leaf(x, 1.3, UP_RAD, height + 0.3, 0.011, 0.7);
    for (let blade = 0; blade < 13; blade++) {
      const [side, y, tone] = [blade % 2 ? 1 : -1, 1 - height * lerp(0.1, 0.82, blade / 12), random.range(0.6, 1)];
      const angleRad = UP_RAD + side * random.range(0.3, 0.6);
      leaf(x, y, angleRad, 0.13, 0.022, tone);
      leaf(x + 0.11 * Math.cos(angleRad), y + 0.11 * Math.sin(angleRad), angleRad + side * 1.7, 0.06, 0.018, tone);
    }
  }
}

/** Grey crops, to be tinted by vertex colour. */
export const STALKS = leafMaterial('stalks', 2, (data, random) => {
  drawWheat(leavesIn(data, STALK_CELLS.wheat), random);
  drawMaize(leavesIn(data, STALK_CELLS.maize), random);
  drawMass(leavesIn(data, 'mass'), random);
  leavesIn(data, 'frond');
});
