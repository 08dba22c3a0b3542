import { flattened } from '../../core/collections/group-by.ts';
import { type Losses, warningsOf } from '../../scenery/blocks/losses.ts';
import { type RoadFault, worstOfEach } from '../../scenery/terrain/diagnostics.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { errorsOf } from '../check/check-built.ts';
import type { Fault } from '../check/fault.ts';
import { unseenIn } from '../unseen.ts';
import type { Ranked } from './nearby-jobs.ts';
import type { SplitPlan } from './split-plan.ts';

/** What one region has found wrong. One diagnostic may tell of several regions, so they are worded last. */
export interface Findings {
  ofUnits: Ranked<Diagnostic>[];
  ofGround: Ranked<RoadFault>[];
  buried: RoadFault[];
  losses: Losses;
  /** Those that stand somewhere in it. */
  models: string[];
  faults: Ranked<Fault>[];
}

/** What several regions hold, in the order of a whole build. */
export const inRankOrder = <Region, Output>(regions: readonly Region[], of: (region: Region) => Ranked<Output>[]) =>
  flattened(regions, of)
    .sort((a, b) => a.rank - b.rank)
    .map(({ output }) => output);

/** The diagnostics of a world, from the findings of all its regions. */
export function diagnosticsOf(
  { world, ground, places, ribbons, diagnostics }: SplitPlan,
  all: readonly Findings[],
): Diagnostic[] {
  const built = [
    ...diagnostics,
    ...inRankOrder(all, ({ ofUnits }) => ofUnits),
    ...places.diagnostics,
    ...ribbons.diagnostics,
    ...ground.diagnostics,
    ...worstOfEach(inRankOrder(all, ({ ofGround }) => ofGround)),
    ...warningsOf(all.map(({ losses }) => losses)),
  ];
  const [buried, models] = [flattened(all, (own) => own.buried), flattened(all, (own) => own.models)];
  const known = [...built, ...unseenIn(world, { buried, models, diagnostics: built })];
  // Two regions may both see what blocks a lane on their border.
  const faults = new Map(inRankOrder(all, (own) => own.faults).map((fault) => [JSON.stringify(fault), fault]));
  return [...known, ...errorsOf([...faults.values()], known)];
}
