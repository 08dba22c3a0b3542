import { append } from '../../core/collections/group-by.ts';
import { polylineLength } from '../../core/geometry/polyline.ts';
import { distance, lerp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Road } from '../../world/document/schema/road.ts';
import { ALL_TRAFFIC } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { toCm } from '../common/place.ts';
import type { LeftOut } from '../common/warnings.ts';
import type { TaggedStreet } from '../streets/street-from-tags.ts';
import type { LinePoint, TaggedLine } from './line.ts';

/** A road that the bounds cut shorter than this is of no use, since it would end inside its junction. */
const SHORTEST_CUT_M = 8;

const isStub = (points: LinePoint[]) =>
  (points[0].isCut || points.at(-1)?.isCut) && polylineLength(points) < SHORTEST_CUT_M;

/** Whether a barrier is so near a junction that it stands in the street's mouth. The junction then has no such arm. */
const isBarredMouth = (points: LinePoint[]) =>
  (points[0].isAtBarrier || points.at(-1)?.isAtBarrier) && polylineLength(points) < SHORTEST_CUT_M;

/** Moves the cut end on past the bounds, so that the junction at the other keeps this arm. */
function lengthenStub(points: LinePoint[]): void {
  const [cut, before] = points[0].isCut ? points : points.toReversed();
  const share = 1 + (SHORTEST_CUT_M - polylineLength(points)) / distance(before, cut);
  cut.x = toCm(lerp(before.x, cut.x, share));
  cut.z = toCm(lerp(before.z, cut.z, share));
}

/** The stretch of a line between two nodes, and the road that it becomes. */
export interface StreetLink {
  id: string;
  line: TaggedLine;
  points: LinePoint[];
  road: Road;
}

/** One end of a link. */
export interface LinkEnd {
  link: StreetLink;
  end: 'from' | 'to';
}

export interface StreetNetworkNode {
  point: LinePoint;
  node: WorldNode;
  arms: LinkEnd[];
}

export const canArrive = ({ link, end }: LinkEnd) => end === 'to' || link.road.lanesBackward !== 0;
export const canLeave = ({ link, end }: LinkEnd) => end === 'from' || link.road.lanesBackward !== 0;
/** Whether general traffic may leave a node by an arm. */
export function isOpenToAll({ link: { road }, end }: LinkEnd): boolean {
  return (end === 'from' ? road.accessForward : road.accessBackward)?.includes(ALL_TRAFFIC) ?? !road.access;
}
export const farEnd = ({ link, end }: LinkEnd): LinkEnd => ({ link, end: end === 'to' ? 'from' : 'to' });
export const isSameArm = (a: LinkEnd, b: LinkEnd) => a.link === b.link && a.end === b.end;
/** A link's points, starting at this end. */
export const pointsFrom = ({ link, end }: LinkEnd) => (end === 'from' ? link.points : link.points.toReversed());

/** How many stretches of line meet at each point. */
export function armCounts(lines: readonly TaggedLine[]): Map<LinePoint, number> {
  const counts = new Map<LinePoint, number>();
  for (const { points } of lines) {
    points.forEach((point, i) => {
      counts.set(point, (counts.get(point) ?? 0) + (i === 0 || i === points.length - 1 ? 1 : 2));
    });
  }
  return counts;
}

export function splitAt(points: LinePoint[], isNode: (point: LinePoint) => boolean): LinePoint[][] {
  // A ring needs no node where its drawing happens to start.
  const start = points[0] === points.at(-1) ? points.findIndex(isNode) : 0;
  const ordered = start > 0 ? [...points.slice(start), ...points.slice(1, start + 1)] : points;
  const pieces = [[ordered[0]]];
  for (let i = 1; i < ordered.length; i++) {
    pieces[pieces.length - 1].push(ordered[i]);
    if (i < ordered.length - 1 && isNode(ordered[i])) pieces.push([ordered[i]]);
  }
  return pieces;
}

