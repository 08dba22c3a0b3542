import { bearing, DEG, distance, type Point, wrapAngle } from '../../core/geometry/vector.ts';
import {
  farEnd,
  guidePoints,
  isJoint,
  type Network,
  type NetworkEnd,
  type NetworkNode,
  otherEndAt,
  portDegOf,
} from '../network.ts';
import { minRadiusM } from './radius.ts';
import { circleHeading, fairHeading, mirroredHeading } from './tangents.ts';

/** The bearing on which a road leaves the node at each of its ends. */
export type Aims = Map<NetworkEnd, number>;

const NEARLY_STRAIGHT_RAD = 30 * DEG;
/** Points of a ring that lie nearer than this say more of noise than of its shape. */
export const RING_STEP_M = 4;

export function portAims({ roads }: Network): Aims {
  const aims: Aims = new Map();
  for (const end of roads.flatMap((road) => road.ends)) {
    const portDeg = portDegOf(end);
    if (portDeg !== undefined) aims.set(end, ((end.node.stored.headingDeg ?? 0) + portDeg) * DEG);
  }
  return aims;
}

/** The aim that an end has, or must take from the road that it continues. */
export function settledAim(aims: Aims, end: NetworkEnd): number | undefined {
  const oppositeRad = isJoint(end.node) ? aims.get(otherEndAt(end)) : undefined;
  return aims.get(end) ?? (oppositeRad === undefined ? undefined : oppositeRad + Math.PI);
}

/** Makes the two roads of each joint and ring, and those that run nearly straight through a junction, tangent. */
export function aimThroughPairs({ nodes }: Network, aims: Aims): void {
  for (const node of nodes) {
    for (const [a, b] of isJoint(node) ? [node.ends] : throughPairs(node, aims)) {
      const [aimA, aimB] = [aims.get(a), aims.get(b)];
      const awayRad = aimB ?? (aimA === undefined ? throughHeading(a, b) : aimA + Math.PI);
      aims.set(a, aimA ?? awayRad + Math.PI);
      aims.set(b, awayRad);
    }
  }
}

/** The heading at a node on the way in by `a` and out by `b`. */
export function throughHeading(a: NetworkEnd, b: NetworkEnd): number {
  if (a.road.isRing && b.road.isRing) return circleHeading(nextOnRing(a), a.node, nextOnRing(b));
  const [before, after] = [guidePoints(a), guidePoints(b)];
  if (before.length > 2 && after.length > 2 && a.road === b.road) return circleHeading(before[1], a.node, after[1]);
  return fairHeading(before[1], a.node, after[1], Math.max(minRadiusM(a.road), minRadiusM(b.road)));
}

/** The aim that asks least of the road: one arc to its first via point, or to a dead end; else straight. */
export function easiestAim(end: NetworkEnd, aims: Aims): number {
  const points = guidePoints(end);
  if (points.length > 2) {
    const backRad = fairHeading(points[2], points[1], points[0], minRadiusM(end.road));
    return mirroredHeading(points[0], points[1], backRad);
  }
  const farRad = aims.get(farEnd(end));
  if (farRad === undefined) return bearing(points[0], points[1]);
  if (farEnd(end).node === end.node) return farRad + Math.PI / 2;
  return end.node.ends.length === 1 ? mirroredHeading(points[0], points[1], farRad) : bearing(points[0], points[1]);
}

function throughPairs(node: NetworkNode, aims: Aims): NetworkEnd[][] {
  const ring = node.ends.filter((end) => end.road.isRing);
  const pairs = ring.length === 2 ? [ring] : [];
  const others = node.ends.filter((end) => !end.road.isRing);
  const headingsRad = others.map((end) => aims.get(end) ?? easiestAim(end, aims));
  const candidates = others
    .flatMap((a, i) =>
      others
        .slice(0, i)
        .map((b, j) => ({ a, b, offRad: Math.abs(wrapAngle(headingsRad[i] - headingsRad[j] - Math.PI)) })),
    )
    .filter(({ offRad }) => offRad < NEARLY_STRAIGHT_RAD)
    .sort((p, q) => p.offRad - q.offRad);
  for (const { a, b } of candidates) {
    if (!pairs.some((pair) => pair.includes(a) || pair.includes(b))) pairs.push([a, b]);
  }
  return pairs;
}

/** The first point round the ring that lies a fair step away. */
function nextOnRing(start: NetworkEnd): Point {
  let last: Point = farEnd(start).node;
  let end: NetworkEnd | undefined = start;
  for (let roads = 0; end && roads < 3; roads++) {
    const found = guidePoints(end).find((point) => distance(point, start.node) >= RING_STEP_M);
    if (found) return found;
    const arrival: NetworkEnd = farEnd(end);
    if (arrival.node === start.node) return guidePoints(start)[1];
    last = arrival.node;
    end = arrival.node.ends.find((other) => other !== arrival && other.road.isRing);
  }
  return last;
}
