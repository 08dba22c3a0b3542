import { listOf } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxLoop, boxOf } from '../../core/geometry/loops.ts';
import type { Loop } from '../../core/geometry/polygons.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { shifted } from '../../core/geometry/vector.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import { modelTriangles } from '../../world/built/glb-scene.ts';
import type { BuildContext, Settings } from '../../world/built/jobs.ts';
import { propBatch, reachOfMeshes } from './models/index.ts';
import { PLANT_MODELS } from './models/plants.ts';

/** How far from its axis a prop reaches: on the ground, at the height of traffic, and at all. */
export interface Bulk {
  footM: number;
  lowM: number;
  topM: number;
  /** Plants need earth, and vary in size and heading. The user's own model is one if it has a plant's name. */
  isPlant: boolean;
  /** The boxes round it in its own plan: round all of it, and round the part that touches the ground. */
  plan: Box;
  footPlan: Box;
}

export type BulkOf = (model: string) => Bulk;

/** Plants are scaled by from 1 to this. */
export const LARGEST_PLANT = 1.2;
const FOOT_HEIGHT_M = 1;
const ORIGIN = boxOf([{ x: 0, z: 0 }]);
/** A model whose triangles cannot be read is taken for something like a lamp. */
const UNREAD = { footM: 0.25, lowM: 0.5, topM: 2, plan: grown(ORIGIN, 2), footPlan: ORIGIN };

/** Measures each model of a world when it is first asked for. */
export const bulksOf = (world: Settings, files: WorldFiles): BulkOf =>
  memoized((model) => measure(model, world, files));

/** The same in a job, once for each build. */
export const bulksIn = weaklyMemoized(({ settings, files }: BuildContext) => bulksOf(settings, files));

function measure(model: string, world: Settings, files: WorldFiles): Bulk {
  const { glb, meshes, instances } = propBatch(model, [{ at: [0, 0, 0], headingRad: 0, scale: 1 }], world, files);
  const triangles = glb ? modelTriangles(glb) : meshes;
  const isPlant = Object.hasOwn(PLANT_MODELS, model);
  if (triangles.every(({ indices }) => indices.length === 0)) return { ...UNREAD, isPlant };
  const scales = (isPlant ? [1, LARGEST_PLANT] : [1]).map((scale) => scale * instances[0].scale);
  const reachM = (belowM: number) =>
    Math.max(...scales.map((scale) => scale * reachOfMeshes(triangles, belowM / scale)));
  const corners = triangles.flatMap(({ positions: p }) =>
    listOf(p.length / 3, (i) => ({
      x: p[3 * i] * scales[0],
      y: p[3 * i + 1] * scales[0],
      z: p[3 * i + 2] * scales[0],
    })),
  );
  const foot = corners.filter(({ y }) => y < FOOT_HEIGHT_M);
  const [plan, footPlan] = [boxOf(corners), foot.length > 0 ? boxOf(foot) : ORIGIN];
  return { footM: reachM(FOOT_HEIGHT_M), lowM: reachM(HEADROOM_M), topM: reachM(Infinity), isPlant, plan, footPlan };
}

/** A box of a model's own plan, where a copy puts it. */
export function placedLoop(box: Box, pose: Pose, scale: number, marginM = 0): Loop {
  const scaled = boxOf(
    boxLoop(box).map(({ x, z }) => ({ x: x * scale, z: z * scale })),
    marginM,
  );
  return boxLoop(scaled).map(({ x, z }) => shifted(pose, -z, x));
}
