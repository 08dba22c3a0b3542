import { packGrid } from '../../../import/elevation/packed-grid.ts';
import { ISLAND_RECIPE, islandSettingsSchema } from '../../../world/document/schema/island.ts';
import type { IslandTerrain, Terrain } from '../../../world/document/schema/terrain.ts';
import { fieldMap, stepOf } from './field-map.ts';
import { islandGround } from './ground/island-ground.ts';
import type { NaturalIsland } from './island.ts';
import { makeNaturalIsland, NATURAL_STEPS, type NaturalUntil } from './natural-island.ts';
import { type IslandSettings, islandSettings } from './settings.ts';

const GROUND_STEPS: readonly string[] = NATURAL_STEPS.slice(0, NATURAL_STEPS.indexOf('channels') + 1);

/**
 * The `terrain` of a world on this island: its recipe. A recipe cannot hold code, so where a step up to `channels` was
 * replaced, the heights are stored instead, with the sea but with dry rivers and lakes.
 */
export function terrainOf({
  settings,
  replaced,
  channels,
}: Pick<NaturalIsland, 'settings' | 'replaced' | 'channels'>): Terrain {
  if (!replaced.some((name) => GROUND_STEPS.includes(name)))
    return { kind: 'island', recipe: ISLAND_RECIPE, ...settings };
  const { sizeM, side } = channels.surface;
  const map = fieldMap(sizeM, side, islandGround(channels).heightAt);
  const grid = { x: -sizeM / 2, z: -sizeM / 2, cellM: stepOf(map), columns: side, rows: side, heights: map.values };
  return { kind: 'elevation', waterY: 0, grid: packGrid(grid) };
}

/** The settings from which `generateIsland` makes a world's island again. */
export function settingsOfTerrain(terrain: IslandTerrain): IslandSettings {
  const stated = Object.entries(terrain).filter(([key]) => key in islandSettingsSchema.shape);
  return islandSettings(Object.fromEntries(stated));
}

let latest: { recipe: string; island: NaturalUntil<'marks'> } | undefined;

/**
 * The island of a terrain. The last one is kept, since roads and ground both ask for it, and an editor asks at every
 * change.
 */
export function islandOfTerrain(terrain: IslandTerrain): NaturalUntil<'marks'> {
  const settings = settingsOfTerrain(terrain);
  const recipe = JSON.stringify(settings);
  if (latest?.recipe !== recipe) latest = { recipe, island: makeNaturalIsland(settings, { until: 'marks' }) };
  return latest.island;
}
