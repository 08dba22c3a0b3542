import { groupBy } from '../../core/collections/group-by.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { PlannedJunction } from '../junctions/junctions.ts';
import type { Run } from '../run.ts';
import { claimsOf, gather } from '../surface/claims.ts';
import type { Contact } from '../surface/contacts.ts';
import { separationsInOnePatch, separationsThatTear } from './contradictions.ts';
import {
  crossingFaults,
  type GradeSeparation,
  orderByHeight,
  orderByLayer,
  separationOf,
} from './grade-separations.ts';
import { gradeWarnings, turningCircleWarnings } from './grade-warnings.ts';
import { HeightSolver } from './height-solver.ts';
import type { Tie } from './ties.ts';

export interface Heights {
  /** Where two roads share one surface. */
  joined: Contact[];
  /** Where one passes over another. */
  separations: GradeSeparation[];
  diagnostics: Diagnostic[];
}

const MAX_ROUNDS = 6;

/**
 * Sets the vertical profile of every run, and settles each contact. Crossings whose layers differ are solved first. The heights
 * that this gives tell which of the other contacts are on one level. Last, grade separations that cannot be had are given up.
 */
export function solveHeights(
  runs: readonly Run[],
  junctions: readonly PlannedJunction[],
  contacts: Contact[],
  ground?: Ground,
): Heights {
  const solver = new HeightSolver(runs, junctions, ground);
  const settled = new Map<Contact, GradeSeparation | undefined>();
  const joined = () => [...settled.keys()].filter((contact) => !settled.get(contact));
  const separations = () => [...settled.values()].filter((separation) => separation !== undefined);
  const giveUp = (some: GradeSeparation[]) => {
    for (const { contact } of some) settled.set(contact, undefined);
    return some.length > 0;
  };
  const solve = (): Tie[] => {
    const patches = gather(claimsOf(runs, junctions, joined()));
    return giveUp(separationsInOnePatch(patches, separations())) ? solve() : solver.solve(patches, separations());
  };

  for (const contact of contacts) {
    const separation = separationOf(contact, orderByLayer(contact));
    if (separation || contact.isAtJunction) settled.set(contact, separation);
  }
  solve();
  const armsAt = groupBy(
    runs.flatMap((run) => run.arms),
    (arm) => arm.node,
  );
  for (const contact of contacts.filter((contact) => !settled.has(contact))) {
    settled.set(contact, separationOf(contact, orderByHeight(contact, armsAt)));
  }
  let ties = solve();
  for (let round = 0; round < MAX_ROUNDS && giveUp(separationsThatTear(ties, separations())); round++) ties = solve();
  return {
    joined: joined(),
    separations: separations(),
    diagnostics: [
      ...crossingFaults(joined()),
      ...runs.flatMap(gradeWarnings),
      ...junctions.flatMap(turningCircleWarnings),
    ],
  };
}
