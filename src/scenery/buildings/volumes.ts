import { areaOf, type Region, signedArea } from '../../core/geometry/polygons.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import { cornersOf, rectangleRound } from '../vicinity/rectangle.ts';
import type { Passage } from '../vicinity/road-space.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { meets, remainder, UNTOUCHED_M2 } from './cut-back.ts';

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

/** A road passes through a building when it leaves at least this share of it on each side. */
const THROUGH_SHARE = 0.1;
const LOWEST_STOREY_M = 2;
/** Roads are cropped this far round a building, so that the crop's sides are not its own. */
const SURROUND_M = 0.02;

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
