// What the roads leave of a way, seen from above, and its height at each place.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { counterClockwise, difference, offset, type Region, stroke, union } from '../../core/geometry/polygons.ts';
import { distanceToSegment, nearestShare, simplify } from '../../core/geometry/polyline.ts';
import { bearing, distance, lerp, type Point, type Pose, shifted } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import { type Footprint, HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import { RoadEdges, reachable } from '../places/borders.ts';
import { boxOfRegion } from '../vicinity/regions.ts';
import { Crossed } from './crossed.ts';
import type { Way } from './list-ways.ts';
import { CLEAR_M } from './survey-way.ts';

export interface WayPoint extends SurfacePoint {
  isOnRoad: boolean;
}

export interface WayOrder extends Footprint {
  way: Way;
  points: WayPoint[];
  /** The mapped water that a river runs into. */
  lakes: Region;
}

/** A way meets the edge of a road that lies this near its own height. */
const FLUSH_M = 0.45;
const FLUSH_GRADE = 0.6;
/** Heights may miss their clearance by this much. */
const SLACK_M = 0.3;
const STRAIGHT_M = 0.02;

/** The points without those that lie, within 2 cm, on the straight line between their neighbours. */
export const straightened = <P extends SurfacePoint>(points: readonly P[]) =>
  simplify(points, STRAIGHT_M, (a, b, point) =>
    Math.max(distanceToSegment(a, b, point), Math.abs(lerp(a.y, b.y, nearestShare(a, b, point)) - point.y)),
  );

export class WayShape {
  readonly way: Way;
  readonly points: WayPoint[];
  readonly crossed: Crossed;
  readonly edges: RoadEdges;
  readonly region: Region;
  /** Each faces out of the way. */
  readonly ends: [Pose, Pose];
  readonly #steps: BoxIndex<number>;

  constructor(order: WayOrder) {
    const { way, points } = order;
    [this.way, this.points, this.crossed] = [way, points, new Crossed(order, boxOf(points, way.widthM + 2))];
    const endOf = (end: Point, inner: Point): Pose => ({ x: end.x, z: end.z, headingRad: bearing(inner, end) });
    this.ends = [endOf(points[0], points[1]), endOf(points[points.length - 1], points[points.length - 2])];
    this.#steps = new BoxIndex([...points.keys()].slice(1), (i) => boxOf([points[i - 1], points[i]]));
    const whole = this.#whole();
    const rings = way.structure
      ? order.rings.filter((ring) => this.#touches({ rings: [ring], corridors: [] }))
      : order.rings;
    this.edges = new RoadEdges(rings, boxOfRegion(whole));
    const taken = [
      ...rings.map((ring) => ring.points),
      ...offset(this.#spansInTheWay(), 0.02, 'sharp'),
      ...order.lakes,
    ];
    this.region = reachable(difference(whole, taken), this.edges, {
      costAt: (point, y) => (way.use !== 'water' && Math.abs(y - this.heightAt(point)) < FLUSH_M ? 0 : Infinity),
      gradeAt: () => FLUSH_GRADE,
    });
  }

  /** That of the nearest place on its middle line. */
  heightAt(point: Point): number {
    let [bestY, bestM] = [this.points[0].y, Infinity];
    for (const i of this.#steps.near(point.x, point.z, this.way.widthM + 1)) {
      const [a, b] = [this.points[i - 1], this.points[i]];
      const awayM = distanceToSegment(a, b, point);
      if (awayM < bestM) [bestY, bestM] = [lerp(a.y, b.y, nearestShare(a, b, point)), awayM];
    }
    return bestY;
  }

  /** Where other ways go on at its level, each end gets a cap, which fills the wedge between them. */
  #whole(): Region {
    const { widthM, ends, structure } = this.way;
    const halfM = widthM / 2;
    const caps = this.ends.flatMap((end, i) => {
      if (ends[i].degree === 1 || ends[i].onward !== structure) return [];
      const corners = [
        [-0.05, -1],
        [0, -1],
        [0.9, -0.45],
        [0.9, 0.45],
        [0, 1],
        [-0.05, 1],
      ];
      return [counterClockwise(corners.map(([ahead, right]): Point => shifted(end, ahead * halfM, right * halfM)))];
    });
    const line = simplify<Point>(this.points, STRAIGHT_M, distanceToSegment);
    const isLoop = distance(line[0], line[line.length - 1]) < STRAIGHT_M;
    return union([...stroke([isLoop ? this.points : line], halfM, 'flat'), ...caps]);
  }

  #isClear(overM: number): boolean {
    const { use, structure } = this.way;
    const underM = use === 'water' ? SLAB_M : use === 'foot' && !structure ? CLEAR_M.person : CLEAR_M.traffic;
    return overM > HEADROOM_M + SLAB_M || -overM > underM - SLACK_M;
  }

  /** Whether a bridge or a tunnel comes too near some roads on the ground to pass them. */
  #touches(roads: Footprint): boolean {
    const crossed = new Crossed(roads, boxOf(this.points, this.way.widthM + 2));
    return this.points.some((point) => {
      const roadY = crossed.groundRoadY(point, this.way.widthM / 2 + 1.5);
      return roadY !== undefined && !this.#isClear(point.y - roadY);
    });
  }

  #spansInTheWay(): Region {
    const met = this.points.flatMap((point) =>
      this.crossed.spansAt(point, this.way.widthM / 2 + 1.5).filter(({ y }) => !this.#isClear(point.y - y)),
    );
    return [...new Set(met.map(({ span }) => span.quad))];
  }
}
