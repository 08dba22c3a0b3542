// Lays out a car park in plan. Bays first line the roads that run over it. The rest is ruled into aisles with a row of
// bays on each side, on whichever bearing holds the most cars.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { allCorners, boxOf, containsConvex, rectangleAhead, simplifiedLoop } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import { intersection, offset } from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { closed, lengthOf, segmentsOf } from '../../core/geometry/segments.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import {
  aheadOf,
  bearing,
  DEG,
  distance,
  reversed,
  rightOf,
  shifted,
  turned,
  wrapAngle,
} from '../../core/geometry/vector.ts';
import { Claims } from '../vicinity/regions.ts';
import type { BorderCorner } from './borders.ts';
import { shapeOf } from './kinds.ts';
import type { Site } from './pave.ts';

/** A bay's middle, facing its closed end. */
export type Bay = Pose;

export const BAY = { widthM: 2.6, depthM: 5 };
const AISLE_M = 6.2;
const MODULE_M = 2 * BAY.depthM + AISLE_M;
/** Between a bay and the curb. */
const MARGIN_M = 0.3;
/** A row is broken after so many bays, by a way across of three. */
const LONGEST_ROW = 28;
const WAY_ACROSS = 3;
/** An entrance stays free for this far in. */
const THROAT_M = 12;
const MOST_BEARINGS = 3;
const LAMP_GAP_M = 20;
const LINE_M = 0.1;

const SLACK_M = 0.02;
const outlineOfBay = (bay: Bay) =>
  rectangleAhead(bay, SLACK_M - BAY.depthM / 2, BAY.depthM / 2 - SLACK_M, BAY.widthM / 2 - SLACK_M);

/** Bays that open onto the edges of some roads. */
function baysBeside(
  border: readonly BorderCorner[][],
  aisles: readonly string[],
  isFree: (room: Loop) => boolean,
): Bay[] {
  const [bays, taken] = [[] as Bay[], new Claims()];
  for (const loop of border) {
    let aheadM = 0;
    for (const [i, from] of loop.entries()) {
      const to = loop[(i + 1) % loop.length];
      const lengthM = distance(from, to);
      if (!aisles.includes(from.along ?? '')) aheadM = lengthM;
      while (aheadM < lengthM) {
        const edge = { ...between(from, to, aheadM / lengthM), headingRad: bearing(from, to) - Math.PI / 2 };
        const bay = shifted(edge, BAY.depthM / 2 + MARGIN_M / 2, 0);
        const fits = isFree(outlineOfBay(bay)) && taken.isFree(outlineOfBay(bay));
        if (fits) {
          bays.push(bay);
          taken.add([outlineOfBay(bay)]);
        }
        aheadM += fits ? BAY.widthM : MARGIN_M;
      }
      aheadM -= lengthM;
    }
  }
  return bays;
}

/** The bearings of a region's longest sides, and those square to them. */
function bearingsOf(region: Region): number[] {
  const sides = region
    .flatMap((loop) => segmentsOf(closed(simplifiedLoop(loop, 1 / 2))))
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const found: number[] = [];
  for (const { ax, az, bx, bz } of sides) {
    const headingRad = bearing({ x: ax, z: az }, { x: bx, z: bz });
    const isNew = found.every((other) => Math.abs(wrapAngle(4 * (other - headingRad))) > 4 * 5 * DEG);
    if (isNew && found.length < MOST_BEARINGS) found.push(headingRad);
  }
  return found.flatMap((headingRad) => [headingRad, headingRad + Math.PI / 2]);
}

/** What a bay needs: room for itself, and an aisle before it. */
interface Room {
  isFree(room: Loop): boolean;
  isDrivable(room: Loop): boolean;
}

