// Finds the junctions: which streets are their arms, where those stop, and the path from each lane in to each lane out.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { once } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { aheadOf, DEG, distance, wrapAngle } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { StreetEnd } from './arms.ts';
import { ArmLanes, mouthOf } from './arms.ts';
import { drivableLine, NEAR_M, strayM } from './drivable-line.ts';
import type { Losses } from './losses.ts';
import type { Meetings, RoadPiece } from './pieces.ts';
import type { DriveOn } from './source-lane.ts';
import { stationsOf } from './stations.ts';
import type { Strand, StrandPose } from './strands.ts';
import { joinStrands, posesAlong, strandsOf, waysThrough } from './strands.ts';
import type { Street } from './streets.ts';
import { LANE_RADIUS_M, lengthened, SHORTEST_STREET_M } from './streets.ts';
import type { Survey } from './survey.ts';
import { isOpen, laneBands, surveyOf } from './survey.ts';
import { doublesBack, isDirect, turningCircle, wayBackAmong } from './u-turns.ts';

export interface SourceLink {
  from: StreetEnd;
  fromLane: number;
  to: StreetEnd;
  toLane: number;
  strands: Strand[];
  /** The file's own line, and the path that follows it. There is no path where a car has no room. */
  poses: StrandPose[];
  path: Path | undefined;
}

export interface SourceJunction {
  /** Of the file's junction, if there is one. */
  id: string | undefined;
  ends: StreetEnd[];
  /** Connecting roads, and streets too short to keep. */
  inside: Survey[];
  links: SourceLink[];
}

interface LaneAtMouth {
  end: StreetEnd;
  lane: number;
  pose: StrandPose;
}

const CONNECTING_STEP_M = 0.5;
const LINK_TOLERANCE_M = 0.02;
/** A dead end that is shorter only caps a road that has no driving lane. */
const SHORTEST_STUB_M = 0.05;
const SHORTEST_LINK_M = 1.5;
/** Between the middles of two lanes whose cars cannot touch. */
const APART_M = 2.05;
/** A mouth keeps this far from a taper. */
const TAPER_MARGIN_M = 1.5;
/** From a turning circle to the axis of another street. */
const CLEAR_M = 4.5;
const RETREAT_M = 1.5;
const RETREAT_ROUNDS = 8;
/** In this many of them, a path that merely strays from the file's line asks for room too. */
const STRAY_ROUNDS = 3;
/** A street between two places of one junction that is shorter than this holds no queue, and is part of the junction. */
const SHORTEST_LOOP_M = 12;
const SHARPEST_ADDED_TURN_RAD = 135 * DEG;

/** Whether lanes could end at a station: no taper is near, and each way has a lane. */
function mayEndAt(street: Street, station: number, driveOn: DriveOn): boolean {
  const { stations, tapers, ways } = street;
  const { atM } = stations[station];
  return (
    tapers.every(
      ([first, last]) => atM < stations[first].atM - TAPER_MARGIN_M || atM > stations[last].atM + TAPER_MARGIN_M,
    ) && ways.every((way) => laneBands(street, way, driveOn).some((band) => isOpen(street, station, band)))
  );
}

