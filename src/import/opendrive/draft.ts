// Writes the streets and junctions that were found as the nodes and roads of a world.

import { dubins } from '../../core/geometry/curves/dubins.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import type { LaneLink, WorldNode } from '../../world/document/schema/node.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { StreetEnd } from './arms.ts';
import { mouthOf } from './arms.ts';
import type { JunctionFinder, SourceJunction } from './junctions.ts';
import { cutsOf, lookOf } from './looks.ts';
import { placeNode } from './place-node.ts';
import { Profiles } from './profiles.ts';
import type { Signals } from './signals.ts';
import type { DriveOn } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';
import type { Station } from './stations.ts';
import type { Street } from './streets.ts';
import { LANE_RADIUS_M } from './streets.ts';
import { isOpen, laneBands } from './survey.ts';
import { risesOf, shapeKeysOf } from './via-points.ts';

/** Where only the roadside or the kind of a strip changes, it does so over this length. */
const TRANSITION_M = 5;
/** A one-way street that turns less than this is no part of a roundabout, though it may be a side of a short cycle. */
const LEAST_RING_CURVATURE = 1 / 90;
const DECIMALS = 4;
const LEVEL_M = 0.002;

/** The world's id for a road. A plus marks the later pieces of a road, so any plus in the file's own id is doubled. */
const idOf = ({ id }: SourceRoad) => `r${id.replaceAll('+', '++')}`;

/** An id that is free, with a number after a plus if the plain one is not. */
function freeIn(entries: object, id: string): string {
  let free = id;
  for (let count = 2; Object.hasOwn(entries, free); count++) free = `${id}+${count}`;
  return free;
}

interface AtJunction {
  id: string;
  /** From the mouth to the node. */
  way: Path | undefined;
  sign: Road['toSign'];
}

/** The nodes and roads of a world, as they are gathered. */
export class ImportDraft {
  readonly nodes: Record<string, WorldNode> = {};
  readonly roads: Record<string, Road> = {};
  readonly profiles: Profiles;
  hasYellowLines = false;
  readonly #signals: Signals;
  readonly #driveOn: DriveOn;
  readonly #junctionAt = new Map<StreetEnd, AtJunction>();
  readonly #roadAt = new Map<StreetEnd, string>();

