// A strand is one lane over a length that lies inside a junction: of a connecting road, of a street too short to keep, or of the
// end of an arm. Strands join where one ends at the start of another, whatever the file's lane numbers say.

import { flattened, groupBy, listOf } from '../../core/collections/group-by.ts';
import { memoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, clamp, DEG, distance, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { LinePose } from './drivable-line.ts';
import type { Meetings } from './pieces.ts';
import type { DriveOn, SourceLane, Way } from './source-lane.ts';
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
  lengthM: number;
  next: Strand[];
}

interface StrandEnd extends StrandPose {
  /** The band whose middle this is. */
  band: number;
  /** The road of the file, and whether the strand runs along its reference line. */
  road: SourceRoad;
  lane: SourceLane | undefined;
  isAlong: boolean;
}

/** How far a strand's start may lie from the end before it: where the file links their lanes, only their roads, or nothing. */
const REACH_M = { named: 20, linked: 8, direct: 4, unlinked: 1 };
/** Of the strands that end about as near to a start, all lead to it. */
const TIE_M = 0.5;
/** A shorter strand is not worth a way of its own. */
const LEAST_KEPT_M = 1;
/** The heading of a shorter road is often noise. */
const SHORTEST_AIMED_M = 0.3;
const FARTHEST_BACK_M = 10;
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
    return {
      ...middleOf(survey, station, open[0] ?? band, way),
      band: open[0] ?? band,
      road,
      lane: source?.lane,
      isAlong,
    };
  };
  return bands.flatMap((band) => {
    const poses = indices.filter((i) => isOpen(survey, i, band)).map((i) => middleOf(survey, i, band, way));
    if (poses.length === 0) return [];
    return {
      survey,
      way,
      band,
      poses,
      lengthM: Math.abs(survey.stations[last].atM - survey.stations[first].atM),
      start: endAt(indices[0], band),
      end: endAt(indices[indices.length - 1], band),
      next: [],
    };
  });
}

/** Whether the file gives another lane as the one that follows a lane in the direction of travel, or that comes before it. */
function names({ road, lane, isAlong }: StrandEnd, other: StrandEnd, isAhead: boolean): boolean {
  const key = isAlong === isAhead ? 'successor' : 'predecessor';
  const link = road.tag.first('link', key);
  if (link?.word('elementType') === 'junction' || link?.word('elementId') !== other.road.id) return false;
  return lane?.tag.all('link', key).some((tag) => tag.word('id') === other.lane?.tag.word('id')) ?? false;
}

/** The middles of some strands in a row, without those that double back. */
export function posesAlong(strands: readonly Strand[], start: StrandPose, end: StrandPose): StrandPose[] {
  const poses = [start];
  const leadsOn = (from: Pose, to: Pose) =>
    distance(from, to) > FARTHEST_BACK_M ||
    (Math.cos(from.headingRad - to.headingRad) > 0 && aheadOf(from, to) > -0.01);
  for (const pose of flattened(strands, (strand) => (strand.lengthM > SHORTEST_AIMED_M ? strand.poses : []))) {
    if (distance(pose, start) > 0.01 && distance(pose, end) > 0.01 && leadsOn(poses[poses.length - 1], pose))
      poses.push(pose);
  }
  while (poses.length > 1 && !leadsOn(poses[poses.length - 1], end)) poses.pop();
  return [...poses, end];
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
    if (from === to || Math.abs(from.end.y - to.start.y) > 2) return Infinity;
    // Where junctions overlap, SUMO draws connecting roads that run backward, and only their links tell where they lead.
    if (gapM < REACH_M.named && (names(from.end, to.start, true) || names(to.start, from.end, false)))
      return Math.min(gapM, 2 * TIE_M);
    if (Math.abs(wrapAngle(from.end.headingRad - to.start.headingRad)) > MOST_KINK_RAD) return Infinity;
    if (meetings.areLinked(from.end.road, to.start.road)) return gapM < REACH_M.linked ? gapM : Infinity;
    return gapM < REACH_M[isDirect ? 'direct' : 'unlinked'] ? gapM + REACH_M.linked : Infinity;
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
    return ({ x, z }: Point) => index.near(x, z, REACH_M.named);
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
}

/** How a strand was reached. */
interface Reached {
  strand: Strand;
  before: Reached | undefined;
  costM: number;
}

/** A jump sideways costs this many times its length, so it is the last resort. */
const JUMP_COST = 10;

/** Dijkstra's search from some strands. It gives the cheapest way to each strand that it reaches. */
function search(
  firsts: readonly Strand[],
  stepsFrom: (strand: Strand) => Strand[],
  isBackward = false,
): Map<Strand, Reached> {
  const reached = new Map<Strand, Reached>();
  const open = firsts.map((strand): Reached => ({ strand, before: undefined, costM: 0 }));
  for (let best = open.pop(); best; best = open.pop()) {
    if (reached.has(best.strand)) continue;
    reached.set(best.strand, best);
    for (const strand of stepsFrom(best.strand)) {
      const gapM = isBackward ? distance(strand.end, best.strand.start) : distance(best.strand.end, strand.start);
      open.push({ strand, before: best, costM: best.costM + strand.lengthM + JUMP_COST * gapM });
    }
    open.sort((a, b) => b.costM - a.costM);
  }
  return reached;
}

function wayBack(last: Reached | undefined): Strand[] {
  const strands: Strand[] = [];
  for (let step = last; step; step = step.before) strands.push(step.strand);
  return strands;
}

/**
 * The ways through a junction: the shortest from each entry to each exit that it reaches, and then one more over each strand
 * that those leave out. Such a way may change lanes, as into the inner lane of a roundabout.
 */
export function waysThrough(
  entries: readonly Strand[],
  inner: readonly Strand[],
  exits: readonly Strand[],
): Strand[][] {
  const ways = entries.flatMap((entry) => {
    const reached = search([entry], ({ next }) => next);
    return exits.flatMap((exit) => (reached.has(exit) ? [wayBack(reached.get(exit)).reverse()] : []));
  });
  const leading = [...entries, ...inner];
  const alike = groupBy(leading, ({ survey }) => survey);
  const onward = memoized((strand: Strand) => [
    ...new Set((alike.get(strand.survey) ?? []).flatMap(({ way, next }) => (way === strand.way ? next : []))),
  ]);
  const backward = groupBy(
    leading.flatMap((from) => onward(from).map((to) => ({ from, to }))),
    ({ to }) => to,
  );
  const fromEntries = search(entries, onward);
  const toExits = search(exits, (strand) => backward.get(strand)?.map(({ from }) => from) ?? [], true);
  const covered = new Set(ways.flat());
  for (const strand of [
    ...entries,
    ...inner.filter(({ lengthM }) => lengthM > LEAST_KEPT_M).sort((a, b) => b.lengthM - a.lengthM),
  ]) {
    if (covered.has(strand) || !fromEntries.has(strand) || !toExits.has(strand)) continue;
    const way = [...wayBack(fromEntries.get(strand)).reverse(), ...wayBack(toExits.get(strand)).slice(1)];
    for (const own of way) covered.add(own);
    ways.push(way);
  }
  return ways;
}
