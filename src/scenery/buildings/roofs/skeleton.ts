import { allCorners } from '../../../core/geometry/loops.ts';
import { areaOf, contains, type Region, signedArea } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { hashInt, unitOf } from '../../../core/random/random.ts';
import { direction, measured, rightward } from '../../vicinity/rectangle.ts';

/** A corner of a roof, and how far in from the eaves it lies. */
export interface RoofPoint extends Point {
  depthM: number;
}

export interface Skeleton {
  /** One for each edge, counter-clockwise, beginning with that edge. */
  slopes: RoofPoint[][];
  /** What is still open at the greatest depth. */
  top: RoofPoint[][];
}

interface Edge {
  start: RoofPoint;
  along: Point;
  inward: Point;
  /** The sides of the edge's slope in any order, each as where it starts and where it ends. */
  sides: RoofPoint[];
}

/** A corner of the shrinking outline, which set out from `origin` between two edges. */
class Corner {
  readonly origin: RoofPoint;
  readonly before: Edge;
  readonly after: Edge;
  readonly velocity: Point;
  readonly isReflex: boolean;
  previous: Corner = this;
  next: Corner = this;

  constructor(origin: RoofPoint, before: Edge, after: Edge) {
    this.origin = origin;
    this.before = before;
    this.after = after;
    const [a, b] = [before.inward, after.inward];
    const cos = a.x * b.x + a.z * b.z;
    const sin = a.x * b.z - a.z * b.x;
    // Both solve a·v = b·v = 1; each is exact where the other divides by nearly nothing.
    this.velocity =
      cos > 0
        ? { x: (a.x + b.x) / (1 + cos), z: (a.z + b.z) / (1 + cos) }
        : { x: (b.z - a.z) / sin, z: (a.x - b.x) / sin };
    this.isReflex = sin > 0;
  }

  at(depthM: number): RoofPoint {
    const goneM = depthM - this.origin.depthM;
    return { x: this.origin.x + this.velocity.x * goneM, z: this.origin.z + this.velocity.z * goneM, depthM };
  }

  endAt(point: RoofPoint): void {
    this.before.sides.push(this.origin, point);
    this.after.sides.push(point, this.origin);
  }
}

/** An edge shrinks to nothing at `corner`, or `corner` runs into the edge that follows `struck`. */
interface Event {
  depthM: number;
  corner: Corner;
  struck?: Corner;
}

/** Corners are nudged by this much, so that no two events coincide and no two edges are quite parallel. */
const NUDGE_M = 0.002;
/** A nudge can be unlucky, so others are tried. */
const ATTEMPTS = 3;
const SLACK_M = 1e-7;
const AREA_TOLERANCE = 1e-3;

const dot = (a: Point, b: Point) => a.x * b.x + a.z * b.z;

function link(...corners: Corner[]): void {
  for (let i = 1; i < corners.length; i++) {
    corners[i - 1].next = corners[i];
    corners[i].previous = corners[i - 1];
  }
}

/**
 * The straight skeleton of an outline and its holes, as far in as `mostDepthM`: the plan of a hipped roof. It moves
 * all edges inward at one speed, from event to event. Undefined where the faces fail to cover the region just once.
 */
export function skeletonOf(region: Region, mostDepthM: number): Skeleton | undefined {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const skeleton = shrink(region, mostDepthM, attempt);
    if (skeleton) return skeleton;
  }
  return undefined;
}

function shrink(region: Region, mostDepthM: number, attempt: number): Skeleton | undefined {
  const outline = allCorners(region.map((loop, i) => cornersOf(loop, attempt * region.length + i)));
  const corners = new Set(outline);
  const edges = outline.map(({ after }) => after);
  let depthM = 0;
  for (let left = 4 * edges.length; corners.size > 0 && left > 0; left--) {
    const event = nextEvent(corners, depthM, mostDepthM);
    if (!event) break;
    depthM = event.depthM;
    for (const corner of apply(event, corners)) closeIfFlat(corner, corners);
  }
  const top = openLoops(corners, mostDepthM);
  const slopes = edges.map(slopeOf);
  const coveredM2 = slopes.reduce((sum, slope) => sum + Math.abs(signedArea(slope)), areaOf(top));
  const wantedM2 = areaOf(region);
  const isWhole = Math.abs(coveredM2 - wantedM2) < wantedM2 * AREA_TOLERANCE + edges.length * NUDGE_M * 10;
  // A loop that has turned inside out has the right area too.
  const isInside = allCorners(slopes).every((point) => point.depthM < NUDGE_M * 10 || contains(region, point));
  return isWhole && isInside && allCorners(top).every(({ x }) => Number.isFinite(x)) ? { slopes, top } : undefined;
}

