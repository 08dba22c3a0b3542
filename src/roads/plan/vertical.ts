// The second half of the plan. It takes runs seen from above, and the ground if that has heights of its own. It gives
// each run its vertical profile, its decks and tunnels, and its contacts.
// 1. Footprints are cut into quads, and overlapping quads are gathered into contacts.
// 2. All heights and cross slopes are one sparse least-squares problem, with bounds by an active set. It also decides
//    which contacts are grade separations.
// 3. The plane of each junction is rounded and fixed, and the runs are solved again between those planes. The pull of an
//    edit dies away but never ends; rounding ends it, so that far runs come out the same to the last bit.
// 4. Crossings, water and deep cuts or fills decide where a run is on a deck or in a tunnel.

import { groupBy } from '../../core/collections/group-by.ts';
import type { Ground } from '../../world/built/footprint.ts';
import { crossingFaults } from '../heights/grade-separations.ts';
import { gradeWarnings, jumpWarnings, turningCircleWarnings } from '../heights/grade-warnings.ts';
import type { HeightHistory } from '../heights/height-history.ts';
import type { GivenHeights } from '../heights/height-solver.ts';
import { HeightSolver } from '../heights/height-solver.ts';
import { RoundVotes } from '../heights/round-votes.ts';
import { settleContacts } from '../heights/solve-heights.ts';
import { reshapedWarnings } from '../junctions/given-junctions.ts';
import { junctionsOf } from '../junctions/planned-junction.ts';
import { portFaults } from '../pieces/meet-ports.ts';
import { planReachOf, Run } from '../run.ts';
import { contactClaim } from '../surface/claims.ts';
import { findContacts, isWithinJunction } from '../surface/contacts.ts';
import { solveLevels } from '../surface/levels.ts';
import type { HorizontalPlan, VerticalPlan } from './run-plan.ts';

export interface RunToLift extends GivenHeights {
  horizontal: HorizontalPlan;
}

export interface LiftedRun {
  vertical: VerticalPlan;
  history: HeightHistory;
  /** Whether it touches or crosses a road outside the junctions at its ends. */
  touchesOthers: boolean;
  votes: number[];
}

export interface VerticalOptions {
  /** Those of the whole world's solve, where these runs are only a part of it. See `RoundVotes`. */
  answers?: readonly boolean[];
  /** Leaves the planes as they are, which saves a solve. */
  isDraft?: boolean;
}

export interface LiftedRuns {
  runs: LiftedRun[];
  answers: boolean[];
}

export function planVertical(
  toLift: readonly RunToLift[],
  ground: Ground | undefined,
  options: VerticalOptions = {},
): LiftedRuns {
  const runs = toLift.map(({ horizontal }) => new Run({ horizontal }));
  const votes = new RoundVotes(options.answers);
  const solver = new HeightSolver(new Map(runs.map((run, i) => [run, toLift[i]])), junctionsOf(runs), ground, votes);
  const found = findContacts(runs);
  const outside = found.filter(({ pairs }) => !pairs.every(isWithinJunction));
  const touching = new Set(outside.flatMap(({ reaches }) => reaches.map(({ run }) => run)));
  const { joined, separations } = settleContacts(runs, found, solver, votes);
  solver.finish({ roundsPlanes: !options.isDraft });
  const levels = solveLevels(runs, separations, ground);
  const contacts = groupBy(joined, ({ reaches }) => reaches[0].run);
  const verticalOf = (run: Run, i: number): VerticalPlan => {
    const own = contacts.get(run) ?? [];
    return {
      controls: run.verticalProfile.controls,
      levels: levels[i],
      contacts: own.flatMap(contactClaim).map(({ reaches }) => reaches.map(planReachOf)),
      diagnostics: [
        ...crossingFaults(own),
        ...gradeWarnings(run),
        ...jumpWarnings(run),
        ...run.arms.flatMap(portFaults),
        ...run.arms.flatMap(turningCircleWarnings),
        ...run.arms.flatMap(reshapedWarnings),
      ],
    };
  };
  const lifted = runs.map((run, i) => ({
    vertical: verticalOf(run, i),
    history: solver.historyOf(run),
    touchesOthers: touching.has(run),
    votes: votes.votesOf(run),
  }));
  return { runs: lifted, answers: votes.answers };
}
