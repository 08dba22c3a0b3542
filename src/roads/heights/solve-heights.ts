import { groupBy } from '../../core/collections/group-by.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { Hub } from '../junctions/hubs.ts';
import type { Run } from '../run.ts';
import { claimsOf, gather } from '../surface/claims.ts';
import type { Contact } from '../surface/contacts.ts';
import { stacksInOnePatch, stacksThatTear } from './contradictions.ts';
import { gradeWarnings, turningCircleWarnings } from './grade-warnings.ts';
import { HeightSolver } from './height-solver.ts';
import { crossingFaults, orderByHeight, orderByLayer, type Stack, stackOf } from './stacks.ts';
import type { Tie } from './ties.ts';

export interface Heights {
  /** Where two roads share one surface. */
  joined: Contact[];
  /** Where one passes over another. */
  stacks: Stack[];
  diagnostics: Diagnostic[];
}

const MAX_ROUNDS = 6;

/**
 * Sets the relief of every run, and settles each contact. Crossings whose layers differ are solved first. The heights
 * that this gives tell which of the other contacts are on one level. Last, stacks that cannot be had are given up.
 */
export function solveHeights(
  runs: readonly Run[],
  hubs: readonly Hub[],
  contacts: Contact[],
  ground?: Ground,
): Heights {
  const solver = new HeightSolver(runs, hubs, ground);
  const settled = new Map<Contact, Stack | undefined>();
  const joined = () => [...settled.keys()].filter((contact) => !settled.get(contact));
  const stacks = () => [...settled.values()].filter((stack) => stack !== undefined);
  const giveUp = (some: Stack[]) => {
    for (const { contact } of some) settled.set(contact, undefined);
    return some.length > 0;
  };
  const solve = (): Tie[] => {
    const patches = gather(claimsOf(runs, hubs, joined()));
    return giveUp(stacksInOnePatch(patches, stacks())) ? solve() : solver.solve(patches, stacks());
  };

  for (const contact of contacts) {
    const stack = stackOf(contact, orderByLayer(contact));
    if (stack || contact.isAtHub) settled.set(contact, stack);
  }
  solve();
  const armsAt = groupBy(
    runs.flatMap((run) => run.arms),
    (arm) => arm.site,
  );
  for (const contact of contacts.filter((contact) => !settled.has(contact))) {
    settled.set(contact, stackOf(contact, orderByHeight(contact, armsAt)));
  }
  let ties = solve();
  for (let round = 0; round < MAX_ROUNDS && giveUp(stacksThatTear(ties, stacks())); round++) ties = solve();
  return {
    joined: joined(),
    stacks: stacks(),
    diagnostics: [...crossingFaults(joined()), ...runs.flatMap(gradeWarnings), ...hubs.flatMap(turningCircleWarnings)],
  };
}