function cornersOf(loop: Point[], seed: number): Corner[] {
  const nudge = (n: number) => NUDGE_M * (unitOf(hashInt(seed, n)) - 0.5);
  const points = loop.map(({ x, z }, i) => ({ x: x + nudge(2 * i), z: z + nudge(2 * i + 1), depthM: 0 }));
  const edges = points.map((start, i): Edge => {
    const end = points[(i + 1) % points.length];
    return {
      start,
      along: direction(start, end),
      inward: rightward(direction(end, start)),
      sides: [start, end],
    };
  });
  const corners = points.map((point, i) => new Corner(point, edges[(i + edges.length - 1) % edges.length], edges[i]));
  link(...corners, corners[0]);
  return corners;
}

function nextEvent(corners: Set<Corner>, nowM: number, beforeM: number): Event | undefined {
  let first: Event | undefined;
  for (const corner of corners) {
    const { along } = corner.after;
    const place = corner.at(nowM);
    const shrinking = dot(corner.velocity, along) - dot(corner.next.velocity, along);
    const goneAtM = nowM + Math.max(0, measured(corner.next.at(nowM), place, along)) / shrinking;
    if (shrinking > 0 && goneAtM < (first?.depthM ?? beforeM)) first = { depthM: goneAtM, corner };
    if (!corner.isReflex) continue;
    for (const struck of corners) {
      const edge = struck.after;
      if (edge === corner.before || edge === corner.after) continue;
      const gapM = measured(place, edge.start, edge.inward) - nowM;
      const closing = 1 - dot(corner.velocity, edge.inward);
      const depthM = nowM + Math.max(0, gapM) / closing;
      if (gapM < -SLACK_M || closing <= 0 || !(depthM < (first?.depthM ?? beforeM) - SLACK_M)) continue;
      const hit = corner.at(depthM);
      const isWithin =
        measured(hit, struck.at(depthM), edge.along) > 0 && measured(hit, struck.next.at(depthM), edge.along) < 0;
      if (isWithin) first = { depthM, corner, struck };
    }
  }
  return first;
}

/** Returns the corners that the event makes. */
function apply({ depthM, corner, struck }: Event, corners: Set<Corner>): Corner[] {
  const { previous, next } = corner;
  const speed = ({ velocity }: Corner) => dot(velocity, velocity);
  // The slower of two corners that meet knows the place better.
  const point = (struck || speed(corner) < speed(next) ? corner : next).at(depthM);
  for (const ended of struck ? [corner] : [corner, next]) {
    ended.endAt(point);
    corners.delete(ended);
  }
  const made = struck
    ? [new Corner(point, corner.before, struck.after), new Corner(point, struck.after, corner.after)]
    : [new Corner(point, corner.before, next.after)];
  link(previous, made[0], (struck ?? next).next);
  if (struck) link(struck, made[1], next);
  for (const added of made) corners.add(added);
  return made;
}

/** A loop of two corners is a ridge between them. */
function closeIfFlat(corner: Corner, corners: Set<Corner>): void {
  if (corner.next.next !== corner || !corners.has(corner)) return;
  corner.next.endAt(corner.origin);
  corners.delete(corner);
  corners.delete(corner.next);
}

function openLoops(corners: Set<Corner>, depthM: number): RoofPoint[][] {
  const loops: RoofPoint[][] = [];
  for (const first of corners) {
    const ring: Corner[] = [];
    for (let corner = first; corners.delete(corner); corner = corner.next) ring.push(corner);
    const points = ring.map((corner) => corner.at(depthM));
    for (const [i, corner] of ring.entries()) {
      corner.endAt(points[i]);
      corner.after.sides.push(points[(i + 1) % ring.length], points[i]);
    }
    loops.push(points);
  }
  return loops;
}

function slopeOf({ start, sides }: Edge): RoofPoint[] {
  const after = (point: RoofPoint) => {
    for (let i = sides.length - 2; i >= 0; i -= 2) if (sides[i] === point) return sides[i + 1];
    return start;
  };
  const slope = [start];
  for (let point = after(start); point !== start && slope.length <= sides.length / 2; point = after(point)) {
    slope.push(point);
  }
  return slope;
}