export class JunctionFinder {
  readonly junctions: SourceJunction[];
  /** The streets that are kept, each with its two ends. An end that is in no junction is a dead end. */
  readonly streets = new Map<Street, StreetEnd[]>();
  readonly #meetings: Meetings;
  readonly #armLanes = new Map<SourceJunction, ArmLanes>();
  readonly #losses: Losses;
  /** The stations of the streets that are kept. */
  readonly #stations = once(
    () =>
      new BoxIndex(
        flattened(this.streets.keys(), (survey) => survey.stations.map((station) => ({ survey, station }))),
        ({ station }) => boxOf([station]),
      ),
  );
  readonly #driveOn: DriveOn;

  constructor(
    streets: readonly Street[],
    connecting: readonly RoadPiece[],
    meetings: Meetings,
    driveOn: DriveOn,
    losses: Losses,
  ) {
    this.#losses = losses;
    this.#meetings = meetings;
    this.#driveOn = driveOn;
    const absorbed = this.#absorbShort(streets, connecting);
    const placeOf = (name: string) => meetings.of(name);
    const surveys = connecting.map((piece) => ({
      place: placeOf(piece.meetings[0]),
      survey: surveyOf(stationsOf([{ piece, isReversed: !piece.ways.includes(1) }], CONNECTING_STEP_M, driveOn)),
    }));
    const inside = groupBy(
      [...surveys, ...absorbed.map((survey) => ({ place: placeOf(survey.meetings[0]), survey }))],
      ({ place }) => place,
    );
    const ids = meetings.junctionIds();
    const ends = [...this.streets].flatMap(([street, own]) => (street.isClosed ? [] : own));
    this.junctions = [...groupBy(ends, ({ street, atEnd }) => placeOf(street.meetings[Number(atEnd)]))]
      .map(([place, own]) => ({
        id: ids.get(place),
        ends: own,
        inside: inside.get(place)?.map(({ survey }) => survey) ?? [],
        links: [],
      }))
      .filter(({ ends, inside }) => ends.length > 1 || inside.length > 0);
    for (const junction of this.junctions) this.#armLanes.set(junction, new ArmLanes(junction.ends, driveOn));
    for (const junction of this.junctions) this.#partArms(junction);
    for (const junction of this.junctions) this.#link(junction);
  }

  /** Keeps the streets that have room for a waiting car. Each of the others makes one junction of the two at its ends. */
  #absorbShort(streets: readonly Street[], connecting: readonly RoadPiece[]): Street[] {
    const meetings = this.#meetings;
    const arms = new Map(
      [
        ...groupBy(
          streets.flatMap((street) => street.meetings),
          (name) => meetings.of(name),
        ),
      ].map(([place, own]) => [place, own.length]),
    );
    const crossed = new Set(connecting.map((piece) => meetings.of(piece.meetings[0])));
    const all = streets.flatMap((own) => {
      const places = own.meetings.map((name) => meetings.of(name));
      const dead = places.map((place) => arms.get(place) === 1);
      const isAlone = !dead.includes(false) && !places.some((place) => crossed.has(place));
      const leastM = isAlone ? SHORTEST_STREET_M : dead.includes(true) ? SHORTEST_STUB_M : 0;
      if (own.path.lengthM < leastM && streets.length > 1) {
        this.#losses.add('slivers', own.legs[0].piece.road);
        return [];
      }
      const street = lengthened(own, dead);
      const usable = [...street.stations.keys()].filter((i) => mayEndAt(street, i, this.#driveOn));
      const last = street.stations.length - 1;
      const ends = [false, true].map((atEnd) => ({
        street,
        atEnd,
        mouth: street.isClosed ? last * Number(atEnd) : (usable.at(-Number(atEnd)) ?? last * Number(atEnd)),
      }));
      const roomM = usable.length > 0 ? mouthOf(ends[1]).atM - mouthOf(ends[0]).atM : 0;
      this.streets.set(street, ends);
      return { street, roomM: dead.includes(true) || street.isClosed ? Infinity : roomM };
    });
    const absorbed: Street[] = [];
    all.sort((a, b) => a.roomM - b.roomM);
    // The second pass finds the loops that the first has made.
    for (const { street, roomM } of [...all, ...all]) {
      if (!this.streets.has(street)) continue;
      const [from, to] = street.meetings.map((name) => meetings.of(name));
      const count = (arms.get(from) ?? 0) + (from === to ? 0 : (arms.get(to) ?? 0)) - 2;
      const isShort = roomM < (from === to ? SHORTEST_LOOP_M : SHORTEST_STREET_M);
      if (!isShort || count < 1 || (from !== to && count > LIMITS.arms && roomM > SHORTEST_LINK_M)) continue;
      meetings.join(from, to);
      arms.set(meetings.of(from), count);
      this.streets.delete(street);
      absorbed.push(street);
    }
    return absorbed;
  }

  /** Moves a mouth away from its junction, as far as it can up to `byM` or just beyond. Says whether it moved. */
  #retreat(end: StreetEnd, byM: number): boolean {
    const { street, atEnd } = end;
    const far = (this.streets.get(street) as StreetEnd[])[Number(!atEnd)];
    const [from, step] = [end.mouth, atEnd ? -1 : 1];
    const gapM = (i: number, other: number) => Math.abs(street.stations[i].atM - street.stations[other].atM);
    const keptM = Math.min(SHORTEST_STREET_M, Math.max(SHORTEST_LINK_M, gapM(0, street.stations.length - 1) / 3));
    for (
      let i = from + step;
      i !== far.mouth && from !== far.mouth && gapM(i, far.mouth) >= keptM && gapM(end.mouth, from) < byM;
      i += step
    ) {
      if (mayEndAt(street, i, this.#driveOn)) end.mouth = i;
    }
    return end.mouth !== from;
  }

  /** A junction orders only the cars inside it, so the lanes of two arms must have parted by their mouths. */
  #partArms(junction: SourceJunction): void {
    const lanes = this.#armLanes.get(junction) as ArmLanes;
    const isBlocked = ({ street, mouth }: StreetEnd) =>
      street.ways
        .flatMap((way) => strandsOf(street, mouth, mouth, way, this.#driveOn))
        .some(({ start }) => lanes.at(start, APART_M).some(({ end }) => end.street !== street));
    for (const end of junction.ends) while (isBlocked(end) && this.#retreat(end, 0.5));
  }

  /** Where a car has no room to turn, or would sweep over an arm's own lanes, the mouths give way. An arm that no link uses is a dead end after all. */
  #link(junction: SourceJunction): void {
    for (let round = 0; round <= RETREAT_ROUNDS; round++) {
      junction.links = this.#linksOf(junction, junction.links);
      const isCramped = ({ path, poses }: SourceLink) =>
        !doublesBack(poses) &&
        (!path || path.lengthM < SHORTEST_LINK_M || (round < STRAY_ROUNDS && strayM(path, poses) > NEAR_M));
      const cramped = new Set(junction.links.filter(isCramped).flatMap(({ from, to }) => [from, to]));
      const lanes = this.#armLanes.get(junction) as ArmLanes;
      for (const { path, poses } of junction.links)
        if (path && !doublesBack(poses)) for (const end of lanes.sweptBy(path, poses[0].y)) cramped.add(end);
      if (round === RETREAT_ROUNDS || ![...cramped].map((end) => this.#retreat(end, RETREAT_M)).includes(true)) break;
    }
    junction.links = this.#withUTurns(junction.links);
    junction.ends = junction.ends.filter((end) => junction.links.some(({ from, to }) => from === end || to === end));
  }

  /** A link that doubles back is laid where there is asphalt for it. With no room it is left out, unless it is its lane's only way on and other streets leave space. */
  #withUTurns(links: SourceLink[]): SourceLink[] {
    const others = links.filter(({ poses }) => !doublesBack(poses));
    const paths = others.flatMap(({ path }) => path ?? []);
    return links.flatMap((link) => {
      if (others.includes(link)) return link;
      const [start, end] = [link.poses[0], link.poses[link.poses.length - 1]];
      const isOnlyWay = !others.some(({ from, fromLane }) => from === link.from && fromLane === link.fromLane);
      const lastResort = () => {
        const own = link.path && !isDirect(link.poses) ? link.path : turningCircle(start, end);
        return this.#isClear(own, start.y, [link.from.street, link.to.street]) ? own : undefined;
      };
      const path = wayBackAmong(paths, link.poses, link.path) ?? (isOnlyWay ? lastResort() : undefined);
      if (!path) this.#losses.add('uTurns', mouthOf(link.from).leg.piece.road);
      return path ? { ...link, path, poses: path === link.path ? link.poses : [start, end] } : [];
    });
  }

  /** Whether a path keeps off all streets but some. */
  #isClear(path: Path, y: number, streets: readonly Survey[]): boolean {
    return subdivided([0, path.lengthM], 1).every((alongM) => {
      const { x, z } = path.at(alongM);
      return this.#stations()
        .near(x, z, CLEAR_M)
        .every(({ survey, station }) => streets.includes(survey) || Math.abs(station.y - y) > CLEAR_M);
    });
  }

  #linksOf({ ends, inside }: SourceJunction, known: readonly SourceLink[]): SourceLink[] {
    const driveOn = this.#driveOn;
    const strandsAt = (end: StreetEnd, isInto: boolean) => {
      const { street, atEnd, mouth } = end;
      const [first, last] = atEnd ? [mouth, street.stations.length - 1] : [0, mouth];
      const way = isInto === atEnd ? 1 : -1;
      const open = laneBands(street, way, driveOn).filter((band) => isOpen(street, mouth, band));
      return strandsOf(street, first, last, way, driveOn)
        .map((strand) => {
          const tip = isInto ? strand.start : strand.end;
          // At its mouth a lane runs along the axis.
          const pose = { ...tip, headingRad: mouthOf(end).headingRad + (way > 0 ? 0 : Math.PI) };
          return [strand, { end, lane: open.indexOf(tip.band), pose }] as const;
        })
        .filter(([, { lane }]) => lane >= 0);
    };
    const [entries, exits] = [true, false].map((isInto) => new Map(ends.flatMap((end) => strandsAt(end, isInto))));
    const inner = inside.flatMap((survey) =>
      ([1, -1] as const).flatMap((way) => strandsOf(survey, 0, survey.stations.length - 1, way, driveOn)),
    );
    joinStrands([...entries.keys(), ...inner], [...inner, ...exits.keys()], this.#meetings, inside.length === 0);
    const found = waysThrough([...entries.keys()], inner, [...exits.keys()]);
    const stranded = [...entries.keys()].filter((entry) => !found.some(([first]) => first === entry));
    const ways = [...found, ...stranded.flatMap((first) => addedWays(first, entries, exits, inside.length === 0))];
    const laid = groupBy(known, ({ from }) => from);
    return ways.map((strands): SourceLink => {
      const [entry, exit] = [entries.get(strands[0]), exits.get(strands[strands.length - 1])] as LaneAtMouth[];
      const poses = posesAlong(strands, entry.pose, exit.pose);
      const old = laid.get(entry.end)?.find((link) => isSame(link.poses, poses));
      const path = old ? old.path : drivableLine(poses, () => LANE_RADIUS_M, LINK_TOLERANCE_M);
      return { from: entry.end, fromLane: entry.lane, to: exit.end, toLane: exit.lane, strands, poses, path };
    });
  }
}

/** Ways on for a lane that the file leads nowhere: to the nearest lane of each arm ahead, or only of the straightest. */
function addedWays(
  first: Strand,
  entries: Map<Strand, LaneAtMouth>,
  exits: Map<Strand, LaneAtMouth>,
  isToAll: boolean,
): Strand[][] {
  const turnOf = ({ start }: Strand) => Math.abs(wrapAngle(start.headingRad - first.end.headingRad));
  const ahead = [...exits].filter(
    ([strand, { end }]) =>
      end !== entries.get(first)?.end &&
      turnOf(strand) < SHARPEST_ADDED_TURN_RAD &&
      aheadOf(first.end, strand.start) > -APART_M,
  );
  const nearest = [...groupBy(ahead, ([, { end }]) => end).values()].map(
    (own) =>
      own.map(([strand]) => strand).sort((a, b) => distance(a.start, first.end) - distance(b.start, first.end))[0],
  );
  return nearest
    .sort((a, b) => turnOf(a) - turnOf(b))
    .slice(0, isToAll ? undefined : 1)
    .map((strand) => [first, strand]);
}
