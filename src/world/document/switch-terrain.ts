import type { z } from 'zod';
import { type Terrain, terrainSchema } from './schema/terrain.ts';
import type { World } from './schema/world.ts';

/**
 * The world with another kind of terrain, not yet checked. Settings that the new kind lacks wait in `terrainAside`,
 * and come back with a kind that has them, so that trying a kind loses nothing.
 */
export function switchTerrain({ terrainAside, ...world }: World, kind: Terrain['kind'], more: object = {}): World {
  const shape: Record<string, z.ZodType> =
    terrainSchema.options.find((option) => option.shape.kind.value === kind)?.shape ?? {};
  const settings = Object.entries({ ...terrainAside, ...world.terrain, ...more, kind });
  // Two kinds may have a key of one name with other limits, as the size of a heightmap and that of an island.
  const fits = ([key, value]: [string, unknown]) =>
    Object.hasOwn(shape, key) && (key in more || shape[key].safeParse(value).success);
  const terrain = Object.fromEntries(settings.filter(fits)) as Terrain;
  const aside = settings.filter(([key, value]) => !(key in terrain) && value !== undefined);
  return { ...world, terrain, ...(aside.length > 0 && { terrainAside: Object.fromEntries(aside) }) };
}
