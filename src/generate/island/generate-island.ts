/**
 * The island generator. It takes a seed and settings, and gives an `Island`, which `islandToWorld` turns into a world.
 *
 * 1. `land/` makes the natural island in eight steps, on Voronoi cells.
 * 2. `settlements.ts` places towns one at a time, each on the cell that scores best.
 * 3. `roads/` joins them: Dijkstra's search over the cells finds a corridor, and the pathfinder lays a road in it.
 * 4. `districts/` gives cells to each kind of district by score, and grows streets over them.
 * 5. `life/` adds fields, farmsteads, forests and rocks.
 */
import { makeDistricts } from './districts/make-districts.ts';
import { checkScores, type DistrictScores } from './districts/scores.ts';
import { NATURAL_STEPS, naturalSteps } from './land/natural-island.ts';
import type { RegionKind } from './land/regions.ts';
import { type IslandSettings, islandSettings } from './land/settings.ts';
import { type NamedSteps, runSteps, type StateAfter, type StepOptions } from './land/steps.ts';
import { makeLife } from './life/make-life.ts';
import { makeRoads } from './roads/make-roads.ts';
import { checkDiscount } from './roads/survey.ts';
import { makeSettlements } from './settlements.ts';
import type { Island } from './types.ts';

/** The names of all twelve steps, in order. */
export const ISLAND_STEPS = [...NATURAL_STEPS, 'settlements', 'roads', 'districts', 'life'] as const;

/** The name of one of the twelve steps. */
export type IslandStep = (typeof ISLAND_STEPS)[number];

/** How to run the twelve steps. */
export interface IslandOptions<Last extends IslandStep = IslandStep> extends StepOptions<Island, IslandStep> {
  /** The last step to run. `realms` gives the land alone, with no towns or roads. */
  until?: Last;
  /** Kinds of region to find besides the built-in ones. */
  regionKinds?: readonly RegionKind[];
  /** Your own scores for where each kind of district goes. */
  districtScores?: DistrictScores;
  /** The share of its cost that a way loses once a road runs along it, from 0 to 0.9. */
  roadDiscount?: number;
}

/** An island whose steps have run as far as `Last`. */
export type IslandUntil<Last extends IslandStep> = StateAfter<Island, typeof ISLAND_STEPS, Last>;

/** An island with its settings, and the results of any of its steps. */
export type StartedIsland = Partial<Island> & Pick<Island, 'settings' | 'replaced'>;

const isIsland = (start: Partial<StartedIsland> | Partial<IslandSettings>): start is StartedIsland =>
  Array.isArray((start as StartedIsland)?.replaced);

/**
 * Makes an island in twelve steps, from its climate to its fields. Throws an `InputError` for settings that cannot be met.
 * Given an island in place of settings, it runs only the steps whose results are missing.
 *
 * @example
 * import { generateIsland, islandToWorld } from 'roadloom/generate';
 * const land = generateIsland({ seed: 7, sizeM: 1800, cellCount: 4000, realms: 1, towns: 1 }, { until: 'realms' });
 * const island = generateIsland(land);
 * console.log(island.settlements.list[0].name, islandToWorld(island).terrain);
 */
export function generateIsland<Last extends IslandStep = 'life'>(
  start: Partial<IslandSettings> | StartedIsland = {},
  options: IslandOptions<Last> = {},
): IslandUntil<Last> {
  const { regionKinds, districtScores, roadDiscount } = options;
  checkScores(districtScores);
  checkDiscount(roadDiscount);
  const steps: NamedSteps<Island, IslandStep> = {
    ...naturalSteps(regionKinds),
    settlements: makeSettlements,
    roads: (state) => makeRoads(state, roadDiscount),
    districts: (state) => makeDistricts(state, districtScores),
    life: makeLife,
  };
  return runSteps(steps, isIsland(start) ? start : { settings: islandSettings(start), replaced: [] }, options);
}
