// Lays flush rails and zebra stripes on the finished surfaces.

import { crossing, runsOf } from '../../core/geometry/polyline.ts';
import { stepsAlong } from '../../core/geometry/segments.ts';
import { bearing, type Point, type Pose, planOf, reversed, shifted } from '../../core/geometry/vector.ts';
import { PartSet } from '../../roads/part-set.ts';
import { sweepCorners } from '../../roads/roadside/sweeps.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import { besideLine, GAUGE_M } from '../../scenery/ways/way-fittings.ts';
import { straightened } from '../../scenery/ways/way-shape.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { nearestOnLine, planDistance } from '../../world/built/walk-pieces.ts';
import type { Floors } from './floors.ts';
import type { Inlay } from './way-lines.ts';

const LIFT_M = 0.022;
const SLACK_M = 1;
const STEP_M = 0.75;
const RAIL_HALF_WIDTH_M = 0.055;
const STRIPE = { widthM: 0.5, everyM: 1 };
/** A warning stands this far before the rails, and this far out from the lane's edge. */
const WARNING = { beforeM: 5, outM: 1 };

/** A band along a line, wherever it has a floor. */
function addBand(
  parts: PartSet,
  material: string,
  line: Point[],
  halfWidthM: number,
  heightAt: (point: Point) => number | undefined,
): void {
  const felt = [...stepsAlong(line, STEP_M), line[line.length - 1]].map((point) => ({ ...point, y: heightAt(point) }));
  for (const run of runsOf(felt, (a, b) => a.y !== undefined && b.y !== undefined) as SurfacePoint[][]) {
    const middle = straightened(run);
    const sides = [-1, 1].map((side) => besideLine(middle, side * halfWidthM));
    const rows = middle.map(({ y }, i) =>
      sides.map((side) => ({ ...side[i], y: Math.max(y - 0.02, Math.min(y + 0.02, heightAt(side[i]) ?? y)) + LIFT_M })),
    );
    sweepCorners(parts.mesh('paint', material), rows, true);
  }
}

export function layInlay(floors: Floors, { id, kind, points, widthM }: Inlay): MeshPart[] {
  const parts = new PartSet({ kind: 'way', id });
  const floorAt = (point: Point) => floors.near(point, nearestOnLine(points, [point.x, 0, point.z]).at[1], SLACK_M);
  const line = points.map(planOf);
  if (kind === 'zebra') {
    const [from, to] = [points[0], points[points.length - 1]];
    const start = { ...line[0], headingRad: bearing(line[0], line[line.length - 1]) };
    const roadY = (point: Point) => [floorAt(point)].find((floor) => floor?.isRoad)?.y;
    for (let atM = STRIPE.everyM / 2; atM < planDistance(from, to); atM += STRIPE.everyM) {
      if ([-1, 1].some((side) => roadY(shifted(start, atM + side * STRIPE.widthM * 1.5, 0)) === undefined)) continue;
      const stripe = [-1, 1].map((side) => shifted(start, atM, (side * widthM) / 2));
      addBand(parts, 'paint-white', stripe, STRIPE.widthM / 2, roadY);
    }
  } else {
    for (const side of [-1, 1])
      addBand(parts, 'metal', besideLine(line, (side * GAUGE_M) / 2), RAIL_HALF_WIDTH_M, (point) => floorAt(point)?.y);
  }
  return parts.finish().map((part) => ({ ...part, solid: false }));
}

/** Where the signs of a level crossing should stand: beside each kerbside lane, facing its traffic. */
export function warningsAt(
  { points }: Inlay,
  lanes: readonly Lane[],
  driveOn: 'left' | 'right',
): (Pose & { y: number })[] {
  return lanes
    .filter((lane) => lane[driveOn] === undefined)
    .flatMap((lane) =>
      lane.points.slice(1).flatMap((to, i) => {
        const [a, b] = [planOf(lane.points[i]), planOf(to)];
        const met = points.slice(1).flatMap((end, k) => {
          const shares = Math.abs(end[1] - to[1]) < 2 ? crossing(a, b, planOf(points[k]), planOf(end)) : undefined;
          return shares ? [shares[0]] : [];
        });
        const outM = (driveOn === 'right' ? 1 : -1) * (lane.widthM / 2 + WARNING.outM);
        const aheadM = met[0] * planDistance(lane.points[i], to) - WARNING.beforeM;
        return met.length > 0
          ? { ...reversed(shifted({ ...a, headingRad: bearing(a, b) }, aheadM, outM)), y: to[1] }
          : [];
      }),
    );
}
