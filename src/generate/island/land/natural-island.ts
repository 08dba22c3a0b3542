/**
 * Takes an island's settings, and gives its land as plain data, in eight steps.
 *
 * 1. `climate`: a rough outline and range, and the rain that the wind drops on them.
 * 2. `cells`: Voronoi cells of a jittered grid, after one long step of Lloyd's relaxation.
 * 3. `land`: a height for each cell, from fractal and ridged noise.
 * 4. `rivers`: priority flood, flow accumulation and stream-power erosion.
 * 5. `channels`: a Catmull-Rom curve for each river, with meanders and banks.
 * 6. `marks`: what each cell is like, and what it is good for.
 * 7. `regions`: connected cells of each kind, by flood fill.
 * 8. `realms`: the land nearest to each capital, by Dijkstra's search.
 */

import { makeCells } from './cells/cells.ts';
import { makeChannels } from './channels/channels.ts';
import { makeClimate } from './climate/climate.ts';
import type { NaturalIsland } from './island.ts';
import { makeLand } from './land.ts';
import { makeMarks } from './marks/marks.ts';
import { makeRealms } from './realms.ts';
import { makeRegions, type RegionKind } from './regions.ts';
import { makeRivers } from './rivers/rivers.ts';
import { type IslandSettings, islandSettings } from './settings.ts';
import { type NamedSteps, runSteps, type StateAfter, type StepOptions } from './steps.ts';

/** The names of the steps that make the land, in order. */
export const NATURAL_STEPS = ['climate', 'cells', 'land', 'rivers', 'channels', 'marks', 'regions', 'realms'] as const;

/** The name of one of the eight steps that make the land. */
export type NaturalStep = (typeof NATURAL_STEPS)[number];

/** An island whose steps have run as far as `Last`. */
export type NaturalUntil<Last extends NaturalStep> = StateAfter<NaturalIsland, typeof NATURAL_STEPS, Last>;

/** How to run the steps that make the land. */
interface NaturalOptions<Last extends NaturalStep = NaturalStep> extends StepOptions<NaturalIsland, NaturalStep> {
  until?: Last;
  /** Kinds of region to find besides the built-in ones. */
  regionKinds?: readonly RegionKind[];
}

export const naturalSteps = (regionKinds?: readonly RegionKind[]): NamedSteps<NaturalIsland, NaturalStep> => ({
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
export function continueNaturalIsland<Last extends NaturalStep = 'realms'>(
  island: Partial<NaturalIsland> & Pick<NaturalIsland, 'settings'>,
  options: NaturalOptions<Last> = {},
): NaturalUntil<Last> {
  return runSteps(naturalSteps(options.regionKinds), island, options);
}

/** Runs only the eight steps that make the land. A build uses this, and so carries none of the code that settles it. */
export function makeNaturalIsland<Last extends NaturalStep = 'realms'>(
  settings: Partial<IslandSettings> = {},
  options: NaturalOptions<Last> = {},
): NaturalUntil<Last> {
  return continueNaturalIsland({ settings: islandSettings(settings), replaced: [] }, options);
}
