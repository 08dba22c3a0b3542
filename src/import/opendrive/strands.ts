// A strand is one lane over a length that lies inside a junction: of a connecting road, of a street too short to keep, or of the
// end of an arm. Strands join where one ends at the start of another, whatever the file's lane numbers say.

import { groupBy, listOf } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { polylineLength } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { clamp, DEG, distance, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { LinePose } from './drivable-line.ts';
import type { Meetings } from './pieces.ts';
import type { DriveOn, Way } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';
import type { Survey } from './survey.ts';
import { isOpen, laneBands } from './survey.ts';

export interface StrandPose extends LinePose {
  y: number;
}

export interface Strand {
  survey: Survey;
  way: Way;
  band: number;
  /** Its middle, in the direction of travel, where a car fits in it. */
  poses: StrandPose[];
  /** Where it takes over and hands on. If it is not yet open there, that is the middle of the lane beside it. */
  start: StrandEnd;
  end: StrandEnd;
  next: Strand[];
}

interface StrandEnd extends StrandPose {
  /** The band whose middle this is. */
  band: number;
  /** The road of the file, and whether the strand runs along its reference line. */
  road: SourceRoad;
  isAlong: boolean;
}

/** How far a strand's start may lie from the end before it: where the file links their roads, and where it does not. */
const REACH_M = { linked: 8, unlinked: 1, direct: 4 };
/** Of the strands that end about as near to a start, all lead to it. */
const TIE_M = 0.5;
const MOST_KINK_RAD = 70 * DEG;

function middleOf(survey: Survey, station: number, band: number, way: Way): StrandPose {
  const { stations, bordersM } = survey;
  const offsetAt = (i: number) => (bordersM[i][band] + bordersM[i][band + 1]) / 2;
  const own = stations[station];
  const pointAt = (i: number) => shifted(stations[i], 0, offsetAt(i));
  const isNear = (i: number) => stations[i] && isOpen(survey, i, band);
  const [before, after] = [isNear(station - 1) ? station - 1 : station, isNear(station + 1) ? station + 1 : station];
  const driftM = offsetAt(after) - offsetAt(before);
  const driftRad =
    driftM === 0 ? 0 : Math.asin(clamp(driftM / Math.max(0.05, distance(pointAt(before), pointAt(after))), -0.5, 0.5));
  const { x, z } = pointAt(station);
  const headingRad = own.headingRad + driftRad + (way > 0 ? 0 : Math.PI);
  return { x, y: own.y - offsetAt(station) * Math.tan(own.bankRad), z, headingRad, isKnot: own.isKnot };
}

/** The strands of a survey one way, between two stations. */
export function strandsOf(survey: Survey, first: number, last: number, way: Way, driveOn: DriveOn): Strand[] {
  const indices = listOf(last - first + 1, (i) => (way > 0 ? first + i : last - i));
  const bands = laneBands(survey, way, driveOn);
  const endAt = (station: number, band: number): StrandEnd => {
    const open = bands
      .filter((other) => isOpen(survey, station, other))
      .sort((a, b) => Math.abs(a - band) - Math.abs(b - band));
    const { leg } = survey.stations[station];
    const source = survey.lanes[station][open[0] ?? band];
    const road = source?.road ?? leg.piece.road;
    const isAlong = source && source.lane.way !== 'both' ? source.lane.way === 1 : way > 0 !== leg.isReversed;
    return { ...middleOf(survey, station, open[0] ?? band, way), band: open[0] ?? band, road, isAlong };
  };
  return bands.flatMap((band) => {
    const poses = indices.filter((i) => isOpen(survey, i, band)).map((i) => middleOf(survey, i, band, way));
    if (poses.length === 0) return [];
    return {
      survey,
      way,
      band,
      poses,
      start: endAt(indices[0], band),
      end: endAt(indices[indices.length - 1], band),
      next: [],
    };
  });
}

/** Sets `next` of the strands that may lead on. In a junction with no connecting roads, the arms lead straight into each other. */
export function joinStrands(
  leading: readonly Strand[],
  following: readonly Strand[],
  meetings: Meetings,
  isDirect: boolean,
): void {
  const gapOf = (from: Strand, to: Strand) => {
    const gapM = distance(from.end, to.start);
    const isInLine = Math.abs(wrapAngle(from.end.headingRad - to.start.headingRad)) < MOST_KINK_RAD;
    const reachM = meetings.areLinked(from.end.road, to.start.road)
      ? REACH_M.linked
      : isDirect
        ? REACH_M.direct
        : REACH_M.unlinked;
    return from !== to && isInLine && gapM < reachM && Math.abs(from.end.y - to.start.y) < 2 ? gapM : Infinity;
  };
  const join = (pairs: [Strand, Strand][]) => {
    const gapsM = pairs.map(([from, to]) => gapOf(from, to));
    const leastM = Math.min(...gapsM);
    for (const [i, [from, to]] of pairs.entries()) if (gapsM[i] < leastM + TIE_M) from.next.push(to);
  };
  // A connecting road leads only to the road that it names, though others start in the same place.
  const mayFollow = (from: Strand, to: Strand) =>
    from.end.road.junction === undefined ||
    from.end.road.junction !== to.start.road.junction ||
    meetings.areLinked(from.end.road, to.start.road);
  const near = (strands: readonly Strand[], endOf: (strand: Strand) => Point) => {
    const index = new BoxIndex(strands, (strand) => boxOf([endOf(strand)]));
    return ({ x, z }: Point) => index.near(x, z, REACH_M.linked);
  };
  const [endingAt, startingAt] = [near(leading, ({ end }) => end), near(following, ({ start }) => start)];
  for (const to of following)
    join(
      endingAt(to.start)
        .filter((from) => mayFollow(from, to))
        .map((from) => [from, to]),
    );
  for (const from of leading.filter(({ next }) => next.length === 0))
    join(
      startingAt(from.end)
        .filter((to) => mayFollow(from, to))
        .map((to) => [from, to]),
    );
  // A lane that leads nowhere merges into the one beside it.
  const stranded = leading.filter(({ next }) => next.length === 0);
  const onward = groupBy(
    leading.filter(({ next }) => next.length > 0),
    ({ survey }) => survey,
  );
  for (const from of stranded) {
    const beside = (onward.get(from.survey) ?? []).filter(({ way }) => way === from.way);
    from.next = beside.sort((a, b) => Math.abs(a.band - from.band) - Math.abs(b.band - from.band))[0]?.next ?? [];
  }
}

/** The shortest way from a strand to each of those that `isExit` accepts. */
export function waysThrough(first: Strand, isExit: (strand: Strand) => boolean): Strand[][] {
  const found: Strand[][] = [];
  const reached = new Set<Strand>();
  const open = [{ strands: [first], costM: 0 }];
  for (let best = open.pop(); best; best = open.pop()) {
    const last = best.strands[best.strands.length - 1];
    if (reached.has(last)) continue;
    reached.add(last);
    if (isExit(last)) found.push(best.strands);
    for (const next of last.next) {
      // A jump sideways is the last resort.
      const costM =
        best.costM + polylineLength([next.start, ...next.poses, next.end]) + 10 * distance(last.end, next.start);
      open.push({ strands: [...best.strands, next], costM });
    }
    open.sort((a, b) => b.costM - a.costM);
  }
  return found;
}
