import type { BuiltInMaterial } from '../material.ts';
import { FACADE_MATERIALS } from './facades.ts';
import { FOLIAGE } from './foliage.ts';
import { LANDMARK_MATERIALS } from './landmarks.ts';
import { ROOF_MATERIALS } from './roofs.ts';
import { SHOP_FRONTS } from './shop-fronts.ts';
import { STALKS } from './stalks.ts';

/** Façades, roofs, and the leaves between them. */
export const BUILDING_MATERIALS: Record<string, BuiltInMaterial> = {
  ...FACADE_MATERIALS,
  'shop-fronts': SHOP_FRONTS,
  ...ROOF_MATERIALS,
  ...LANDMARK_MATERIALS,
  foliage: FOLIAGE,
  stalks: STALKS,
};
