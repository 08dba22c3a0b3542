import { allCorners, piecesOf, simplifiedLoop } from '../../core/geometry/loops.ts';
import type { Loop } from '../../core/geometry/polygons.ts';
import {
  areaOf,
  contains,
  difference,
  intersection,
  offset,
  type Region,
  signedArea,
  windingRound,
} from '../../core/geometry/polygons.ts';
import { crossing, distanceToSegment } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import { cornersOf, direction, measured, rectangleRound, rightward } from '../vicinity/rectangle.ts';
import type { Passage } from '../vicinity/road-space.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { outset } from './roofs/outset.ts';

/** An upright piece of a building: one outline and its holes. */
export interface Volume {
  region: Region;
  /** Where it hangs in the air. Otherwise it reaches the ground. */
  undersideY?: number;
  /** Where another volume rests on it. Otherwise it has the roof. */
  ceilingY?: number;
  /** Walls go no deeper, for the sake of a tunnel under them. */
  deepestY?: number;
}

/** A building's reach, from the foot of its walls or its underside to the top of its roof. */
export interface Extent {
  lowY: number;
  eavesY: number;
  topY: number;
  isHanging: boolean;
  /** The first floor level at or above a height. */
  floorAbove(y: number): number;
}

/** What a cut leaves is no building where it is narrower than twice this. */
const HALF_NARROWEST_M = 0.9;
const SMALLEST_M2 = 6;
/** Keeps a wall out of the plane of a retaining wall at the road's edge. */
const EDGE_GAP_M = 0.015;
const UNTOUCHED_M2 = 0.02;
const STRAIGHTNESS_M = 0.04;
/** A road passes through a building when it leaves at least this share of it on each side. */
const THROUGH_SHARE = 0.1;
const LOWEST_STOREY_M = 2;
/** Past this many pairs of edges, a boolean is quicker than comparing them all. */
const MOST_PAIRS = 4096;
const OPPOSED_COS = Math.cos(135 * DEG);
const SAME_M = 1e-6;
/** Roads are cropped this far round a building, so that the crop's sides are not its own. */
const SURROUND_M = 0.02;

/** What is left of a region without `cut`, less its slivers, in pieces from the largest down. */
export function remainder(region: Region, cut: Region): Region[] {
  const meeting = cut.some((loop) => signedArea(loop) < 0) ? cut : cut.filter((loop) => meets(region, loop));
  if (meeting.reduce((sum, loop) => sum + Math.abs(signedArea(loop)), 0) < UNTOUCHED_M2) return [region];
  const left = difference(region, meeting);
  return areaOf(left) > areaOf(region) - UNTOUCHED_M2 ? [region] : solidPieces(left);
}

/** False only where a loop is sure to lie clear of a region. That is most often so, and then no boolean is needed. */
function meets(region: Region, cut: Loop): boolean {
  if (cut.length === 0) return false;
  if (cut.length * allCorners(region).length > MOST_PAIRS || contains(region, cut[0])) return true;
  for (const loop of region) {
    if (windingRound(cut, loop[0]) !== 0) return true;
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      for (let m = 0, n = cut.length - 1; m < cut.length; n = m++) {
        if (crossing(loop[j], loop[i], cut[n], cut[m])) return true;
      }
    }
  }
  return false;
}

export function solidPieces(region: Region): Region[] {
  const walls = straightened(region);
  return piecesOf(walls.length === 1 && !mayBeNarrow(walls[0]) ? walls : straightened(withoutSlivers(region))).filter(
    (piece) => areaOf(piece) >= SMALLEST_M2,
  );
}

function withoutSlivers(region: Region): Region {
  const core = offset(region, -HALF_NARROWEST_M, 'sharp');
  return intersection(offset(core, HALF_NARROWEST_M + STRAIGHTNESS_M, 'sharp'), region);
}

