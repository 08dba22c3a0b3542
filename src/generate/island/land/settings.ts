import type { z } from 'zod';
import { InputError } from '../../../core/input/input-error.ts';
import { islandSettingsSchema } from '../../../world/document/schema/island.ts';
import { schemaFaults } from '../../../world/document/schema-faults.ts';

/** What decides an island. The same settings always give the same island. @interface */
export type IslandSettings = Required<z.infer<typeof islandSettingsSchema>>;

/** The value of each setting that is left out. */
export const ISLAND_DEFAULTS: Readonly<IslandSettings> = {
  seed: 1,
  sizeM: 4608,
  cellCount: 40_000,
  mountains: 0.5,
  windDeg: 250,
  rainMm: 1100,
  temperatureC: 13,
  seaLevelM: 0,
  realms: 3,
  towns: 6,
};

/** Wider cells than this cannot hold a valley or a town. */
const WIDEST_CELL_M = 120;

/** Fills in the defaults, and refuses what is out of range. */
export function islandSettings(given: Partial<IslandSettings> = {}): IslandSettings {
  const faults = [...schemaFaults(islandSettingsSchema, given)];
  if (faults.length > 0)
    throw new InputError(faults.map(({ path, ...fault }) => ({ place: path.join('.'), ...fault })));
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings = { ...ISLAND_DEFAULTS, ...Object.fromEntries(stated) };
  const leastCells = Math.ceil((settings.sizeM / WIDEST_CELL_M) ** 2);
  if (settings.cellCount < leastCells) {
    throw new InputError({
      place: 'cellCount',
      cause: `${settings.cellCount} cells over ${settings.sizeM} m are wider than the limit of ${WIDEST_CELL_M} m.`,
      cure: `Make it at least ${leastCells}, or lower "sizeM".`,
    });
  }
  return settings;
}

/** Landforms are drawn for an island of this size, and stretched to any other. */
export const DRAWN_SIZE_M = 4608;

/** The factors from the drawn size to this island's. Height grows less than width, which leaves more room for roads. */
export function scalesOf({ sizeM }: IslandSettings): { across: number; up: number } {
  const across = sizeM / DRAWN_SIZE_M;
  return { across, up: Math.min(across, Math.sqrt(across)) };
}
