import { groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, boxOfBoxes, clippedToConvex, distanceToBox } from '../../core/geometry/loops.ts';
import { type Loop, signedArea } from '../../core/geometry/polygons.ts';
import { between, nearestShare, projectedShare } from '../../core/geometry/polyline.ts';
import { distance, length2, lerp, type Point, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { type Corridor, type Footprint, HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { cornersOf, direction } from './rectangle.ts';
import { RoadCover } from './regions.ts';
import { roundedY } from './survey.ts';

/** A line that traffic needs kept clear: the middle of a lane, a deck or a tunnel. */
interface Clearway {
  /** x, y, z of each point in turn. */
  points: Float64Array;
  /** The greatest. */
  halfWidthM: number;
  /** Corridors have one at each point. */
  halfWidthsM?: number[];
  inTunnel: boolean;
}

/** The lanes of one road or junction, or one corridor. A town has too many lanes to list one by one for each job. */
export interface ClearwayGroup {
  ways: Clearway[];
  /** With the free space beside them. */
  box: Box;
}

/** Room that a road needs: a convex patch of the plan, between two heights. */
export interface Passage {
  outline: Loop;
  /** The highest that the road's surface lies in it. */
  roadY: number;
  lowY: number;
  highY: number;
  inTunnel: boolean;
}

/** A few segments of a clearway, from one of its points to another. */
interface ClearwayLength {
  way: Clearway;
  from: number;
  to: number;
  box: Box;
}

/** Free space beside a lane or a deck. Eaves and cornices stay within it. */
const SIDE_CLEARANCE_M = 0.75;
/** Above a tunnel's roof and under a deck. */
const VERTICAL_CLEARANCE_M = 0.3;
const SEGMENTS_A_LENGTH = 8;
/** Up to this many lengths are quicker to go through than to look up. */
const MOST_LISTED = 64;
/** Segments overlap by this share of their width, which closes the wedge between two on a bend. */
const OVERLAP = 0.2;
/** The search for the nearest road starts this far out, and doubles. */
const FIRST_SEARCH_M = 16;
/** It compares the lengths with the nearest boxes. */
const LENGTHS_COMPARED = 3;

const reachOf = (halfWidthM: number) => (halfWidthM + SIDE_CLEARANCE_M) * (1 + OVERLAP);

function boxAlong({ points, halfWidthM }: Clearway, from = 0, to = points.length / 3 - 1): Box {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = from; i <= to; i++) {
    minX = Math.min(minX, points[3 * i]);
    minZ = Math.min(minZ, points[3 * i + 2]);
    maxX = Math.max(maxX, points[3 * i]);
    maxZ = Math.max(maxZ, points[3 * i + 2]);
  }
  const reachM = reachOf(halfWidthM);
  return { minX: minX - reachM, minZ: minZ - reachM, maxX: maxX + reachM, maxZ: maxZ + reachM };
}

function clearwayOf(line: readonly Vec3[], halfWidthM: number, inTunnel: boolean, halfWidthsM?: number[]): Clearway {
  const points = new Float64Array(3 * line.length);
  for (let i = 0; i < line.length; i++) {
    points[3 * i] = line[i][0];
    points[3 * i + 1] = roundedY(line[i][1]);
    points[3 * i + 2] = line[i][2];
  }
  return { points, halfWidthM, halfWidthsM, inTunnel };
}

function groupOf(ways: Clearway[]): ClearwayGroup {
  return { ways, box: boxOfBoxes(ways.map((way) => boxAlong(way))) };
}

const groupOfCorridor = weaklyMemoized(({ sections, kind }: Corridor) => {
  const halfWidthsM = sections.map(({ left, right }) => distance(planOf(left), planOf(right)) / 2);
  const halfWidthM = halfWidthsM.reduce((widest, own) => Math.max(widest, own), 0);
  const line = sections.map(
    ({ left, right }): Vec3 => [(left[0] + right[0]) / 2, Math.max(left[1], right[1]), (left[2] + right[2]) / 2],
  );
  return groupOf([clearwayOf(line, halfWidthM, kind === 'tunnel', halfWidthsM)]);
});

/** Each group is kept under its first lane, and serves for as long as all its lanes are the same objects. */
const groupsOfLanes = new WeakMap<Lane, { lanes: Lane[]; group: ClearwayGroup }>();

function groupOfLanes(lanes: Lane[], inTunnel: boolean): ClearwayGroup {
  const known = groupsOfLanes.get(lanes[0]);
  const isSame = known?.lanes.length === lanes.length && known.lanes.every((lane, i) => lane === lanes[i]);
  if (isSame && known.group.ways[0].inTunnel === inTunnel) return known.group;
  const group = groupOf(lanes.map(({ points, widthM }) => clearwayOf(points, widthM / 2, inTunnel)));
  groupsOfLanes.set(lanes[0], { lanes, group });
  return group;
}

export function clearwaysOf({ corridors }: Footprint, lanes: readonly Lane[]): ClearwayGroup[] {
  const tunnels = new Set(corridors.filter(({ kind }) => kind === 'tunnel').map(({ owner }) => owner));
  const byOwner = groupBy(lanes, ({ road, junction }) => road ?? junction ?? '');
  const groups = Array.from(byOwner, ([owner, own]) => groupOfLanes(own, tunnels.has(owner)));
  return [...groups, ...corridors.map(groupOfCorridor)];
}

const lengthsOf = weaklyMemoized(({ ways }: ClearwayGroup) => {
  const lengths: ClearwayLength[] = [];
  for (const way of ways) {
    const last = way.points.length / 3 - 1;
    for (let from = 0; from < last; from += SEGMENTS_A_LENGTH) {
      const to = Math.min(from + SEGMENTS_A_LENGTH, last);
      lengths.push({ way, from, to, box: boxAlong(way, from, to) });
    }
  }
  return lengths;
});

/** A long road has a tree of its own, which serves every tile along it. */
const treeOf = weaklyMemoized((group: ClearwayGroup) => new BoxIndex(lengthsOf(group), ({ box }) => box));

/** Where the roads are: on the ground with their sidewalks, on decks, and in tunnels. */
export class RoadSpace {
  readonly onGround: RoadCover;
  readonly #groups: readonly ClearwayGroup[];
  /** Round all of them. */
  readonly #box: Box;

  constructor(rings: readonly { points: Loop }[], clearways: readonly ClearwayGroup[]) {
    this.onGround = new RoadCover(rings);
    this.#groups = clearways;
    this.#box = boxOfBoxes(clearways.map(({ box }) => box));
  }

  #lengthsIn(box: Box): ClearwayLength[] {
    const found: ClearwayLength[] = [];
    for (const group of this.#groups) {
      if (!boxesMeet(group.box, box)) continue;
      const all = lengthsOf(group);
      for (const length of all.length > MOST_LISTED ? treeOf(group).within(box) : all) {
        if (boxesMeet(length.box, box)) found.push(length);
      }
    }
    return found;
  }

  /** The passages that reach into a convex, counter-clockwise loop, cut down to it. */
  passagesIn(convex: Loop): Passage[] {
    const box = boxOf(convex);
    const passages: Passage[] = [];
    for (const { way, from, to } of this.#lengthsIn(box)) {
      const reachM = reachOf(way.halfWidthM);
      const p = way.points;
      for (let i = from, a = 3 * from; i < to; i++, a += 3) {
        if (Math.min(p[a], p[a + 3]) - reachM > box.maxX || Math.max(p[a], p[a + 3]) + reachM < box.minX) continue;
        if (Math.min(p[a + 2], p[a + 5]) - reachM > box.maxZ || Math.max(p[a + 2], p[a + 5]) + reachM < box.minZ)
          continue;
        const passage = passageOf(way, i, convex);
        if (passage) passages.push(passage);
      }
    }
    return passages;
  }

  /** Whether a thing that stands on the ground at `groundY`, as wide as the loop, is off every road. */
  isClear(convex: Loop, groundY: number): boolean {
    if (this.onGround.within(convex).length > 0) return false;
    return this.passagesIn(convex).every(({ highY }) => highY < groundY);
  }

  /** The nearest place on a road that is open to the sky. */
  nearest(point: Point, withinM = Number.POSITIVE_INFINITY): (Point & { y: number; awayM: number }) | undefined {
    for (let searchM = FIRST_SEARCH_M; ; searchM *= 2) {
      const reachM = Math.min(searchM, withinM);
      const box = boxOf([point], reachM);
      const { minX, minZ, maxX, maxZ } = this.#box;
      const isAll = !(searchM < withinM) || !(minX < box.minX || minZ < box.minZ || maxX > box.maxX || maxZ > box.maxZ);
      const open = nearestOpen(this.#lengthsIn(box), point, isAll ? Number.POSITIVE_INFINITY : reachM);
      if (isAll || open.length >= LENGTHS_COMPARED) return nearestOn(open, point, withinM);
    }
  }
}

/** The few lengths under the sky whose boxes are nearest. */
function nearestOpen(lengths: ClearwayLength[], { x, z }: Point, withinM: number): ClearwayLength[] {
  const nearest: ClearwayLength[] = [];
  const distancesM: number[] = [];
  for (const length of lengths) {
    const awayM = distanceToBox(length.box, x, z);
    if (length.way.inTunnel || awayM > withinM) continue;
    let place = nearest.length;
    if (place === LENGTHS_COMPARED && awayM >= distancesM[--place]) continue;
    for (; place > 0 && distancesM[place - 1] > awayM; place--) {
      nearest[place] = nearest[place - 1];
      distancesM[place] = distancesM[place - 1];
    }
    nearest[place] = length;
    distancesM[place] = awayM;
  }
  return nearest;
}

function nearestOn(lengths: ClearwayLength[], point: Point, withinM: number): ReturnType<RoadSpace['nearest']> {
  const best = { x: 0, y: 0, z: 0, awayM: withinM };
  for (const { way, from, to } of lengths) {
    const p = way.points;
    for (let a = 3 * from; a < 3 * to; a += 3) {
      const share = projectedShare(point.x - p[a], point.z - p[a + 2], p[a + 3] - p[a], p[a + 5] - p[a + 2]);
      const x = lerp(p[a], p[a + 3], share);
      const z = lerp(p[a + 2], p[a + 5], share);
      const awayM = length2(x - point.x, z - point.z);
      if (!(awayM < best.awayM)) continue;
      best.x = x;
      best.y = lerp(p[a + 1], p[a + 4], share);
      best.z = z;
      best.awayM = awayM;
    }
  }
  return best.awayM < withinM ? best : undefined;
}

function passageOf(way: Clearway, i: number, convex: Loop): Passage | undefined {
  const { points, halfWidthsM, inTunnel } = way;
  const a = { x: points[3 * i], z: points[3 * i + 2] };
  const b = { x: points[3 * i + 3], z: points[3 * i + 5] };
  const halfWidthM = (halfWidthsM ? Math.max(halfWidthsM[i], halfWidthsM[i + 1]) : way.halfWidthM) + SIDE_CLEARANCE_M;
  const halfLengthM = distance(a, b) / 2 + halfWidthM * OVERLAP;
  const outline = clippedToConvex(
    cornersOf({ centre: between(a, b, 0.5), along: direction(a, b), halfLengthM, halfWidthM }),
    convex,
  );
  if (!(signedArea(outline) > 0)) return undefined;
  const heights = outline.map((corner) => lerp(points[3 * i + 1], points[3 * i + 4], nearestShare(a, b, corner)));
  const roadY = Math.max(...heights);
  const lowY = Math.min(...heights) - SLAB_M - VERTICAL_CLEARANCE_M;
  const highY = roadY + HEADROOM_M + (inTunnel ? SLAB_M : 0) + VERTICAL_CLEARANCE_M;
  return { outline, roadY, lowY, highY, inTunnel };
}
