import { projectedShare } from '../../core/geometry/polyline.ts';
import { length2 } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { PlanGrid } from './plan-grid.ts';

/** A point this near to a lane is answered from one cell. In a junction, where lanes are many, most points are. */
const NEAR_M = 1;
const GRID_FINENESS = 2.5;
/** A segment's row holds both its ends and then these. A query reads only that row, which spares the cache. */
const ROW = { startM: 6, lane: 7, size: 8 } as const;
const FARTHEST_M = 1e8;

/** The place on a lane that is nearest to a point. */
export class LaneProjection {
  /** An index into the lanes. */
  lane = 0;
  /** From the lane's start. */
  distanceM = 0.5;
  /** How far the point lies to the right of the lane. */
  lateralM = 0.5;
  /** From the point to the lane, with height weighted as the query asked. */
  apartM = 0.5;
}

/** Finds lanes by place, for ground queries and for traffic. */
export class LaneIndex {
  readonly #rows: Float64Array;
  readonly #grid: PlanGrid;
  /** The point that is asked about, and the best so far. They are fields so that a query boxes no numbers. */
  readonly #query = { x: 0.5, y: 0.5, z: 0.5, heightWeight: 0.5, segment: -1, squareM: 0.5, share: 0.5 };

  constructor(lanes: readonly Pick<Lane, 'points'>[]) {
    const lines = lanes.map(({ points }) => (points.length === 1 ? [points[0], points[0]] : points));
    const count = lines.reduce((sum, points) => sum + Math.max(0, points.length - 1), 0);
    const rows = new Float64Array(count * ROW.size);
    const ends = new Float64Array(count * 6);
    this.#rows = rows;
    let segment = 0;
    lines.forEach((points, lane) => {
      for (let i = 1, atM = 0; i < points.length; i++, segment++) {
        const k = segment * ROW.size;
        for (let n = 0; n < 6; n++) ends[segment * 6 + n] = rows[k + n] = points[n < 3 ? i - 1 : i][n % 3];
        rows[k + ROW.startM] = atM;
        rows[k + ROW.lane] = lane;
        atM += this.#lengthOf(k);
      }
    });
    this.#grid = new PlanGrid(ends, 2, NEAR_M, GRID_FINENESS);
  }

  /** Finds the nearest lane, however far. Height counts `heightWeight` times over. It is false if there are no lanes. */
  nearest(point: { x: number; y: number; z: number }, heightWeight: number, out: LaneProjection): boolean {
    const grid = this.#grid;
    const query = this.#query;
    if (grid.found.length === 0 || !Number.isFinite(point.x + point.y + point.z)) return false;
    this.#begin(point, heightWeight);
    const cell = grid.cellAt(point.x, point.z);
    this.#search(grid.items, grid.starts[cell], grid.starts[cell + 1]);
    for (let coveredM = NEAR_M; query.squareM > coveredM * coveredM && coveredM < FARTHEST_M; ) {
      coveredM = Math.min(3 * coveredM, Math.sqrt(query.squareM) + 1e-6);
      this.#search(grid.found, 0, grid.gatherAround(point.x, point.z, coveredM - NEAR_M));
    }
    if (query.segment >= 0) this.#describe(out);
    return query.segment >= 0;
  }

  /** The nearest place of each lane that comes within `radiusM` in plan, in order of lane. With `y`, height counts too. */
  within(x: number, z: number, radiusM: number, y?: number): LaneProjection[] {
    const point = { x, y: y ?? 0, z };
    const { found } = this.#grid;
    const nearest = new Map<number, LaneProjection>();
    const measure = (i: number, heightWeight: number) => {
      this.#begin(point, heightWeight);
      this.#search(found, i, i + 1);
      return Math.sqrt(this.#query.squareM);
    };
    for (let i = 0, count = this.#grid.gatherAround(x, z, Math.max(0, radiusM - NEAR_M)); i < count; i++) {
      const planM = measure(i, 0);
      if (!(planM <= radiusM)) continue;
      const apartM = y === undefined ? planM : measure(i, 1);
      const lane = this.#rows[found[i] * ROW.size + ROW.lane];
      const best = nearest.get(lane);
      if (!best || apartM < best.apartM) nearest.set(lane, this.#describe(best ?? new LaneProjection()));
    }
    return [...nearest.values()].sort((a, b) => a.lane - b.lane);
  }

  #begin(point: { x: number; y: number; z: number }, heightWeight: number): void {
    const query = this.#query;
    query.x = point.x;
    query.y = point.y;
    query.z = point.z;
    query.heightWeight = heightWeight;
    query.segment = -1;
    query.squareM = Number.POSITIVE_INFINITY;
  }

  #search(segments: Uint32Array, from: number, to: number): void {
    const p = this.#rows;
    const query = this.#query;
    for (let i = from; i < to; i++) {
      const k = segments[i] * ROW.size;
      const dx = p[k + 3] - p[k];
      const dz = p[k + 5] - p[k + 2];
      const x = query.x - p[k];
      const z = query.z - p[k + 2];
      const share = projectedShare(x, z, dx, dz);
      const offX = x - share * dx;
      const offY = (query.y - p[k + 1] - share * (p[k + 4] - p[k + 1])) * query.heightWeight;
      const offZ = z - share * dz;
      const squareM = offX * offX + offY * offY + offZ * offZ;
      if (squareM >= query.squareM) continue;
      query.segment = segments[i];
      query.squareM = squareM;
      query.share = share;
    }
  }

  #describe(out: LaneProjection): LaneProjection {
    const p = this.#rows;
    const query = this.#query;
    const k = query.segment * ROW.size;
    const dx = p[k + 3] - p[k];
    const dz = p[k + 5] - p[k + 2];
    out.lane = p[k + ROW.lane] | 0;
    out.distanceM = p[k + ROW.startM] + query.share * this.#lengthOf(k);
    out.lateralM = ((query.z - p[k + 2]) * dx - (query.x - p[k]) * dz) / (length2(dx, dz) || 1);
    out.apartM = Math.sqrt(query.squareM);
    return out;
  }

  #lengthOf(row: number): number {
    const p = this.#rows;
    return Math.sqrt((p[row + 3] - p[row]) ** 2 + (p[row + 4] - p[row + 1]) ** 2 + (p[row + 5] - p[row + 2]) ** 2);
  }
}
