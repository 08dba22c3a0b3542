import { groupBy } from '../../core/collections/group-by.ts';
import { between } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { middleOf, roadHeightNear } from '../run.ts';
import type { Gathered } from '../surface/claims.ts';
import type { Quad, QuadPair } from '../surface/quads.ts';
import type { GradeSeparation } from './grade-separations.ts';
import { CLEARANCE_M } from './meeting-rows.ts';
import type { Tie } from './ties.ts';

/** Tied roads whose heights differ by more than this are being pulled apart. */
const TORN_M = 0.5;
/** A grade separation this near, with less than `SPARE_M` of clearance to spare, is what pulls them. */
const BLAME_M = 50;
const SPARE_M = 0.15;

/** A patch is one surface in plan, so no part of it can pass over another. */
export function separationsInOnePatch(patches: readonly Gathered[], separations: GradeSeparation[]): GradeSeparation[] {
  if (separations.length === 0) return [];
  const taken = groupBy(
    patches.flatMap((patch) => patch.reaches.map((reach) => ({ reach, patch }))),
    ({ reach }) => reach.run,
  );
  const patchOf = (quad: Quad) =>
    taken.get(quad.run)?.find(({ reach }) => reach.fromM < quad.toM && reach.toM > quad.fromM)?.patch;
  return separations.filter(({ pairs }) =>
    pairs.some(([a, b]) => patchOf(a) !== undefined && patchOf(a) === patchOf(b)),
  );
}

/** For each place where tied roads are torn apart, the grade separation most to blame. One whose axes cross is spared if it can be. */
export function separationsThatTear(ties: readonly Tie[], separations: GradeSeparation[]): GradeSeparation[] {
  const spareM = ([a, b]: QuadPair) =>
    a.run.verticalProfile.heightAt(middleOf(a)) - b.run.verticalProfile.heightAt(middleOf(b)) - CLEARANCE_M;
  const strained = separations.flatMap((separation) =>
    separation.pairs.filter((pair) => spareM(pair) < SPARE_M).map(([quad]) => ({ separation, at: quad.corner })),
  );
  const blamed = new Set<GradeSeparation>();
  for (const [a, b] of strained.length > 0 ? ties : []) {
    const place = between(a.pose, b.pose, 0.5);
    if (Math.abs(roadHeightNear(a.run, a.alongM, place) - roadHeightNear(b.run, b.alongM, place)) < TORN_M) continue;
    const near = strained.filter(({ at }) => distance(at, place) < BLAME_M);
    if (near.length === 0 || near.some(({ separation }) => blamed.has(separation))) continue;
    const cost = ({ separation, at }: (typeof near)[number]) =>
      distance(at, place) + (separation.contact.crossingM ? BLAME_M : 0);
    blamed.add(near.sort((p, q) => cost(p) - cost(q))[0].separation);
  }
  return [...blamed];
}
