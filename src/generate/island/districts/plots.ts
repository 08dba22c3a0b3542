import { boxOf, rectangleAt } from '../../../core/geometry/loops.ts';
import type { Loop } from '../../../core/geometry/polygons.ts';
import {
  DEG,
  distance,
  type Point,
  type Pose,
  positiveAngle,
  shifted,
  toDecimals,
} from '../../../core/geometry/vector.ts';
import type { Landmark } from '../../../world/document/schema/settlement.ts';
import { routeHeightAt } from '../../routing/alignment.ts';
import type { RouteEnd } from '../../routing/types.ts';
import type { Engineer } from '../roads/engineer.ts';
import type { LaidRoad } from '../roads/network.ts';
import { portsNear, type RoadExit } from '../roads/ports.ts';
import { pointsIn } from '../shapes.ts';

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
  x: toDecimals(x, 1),
  z: toDecimals(z, 1),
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

const LONGEST_SPUR_M = 800;
const PORTS = { withinM: 160, tries: 2 };
/** A search that fails is slow, so none starts for a shorter street, or one that must wind to climb. */
const SHORTEST_M = 70;
const STEEPEST_SPUR = 0.08;
const MARGIN_M = 110;
/** The least distance from a turning circle's middle to the next road. */
const END_ROOM_M = 34;

/** A street from the nearest road to one of some dead ends near `aim`. */
export function laySpur(engineer: Engineer, aim: Point, ends: RouteEnd[]): LaidRoad | undefined {
  const { network, ground } = engineer;
  const nearest = network.nearest(aim, LONGEST_SPUR_M);
  const to = ends.filter(({ x, z }) => network.distanceAt(x, z, END_ROOM_M) >= END_ROOM_M);
  if (!nearest) return undefined;
  const mayReach = (port: RoadExit, end: RouteEnd) =>
    distance(port, end) > SHORTEST_M &&
    Math.abs((end.y ?? ground.heightAt(end.x, end.z)) - port.y) < STEEPEST_SPUR * distance(port, end);
  const ports = portsNear(network, ground, nearest, PORTS.withinM, aim).filter((port) =>
    to.some((end) => mayReach(port, end)),
  );
  for (const from of ports.slice(0, PORTS.tries)) {
    const longestM = MARGIN_M + 1.6 * distance(from, aim);
    const way = engineer.lay({ from, to, roadClass: 'street', area: boxOf([from, ...to], MARGIN_M), longestM });
    if (way) return way;
  }
  return undefined;
}
