import { bearing, DEG, wrapAngle } from '../../core/geometry/vector.ts';
import { canArrive, canLeave, farEnd, type LinkEnd, pointsFrom, type StreetNetwork } from '../network/network.ts';
import type { OsmRelation } from './data.ts';
import { nodeId, wayId } from './data.ts';

/** A drive from one road to another: the arm that it arrives by, then the arm by which it leaves each node. */
export interface RestrictedMovement {
  arrival: LinkEnd;
  path: LinkEnd[];
}

/** The search for a restriction's path stops here. Real restrictions pass through only a few roads. */
const MOST_ROADS_THROUGH = 32;
const MOST_PATHS = 256;

const TURNS_RAD: [word: string, turnRad: number][] = [
  ['left', -90 * DEG],
  ['right', 90 * DEG],
  ['u_turn', 180 * DEG],
];

const waysAs = ({ members }: OsmRelation, wanted: string) =>
  new Set(members.filter(({ type, role }) => type === 'way' && role === wanted).map(({ ref }) => wayId(ref)));

/** The ends of the `from` ways at which the restriction begins. */
export function arrivalsOf(relation: OsmRelation, network: StreetNetwork): LinkEnd[] {
  const viaNode = relation.members.find(({ type, role }) => type === 'node' && role === 'via');
  const viaWays = waysAs(relation, 'via');
  const isAtVia = (arm: LinkEnd) => {
    const { point, arms } = network.nodeAt(arm);
    return viaNode ? point.id === nodeId(viaNode.ref) : arms.some(({ link }) => viaWays.has(link.line.id));
  };
  return [...waysAs(relation, 'from')]
    .flatMap((way) => network.linksOfLine.get(way) ?? [])
    .flatMap((link): LinkEnd[] => [
      { link, end: 'to' },
      { link, end: 'from' },
    ])
    .filter((arm) => canArrive(arm) && isAtVia(arm));
}

/** The paths from an arrival, along every one of the `via` ways, onto a `to` way. */
function pathsFrom(arrival: LinkEnd, via: Set<string>, to: Set<string>, network: StreetNetwork): LinkEnd[][] {
  const found: LinkEnd[][] = [];
  const open: LinkEnd[][] = [[]];
  for (let i = 0; i < Math.min(open.length, MOST_PATHS); i++) {
    const path = open[i];
    const isThrough = new Set(path.map(({ link }) => link.line.id)).size === via.size;
    const here = path.length > 0 ? farEnd(path[path.length - 1]) : arrival;
    for (const exit of network.nodeAt(here).arms.filter(canLeave)) {
      const way = exit.link.line.id;
      if (isThrough && to.has(way)) found.push([...path, exit]);
      const isNew = exit.link !== arrival.link && !path.some(({ link }) => link === exit.link);
      if (via.has(way) && isNew && path.length < MOST_ROADS_THROUGH) open.push([...path, exit]);
    }
  }
  return found;
}

function turnRadOf({ arrival, path }: RestrictedMovement): number {
  const [node, before] = pointsFrom(arrival);
  const [last, after] = pointsFrom(path[path.length - 1]);
  return bearing(last, after) - bearing(before, node);
}

/**
 * What a restriction names: one movement for each pair of a `from` way and a `to` way. Where a way runs on through the
 * junction, and so could mean either of two arms, the turn in the restriction's value decides.
 */
export function movementsOf(relation: OsmRelation, value: string, network: StreetNetwork): RestrictedMovement[] {
  const [via, to] = [waysAs(relation, 'via'), waysAs(relation, 'to')];
  const namedRad = TURNS_RAD.find(([word]) => value.includes(word))?.[1] ?? 0;
  const missRad = (movement: RestrictedMovement) => Math.abs(wrapAngle(turnRadOf(movement) - namedRad));
  const best = new Map<string, RestrictedMovement>();
  for (const arrival of arrivalsOf(relation, network)) {
    for (const path of pathsFrom(arrival, via, to, network)) {
      const pair = `${arrival.link.line.id} ${path[path.length - 1].link.line.id}`;
      const known = best.get(pair);
      if (!known || missRad({ arrival, path }) < missRad(known)) best.set(pair, { arrival, path });
    }
  }
  return [...best.values()];
}
