import { between, nearestShare } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point, planOf } from '../../core/geometry/vector.ts';
import type { Lane, LaneGraph } from '../built/lanes.ts';

/** How high the built roads lie, read from their lanes. */
export class LaneHeights {
  readonly #byRoad = new Map<string, Lane[]>();

  constructor({ lanes, junctions }: Pick<LaneGraph, 'lanes' | 'junctions'>) {
    const byId = new Map(lanes.map((lane) => [lane.id, lane]));
    const add = (road: string, more: Lane[]) => this.#byRoad.set(road, [...(this.#byRoad.get(road) ?? []), ...more]);
    for (const lane of lanes) if (lane.road !== undefined) add(lane.road, [lane]);
    // A road's own lanes stop short of its junctions.
    for (const junction of junctions) {
      const through = junction.lanes.flatMap((id) => byId.get(id) ?? []);
      for (const { road } of junction.arms) add(road, through);
    }
  }

  /** The height of the road's surface at, or nearest to, a point. There is none for a road that has no lanes. */
  at(road: string, point: Point): number | undefined {
    let nearestM = Infinity;
    let y: number | undefined;
    for (const { points, crossSlopes } of this.#byRoad.get(road) ?? []) {
      for (let i = 1; i < points.length; i++) {
        const [a, b] = [points[i - 1], points[i]].map(planOf);
        const share = nearestShare(a, b, point);
        const gapM = distance(between(a, b, share), point);
        if (gapM >= nearestM) continue;
        const rightM = ((point.z - a.z) * (b.x - a.x) - (point.x - a.x) * (b.z - a.z)) / (distance(a, b) || 1);
        nearestM = gapM;
        y = lerp(points[i - 1][1], points[i][1], share) + rightM * lerp(crossSlopes[i - 1], crossSlopes[i], share);
      }
    }
    return y;
  }
}
