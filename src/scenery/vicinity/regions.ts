// Regions of the plan, and quick answers about the few of them that lie near one tile.

import { once, weaklyMemoized } from '../../core/collections/memoized.ts';
import {
  allCorners,
  areaWithin,
  type Box,
  boxesMeet,
  boxOf,
  clippedToConvex,
  inBox,
} from '../../core/geometry/loops.ts';
import { areaOf, type Loop, type Region, signedArea, windingRound } from '../../core/geometry/polygons.ts';
import { containing } from '../../core/geometry/region-index.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { lerp } from '../../core/geometry/vector.ts';
import type { Outlined } from '../../world/document/outlined.ts';
import { regionOf } from '../../world/document/outlined.ts';

/** The land that an entry with an outline covers. */
export interface Tract {
  region: Region;
  box: Box;
  areaM2: number;
  contains(point: Point): boolean;
}

/** Less than this much of a claim is no overlap, and less than this much of a road is none. */
const LEAST_CLAIM_M2 = 0.01;
const LEAST_ROAD_M2 = 1e-4;

export const boxOfLoop = weaklyMemoized((loop: readonly Point[]) => boxOf(loop));
export const boxOfRegion = weaklyMemoized((region: Region) => boxOf(allCorners(region)));

export const tractOf = weaklyMemoized((entry: Outlined): Tract => {
  const region = regionOf(entry);
  const box = boxOfRegion(region);
  const index = once(() => containing(region));
  return {
    region,
    box,
    areaM2: areaOf(region),
    contains: (point) => inBox(box, point) && index()(point),
  };
});

/** Finds the first of some entries that covers a point. */
export function firstCovering<Entry extends Outlined>(entries: readonly Entry[]): (point: Point) => Entry | undefined {
  const tracts = entries.map(tractOf);
  return (point) => entries.find((_, i) => tracts[i].contains(point));
}

/** The land that is taken, by buildings, paths and the like. */
export class Claims {
  readonly regions: Region[] = [];
  readonly #boxes: Box[] = [];

  constructor(regions: readonly Region[] = []) {
    for (const region of regions) this.add(region);
  }

  add(region: Region): void {
    this.regions.push(region);
    this.#boxes.push(boxOfRegion(region));
  }

  /** The claims that reach into a convex, counter-clockwise loop. */
  within(convex: Loop): Region[] {
    const box = boxOf(convex);
    return this.regions.filter(
      (region, i) => boxesMeet(this.#boxes[i], box) && areaWithin(region, convex) > LEAST_CLAIM_M2,
    );
  }

  isFree(convex: Loop): boolean {
    return this.within(convex).length === 0;
  }
}

/** The land that roads and their roadsides cover: what their rings wind round. */
export class RoadCover {
  readonly #rings: { points: Loop; box: Box }[];

  constructor(rings: readonly { points: Loop }[]) {
    this.#rings = rings.map(({ points }) => ({ points, box: boxOfLoop(points) }));
  }

  contains(point: Point): boolean {
    let winding = 0;
    for (const { points, box } of this.#rings) if (inBox(box, point)) winding += windingRound(points, point);
    return winding > 0;
  }

  /** How far it is from a point to the road in the direction of a unit vector, if that is within `mostM`. */
  distanceAlong(from: Point, way: Point, mostM: number): number | undefined {
    if (this.contains(from)) return 0;
    const reach = boxOf([from, { x: from.x + way.x * mostM, z: from.z + way.z * mostM }]);
    const asideOf = ({ x, z }: Point) => (x - from.x) * way.z - (z - from.z) * way.x;
    let nearestM = Number.POSITIVE_INFINITY;
    for (const { points, box } of this.#rings) {
      if (!boxesMeet(box, reach)) continue;
      let a = points[points.length - 1];
      let aM = asideOf(a);
      for (const b of points) {
        const bM = asideOf(b);
        if (aM > 0 !== bM > 0) {
          const t = aM / (aM - bM);
          const aheadM = (lerp(a.x, b.x, t) - from.x) * way.x + (lerp(a.z, b.z, t) - from.z) * way.z;
          if (aheadM >= 0 && aheadM < nearestM) nearestM = aheadM;
        }
        a = b;
        aM = bM;
      }
    }
    return nearestM <= mostM ? nearestM : undefined;
  }

  /** What lies inside a convex, counter-clockwise loop, in pieces that may abut. Empty if nothing does. */
  within(convex: Loop): Region {
    const reach = boxOf(convex);
    const inside: Region = [];
    for (const { points, box } of this.#rings) {
      if (!boxesMeet(box, reach)) continue;
      const loop = clippedToConvex(points, convex);
      if (Math.abs(signedArea(loop)) > LEAST_ROAD_M2) inside.push(loop);
    }
    return areaOf(inside) > LEAST_ROAD_M2 ? inside : [];
  }
}