  constructor({ junctions, streets }: JunctionFinder, signals: Signals, driveOn: DriveOn) {
    this.#signals = signals;
    this.#driveOn = driveOn;
    this.profiles = new Profiles(driveOn);
    const added = junctions
      .filter(({ links }) => links.length > 0)
      .map((junction) => ({ junction, node: this.#addJunction(junction) }));
    for (const [street, ends] of streets) this.#addStreet(street, ends);
    for (const { junction, node } of added) node.links = this.#linksOf(junction);
  }

  #addJunction(junction: SourceJunction): WorldNode {
    const { ends, links } = junction;
    const id = freeIn(
      this.nodes,
      junction.id === undefined ? endName(ends[0]) : `j${junction.id.replaceAll('+', '++')}`,
    );
    const { at, ways } = placeNode(junction);
    const { keys, signs } = this.#signals.rulesOf(junction);
    // Traffic that the file leads nowhere leaves the world here.
    const isExit = ends.some(
      (end) =>
        lanesInto(end, this.#driveOn) >
        new Set(links.filter(({ from }) => from === end).map(({ fromLane }) => fromLane)).size,
    );
    this.nodes[id] = { ...at, ...(isExit && { end: 'open' }), ...(ends.length > 1 && keys) };
    for (const end of ends) this.#junctionAt.set(end, { id, way: ways.get(end), sign: signs.get(end) });
    return this.nodes[id];
  }

  #linksOf({ ends, links }: SourceJunction): LaneLink[] {
    // A junction takes on the slopes of its arms, so it stays level by itself only where those are.
    const lines = [...ends.map(({ street }) => street.stations), ...links.map(({ poses }) => poses)];
    const isLevel = lines.every((places) => places.every(({ y }) => Math.abs(y - lines[0][0].y) < LEVEL_M));
    return links.map(({ from, fromLane, to, toLane, poses, path: found }) => {
      const path = found ?? dubins(poses[0], poses[poses.length - 1], LANE_RADIUS_M);
      const [fromId, toId] = [from, to].map((end) => this.#roadAt.get(end) as string);
      const { pieces } = arcsOf(path, DECIMALS);
      return {
        from: fromId,
        fromLane,
        to: toId,
        toLane,
        ...(pieces.length > 0 && { pieces }),
        ...(!isLevel && { risesM: risesOf(path, poses) }),
      };
    });
  }

  #addNode(name: string, { x, y, z }: Station, keys: Partial<WorldNode>): string {
    const id = freeIn(this.nodes, name);
    this.nodes[id] = { x: toDecimals(x, DECIMALS), y: toDecimals(y, 3), z: toDecimals(z, DECIMALS), ...keys };
    return id;
  }

  #addStreet(street: Street, ends: StreetEnd[]): void {
    const { stations } = street;
    const [start, end] = ends.map((own) => this.#junctionAt.get(own));
    const looks = stations.map((station) => lookOf(station, this.#signals, this.#driveOn));
    // A link names a road and a node, so the two ends of a road need different nodes.
    const cuts = cutsOf(
      street,
      looks,
      ends[0].mouth,
      ends[1].mouth,
      street.isClosed || (start && start.id === end?.id) ? 2 : 1,
    );
    const middles = cuts.slice(1).map((last, i) => looks[(cuts[i] + last) >> 1]);
    const joint = { transitionM: TRANSITION_M };
    const first =
      start?.id ?? this.#addNode(endName(ends[0]), mouthOf(ends[0]), street.isClosed ? joint : { end: 'open' });
    const nodes = [
      first,
      ...cuts
        .slice(1, -1)
        .map((cut, i) =>
          this.#addNode(
            `${idOf(middles[i].road)}:${middles[i].road === middles[i + 1].road ? i + 1 : 'end'}`,
            stations[cut],
            joint,
          ),
        ),
      street.isClosed ? first : (end?.id ?? this.#addNode(endName(ends[1]), mouthOf(ends[1]), { end: 'open' })),
    ];
    const [before, after] = [start?.way, end?.way];
    const isRound = street.ways.length > 1 || street.path.totalTurnRad > LEAST_RING_CURVATURE * street.path.lengthM;
    for (const [i, look] of middles.entries()) {
      const [isFirst, isLast] = [i === 0, i === middles.length - 1];
      const bands = this.profiles.bandsOf(street, cuts[i], cuts[i + 1], look);
      const own = street.path.slice(stations[cuts[i]].atM, stations[cuts[i + 1]].atM);
      const path = Path.join([
        ...(isFirst && before ? [before.reversed()] : []),
        own,
        ...(isLast && after ? [after] : []),
      ]);
      const { via, ...shape } = shapeKeysOf(street, cuts[i], cuts[i + 1], bands);
      const id = freeIn(this.roads, idOf(look.road));
      this.roads[id] = {
        from: nodes[i],
        to: nodes[i + 1],
        ...look.keys,
        ...bands.keys,
        ...shape,
        ...(!isRound && { roundabout: false }),
        ...(isFirst &&
          before && {
            fromSetbackM: toDecimals(before.lengthM, DECIMALS),
            ...(start?.sign && { fromSign: start.sign }),
          }),
        ...(isLast &&
          after && { toSetbackM: toDecimals(after.lengthM, DECIMALS), ...(end?.sign && { toSign: end.sign }) }),
        arcs: arcsOf(path, DECIMALS),
        via,
      };
      this.hasYellowLines ||= look.hasYellowLine;
      if (isFirst) this.#roadAt.set(ends[0], id);
      if (isLast) this.#roadAt.set(ends[1], id);
    }
  }
}

function endName(end: StreetEnd): string {
  const { leg } = mouthOf(end);
  return `${idOf(leg.piece.road)}:${end.atEnd === leg.isReversed ? 'start' : 'end'}`;
}

const lanesInto = ({ street, atEnd, mouth }: StreetEnd, driveOn: DriveOn) =>
  laneBands(street, atEnd ? 1 : -1, driveOn).filter((band) => isOpen(street, mouth, band)).length;
