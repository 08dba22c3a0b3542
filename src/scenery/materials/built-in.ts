import { linearColor } from '../../world/built/color.ts';
import { FACADE_MATERIALS } from './buildings/facades.ts';
import { FOLIAGE } from './buildings/foliage.ts';
import { LANDMARK_MATERIALS } from './buildings/landmarks.ts';
import { ROOF_MATERIALS } from './buildings/roofs.ts';
import { SHOP_FRONTS } from './buildings/shop-fronts.ts';
import { STALKS } from './buildings/stalks.ts';
import type { BuiltInMaterial } from './material.ts';
import { NATURAL, RIPPLES } from './recipes/natural.ts';
import { PAVED } from './recipes/paved.ts';
import { reliefMaterial } from './relief.ts';

/** Façades, roofs, and the leaves between them. */
const BUILDING_MATERIALS: Record<string, BuiltInMaterial> = {
  ...FACADE_MATERIALS,
  'shop-fronts': SHOP_FRONTS,
  ...ROOF_MATERIALS,
  ...LANDMARK_MATERIALS,
  foliage: FOLIAGE,
  stalks: STALKS,
};

const flat = (color: string, roughness: number, metalness = 0) => ({ color: linearColor(color), roughness, metalness });

const WATER = {
  ...flat(RIPPLES.color, 0.14),
  repeatM: RIPPLES.repeatM,
  textures: { normal: reliefMaterial('water', RIPPLES).textures?.normal },
};

export const BUILT_IN: ReadonlyMap<string, BuiltInMaterial> = new Map(
  Object.entries({
    ...Object.fromEntries(
      Object.entries({ ...PAVED, ...NATURAL }).map(([name, recipe]) => [name, reliefMaterial(name, recipe)]),
    ),
    water: WATER,
    'tinted-water': { ...WATER, color: linearColor('#ffffff') },
    // Only partly metallic, so that it is not black in a scene with no environment map.
    metal: flat('#aab0b4', 0.5, 0.5),
    'paint-white': flat('#e4e4de', 0.75),
    'paint-yellow': flat('#e3b02b', 0.75),
    'paint-red': flat('#9c4a3e', 0.85),
    tint: {},
    ...BUILDING_MATERIALS,
  }),
);
