import { lerp, TURN } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import type { BuiltInMaterial, Pixels } from '../material.ts';
import { pixelTexture } from '../texture.ts';
import { type DrawLeaf, drawMass, FOLIAGE_SIDE, type FoliageCell, leavesIn } from './foliage.ts';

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

function drawStalks(): Pixels {
  const data = new Uint8Array(FOLIAGE_SIDE * FOLIAGE_SIDE * 4);
  const random = new Random(2);
  drawWheat(leavesIn(data, STALK_CELLS.wheat), random);
  drawMaize(leavesIn(data, STALK_CELLS.maize), random);
  drawMass(leavesIn(data, 'mass'), random);
  leavesIn(data, 'frond');
  return { width: FOLIAGE_SIDE, height: FOLIAGE_SIDE, data };
}

/** Grey crops, to be tinted by vertex colour. */
export const STALKS: BuiltInMaterial = {
  alphaMode: 'MASK',
  roughness: 1,
  textures: { color: pixelTexture('stalks-color', drawStalks) },
};
