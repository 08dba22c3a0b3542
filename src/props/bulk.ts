import type { World } from '../document/schema/world.ts';
import { HEADROOM_M } from '../model/footprint.ts';
import { reachOf } from './models/index.ts';
import { PLANT_MODELS } from './models/plants.ts';

/** How far from its axis a prop reaches: on the ground, at the height of traffic, and at all. */
export interface Bulk {
  footM: number;
  lowM: number;
  topM: number;
  /** Plants need earth, and vary in size and heading. */
  isPlant: boolean;
}

/** Plants are scaled by from 1 to this. */
export const LARGEST_PLANT = 1.2;
const FOOT_HEIGHT_M = 1;
/** The user's own model is taken for something like a lamp. */
const OWN_MODEL: Bulk = { footM: 0.25, lowM: 0.5, topM: 2, isPlant: false };

const known = new Map<string, Bulk>();

export function bulkOf(model: string, { models = {} }: World): Bulk {
  if (Object.hasOwn(models, model)) return OWN_MODEL;
  const isPlant = Object.hasOwn(PLANT_MODELS, model);
  const scales = isPlant ? [1, LARGEST_PLANT] : [1];
  const reachM = (belowM: number) => Math.max(...scales.map((scale) => scale * reachOf(model, belowM / scale)));
  const bulk = known.get(model) ?? {
    footM: reachM(FOOT_HEIGHT_M),
    lowM: reachM(HEADROOM_M),
    topM: reachM(Infinity),
    isPlant,
  };
  known.set(model, bulk);
  return bulk;
}
