import { z } from 'zod';

/** A stored island keeps its ground for good: a change to the steps that make it needs a new number, beside the old. */
export const ISLAND_RECIPE = 1;

export const MOST_REALMS = 64;

/** What decides an island. A key that is left out has its default, which `docs/island-land.md` gives. */
export const islandSettingsSchema = z.strictObject({
  seed: z.int().optional(),
  sizeM: z.number().min(1500).max(16_000).optional().describe('The side of the square of sea that the island lies in.'),
  cellCount: z.int().min(2000).max(1_000_000).optional().describe('About how many cells that square is divided into.'),
  mountains: z.number().min(0).max(1).optional().describe('0 gives low hills, and 1 a range from coast to coast.'),
  windDeg: z.number().min(0).max(360).optional().describe('The compass bearing that the wind blows from.'),
  rainMm: z.number().min(100).max(5000).optional().describe('A year’s rain, as a mean over the land.'),
  temperatureC: z.number().min(0).max(30).optional().describe('The year’s mean at sea level.'),
  seaLevelM: z.number().min(-10).max(200).optional().describe('How far the sea has risen. Its surface stays at y = 0.'),
  realms: z.int().min(1).max(MOST_REALMS).optional(),
  towns: z.int().min(0).max(200).optional().describe('Besides the capitals.'),
});