/** Aisles on a bearing, counted from the left side of a shape. The first has a row against that side, unless `shiftM` moves it out. */
function ruled(corners: readonly Point[], headingRad: number, shiftM: number, { isFree, isDrivable }: Room): Bay[] {
  const frame = { x: corners[0].x, z: corners[0].z, headingRad };
  const {
    minX: leftM,
    maxX: rightM,
    minZ: backM,
    maxZ: frontM,
  } = boxOf(corners.map((corner) => ({ x: rightOf(frame, corner), z: aheadOf(frame, corner) })));
  const count = Math.floor((frontM - backM - 2 * MARGIN_M) / BAY.widthM);
  const bays: Bay[] = [];
  for (let aisleM = leftM + MARGIN_M + MODULE_M / 2 - shiftM; aisleM < rightM; aisleM += MODULE_M) {
    for (const side of [-1, 1]) {
      for (let n = 0; n < count; n++) {
        if (n % (LONGEST_ROW + WAY_ACROSS) >= LONGEST_ROW) continue;
        const atM = (backM + frontM) / 2 + (n - (count - 1) / 2) * BAY.widthM;
        const bay = turned(shifted(frame, atM, aisleM + (side * (AISLE_M + BAY.depthM)) / 2), (side * Math.PI) / 2);
        const aisle = (halfWidthM: number) =>
          rectangleAhead(bay, -BAY.depthM / 2 - AISLE_M, -BAY.depthM / 2, halfWidthM);
        if (!isFree(outlineOfBay(bay)) || !isDrivable(aisle(BAY.widthM / 2))) continue;
        // A row with an aisle behind it stops short of both ends, so that cars can get round.
        const isByCurb = !isDrivable(rectangleAhead(bay, BAY.depthM / 2, BAY.depthM / 2 + AISLE_M, BAY.widthM / 2));
        const across = rectangleAhead(bay, -BAY.depthM / 2, BAY.depthM / 2, BAY.widthM / 2 + AISLE_M);
        if (isByCurb || isDrivable(across)) bays.push(bay);
      }
    }
  }
  return bays;
}

/** `obstacles` are the buildings, objects and trees that stand on it. `ways` may be driven over, and not parked on. */
export function layOutBays(
  site: Site,
  region: Region,
  border: readonly BorderCorner[][],
  obstacles: readonly Region[],
  ways: readonly Region[],
): Bay[] {
  const standing = new Claims(obstacles);
  const throats = new Claims([
    ...ways,
    ...site.entrances.map((own) => [rectangleAhead(own, 0, own.lengthM + THROAT_M, own.halfWidthM + MARGIN_M)]),
  ]);
  const inner = offset(region, SLACK_M - MARGIN_M / 2, 'sharp');
  const isDrivable = (room: Loop) => containsConvex(inner, room) && standing.isFree(room);
  const isFree = (room: Loop) => isDrivable(room) && throats.isFree(room);
  const beside = baysBeside(border, site.aisles, isFree);
  for (const bay of beside) standing.add([outlineOfBay(bay)]);
  const { headingDeg } = site.place;
  const drawn = intersection(region, shapeOf(site.place));
  const bearings = headingDeg === undefined ? bearingsOf(drawn) : [headingDeg * DEG];
  const layouts = (drawn.length > 0 ? bearings : []).flatMap((headingRad) =>
    [0, Math.PI].flatMap((byRad) =>
      [0, BAY.depthM].map((shiftM) => ruled(allCorners(drawn), headingRad + byRad, shiftM, { isFree, isDrivable })),
    ),
  );
  return [...beside, ...layouts.reduce((best, bays) => (bays.length > best.length ? bays : best), [])];
}

/** The outline of each painted line between the bays. Two neighbours share theirs. */
export function linesBetween(bays: readonly Bay[]): Loop[] {
  const middles = bays.flatMap((bay) => [-1, 1].map((side) => shifted(bay, 0, (side * BAY.widthM) / 2)));
  const index = new BoxIndex(middles, (middle) => boxOf([middle]));
  return middles
    .filter((middle) => index.near(middle.x, middle.z, MARGIN_M)[0] === middle)
    .map((middle) => rectangleAhead(middle, -BAY.depthM / 2, BAY.depthM / 2, LINE_M / 2));
}

/** Lamps stand where two bays meet at their closed ends, and face the aisle. */
export function lampsAmong(bays: readonly Bay[]): Pose[] {
  const lamps: Pose[] = [];
  for (const bay of bays) {
    const lamp = reversed(shifted(bay, BAY.depthM / 2 - 0.1, BAY.widthM / 2));
    if (lamps.every((other) => distance(other, lamp) > LAMP_GAP_M)) lamps.push(lamp);
  }
  return lamps;
}
