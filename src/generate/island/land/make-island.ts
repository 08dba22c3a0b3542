import { makeCells } from './cells/cells.ts';
import { makeChannels } from './channels/channels.ts';
import { makeClimate } from './climate/climate.ts';
import type { Island } from './island.ts';
import { makeLand } from './land.ts';
import { makeMarks } from './marks/marks.ts';
import { makeRealms } from './realms.ts';
import { makeRegions, type RegionKind } from './regions.ts';
import { makeRivers } from './rivers/rivers.ts';
import { type IslandSettings, islandSettings } from './settings.ts';
import { runSteps, type StepOptions, type Steps } from './steps.ts';

/** The names of the steps that make the land, in order. */
export const ISLAND_STEPS = ['climate', 'cells', 'land', 'rivers', 'channels', 'marks', 'regions', 'realms'] as const;

/** The name of one of the eight steps that make the land. */
export type IslandStep = (typeof ISLAND_STEPS)[number];

type UpTo<Last, Names> = Names extends readonly [infer First, ...infer Rest]
  ? First | (First extends Last ? never : UpTo<Last, Rest>)
  : never;

/** An island whose steps have run as far as `Last`. */
export type IslandUntil<Last extends IslandStep> = Partial<Island> &
  Pick<Island, 'settings' | 'replaced' | (UpTo<Last, typeof ISLAND_STEPS> & IslandStep)>;

/** How to run the steps that make the land. */
export interface IslandOptions<Last extends IslandStep = IslandStep> extends StepOptions<Island, IslandStep> {
  until?: Last;
  /** Kinds of region to find besides the built-in ones. */
  regionKinds?: readonly RegionKind[];
}

export const islandSteps = (regionKinds?: readonly RegionKind[]): Steps<Island, IslandStep> => ({
  climate: makeClimate,
  cells: makeCells,
  land: makeLand,
  rivers: makeRivers,
  channels: makeChannels,
  marks: makeMarks,
  regions: (island) => makeRegions(island, regionKinds),
  realms: makeRealms,
});

/** Runs the steps whose results an island lacks. To run one again alone, leave its result out. */
export function continueIsland<Last extends IslandStep = 'realms'>(
  island: Partial<Island> & Pick<Island, 'settings'>,
  options: IslandOptions<Last> = {},
): IslandUntil<Last> {
  const made = runSteps(islandSteps(options.regionKinds), island, options);
  const isReplaced = (name: IslandStep) =>
    island[name] ? island.replaced?.includes(name) : made[name] && options.replace?.[name];
  return { ...made, replaced: ISLAND_STEPS.filter(isReplaced) };
}

/** Makes an island's land, from its climate to its realms. Throws an `InputError` for settings that cannot be met. */
export function makeIsland<Last extends IslandStep = 'realms'>(
  settings: Partial<IslandSettings> = {},
  options: IslandOptions<Last> = {},
): IslandUntil<Last> {
  return continueIsland({ settings: islandSettings(settings), replaced: [] }, options);
}
