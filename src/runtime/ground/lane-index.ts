import type { Lane } from '../../world/built/lanes.ts';
import { PlanGrid } from './plan-grid.ts';
import type { SurfaceHit } from './surface.ts';

/** A place this near to a lane is answered by one cell. In a junction, where lanes are many, most places are. */
const NEAR_M = 1;
const GRID_FINENESS = 2.5;
/** A segment's row: both its ends, then these. One row is all that a query reads, which spares the cache. */
const ROW = { startM: 6, lane: 7, size: 8 } as const;
/** Height counts this many times over, so that a sidewalk under a deck belongs to its own street. */
const HEIGHT_WEIGHT = 3;
const FARTHEST_M = 1e8;

/** Finds the lane that is nearest to a point. */
export class LaneIndex {
  readonly #lanes: readonly Lane[];
  readonly #widthsM: Float64Array;
  readonly #rows: Float64Array;
  readonly #grid: PlanGrid;
  /** The best so far: its segment, its weighted squared distance, and how far along the segment. */
  readonly #best = { segment: -1, squareM: 0.5, share: 0.5 };

  constructor(lanes: readonly Lane[]) {
    const count = lanes.reduce((sum, { points }) => sum + Math.max(0, points.length - 1), 0);
    this.#lanes = lanes;
    this.#widthsM = Float64Array.from(lanes, ({ widthM }) => widthM);
    this.#rows = new Float64Array(count * ROW.size);
    const ends = new Float64Array(count * 6);
    let segment = 0;
    lanes.forEach(({ points }, lane) => {
      for (let i = 1, atM = 0; i < points.length; i++, segment++) {
        const both = [...points[i - 1], ...points[i]];
        ends.set(both, segment * 6);
        this.#rows.set([...both, atM, lane], segment * ROW.size);
        atM += this.#lengthOf(segment);
      }
    });
    this.#grid = new PlanGrid(ends, 2, NEAR_M, GRID_FINENESS);
  }

  /** Sets the hit's lane and its place in that lane, from the hit's position. */
  locate(hit: SurfaceHit): boolean {
    const grid = this.#grid;
    const best = this.#best;
    if (grid.found.length === 0 || !Number.isFinite(hit.x + hit.y + hit.z)) return false;
    best.segment = -1;
    best.squareM = Number.POSITIVE_INFINITY;
    const cell = grid.cellAt(hit.x, hit.z);
    this.#search(hit, grid.items, grid.starts[cell], grid.starts[cell + 1]);
    for (let coveredM = NEAR_M; best.squareM > coveredM * coveredM && coveredM < FARTHEST_M; ) {
      coveredM = Math.min(3 * coveredM, Math.sqrt(best.squareM) + 1e-6);
      this.#search(hit, grid.found, 0, grid.gatherAround(hit.x, hit.z, coveredM - NEAR_M));
    }
    if (best.segment < 0) return false;

    const p = this.#rows;
    const k = best.segment * ROW.size;
    const dx = p[k + 3] - p[k];
    const dz = p[k + 5] - p[k + 2];
    const lane = p[k + ROW.lane] | 0;
    hit.lane = this.#lanes[lane];
    hit.distanceM = p[k + ROW.startM] + best.share * this.#lengthOf(best.segment);
    hit.lateralM = ((hit.z - p[k + 2]) * dx - (hit.x - p[k]) * dz) / (Math.sqrt(dx * dx + dz * dz) || 1);
    hit.edgeM = this.#widthsM[lane] / 2 - Math.abs(hit.lateralM);
    return true;
  }

  #search(hit: SurfaceHit, segments: Uint32Array, from: number, to: number): void {
    const p = this.#rows;
    const best = this.#best;
    for (let i = from; i < to; i++) {
      const k = segments[i] * ROW.size;
      const dx = p[k + 3] - p[k];
      const dz = p[k + 5] - p[k + 2];
      const x = hit.x - p[k];
      const z = hit.z - p[k + 2];
      const along = x * dx + z * dz;
      const whole = dx * dx + dz * dz;
      const share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
      const offX = x - share * dx;
      const offY = (hit.y - p[k + 1] - share * (p[k + 4] - p[k + 1])) * HEIGHT_WEIGHT;
      const offZ = z - share * dz;
      const squareM = offX * offX + offY * offY + offZ * offZ;
      if (squareM >= best.squareM) continue;
      best.segment = segments[i];
      best.squareM = squareM;
      best.share = share;
    }
  }

  #lengthOf(segment: number): number {
    const p = this.#rows;
    const k = segment * ROW.size;
    return Math.sqrt((p[k + 3] - p[k]) ** 2 + (p[k + 4] - p[k + 1]) ** 2 + (p[k + 5] - p[k + 2]) ** 2);
  }
}