export const placeOf = ({ x, y, z }: Pick<LinePoint, 'x' | 'y' | 'z'>) => (y === undefined ? { x, z } : { x, y, z });

/** Lines split into roads at their junctions. */
export class StreetNetwork {
  readonly links: StreetLink[] = [];
  readonly nodes = new Map<string, StreetNetworkNode>();
  /** The links of each line in order, by the line's id. */
  readonly linksOfLine = new Map<string, StreetLink[]>();

  constructor(lines: readonly TaggedLine[], streetOf: (line: TaggedLine) => TaggedStreet, leftOut: LeftOut) {
    const counts = armCounts(lines);
    const isJunction = (point: LinePoint) => (counts.get(point) ?? 0) > 2;
    for (const line of lines) {
      const { turnsForward, turnsBackward, ...street } = streetOf(line);
      for (const points of splitAt(line.points, isJunction)) {
        const isLone = [points[0], points[points.length - 1]].every((end) => counts.get(end) === 1);
        if (points.some(isJunction) ? isBarredMouth(points) : isStub(points) || (isLone && isBarredMouth(points))) {
          leftOut.add('stub');
          continue;
        }
        if (isStub(points)) lengthenStub(points);
        const [first, last] = [points[0], points[points.length - 1]];
        const road: Road = { from: first.id, to: last.id, ...street };
        if (points.length > 2) road.via = points.slice(1, -1).map(placeOf);
        // Arrows are for the junction at the end of the line, not for side streets on the way there.
        if (turnsForward && last === line.points.at(-1)) road.turnsForward = turnsForward;
        if (turnsBackward && first === line.points[0]) road.turnsBackward = turnsBackward;
        this.#add({ id: line.id, line, points, road });
      }
    }
    for (const links of this.linksOfLine.values()) {
      if (links.length > 1) for (const [i, link] of links.entries()) link.id = `${link.line.id}-${i + 1}`;
    }
  }

  nodeAt({ link, end }: LinkEnd): StreetNetworkNode {
    return this.nodes.get(link.road[end]) as StreetNetworkNode;
  }

  /** The arms by which a car that arrives by an arm can go on, without turning back. */
  exitsAfter(arrival: LinkEnd): LinkEnd[] {
    return this.nodeAt(arrival).arms.filter((arm) => canLeave(arm) && !isSameArm(arm, arrival));
  }

  toWorld(): Pick<World, 'nodes' | 'roads'> {
    return {
      nodes: Object.fromEntries([...this.nodes].map(([id, { node }]) => [id, node])),
      roads: Object.fromEntries(this.links.map(({ id, road }) => [id, road])),
    };
  }

  #add(link: StreetLink): void {
    if (this.links.push(link) > LIMITS.roads) {
      const cause = `There are more than ${LIMITS.roads.toLocaleString('en')} roads, which is the limit.`;
      throw new InputError({ cause, cure: 'Cut a piece with --bbox.' });
    }
    if (polylineLength(link.points) > LIMITS.roadLengthM) {
      const cause = `It runs more than ${LIMITS.roadLengthM / 1000} km with no junction, which is the limit.`;
      throw new InputError({
        place: link.id,
        cause,
        cure: 'Mend any point that has strayed, or cut a piece with --bbox.',
      });
    }
    append(this.linksOfLine, link.line.id, link);
    this.#addArm(link.points[0], { link, end: 'from' });
    this.#addArm(link.points[link.points.length - 1], { link, end: 'to' });
  }

  #addArm(point: LinePoint, arm: LinkEnd): void {
    const node: StreetNetworkNode = this.nodes.get(point.id) ?? { point, node: placeOf(point), arms: [] };
    this.nodes.set(point.id, node);
    if (node.arms.push(arm) <= LIMITS.arms) return;
    throw new InputError({
      place: `node ${point.id}`,
      cause: `More than ${LIMITS.arms} roads meet here, which is the limit.`,
      cure: 'Spread them over several junctions.',
    });
  }
}
