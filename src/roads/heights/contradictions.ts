import { groupBy } from '../../geometry/disjoint-sets.ts';
import { between } from '../../geometry/polyline.ts';
import { distance, type Point } from '../../geometry/vector.ts';
import type { Hub } from '../junction/hubs.ts';
import { type Run, roadHeightNear } from '../run.ts';
import { claimsOf, gather } from '../surface/claims.ts';
import type { Contact } from '../surface/contacts.ts';
import { middleOf, type Tile, type TilePair } from '../surface/tiles.ts';
import { CLEARANCE_M } from './meeting-rows.ts';
import type { Stack } from './stacks.ts';

/** Joined roads whose heights differ by more than this are being pulled apart. */
const TORN_M = 0.6;
/** A stack this near, with less than `SPARE_M` of clearance to spare, is what pulls them. */
const BLAME_M = 50;
const SPARE_M = 0.15;

const placeOf = ([a, b]: TilePair): Point => between(a.run.path.at(middleOf(a)), b.run.path.at(middleOf(b)), 0.5);

/** A patch is one surface in plan, so no part of it can pass over another. */
export function stacksInOnePatch(
  runs: readonly Run[],
  hubs: readonly Hub[],
  joined: Contact[],
  stacks: Stack[],
): Stack[] {
  if (stacks.length === 0) return [];
  const taken = groupBy(
    gather(claimsOf(runs, hubs, joined)).flatMap(({ reaches }, patch) => reaches.map((reach) => ({ reach, patch }))),
    ({ reach }) => reach.run,
  );
  const patchOf = (tile: Tile) =>
    taken.get(tile.run)?.find(({ reach }) => reach.fromM < tile.toM && reach.toM > tile.fromM)?.patch;
  return stacks.filter(({ pairs }) => pairs.some(([a, b]) => patchOf(a) !== undefined && patchOf(a) === patchOf(b)));
}

/** For each place where joined roads are torn apart, the stack most to blame. One whose axes cross is spared if it can be. */
export function stacksThatTear(joined: Contact[], stacks: Stack[]): Stack[] {
  if (stacks.length === 0) return [];
  const riseM = (pair: TilePair) => {
    const [a, b] = pair.map((tile) => roadHeightNear(tile.run, middleOf(tile), placeOf(pair)));
    return a - b;
  };
  const lackM = ([a, b]: TilePair) =>
    CLEARANCE_M - a.run.relief.heightAt(middleOf(a)) + b.run.relief.heightAt(middleOf(b));
  const strained = stacks.flatMap((stack) =>
    stack.pairs.filter((pair) => lackM(pair) > -SPARE_M).map((pair) => ({ stack, at: placeOf(pair) })),
  );
  const blamed = new Set<Stack>();
  for (const { pairs } of strained.length > 0 ? joined : []) {
    const torn = pairs.filter((pair) => Math.abs(riseM(pair)) > TORN_M);
    if (torn.length === 0) continue;
    const place = placeOf(
      torn.reduce((worst, pair) => (Math.abs(riseM(pair)) > Math.abs(riseM(worst)) ? pair : worst)),
    );
    const near = strained.filter(({ at }) => distance(at, place) < BLAME_M);
    const cost = ({ stack, at }: (typeof near)[number]) =>
      distance(at, place) + (stack.contact.crossingM ? BLAME_M : 0);
    if (near.length > 0 && !near.some(({ stack }) => blamed.has(stack)))
      blamed.add(near.sort((a, b) => cost(a) - cost(b))[0].stack);
  }
  return [...blamed];
}
