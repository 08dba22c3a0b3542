// Fits the lines of one square to the finished world. Each goes round what stands in its way, and is cut where nobody
// could pass, so that every walk that is listed can be walked.

import { memoized } from '../../core/collections/memoized.ts';
import { toDecimals, type Vec3 } from '../../core/geometry/vector.ts';
import type { Stage } from '../../world/built/jobs.ts';
import { nearestOnLine, planDistance } from '../../world/built/walk-pieces.ts';
import type { Walk, WalkLine } from '../../world/built/walks.ts';
import { findWay, spotNear } from './find-way.ts';
import { Floors } from './floors.ts';
import { type Link, nearerEnd, type SquareLinks } from './link-walks.ts';
import type { Scenery } from './near-triangles.ts';

export type SeatedWalk = Omit<Walk, 'joins'>;

export interface SeatedSquare {
  walks: SeatedWalk[];
  /** Where links end on other walks, which may be those of another square. */
  taps: { walk: string; at: Vec3 }[];
}

export interface WalksOrder extends SquareLinks, Scenery {
  /** In a made-up town every door has a way out, so long searches are rare, and worth making. */
  isMadeUp: boolean;
}

/** How many cells a search for a detour may look at. */
const CELLS = {
  mapped: { line: 260, link: 200, door: 400, doorAMetre: 30 },
  madeUp: { line: 2500, link: 1000, door: 40_000, doorAMetre: 0 },
};
type Budget = typeof CELLS.mapped;
const LINK_WIDTH_M = 1;
/** A link ends at a corner of its target that is this near. */
const SNAP_M = 0.6;

function seatLine(floors: Floors, { slackM, points, isOffGround: _, ...line }: WalkLine, budget: Budget): SeatedWalk[] {
  // A crossing runs straight from curb to curb.
  const anchors = line.kind === 'crossing' ? [points[0], points[points.length - 1]] : points;
  const spots = anchors.flatMap((point) => {
    const spot = spotNear(floors, point, slackM);
    return spot ? [spot] : [];
  });
  const runs = spots.slice(0, 1).map((spot) => [spot]);
  for (let i = 1; i < spots.length; i++) {
    const run = runs[runs.length - 1];
    const wayTo = (spot: Vec3 | undefined) => spot && findWay(floors, run[run.length - 1], spot, budget.line);
    let way = wayTo(spots[i]);
    // The place may lie behind a wall, and the next in the open again.
    if (!way) {
      way = wayTo(spots[i + 1]);
      if (way) i++;
    }
    if (!way) runs.push([spots[i]]);
    else if (planDistance(way[0], way[way.length - 1]) > 0) run.push(...way.slice(1));
  }
  return runs
    .filter(({ length }) => length > 1)
    .map((own, i) => ({ ...line, id: i > 0 ? `${line.id}/${i}` : line.id, points: own }));
}

function seatLink(
  floors: Floors,
  { from, slackM, targets, ...link }: Link,
  seated: (line: WalkLine) => SeatedWalk[],
  budget: Budget,
) {
  const start = spotNear(floors, from, slackM);
  if (!start) return undefined;
  const ends = targets.flatMap((target) =>
    seated(target)
      .map((walk) => {
        const { at, before } = nearestOnLine(walk.points, start);
        const corner =
          walk.kind === 'crossing'
            ? nearerEnd(walk, start)
            : walk.points.slice(before, before + 2).find((own) => planDistance(own, at) < SNAP_M);
        return { walk: walk.id, at: corner ?? (at.map((value) => toDecimals(value, 3)) as Vec3) };
      })
      .sort((a, b) => planDistance(a.at, start) - planDistance(b.at, start))
      .slice(0, 1),
  );
  // A detour is looked for only toward the nearest, and only where no straight way is open.
  for (const [i, tap] of [...ends, ...ends.slice(0, 1)].entries()) {
    const awayM = planDistance(tap.at, start);
    if (awayM === 0 && link.building === undefined) return { tap };
    const cells = link.building === undefined ? budget.link : budget.door + budget.doorAMetre * awayM;
    const points = awayM > 0 && findWay(floors, start, tap.at, i < ends.length ? 0 : cells);
    if (points) return { tap, walk: { ...link, widthM: LINK_WIDTH_M, points } };
  }
  return undefined;
}

export const WALKS_STAGE: Stage<WalksOrder, SeatedSquare> = {
  name: 'walks',
  make: (orders) =>
    orders.map((order) => {
      const [floors, budget] = [new Floors(order), CELLS[order.isMadeUp ? 'madeUp' : 'mapped']];
      const lines = new Map(
        [...order.own, ...order.links.flatMap(({ targets }) => targets)].map((line) => [line.id, line]),
      );
      const seated = memoized((id: string) => seatLine(floors, lines.get(id) as WalkLine, budget));
      const links = order.links.flatMap((link) => seatLink(floors, link, ({ id }) => seated(id), budget) ?? []);
      return {
        walks: [...order.own.flatMap(({ id }) => seated(id)), ...links.flatMap(({ walk }) => walk ?? [])],
        taps: links.map(({ tap }) => tap),
      };
    }),
};
