import { listOf } from '../../../core/collections/group-by.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { projectedShare } from '../../../core/geometry/polyline.ts';
import { length2, lerp } from '../../../core/geometry/vector.ts';
import type { LanePaths } from '../../../roads/conflicts/lane-paths.ts';

/** The place on a lane that is nearest to a point. */
export interface LaneProjection {
  lane: number;
  distanceM: number;
  apartM: number;
}

const FIRST_SEARCH_M = 8;

/** Finds lanes by place. It indexes only their boxes, so it is quick to make again when a graph changes. */
export class Locator {
  readonly boxes: Box[];
  readonly #paths: LanePaths;
  readonly #index: BoxIndex<number>;

  constructor(paths: LanePaths) {
    const { first, x, z, lengthM } = paths;
    this.#paths = paths;
    this.boxes = listOf(lengthM.length, (lane) => {
      const box = boxOf([]);
      for (let i = first[lane]; i < first[lane + 1]; i++) {
        box.minX = Math.min(box.minX, x[i]);
        box.maxX = Math.max(box.maxX, x[i]);
        box.minZ = Math.min(box.minZ, z[i]);
        box.maxZ = Math.max(box.maxZ, z[i]);
      }
      return box;
    });
    this.#index = new BoxIndex([...this.boxes.keys()], (lane) => this.boxes[lane]);
  }

  lanesIn(box: Box): number[] {
    return this.#index.within(box);
  }

  /** The nearest place of each lane that comes within `radiusM` in plan, in order of lane. With `y`, height counts too. */
  within(x: number, z: number, radiusM: number, y?: number): LaneProjection[] {
    const { first, alongM, x: xs, y: ys, z: zs } = this.#paths;
    const found: LaneProjection[] = [];
    for (const lane of this.#index.near(x, z, radiusM)) {
      const best = { lane, distanceM: 0, apartM: Infinity };
      for (let i = first[lane]; i < first[lane + 1] - 1; i++) {
        const [dx, dz] = [xs[i + 1] - xs[i], zs[i + 1] - zs[i]];
        const share = projectedShare(x - xs[i], z - zs[i], dx, dz);
        const planM = length2(x - xs[i] - share * dx, z - zs[i] - share * dz);
        if (planM > radiusM) continue;
        const apartM = y === undefined ? planM : length2(planM, y - lerp(ys[i], ys[i + 1], share));
        if (apartM >= best.apartM) continue;
        best.apartM = apartM;
        best.distanceM = lerp(alongM[i], alongM[i + 1], share);
      }
      if (best.apartM < Infinity) found.push(best);
    }
    return found;
  }

  /** The nearest place on any lane, however far. */
  nearest(x: number, z: number, y?: number): LaneProjection | undefined {
    for (let radiusM = FIRST_SEARCH_M; this.boxes.length > 0; radiusM *= 2) {
      const [best] = this.within(x, z, radiusM, y).sort((a, b) => a.apartM - b.apartM);
      if (best?.apartM <= radiusM) return best;
    }
    return undefined;
  }
}
