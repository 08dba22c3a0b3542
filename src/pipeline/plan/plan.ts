import type { RunPlan } from '../../roads/plan/run-plan.ts';
import type { LiftedRun, RunToLift } from '../../roads/plan/vertical.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Roads } from './changes.ts';
import type { RunIndex } from './run-index.ts';

export interface PlannedRun extends Pick<RunToLift, 'base'>, Omit<LiftedRun, 'vertical'> {
  plan: Required<RunPlan>;
}

/** The plan of all the roads of a world. The next build shares all of it that an edit leaves alone. */
export interface Plan {
  /** This, `context` and `waters` are what it was made from. */
  world: Roads;
  context: BuildContext;
  waters: Waters;
  /** By id, in order. */
  runs: Map<string, PlannedRun>;
  /** How many rounds the heights took. See `RoundVotes`. */
  answers: readonly boolean[];
  index: RunIndex;
  diagnostics: Diagnostic[];
}

/** Of the world's areas, roads heed only water. */
export type Waters = NonNullable<World['areas']>;
