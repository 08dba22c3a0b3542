import { linearColor } from '../../world/built/color.ts';
import { FACADE_MATERIALS } from './buildings/facades.ts';
import { FOLIAGE, STALKS } from './buildings/foliage.ts';
import { SHOP_FRONTS } from './buildings/shop-fronts.ts';
import type { BuiltInMaterial } from './material.ts';
import { LANDMARKS, ROOFS } from './recipes/built.ts';
import { NATURAL, RIPPLES } from './recipes/natural.ts';
import { PAVED } from './recipes/paved.ts';
import type { TextureRecipe } from './relief.ts';
import { reliefMaterial } from './relief.ts';
import { SIGNS } from './signs.ts';
import { TRACKSIDE } from './trackside.ts';

const ofRecipes = (recipes: Record<string, TextureRecipe>) =>
  Object.fromEntries(Object.entries(recipes).map(([name, recipe]) => [name, reliefMaterial(name, recipe)]));

const flat = (color: string, roughness: number, metalness = 0) => ({ color: linearColor(color), roughness, metalness });

const WATER = {
  ...flat(RIPPLES.color, 0.14),
  repeatM: RIPPLES.repeatM,
  textures: { normal: reliefMaterial('water', RIPPLES).textures?.normal },
};

export const BUILT_IN: ReadonlyMap<string, BuiltInMaterial> = new Map(
  Object.entries({
    ...ofRecipes({ ...PAVED, ...NATURAL }),
    water: WATER,
    'tinted-water': { ...WATER, color: linearColor('#ffffff') },
    // Only partly metallic, so that it is not black in a scene with no environment map.
    metal: flat('#aab0b4', 0.5, 0.5),
    'paint-white': flat('#e4e4de', 0.75),
    'paint-yellow': flat('#e3b02b', 0.75),
    'paint-red': flat('#9c4a3e', 0.85),
    tint: {},
    gloss: { roughness: 0.3, metalness: 0.2 },
    signs: SIGNS,
    ...TRACKSIDE,
    ...FACADE_MATERIALS,
    'shop-fronts': SHOP_FRONTS,
    ...ofRecipes({ ...ROOFS, ...LANDMARKS }),
    foliage: FOLIAGE,
    stalks: STALKS,
  }),
);
