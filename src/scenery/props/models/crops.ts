import type { Vec3 } from '../../../core/geometry/vector.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';
import { STALK_CELLS } from '../../materials/buildings/foliage.ts';
import { Crown } from './crown.ts';
import { Shapes } from './shapes.ts';

/** A crop's model is a square of this side, with its rows along Z. Vines are one row of this length. */
export const CROP_PATCH_M = 4;

const HALF_M = CROP_PATCH_M / 2;
/** A patch stays level, so it reaches this far into a slope. */
const ROOT_Y = -0.35;
/** A crown of this radius is shaded like level ground. */
const LEVEL_RADIUS_M = 60;

const levelCrown = (color: string, heightM: number) =>
  new Crown(color, [0, 0, 0], [LEVEL_RADIUS_M, heightM, LEVEL_RADIUS_M], new Random(hashOf(color)));
const rowsX = (rows: number) => Array.from({ length: rows }, (_, row) => ((row + 0.5) / rows - 0.5) * CROP_PATCH_M);

/** Rows that lean, so that they show from above too, and two across, so that they show from their ends. */
function standing(cell: keyof typeof STALK_CELLS, color: string, heightM: number, rows: number): PropMesh[] {
  const crown = levelCrown(color, heightM);
  for (const [row, x] of rowsX(rows).entries()) {
    const top: Vec3 = [x + (row % 2 ? 0.3 : -0.3), heightM, 0];
    crown.strip(STALK_CELLS[cell], [top, [x, ROOT_Y, 0]], [0, 0, HALF_M]);
  }
  for (const z of rowsX(2)) {
    const top: Vec3 = [0, heightM, z + 0.2];
    crown.strip(STALK_CELLS[cell], [top, [0, ROOT_Y, z]], [HALF_M, 0, 0]);
  }
  return [{ ...crown.finish(), material: 'stalks' }];
}

/** A ridge along Z, with hipped ends. */
function ridge(crown: Crown, x: number, halfWidthM: number, lowY: number, highY: number, fromZ: number, toZ: number) {
  const foot = (side: number, z: number): Vec3 => [x + side * halfWidthM, lowY, z];
  const [near, far] = [fromZ, toZ].map((z): Vec3 => [x, highY, z]);
  crown.solid([near, foot(-1, fromZ), foot(-1, toZ)]);
  crown.solid([foot(-1, toZ), far, near]);
  crown.solid([far, foot(1, toZ), foot(1, fromZ)]);
  crown.solid([foot(1, fromZ), near, far]);
  crown.solid([near, foot(1, fromZ), foot(-1, fromZ)]);
  crown.solid([far, foot(-1, toZ), foot(1, toZ)]);
}

function ridges(color: string, heightM: number, halfWidthM: number): PropMesh[] {
  const crown = levelCrown(color, heightM);
  for (const x of rowsX(3)) ridge(crown, x, halfWidthM, ROOT_Y, heightM, -HALF_M, HALF_M);
  return [crown.finish()];
}

function vines(): PropMesh[] {
  const crown = levelCrown('#6f9440', 1.6);
  ridge(crown, 0, 0.3, 0.45, 1.45, -HALF_M, HALF_M);
  for (const [n, z] of rowsX(4).entries()) {
    const lean = n % 2 ? 0.3 : -0.3;
    const top: Vec3 = [lean / 4, 1.9, z];
    crown.strip('spray', [top, [lean * 1.4, 0.1, z]], [0, 0, 0.9]);
  }
  const post = new Shapes();
  post.tube('#6b5a45', 3, [
    [0, ROOT_Y, HALF_M, 0.06],
    [0, 1.8, HALF_M, 0.05],
  ]);
  return [crown.finish(), { ...post.finish(), material: 'tint' }];
}

export const CROP_MODELS: Record<string, () => PropMesh[]> = {
  wheat: () => standing('wheat', '#d6bb66', 1.05, 5),
  maize: () => standing('maize', '#7fa044', 2.2, 4),
  greens: () => ridges('#7fae4c', 0.4, 0.75),
  furrows: () => ridges('#94765a', 0.2, 1.1),
  vines,
};
