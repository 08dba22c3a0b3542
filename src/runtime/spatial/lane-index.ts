import type { Xyz } from '../../core/geometry/mutable-vector.ts';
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

/** Where a point lies in a lane. */
interface LaneOffsets {
  /** From the lane's start. */
  distanceM: number;
  /** How far the point lies to the right of the lane. */
  lateralM: number;
}

/** Finds the nearest lane for ground queries, without allocating. */
export class LaneIndex {
  readonly #rows: Float64Array;
  readonly #grid: PlanGrid;
  /** The best so far: its segment, its weighted squared distance, and how far along the segment. */
  readonly #best = { segment: -1, squareM: 0.5, share: 0.5 };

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

  /**
   * The index of the nearest lane, however far, or -1 if there are none. Height counts `heightWeight` times over.
   * It allocates nothing: the point's place in that lane is written to `out`.
   */
  locate(point: Xyz, heightWeight: number, out: LaneOffsets): number {
    const grid = this.#grid;
    const best = this.#best;
    if (grid.found.length === 0 || !Number.isFinite(point.x + point.y + point.z)) return -1;
    best.segment = -1;
    best.squareM = Infinity;
    const cell = grid.cellAt(point.x, point.z);
    this.#search(point, heightWeight, grid.items, grid.starts[cell], grid.starts[cell + 1]);
    for (let coveredM = NEAR_M; best.squareM > coveredM * coveredM && coveredM < FARTHEST_M; ) {
      coveredM = Math.min(3 * coveredM, Math.sqrt(best.squareM) + 1e-6);
      this.#search(point, heightWeight, grid.found, 0, grid.gatherAround(point.x, point.z, coveredM - NEAR_M));
    }
    return best.segment < 0 ? -1 : this.#describe(point, out);
  }

  #search(point: Xyz, heightWeight: number, segments: Uint32Array, from: number, to: number): void {
    const p = this.#rows;
    const best = this.#best;
    for (let i = from; i < to; i++) {
      const k = segments[i] * ROW.size;
      const dx = p[k + 3] - p[k];
      const dz = p[k + 5] - p[k + 2];
      const x = point.x - p[k];
      const z = point.z - p[k + 2];
      const share = projectedShare(x, z, dx, dz);
      const offX = x - share * dx;
      const offY = (point.y - p[k + 1] - share * (p[k + 4] - p[k + 1])) * heightWeight;
      const offZ = z - share * dz;
      const squareM = offX * offX + offY * offY + offZ * offZ;
      if (squareM >= best.squareM) continue;
      best.segment = segments[i];
      best.squareM = squareM;
      best.share = share;
    }
  }

  /** Writes the point's place on the best segment, and returns that segment's lane. */
  #describe(point: Xyz, out: LaneOffsets): number {
    const p = this.#rows;
    const best = this.#best;
    const k = best.segment * ROW.size;
    const dx = p[k + 3] - p[k];
    const dz = p[k + 5] - p[k + 2];
    out.distanceM = p[k + ROW.startM] + best.share * this.#lengthOf(k);
    out.lateralM = ((point.z - p[k + 2]) * dx - (point.x - p[k]) * dz) / (length2(dx, dz) || 1);
    return p[k + ROW.lane] | 0;
  }

  #lengthOf(row: number): number {
    const p = this.#rows;
    return Math.sqrt((p[row + 3] - p[row]) ** 2 + (p[row + 4] - p[row + 1]) ** 2 + (p[row + 5] - p[row + 2]) ** 2);
  }
}
