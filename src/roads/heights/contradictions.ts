import { groupBy } from '../../core/collections/group-by.ts';
import { between } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { middleOf, roadHeightNear } from '../run.ts';
import type { Gathered } from '../surface/claims.ts';
import type { Tile, TilePair } from '../surface/tiles.ts';
import { CLEARANCE_M } from './meeting-rows.ts';
import type { Stack } from './stacks.ts';
import type { Tie } from './ties.ts';

/** Tied roads whose heights differ by more than this are being pulled apart. */
const TORN_M = 0.5;
/** A stack this near, with less than `SPARE_M` of clearance to spare, is what pulls them. */
const BLAME_M = 50;
const SPARE_M = 0.15;

/** A patch is one surface in plan, so no part of it can pass over another. */
export function stacksInOnePatch(patches: readonly Gathered[], stacks: Stack[]): Stack[] {
  if (stacks.length === 0) return [];
  const taken = groupBy(
    patches.flatMap((patch) => patch.reaches.map((reach) => ({ reach, patch }))),
    ({ reach }) => reach.run,
  );
  const patchOf = (tile: Tile) =>
    taken.get(tile.run)?.find(({ reach }) => reach.fromM < tile.toM && reach.toM > tile.fromM)?.patch;
  return stacks.filter(({ pairs }) => pairs.some(([a, b]) => patchOf(a) !== undefined && patchOf(a) === patchOf(b)));
}

/** For each place where tied roads are torn apart, the stack most to blame. One whose axes cross is spared if it can be. */
export function stacksThatTear(ties: readonly Tie[], stacks: Stack[]): Stack[] {
  const spareM = ([a, b]: TilePair) =>
    a.run.relief.heightAt(middleOf(a)) - b.run.relief.heightAt(middleOf(b)) - CLEARANCE_M;
  const strained = stacks.flatMap((stack) =>
    stack.pairs.filter((pair) => spareM(pair) < SPARE_M).map(([tile]) => ({ stack, at: tile.corners[0] })),
  );
  const blamed = new Set<Stack>();
  for (const [a, b] of strained.length > 0 ? ties : []) {
    const place = between(a.pose, b.pose, 0.5);
    if (Math.abs(roadHeightNear(a.run, a.alongM, place) - roadHeightNear(b.run, b.alongM, place)) < TORN_M) continue;
    const near = strained.filter(({ at }) => distance(at, place) < BLAME_M);
    if (near.length === 0 || near.some(({ stack }) => blamed.has(stack))) continue;
    const cost = ({ stack, at }: (typeof near)[number]) =>
      distance(at, place) + (stack.contact.crossingM ? BLAME_M : 0);
    blamed.add(near.sort((p, q) => cost(p) - cost(q))[0].stack);
  }
  return [...blamed];
}
