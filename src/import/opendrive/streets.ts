// A street is pieces that run on into each other, from one junction or dead end to the next, on one smooth axis.

import { groupBy, listOf } from '../../core/collections/group-by.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { aheadOf, bearing, DEG, distance, rightOf, wrapAngle } from '../../core/geometry/vector.ts';
import { widthOf } from './cross-section.ts';
import { drivableLine } from './drivable-line.ts';
import { easeHeights, easeSteps } from './ease-steps.ts';
import type { Meetings, RoadPiece } from './pieces.ts';
import type { DriveOn, Way } from './source-lane.ts';
import type { Leg, Station } from './stations.ts';
import { stationsOf } from './stations.ts';
import type { Survey } from './survey.ts';
import { bandWidthM, isOpen, surveyOf } from './survey.ts';

export interface Street extends Survey {
  /** Each station lies on it, at its `atM`. */
  path: Path;
  legs: Leg[];
  ways: Way[];
  /** The places at its start and its end. */
  meetings: string[];
  /** Whether it runs on into itself. */
  isClosed: boolean;
  /** Where lanes come and go, by the indices of the first and the last station. */
  tapers: [number, number][];
}

const STEP_M = 1;
const TOLERANCE_M = 0.01;
/** The tightest bend of a lane's middle, and of the edge of the asphalt. */
export const LANE_RADIUS_M = 3.1;
const EDGE_RADIUS_M = 0.8;
/** Pieces that meet at more of a corner than this, or whose lanes lie farther apart, meet in a junction. */
const MOST_KINK_RAD = 50 * DEG;
const MOST_GAP_M = 6;
const LEAST_STATION_GAP_M = 0.2;
/** A dead end that is shorter runs on to this length. */
export const SHORTEST_STREET_M = 4.6;
const TAPER_GAP_M = 3;

const meetingOf = ({ piece, isReversed }: Leg, atEnd: boolean) => piece.meetings[Number(atEnd !== isReversed)];
const waysAlong = ({ piece, isReversed }: Leg) =>
  piece.ways.map((way) => (isReversed ? -way : way) as Way).sort((a, b) => b - a);
const turnedRound = ({ piece, isReversed }: Leg): Leg => ({ piece, isReversed: !isReversed });

/** Whether the lanes of one leg simply run on into those of the next. */
function runsOn(before: Leg, after: Leg, driveOn: DriveOn): boolean {
  const [end, start] = [before, after].map(({ piece, isReversed }, i) => {
    const alongM = isReversed === i > 0 ? piece.toM : piece.fromM;
    const tip = {
      ...piece,
      fromM: Math.max(piece.fromM, alongM - 0.01),
      toM: Math.min(piece.toM, alongM + 0.01),
      twin: undefined,
    };
    return stationsOf([{ piece: tip, isReversed }], STEP_M, driveOn)[0];
  });
  return (
    waysAlong(before).join() === waysAlong(after).join() &&
    Math.abs(wrapAngle(end.headingRad - start.headingRad)) < MOST_KINK_RAD &&
    Math.abs(aheadOf(end, start)) < MOST_GAP_M &&
    Math.abs(rightOf(end, start)) < 3 * MOST_GAP_M
  );
}

/** Strings the pieces outside junctions together. A one-way street runs forward. */
export function streetsOf(pieces: readonly RoadPiece[], meetings: Meetings, driveOn: DriveOn): Street[] {
  const junctions = meetings.junctionIds();
  const leaving = groupBy(
    pieces.flatMap((piece) => [false, true].map((isReversed): Leg => ({ piece, isReversed }))),
    (leg) => meetings.of(meetingOf(leg, false)),
  );
  const after = (leg: Leg) => {
    const place = meetings.of(meetingOf(leg, true));
    const others = (leaving.get(place) ?? []).filter(
      ({ piece, isReversed }) => piece !== leg.piece || isReversed === leg.isReversed,
    );
    return others.length === 1 && !junctions.has(place) && runsOn(leg, others[0], driveOn) ? others[0] : undefined;
  };
  const taken = new Set<RoadPiece>();
  const onFrom = (first: Leg) => {
    const legs: Leg[] = [];
    for (let leg = after(first); leg && !taken.has(leg.piece); leg = after(leg)) {
      taken.add(leg.piece);
      legs.push(leg);
    }
    return legs;
  };
  return pieces.flatMap((piece) => {
    if (taken.has(piece) || piece.road.junction !== undefined) return [];
    taken.add(piece);
    const own = { piece, isReversed: !piece.ways.includes(1) };
    const ahead = onFrom(own);
    const legs = [...onFrom(turnedRound(own)).map(turnedRound).reverse(), own, ...ahead];
    const last = legs[legs.length - 1];
    const ends = [meetingOf(legs[0], false), meetingOf(last, true)];
    return streetOf(legs, ends, after(last)?.piece === legs[0].piece, driveOn);
  });
}

