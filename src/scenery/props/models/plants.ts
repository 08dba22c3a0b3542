import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { plus, unit } from '../../../core/geometry/vec3.ts';
import { lerp, type Vec3 } from '../../../core/geometry/vector.ts';
import { hashOf, Random, unitOf } from '../../../core/random/random.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';
import { Crown, spoke } from './crown.ts';
import { ICOSAHEDRON, Shapes } from './shapes.ts';

const BARK = '#54463a';
/** Trunks reach this far into the ground, so that none floats on a slope. */
const ROOT_Y = -0.8;
const ORIGIN: Vec3 = [0, 0, 0];

interface Broadleaf {
  color: string;
  trunkRadiusM: number;
  /** Where the trunk forks; a tree with none has a plain trunk. */
  forkY?: number;
  crownY: number;
  crownRadiusM: number;
  crownHalfHeightM: number;
  sprays: number;
  sprayM: number;
}

function trunk(radiusM: number, topY: number, forkY?: number, spreadM = 0): PropMesh {
  const shapes = new Shapes();
  shapes.tube(BARK, forkY ? 6 : 4, [
    [0, ROOT_Y, 0, radiusM * 1.3],
    [0, topY, 0, radiusM * 0.45],
  ]);
  for (let limb = 0; forkY && limb < 3; limb++) {
    const [x, , z] = plus(ORIGIN, spoke(limb + 0.3, 3).outward, spreadM);
    shapes.tube(BARK, 4, [
      [0, forkY + limb * 0.3, 0, radiusM * 0.6],
      [x, topY, z, radiusM * 0.25],
    ]);
  }
  return { ...shapes.finish(), material: 'tint' };
}

function broadleaf(tree: Broadleaf): PropMesh[] {
  const radii: Vec3 = [tree.crownRadiusM, tree.crownHalfHeightM, tree.crownRadiusM];
  const crown = new Crown(tree.color, [0, tree.crownY, 0], radii, new Random(hashOf(tree.color)));
  const leaves = crown.ball(tree.sprays, tree.sprayM).finish();
  if (tree.trunkRadiusM === 0) return [leaves];
  return [trunk(tree.trunkRadiusM, tree.crownY, tree.forkY, tree.crownRadiusM * 0.55), leaves];
}

// biome-ignore format: a table
const BROADLEAVES = {
  tree: { color: '#6f9440', trunkRadiusM: 0.17, forkY: 3.3, crownY: 7.4, crownRadiusM: 2.6, crownHalfHeightM: 2.1, sprays: 46, sprayM: 2 },
  oak: { color: '#587f38', trunkRadiusM: 0.3, forkY: 2, crownY: 6.2, crownRadiusM: 4, crownHalfHeightM: 3.2, sprays: 44, sprayM: 3.5 },
  'fruit-tree': { color: '#8aa04a', trunkRadiusM: 0.12, forkY: 1.1, crownY: 3.2, crownRadiusM: 1.9, crownHalfHeightM: 1.6, sprays: 24, sprayM: 2 },
  'stone-pine': { color: '#4f7040', trunkRadiusM: 0.26, forkY: 5.2, crownY: 9, crownRadiusM: 4.2, crownHalfHeightM: 1.6, sprays: 40, sprayM: 2.9 },
  cypress: { color: '#3f5f38', trunkRadiusM: 0.14, crownY: 4.9, crownRadiusM: 0.95, crownHalfHeightM: 4.7, sprays: 36, sprayM: 1.4 },
  'forest-tree': { color: '#547838', trunkRadiusM: 0.28, crownY: 7.4, crownRadiusM: 4.6, crownHalfHeightM: 4.2, sprays: 13, sprayM: 5.6 },
  bush: { color: '#62843e', trunkRadiusM: 0, crownY: 0.5, crownRadiusM: 0.95, crownHalfHeightM: 0.8, sprays: 12, sprayM: 1.2 },
} satisfies Record<string, Broadleaf>;

function conifer(): PropMesh[] {
  const [lowY, topY, radiusM, tiers, boughs] = [1.6, 13, 3, 6, 6];
  const random = new Random(hashOf('conifer'));
  const crown = new Crown('#456a42', [0, 5, 0], [radiusM, 7, radiusM], random);
  for (let side = 0; side < boughs; side++) {
    const foot = (n: number) => plus([0, lowY + 0.6, 0], spoke(n, boughs).outward, radiusM * 0.6);
    crown.solid([[0, topY, 0], foot(side + 1), foot(side)]);
    crown.solid([[0, lowY + 1, 0], foot(side), foot(side + 1)]);
  }
  for (let tier = 0; tier < tiers; tier++) {
    const share = tier / tiers;
    const reachM = radiusM * (1 - share) + 0.3;
    for (let bough = 0; bough < boughs; bough++) {
      const { outward, across } = spoke(bough + tier / 2 + random.range(-0.2, 0.2), boughs);
      const tipY = lerp(lowY, topY - 1, share) + random.range(-0.4, 0.4);
      const spine = [plus([0, tipY + 3, 0], outward, reachM * 0.15), plus([0, tipY, 0], outward, reachM)];
      crown.strip('needles', spine, plus(ORIGIN, across, reachM * 0.7));
    }
  }
  return [trunk(0.22, lowY + 2), crown.finish()];
}

function palm(): PropMesh[] {
  const top: Vec3 = [0.25, 7.6, 0];
  const stem = new Shapes();
  stem.tube('#77654e', 6, [
    [0, ROOT_Y, 0, 0.3],
    [0.03, 1.5, 0, 0.2],
    [0.2, 6.6, 0, 0.17],
    [0.24, 7.2, 0, 0.3],
    [...top, 0],
  ]);
  const crown = new Crown('#6b9140', plus(top, [0, -1, 0]), [3, 2, 3], new Random(hashOf('palm')));
  const fronds = 18;
  for (let n = 0; n < fronds; n++) {
    const { outward, across } = spoke(n, fronds);
    const rise = [2.9, 0.5, 1.7][n % 3];
    const spine = [0, 0.35, 0.7, 1].map((t) => plus(plus(top, [0, (rise - 1.9 * t) * t * 1.2, 0]), outward, t * 3.1));
    crown.strip('frond', spine, plus(ORIGIN, unit(plus(across, [0, n % 2 ? 0.5 : -0.5, 0])), 0.85));
  }
  return [{ ...stem.finish(), material: 'tint' }, crown.finish()];
}

function rock(): PropMesh[] {
  const mesh = new TintedMeshBuilder();
  const moved = ([x, y, z]: Vec3): Vec3 => {
    const radiusM = lerp(0.7, 1.15, unitOf(hashOf(x, y, z)));
    return [x * radiusM * 1.1, 0.2 + y * radiusM * 0.7, z * radiusM * 0.85];
  };
  for (const face of ICOSAHEDRON) {
    const [a, b, c] = face.map(moved).map(([x, y, z]) => mesh.vertex(x, y, z, x + y * 0.7, z - y * 0.7));
    mesh.triangle(a, b, c);
  }
  return [{ ...mesh.finish(), material: 'rock' }];
}

export const PLANT_MODELS: Record<string, () => PropMesh[]> = {
  ...Object.fromEntries(Object.entries(BROADLEAVES).map(([name, tree]) => [name, () => broadleaf(tree)])),
  conifer,
  palm,
  rock,
};
