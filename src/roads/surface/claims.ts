import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { sharpestOf, turnOfBend } from '../../core/geometry/curves/spiral.ts';
import { byId } from '../plan/run-plan.ts';
import type { Arm } from '../run.ts';
import { armReach, type Reach, type Run } from '../run.ts';
import { type Contact, isWithinJunction, reachOver } from './contacts.ts';

/** Reaches that must lie in one patch. */
export interface Claim {
  reaches: Reach[];
  /** The id of their junction. Claims of one junction lie in one patch too. */
  junction?: string;
}

/** What one patch is made of. */
export interface Gathered {
  reaches: Reach[];
  junctions: string[];
}

/** A piece of road shorter than this between two patches joins them. */
const SHORTEST_PIECE_M = 0.7;
/** Room for the corners round a contact. */
export const CONTACT_MARGIN_M = 3;

/** What the junctions at a run's ends take of it, and its bends that are too tight to sweep. */
export function claimsOf(run: Run): Claim[] {
  const reachOf = (arm: Arm) => armReach(arm, run.isInner ? run.lengthM : arm.setbackM);
  const arms = run.arms.filter(({ junction }) => junction !== undefined);
  return [...arms.map((arm) => ({ reaches: [reachOf(arm)], junction: arm.junction })), ...tightBendClaims(run)];
}

export const reachesKey = (reaches: readonly Reach[]) =>
  reaches.map(({ run, fromM, toM }) => `${run.id}\n${fromM} ${toM}`).join();

/** Merges the claims that overlap on a run. Each group is one patch. */
export function gather(claims: readonly Claim[]): Gathered[] {
  const groups = new DisjointSets<Claim>();
  const firsts = new Map<string, Claim>();
  for (const claim of claims) {
    if (claim.junction === undefined) continue;
    if (!firsts.has(claim.junction)) firsts.set(claim.junction, claim);
    groups.join(firsts.get(claim.junction) as Claim, claim);
  }
  const owned = flattened(claims, (claim) =>
    flattened(claim.reaches, toTheEnds).map(({ run, fromM, toM }) => ({ run, fromM, toM, claim })),
  );
  const merged = flattened(groupBy(owned, (reach) => reach.run).values(), (own) => {
    const kept: typeof own = [];
    for (const reach of own.sort((a, b) => a.fromM - b.fromM)) {
      const last = kept.at(-1);
      if (!last || reach.fromM > last.toM + SHORTEST_PIECE_M) kept.push(reach);
      else {
        last.toM = Math.max(last.toM, reach.toM);
        groups.join(last.claim, reach.claim);
      }
    }
    return kept;
  });
  const members = groupBy(firsts, ([, claim]) => groups.find(claim));
  // In order along the runs, so that any part of a world has its patches in the order of the whole.
  merged.sort((a, b) => byId(a.run, b.run));
  return [...groupBy(merged, (reach) => groups.find(reach.claim))].map(([root, reaches]) => ({
    reaches: reaches.map(({ run, fromM, toM }) => ({ run, fromM, toM })),
    junctions: (members.get(root) ?? []).map(([id]) => id).sort(),
  }));
}

export function contactClaim({ pairs }: Contact): Claim[] {
  const outside = pairs.filter((pair) => !isWithinJunction(pair));
  if (outside.length === 0) return [];
  const reaches = [0, 1].map((side) => {
    const quads = outside.map((pair) => pair[side]);
    const { run, fromM, toM } = reachOver(quads);
    const marginM = quads.every((quad) => quad.junction) ? 0 : CONTACT_MARGIN_M;
    return { run, fromM: fromM - marginM, toM: toM + marginM };
  });
  return [{ reaches }];
}

/** Where the inner edge would fold over itself. */
function tightBendClaims(run: Run): Claim[] {
  return run.path.pieces.flatMap((piece, i) => {
    const [fromM, toM] = [run.path.startsM[i], run.path.startsM[i] + piece.lengthM];
    const side = Math.sign(turnOfBend(piece));
    const insideM = Math.max(run.edgeAt(fromM, side), run.edgeAt(toM, side));
    if (1 / sharpestOf(piece) > insideM + 0.6) return [];
    return [{ reaches: [{ run, fromM: fromM - insideM, toM: toM + insideM }] }];
  });
}

/** A reach that comes near an end of its run takes in that end; on a closed run it goes on over the seam. */
function toTheEnds({ run, fromM, toM }: Reach): Reach[] {
  const touches = [fromM < SHORTEST_PIECE_M, toM > run.lengthM - SHORTEST_PIECE_M];
  const own = { run, fromM: touches[0] ? 0 : fromM, toM: touches[1] ? run.lengthM : toM };
  if (!run.isClosed || !touches.includes(true)) return [own];
  const overM = Math.min(run.lengthM, Math.max(1, -fromM, toM - run.lengthM));
  return [own, armReach(run.arms[touches[0] ? 1 : 0], overM)];
}
