import type { Lane } from '../../model/lanes.ts';
import { PlanGrid } from './plan-grid.ts';
import type { SurfaceHit } from './surface.ts';

/** A place on a carriageway is this near to a lane, and so is answered by one cell. */
const NEAR_M = 2.5;
/** Height counts this many times over, so that a sidewalk under a deck belongs to its own street. */
const HEIGHT_WEIGHT = 3;
const FARTHEST_M = 1e8;

/** Finds the lane that is nearest to a point. */
export class LaneIndex {
  readonly #lanes: readonly Lane[];
  /** Both ends of every segment of every lane. */
  readonly #ends: Float64Array;
  readonly #laneOfSegment: Uint32Array;
  readonly #startsM: Float64Array;
  readonly #grid: PlanGrid;
  /** The best so far: its segment, its weighted squared distance, and how far along the segment. */
  readonly #best = { segment: -1, squareM: 0.5, share: 0.5 };

  constructor(lanes: readonly Lane[]) {
    const count = lanes.reduce((sum, { points }) => sum + Math.max(0, points.length - 1), 0);
    this.#lanes = lanes;
    this.#ends = new Float64Array(count * 6);
    this.#laneOfSegment = new Uint32Array(count);
    this.#startsM = new Float64Array(count);
    let segment = 0;
    lanes.forEach(({ points }, lane) => {
      for (let i = 1, atM = 0; i < points.length; i++, segment++) {
        this.#ends.set(points[i - 1], segment * 6);
        this.#ends.set(points[i], segment * 6 + 3);
        this.#laneOfSegment[segment] = lane;
        this.#startsM[segment] = atM;
        atM += this.#lengthOf(segment);
      }
    });
    this.#grid = new PlanGrid(this.#ends, 2, NEAR_M);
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

    const p = this.#ends;
    const k = best.segment * 6;
    const dx = p[k + 3] - p[k];
    const dz = p[k + 5] - p[k + 2];
    const lane = this.#lanes[this.#laneOfSegment[best.segment]];
    hit.lane = lane;
    hit.distanceM = this.#startsM[best.segment] + best.share * this.#lengthOf(best.segment);
    hit.lateralM = ((hit.z - p[k + 2]) * dx - (hit.x - p[k]) * dz) / (Math.sqrt(dx * dx + dz * dz) || 1);
    hit.edgeM = lane.widthM / 2 - Math.abs(hit.lateralM);
    return true;
  }

  #search(hit: SurfaceHit, segments: Uint32Array, from: number, to: number): void {
    const p = this.#ends;
    const best = this.#best;
    for (let i = from; i < to; i++) {
      const k = segments[i] * 6;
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
    const p = this.#ends;
    const k = segment * 6;
    return Math.sqrt((p[k + 3] - p[k]) ** 2 + (p[k + 4] - p[k + 1]) ** 2 + (p[k + 5] - p[k + 2]) ** 2);
  }
}
