import { piecesOf, simplifiedLoop } from '../../core/geometry/loops.ts';
import { areaOf, difference, intersection, offset, type Region, signedArea } from '../../core/geometry/polygons.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import { cornersOf, rectangleRound } from '../vicinity/rectangle.ts';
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

/** What is left of a region without `cut`, less its slivers, in pieces from the largest down. */
export function remainder(region: Region, cut: Region): Region[] {
  if (cut.reduce((sum, loop) => sum + Math.abs(signedArea(loop)), 0) < UNTOUCHED_M2) return [region];
  const left = difference(region, cut);
  return areaOf(left) > areaOf(region) - UNTOUCHED_M2 ? [region] : solidPieces(left);
}

export function solidPieces(region: Region): Region[] {
  const core = offset(region, -HALF_NARROWEST_M, 'sharp');
  const solid = intersection(offset(core, HALF_NARROWEST_M + STRAIGHTNESS_M, 'sharp'), region);
  return piecesOf(straightened(solid)).filter((piece) => areaOf(piece) >= SMALLEST_M2);
}

/** A region whose edges follow a road, as walls: with fewer corners, and just off the road. */
export function straightened(region: Region): Region {
  const loops = region.map((loop) => simplifiedLoop(loop, STRAIGHTNESS_M)).filter((loop) => loop.length > 2);
  return outset(loops, -EDGE_GAP_M);
}

const surroundOf = (region: Region) => cornersOf(rectangleRound(region[0]));
const outlines = (passages: Passage[]) => passages.map(({ outline }) => outline);
const highest = (passages: Passage[]) => passages.reduce((y, { highY }) => Math.max(y, highY), -Infinity);

/**
 * A building with room made for the roads. One that a road only grazes is cut back. One that a road or a shallow
 * tunnel passes through keeps its upper storeys, as a bridge.
 */
export function volumesOf(vicinity: Vicinity, region: Region, extent: Extent): Volume[] {
  const near = vicinity.roads.passagesIn(surroundOf(region));
  const inTheWay = near.filter(({ lowY, highY }) => lowY < extent.topY && highY > extent.lowY);
  if (extent.isHanging) return hanging(region, inTheWay, extent);
  const deepestY = highest(near.filter(({ inTunnel, highY }) => inTunnel && highY <= extent.lowY));
  const volumes = standing(vicinity, region, inTheWay, extent);
  for (const volume of volumes) volume.deepestY = deepestY;
  return volumes;
}

function standing(vicinity: Vicinity, region: Region, inTheWay: Passage[], extent: Extent): Volume[] {
  const tunnels = inTheWay.filter(({ inTunnel }) => inTunnel);
  const open = inTheWay.filter(({ inTunnel }) => !inTunnel);
  // Most lanes lie within their sidewalks, and would only slow the cut.
  const jutting = outlines(open).filter(
    (lane) => areaOf(vicinity.roads.onGround.within(lane)) < areaOf([lane]) - UNTOUCHED_M2,
  );
  const pieces = remainder(region, [...vicinity.roads.onGround.within(surroundOf(region)), ...jutting]);
  const isPassedThrough = open.length > 0 && pieces.length > 1 && areaOf(pieces[1]) > areaOf(region) * THROUGH_SHARE;
  if (isPassedThrough) {
    const lower = pieces.flatMap((piece) => remainder(piece, outlines(tunnels)));
    const bridged = bridge(region, lower, highest(inTheWay), extent);
    if (bridged) return bridged;
  }
  return pieces.flatMap((piece) => {
    if (tunnels.length === 0) return { region: piece };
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
