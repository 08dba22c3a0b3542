import type { Loop } from '../../../core/geometry/polygons.ts';
import { DEG, distance, type Point, type Pose, positiveAngle, shifted } from '../../../core/geometry/vector.ts';
import type { Landmark } from '../../../world/document/schema/settlement.ts';
import { routeHeightAt } from '../../routing/alignment.ts';
import type { Engineer } from '../roads/engineer.ts';
import { pointsIn, rectangleAt } from '../shapes.ts';

/** The room that a landmark needs. */
interface PlotSize {
  depth: number;
  width: number;
}

/** The distance from a road's middle to the back of its sidewalk. */
export const ROADSIDE_M = 8.5;
const PROBE_M = 7;
const BANK_M = 8;
const LOWEST_Y = 1.5;
const STEEPEST = 0.13;
const MOST_STEP_M = 2;
/** A metre between a plot's highest and lowest ground is as bad as lying this much farther off. */
const UNEVEN_M = 18;

export const landmarkAt = (kind: Landmark['kind'], { x, z, headingRad }: Pose, lengthM?: number): Landmark => ({
  kind,
  x: Math.round(x * 10) / 10,
  z: Math.round(z * 10) / 10,
  headingDeg: Math.round(positiveAngle(headingRad) / DEG),
  ...(lengthM && { lengthM }),
});

/** The difference between a rectangle's lowest and highest ground. It is infinite unless all of it is free and dry. */
export function unevennessM(engineer: Engineer, outline: Loop): number {
  const { ground, network } = engineer;
  const heights: number[] = [];
  for (const { x, z } of pointsIn(outline, PROBE_M)) {
    const y = ground.heightAt(x, z);
    const isTaken = engineer.isReserved(x, z) || network.distanceAt(x, z, ROADSIDE_M) < ROADSIDE_M - 1;
    if (isTaken || y < LOWEST_Y || ground.waterAt(x, z) !== undefined || ground.riverDistanceAt(x, z) < BANK_M)
      return Infinity;
    heights.push(y);
  }
  return Math.max(...heights) - Math.min(...heights);
}

/** Reserves the best level plot that faces a road near a place. */
export function reservePlot(
  engineer: Engineer,
  near: Point,
  withinM: number,
  { depth, width }: PlotSize,
  allows: (middle: Point) => boolean = () => true,
): Pose | undefined {
  let [best, leastM]: [Pose | undefined, number] = [undefined, Infinity];
  for (const { way, alongM } of engineer.network.near(near, withinM).filter((_, i) => i % 2 === 0)) {
    const onRoad = way.path.at(alongM);
    for (const side of [-1, 1]) {
      const facing = { ...onRoad, headingRad: onRoad.headingRad + (side * Math.PI) / 2 };
      const pose = { ...facing, ...shifted(facing, -ROADSIDE_M - depth / 2, 0) };
      const front = shifted(facing, -ROADSIDE_M, 0);
      const stepM = Math.abs(engineer.ground.heightAt(front.x, front.z) - routeHeightAt(way, alongM));
      if (distance(pose, near) > leastM || stepM > MOST_STEP_M || !allows(pose)) continue;
      const unevenM = unevennessM(engineer, rectangleAt(pose, depth, width));
      const flawM = distance(pose, near) + UNEVEN_M * (unevenM + stepM);
      if (unevenM < STEEPEST * Math.hypot(depth, width) && flawM < leastM) [best, leastM] = [pose, flawM];
    }
  }
  if (best) engineer.reserve(best, depth, width);
  return best;
}
