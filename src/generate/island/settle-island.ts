import { makeDistricts } from './districts/make-districts.ts';
import { checkScores, type DistrictScores } from './districts/scores.ts';
import { ISLAND_STEPS, islandSteps } from './land/make-island.ts';
import type { RegionKind } from './land/regions.ts';
import { type IslandSettings, islandSettings } from './land/settings.ts';
import { runSteps, type StepOptions, type Steps } from './land/steps.ts';
import { makeLife } from './life/make-life.ts';
import { makeRoads } from './roads/make-roads.ts';
import { checkDiscount } from './roads/survey.ts';
import { makeSettlements } from './settlements.ts';
import type { SettledIsland } from './types.ts';

/** The names of all twelve steps, in order. */
export const SETTLED_ISLAND_STEPS = [...ISLAND_STEPS, 'settlements', 'roads', 'districts', 'life'] as const;

/** The name of one of the twelve steps. */
export type SettledIslandStep = (typeof SETTLED_ISLAND_STEPS)[number];

/** How to run the twelve steps. */
export interface SettleOptions extends StepOptions<SettledIsland, SettledIslandStep> {
  /** Kinds of region to find besides the built-in ones. */
  regionKinds?: readonly RegionKind[];
  districtScores?: DistrictScores;
  /** The share of its cost that a way loses once a road runs along it, from 0 to 0.9. */
  roadDiscount?: number;
}

/** An island with its settings, and the results of some steps. */
export type StartedIsland = Partial<SettledIsland> & Pick<SettledIsland, 'settings' | 'replaced'>;

/** Runs the steps whose results an island lacks, of all twelve. To run one again alone, leave its result out. */
export function settleIsland(island: StartedIsland, options?: SettleOptions & { until?: 'life' }): SettledIsland;
export function settleIsland(island: StartedIsland, options: SettleOptions): StartedIsland;
export function settleIsland(island: StartedIsland, options: SettleOptions = {}): StartedIsland {
  const { regionKinds, districtScores, roadDiscount } = options;
  checkScores(districtScores);
  checkDiscount(roadDiscount);
  const steps: Steps<SettledIsland, SettledIslandStep> = {
    ...islandSteps(regionKinds),
    settlements: makeSettlements,
    roads: (state) => makeRoads(state, roadDiscount),
    districts: (state) => makeDistricts(state, districtScores),
    life: makeLife,
  };
  const made = runSteps(steps, island, options);
  const isReplaced = (name: SettledIslandStep) =>
    island[name] ? island.replaced?.includes(name) : made[name] && options.replace?.[name];
  return { ...made, replaced: SETTLED_ISLAND_STEPS.filter(isReplaced) };
}

/** Makes an island in twelve steps, from its climate to its fields. Throws an `InputError` for settings that cannot be met. */
export function generateIsland(
  settings?: Partial<IslandSettings>,
  options?: SettleOptions & { until?: 'life' },
): SettledIsland;
export function generateIsland(settings: Partial<IslandSettings>, options: SettleOptions): StartedIsland;
export function generateIsland(settings: Partial<IslandSettings> = {}, options: SettleOptions = {}): StartedIsland {
  return settleIsland({ settings: islandSettings(settings), replaced: [] }, options);
}
