import { groupBy } from '../../core/collections/group-by.ts';
import type { Run } from '../run.ts';
import { claimsOf, contactClaim, gather } from '../surface/claims.ts';
import type { Contact } from '../surface/contacts.ts';
import { separationsInOnePatch, separationsThatTear } from './contradictions.ts';
import { type GradeSeparation, orderByHeight, orderByLayer, separationOf } from './grade-separations.ts';
import type { HeightSolver } from './height-solver.ts';
import type { RoundVotes } from './round-votes.ts';
import type { Tie } from './ties.ts';

export interface SettledContacts {
  /** Where two roads share one surface. */
  joined: Contact[];
  /** Where one passes over another. */
  separations: GradeSeparation[];
}

const MAX_ROUNDS = 6;

/**
 * Solves the heights, and settles each contact. Crossings whose layers differ are solved first. The heights that this
 * gives tell which of the other contacts are on one level. Last, grade separations that cannot be had are given up.
 */
export function settleContacts(
  runs: readonly Run[],
  contacts: Contact[],
  solver: HeightSolver,
  votes: RoundVotes,
): SettledContacts {
  const ownClaims = runs.flatMap(claimsOf);
  const settled = new Map<Contact, GradeSeparation | undefined>();
  const joined = () => [...settled.keys()].filter((contact) => !settled.get(contact));
  const separations = () => [...settled.values()].filter((separation) => separation !== undefined);
  const giveUp = (some: GradeSeparation[]) => {
    for (const { contact } of some) settled.set(contact, undefined);
    return some.length > 0;
  };
  const solve = (): Tie[] => {
    const patches = gather([...ownClaims, ...joined().flatMap(contactClaim)]);
    if (giveUp(separationsInOnePatch(patches, separations()))) return solve();
    return solver.solve(patches, separations());
  };

  for (const contact of contacts) {
    const separation = separationOf(contact, orderByLayer(contact));
    if (separation || contact.isAtJunction) settled.set(contact, separation);
  }
  solve();
  const armsAt = groupBy(
    runs.flatMap((run) => run.arms),
    (arm) => arm.node.id,
  );
  for (const contact of contacts.filter((contact) => !settled.has(contact))) {
    settled.set(contact, separationOf(contact, orderByHeight(contact, armsAt)));
  }
  let ties = solve();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const tearing = separationsThatTear(ties, separations());
    if (!votes.decide(tearing.map(({ upper }) => upper.run))) break;
    giveUp(tearing);
    ties = solve();
  }
  return { joined: joined(), separations: separations() };
}
