import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { fieldMap } from '../../src/generate/island/land/field-map.ts';
import { islandGround } from '../../src/generate/island/land/ground/island-ground.ts';
import { landOfHeights } from '../../src/generate/island/land/land.ts';
import { makeNaturalIsland } from '../../src/generate/island/land/natural-island.ts';
import { islandOfTerrain, settingsOfTerrain, terrainOf } from '../../src/generate/island/land/recipe.ts';
import { fieldOf } from '../../src/scenery/terrain/land/fields.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { ISLAND_RECIPE } from '../../src/world/document/schema/island.ts';
import type { IslandTerrain } from '../../src/world/document/schema/terrain.ts';
import { emptyWorld } from '../terrain/support.ts';
import { SMALL } from './support.ts';

/** Of the ground and the water to the millimetre, on a grid and across every river. */
function digestOf(terrain: IslandTerrain): string {
  const { channels, settings } = islandOfTerrain(terrain);
  const { heightAt, waterAt } = islandGround(channels);
  const values: number[] = [];
  const sample = (x: number, z: number) => values.push(heightAt(x, z), waterAt(x, z) ?? -1);
  fieldMap(settings.sizeM, 150, sample);
  for (const { x, z } of channels.rivers.flatMap(({ points }) => points))
    for (const m of [0, 4, 12]) sample(x + m, z - m);
  return createHash('sha256')
    .update(values.map((value) => Math.round(1000 * value)).join())
    .digest('hex')
    .slice(0, 16);
}

// Stored roads lie on this ground. If a digest changes, keep the old steps for recipe 1, and give the new ones recipe 2.
it.each<[string, Partial<IslandTerrain>]>([
  ['4c49e02de3adf1ff', { seed: 7 }],
  ['8fc299d9d82b8070', { ...SMALL, seed: -3, mountains: 0.8, windDeg: 45, rainMm: 2500, seaLevelM: 6 }],
])('recipe 1 makes the ground %s for good', (digest, settings) => {
  expect(ISLAND_RECIPE).toBe(1);
  expect(digestOf({ ...settings, kind: 'island', recipe: 1 })).toBe(digest);
});

it('stores every setting, and nothing else', () => {
  const island = makeNaturalIsland({ ...SMALL, cellCount: 2000 }, { until: 'channels' });
  const text = JSON.stringify(emptyWorld(terrainOf(island)));
  expect(text.length).toBeLessThan(300);
  expect(settingsOfTerrain(parseWorld(text).terrain as IslandTerrain)).toEqual(island.settings);
});

it('refuses a recipe from a later version', () => {
  const text = JSON.stringify({ ...emptyWorld({ kind: 'none' }), terrain: { kind: 'island', recipe: 2 } });
  expect(() => parseWorld(text)).toThrow(/terrain\.recipe/);
});

it('stores the heights of land that a step of the user’s made', () => {
  const island = makeNaturalIsland(
    { sizeM: 1500, cellCount: 2000 },
    {
      until: 'channels',
      replace: {
        land: ({ cells }) =>
          landOfHeights(
            cells,
            cells.x.map((x, at) => 60 - Math.hypot(x, cells.z[at]) / 10),
          ),
      },
    },
  );
  const terrain = terrainOf(island);
  if (terrain.kind !== 'elevation') throw new Error(`The terrain is ${terrain.kind}.`);
  const storedY = fieldOf(terrain, new Map()).heightAt(200, 100);
  expect(storedY).toBeGreaterThan(20);
  expect(storedY).toBeCloseTo(islandGround(island.channels).heightAt(200, 100), 0);
});
