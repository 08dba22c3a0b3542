// Picks, in plan, the lines that each door and each loose end of a square should be joined to.

import { groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxOf, boxOfBoxes, owns } from '../../core/geometry/loops.ts';
import { planOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { BuiltBuilding } from '../../world/built/level.ts';
import { endsOf, nearestOnLine, placeKey, planDistance } from '../../world/built/walk-pieces.ts';
import type { WalkLine } from '../../world/built/walks.ts';

export type Door = Pick<BuiltBuilding, 'id' | 'door' | 'headingRad'>;

export interface LinksOrder {
  square: Box;
  /** Those within `LINK_REACH_M` of the square. */
  lines: WalkLine[];
  doors: Door[];
  /** A mapped door that lies far from every walk gets no way over the lawns between. */
  isMadeUp: boolean;
}

/** A short walk from a place to the first of some lines that can be reached. */
export interface Link extends Pick<WalkLine, 'id' | 'kind' | 'slackM' | 'building'> {
  from: Vec3;
  targets: WalkLine[];
}

export interface SquareLinks {
  /** The lines that start in the square. */
  own: WalkLine[];
  links: Link[];
  /** It holds all of these, and the room for their detours. */
  box: Box;
}

const REACHES_M = { sidewalk: 4, crossing: 8, footway: 12, steps: 12, door: [12, 32, 96] };
export const LINK_REACH_M = 96;
const MOST_TARGETS = 3;
/** A line that one reaches by so short a walk is joined already. */
const JOINED_M = 14;
const DOORSTEP_M = 0.35;
const DETOUR_M = 16;
/** A line is out of reach if it lies higher or lower than this, and this share of its distance. */
const CLIMB = { leastM: 1, grade: 0.4 };

export const boxOfLine = weaklyMemoized(({ points }: Pick<WalkLine, 'points'>) => boxOf(points.map(planOf)));

function linkSquare({ square, lines, doors, isMadeUp }: LinksOrder): SquareLinks {
  const index = new BoxIndex(lines, boxOfLine);
  const atEnds = groupBy(
    lines.flatMap((line) => endsOf(line).map((end) => ({ line, end }))),
    ({ end }) => placeKey(end),
  );
  const targetsOf = (from: Vec3, reachM: number, isWanted: (line: WalkLine) => boolean) =>
    index
      .near(from[0], from[2], reachM)
      .filter(isWanted)
      .map((line) => {
        const { at } = nearestOnLine(line.kind === 'crossing' ? [nearerEnd(line, from)] : line.points, from);
        return { line, awayM: planDistance(at, from), climbM: Math.abs(at[1] - from[1]) };
      })
      .filter(({ awayM, climbM }) => awayM <= reachM && climbM < CLIMB.leastM + CLIMB.grade * awayM)
      // A crossing is a last resort, as on a median with nothing else to walk on.
      .sort((a, b) => Number(a.line.kind === 'crossing') - Number(b.line.kind === 'crossing') || a.awayM - b.awayM)
      .slice(0, MOST_TARGETS)
      .map(({ line }) => line);
  function joinedTo(line: WalkLine, end: Vec3): Set<WalkLine> {
    const found = new Set([line]);
    for (const own of found) {
      for (const near of endsOf(own).filter((point) => planDistance(point, end) < JOINED_M))
        for (const other of atEnds.get(placeKey(near)) ?? []) found.add(other.line);
    }
    return found;
  }

  const own = lines.filter(({ points }) => owns(square, planOf(points[0])));
  const fromEnds = own.flatMap((line) =>
    endsOf(line).flatMap((from, i): Link[] => {
      // A footway that crosses a street also meets its sidewalks.
      if (atEnds.get(placeKey(from))?.length !== 1 && line.kind !== 'crossing') return [];
      const joined = joinedTo(line, from);
      const targets = targetsOf(from, REACHES_M[line.kind], (other) => !joined.has(other));
      const kind = targets[0]?.kind === 'sidewalk' && line.kind === 'crossing' ? 'sidewalk' : 'footway';
      return [{ id: `${line.id}${'ab'[i]}`, kind, from, slackM: line.slackM, targets }];
    }),
  );
  const fromDoors = doors.map(({ id, door, headingRad }): Link => {
    const { x, z } = shifted({ ...planOf(door), headingRad }, DOORSTEP_M, 0);
    const from: Vec3 = [x, door[1], z];
    let targets: WalkLine[] = [];
    for (const reachM of isMadeUp ? REACHES_M.door : REACHES_M.door.slice(0, -1))
      if (targets.length < 2) targets = targetsOf(from, reachM, ({ kind }) => kind !== 'crossing');
    return { id: `door ${id}`, kind: 'footway', from, slackM: 1, building: id, targets };
  });
  const links = [...fromEnds, ...fromDoors].filter(({ targets }) => targets.length > 0);
  const boxes = [...own, ...links.flatMap(({ from, targets }) => [{ points: [from] }, ...targets])].map(boxOfLine);
  return { own, links, box: grown(boxOfBoxes(boxes), DETOUR_M) };
}

export const nearerEnd = (line: Pick<WalkLine, 'points'>, point: Vec3) =>
  endsOf(line).reduce((a, b) => (planDistance(b, point) < planDistance(a, point) ? b : a));

export const LINKS_STAGE: Stage<LinksOrder, SquareLinks> = {
  name: 'links of walks',
  make: (orders) => orders.map(linkSquare),
};