/** Whether two walls stand back to back, with too little between them. */
function mayBeNarrow(loop: Loop): boolean {
  if (loop.length ** 2 > MOST_PAIRS) return true;
  const ends = [...loop.slice(1), loop[0]];
  const outwards = loop.map((corner, i) => rightward(direction(corner, ends[i])));
  const isBehind = (i: number, point: Point) =>
    measured(point, loop[i], outwards[i]) < SAME_M && distanceToSegment(loop[i], ends[i], point) < 2 * HALF_NARROWEST_M;
  for (let i = 0; i < loop.length; i++) {
    for (let k = 0; k < loop.length; k++) {
      const isOpposed = outwards[i].x * outwards[k].x + outwards[i].z * outwards[k].z < OPPOSED_COS;
      if (isOpposed && (isBehind(i, loop[k]) || isBehind(i, ends[k]))) return true;
    }
  }
  return false;
}

/** A region whose edges follow a road, as walls: with fewer corners, and just off the road. */
export function straightened(region: Region): Region {
  const loops = region.map((loop) => simplifiedLoop(loop, STRAIGHTNESS_M)).filter((loop) => loop.length > 2);
  return outset(loops, -EDGE_GAP_M);
}

const outlines = (passages: Passage[]) => passages.map(({ outline }) => outline);
const highest = (passages: Passage[]) => passages.reduce((y, { highY }) => Math.max(y, highY), -Infinity);

/**
 * A building with room made for the roads. One that a road only grazes is cut back. One that a road or a shallow
 * tunnel passes through keeps its upper storeys, as a bridge.
 */
export function volumesOf(vicinity: Vicinity, region: Region, extent: Extent): Volume[] {
  const near = vicinity.roads.passagesIn(cornersOf(rectangleRound(region[0])));
  const inTheWay = near.filter(({ lowY, highY }) => lowY < extent.topY && highY > extent.lowY);
  if (extent.isHanging) return hanging(region, inTheWay, extent);
  const deepestY = highest(near.filter(({ inTunnel, highY }) => inTunnel && highY <= extent.lowY));
  const volumes = standing(vicinity, region, inTheWay, extent);
  for (const volume of volumes) volume.deepestY = deepestY;
  return volumes;
}

function standing(vicinity: Vicinity, region: Region, inTheWay: Passage[], extent: Extent): Volume[] {
  const { onGround } = vicinity.roads;
  const tunnels = inTheWay.filter(({ inTunnel }) => inTunnel);
  const open = inTheWay.filter(({ inTunnel }) => !inTunnel);
  // Most lanes lie within their sidewalks, and would only slow the cut.
  const jutting = outlines(open).filter(
    (lane) => meets(region, lane) && areaOf(onGround.within(lane)) < signedArea(lane) - UNTOUCHED_M2,
  );
  const pieces = remainder(region, [...onGround.within(cornersOf(rectangleRound(region[0]), SURROUND_M)), ...jutting]);
  const isPassedThrough = open.length > 0 && pieces.length > 1 && areaOf(pieces[1]) > areaOf(region) * THROUGH_SHARE;
  if (isPassedThrough) {
    const lower = pieces.flatMap((piece) => remainder(piece, outlines(tunnels)));
    const bridged = bridge(region, lower, highest(inTheWay), extent);
    if (bridged) return bridged;
  }
  if (tunnels.length === 0) return pieces.map((piece) => ({ region: piece }));
  return pieces.flatMap((piece) => {
    const lower = remainder(piece, outlines(tunnels));
    return bridge(piece, lower, highest(tunnels), extent) ?? lower.map((part) => ({ region: part }));
  });
}

function bridge(whole: Region, lower: Region[], clearY: number, extent: Extent): Volume[] | undefined {
  const fits = (y: number) => y + LOWEST_STOREY_M <= extent.eavesY;
  const y = [extent.floorAbove(clearY), clearY].find(fits);
  if (y === undefined) return undefined;
  return [{ region: whole, undersideY: y }, ...lower.map((region) => ({ region, ceilingY: y }))];
}

/** A raised building gives up its lowest part to a road under it, or else is cut back. */
function hanging(region: Region, inTheWay: Passage[], { lowY, eavesY }: Extent): Volume[] {
  const clearY = inTheWay.reduce(
    (y, { roadY, highY, inTunnel }) => Math.max(y, inTunnel ? highY : roadY + HEADROOM_M),
    lowY,
  );
  if (clearY === lowY || clearY + LOWEST_STOREY_M <= eavesY) return [{ region, undersideY: clearY }];
  return remainder(region, outlines(inTheWay)).map((piece) => ({ region: piece, undersideY: lowY }));
}
