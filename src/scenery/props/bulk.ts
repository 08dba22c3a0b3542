import { memoized } from '../../core/collections/memoized.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import type { Settings } from '../../world/built/jobs.ts';
import { modelTriangles } from '../../world/built/model-triangles.ts';
import { propBatch, reachOfMeshes } from './models/index.ts';
import { PLANT_MODELS } from './models/plants.ts';

/** How far from its axis a prop reaches: on the ground, at the height of traffic, and at all. */
export interface Bulk {
  footM: number;
  lowM: number;
  topM: number;
  /** Plants need earth, and vary in size and heading. The user's own model is one if it has a plant's name. */
  isPlant: boolean;
}

export type BulkOf = (model: string) => Bulk;

/** Plants are scaled by from 1 to this. */
export const LARGEST_PLANT = 1.2;
const FOOT_HEIGHT_M = 1;
/** A model whose triangles are compressed is taken for something like a lamp. */
const UNREAD = { footM: 0.25, lowM: 0.5, topM: 2 };

/** Measures each model of a world when it is first asked for. */
export const bulksOf = (world: Settings, files: WorldFiles): BulkOf =>
  memoized((model) => measure(model, world, files));

function measure(model: string, world: Settings, files: WorldFiles): Bulk {
  const { glb, meshes, instances } = propBatch(model, [{ at: [0, 0, 0], headingRad: 0, scale: 1 }], world, files);
  const triangles = glb ? modelTriangles(glb) : meshes;
  const isPlant = Object.hasOwn(PLANT_MODELS, model);
  if (triangles.every(({ indices }) => indices.length === 0)) return { ...UNREAD, isPlant };
  const scales = (isPlant ? [1, LARGEST_PLANT] : [1]).map((scale) => scale * instances[0].scale);
  const reachM = (belowM: number) =>
    Math.max(...scales.map((scale) => scale * reachOfMeshes(triangles, belowM / scale)));
  return { footM: reachM(FOOT_HEIGHT_M), lowM: reachM(HEADROOM_M), topM: reachM(Infinity), isPlant };
}