function streetOf(legs: Leg[], meetings: string[], isClosed: boolean, driveOn: DriveOn): Street {
  const sampled = stationsOf(legs, STEP_M, driveOn);
  if (isClosed) sampled.push({ ...sampled[0], isKnot: true });
  const path = drivableLine(sampled, (i, side) => leastRadiusM(sampled[i], side), TOLERANCE_M) ?? straightened(sampled);
  const stations = placedOn(path, sampled);
  easeHeights(stations);
  const survey = surveyOf(stations);
  easeSteps(survey);
  return { ...survey, path, legs, ways: waysAlong(legs[0]), meetings, isClosed, tapers: tapersOf(survey) };
}

function leastRadiusM({ strips, halves }: Station, side: number): number {
  const lanes = strips.filter(({ way }) => way);
  const outermost = side < 0 ? lanes[0] : lanes[lanes.length - 1];
  if (!outermost) return LANE_RADIUS_M;
  const laneM = (side * (outermost.leftM + outermost.rightM)) / 2;
  const pavedM = halves[side < 0 ? 0 : 1].paved.reduce((sum, { widthM }) => sum + widthM, 0);
  return Math.max(LANE_RADIUS_M, laneM + LANE_RADIUS_M, laneM + widthOf(outermost) / 2 + pavedM + EDGE_RADIUS_M);
}

/** A street that is too short for the bends at its ends gives up their headings: it is taken from ever farther in. */
function straightened(stations: readonly Station[]): Path {
  const [first, last] = [stations[0], stations[stations.length - 1]];
  for (let skipped = 1; 4 * skipped < stations.length; skipped *= 2) {
    const inner = stations.slice(skipped, -skipped);
    const path = drivableLine(inner, (i, side) => leastRadiusM(inner[i], side), TOLERANCE_M);
    if (path)
      return path.slice(Math.min(0, aheadOf(path.start, first)), path.lengthM + Math.max(0, aheadOf(path.end, last)));
  }
  const headingRad = distance(first, last) > LEAST_STATION_GAP_M ? bearing(first, last) : first.headingRad;
  return new Path({ ...first, headingRad }, [{ lengthM: distance(first, last), curvature: 0 }]);
}

/** The stations, each moved onto the axis, without those that then crowd the one before. */
function placedOn(path: Path, sampled: readonly Station[]): Station[] {
  const stations: Station[] = [];
  const add = (station: Station, atM: number) => stations.push(Object.assign({ ...station, atM }, path.at(atM)));
  add(sampled[0], 0);
  let reachedM = 0;
  for (const [i, station] of sampled.entries()) {
    reachedM = path.nearest(
      station,
      reachedM,
      Math.min(path.lengthM, reachedM + 3 * distance(station, sampled[Math.max(0, i - 1)]) + 0.5),
    );
    if (
      reachedM > stations[stations.length - 1].atM + LEAST_STATION_GAP_M &&
      reachedM < path.lengthM - LEAST_STATION_GAP_M
    )
      add(station, reachedM);
  }
  add(sampled[sampled.length - 1], Math.max(path.lengthM, 1e-3));
  return stations;
}

/** Runs a short street straight on past its dead ends. */
export function lengthened(street: Street, ends: readonly boolean[]): Street {
  const lackM = SHORTEST_STREET_M - street.stations[street.stations.length - 1].atM;
  if (lackM <= 0 || !ends.includes(true)) return street;
  const atEnd = ends[1];
  const tip = street.stations[atEnd ? street.stations.length - 1 : 0];
  const added = listOf(4, (i) => tip.atM + (atEnd ? i + 1 : i - 4) * (lackM / 4)).map((atM) => ({
    ...tip,
    ...street.path.at(atM),
    atM,
  }));
  const grown = <T>(items: T[], more = added.map(() => items[atEnd ? items.length - 1 : 0])) =>
    atEnd ? [...items, ...more] : [...more, ...items];
  const survey = {
    bands: street.bands,
    stations: grown(street.stations, added),
    bordersM: grown(street.bordersM),
    lanes: grown(street.lanes),
  };
  return { ...street, ...survey, tapers: tapersOf(survey) };
}

function tapersOf(survey: Survey): [number, number][] {
  const { stations, bands } = survey;
  const lanes = [...bands.keys()].filter((band) => bands[band].kind === 'lane');
  const isThin = (i: number, band: number) => bandWidthM(survey, i, band) > 1e-6 && !isOpen(survey, i, band);
  const tapers: [number, number][] = [];
  for (let i = 1; i < stations.length; i++) {
    if (
      !lanes.some(
        (band) => isThin(i - 1, band) || isThin(i, band) || isOpen(survey, i - 1, band) !== isOpen(survey, i, band),
      )
    )
      continue;
    const last = tapers.at(-1);
    if (last && stations[i - 1].atM - stations[last[1]].atM < TAPER_GAP_M) last[1] = i;
    else tapers.push([i - 1, i]);
  }
  return tapers;
}
