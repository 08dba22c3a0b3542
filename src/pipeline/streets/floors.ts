// The finished triangles of a piece of the world, as one who stands or walks there meets them.

import { length2, type Point } from '../../core/geometry/vector.ts';
import {
  BLOCK_M,
  HIGH_Y,
  LOW_Y,
  MARGIN_M,
  NearTriangles,
  OBSTACLE,
  ROAD,
  STRIDE,
  shared,
  USE,
} from './near-triangles.ts';

export interface Floor {
  y: number;
  /** Whether it is a carriageway or its curb. */
  isRoad: boolean;
}

/** The room that something needs over the floor. */
export interface Body {
  halfWidthM: number;
  heightM: number;
}

/** The highest step that a person takes. Anything lower is not in the way. */
export const STEP_M = 0.2;
/** The floor is felt for this often. */
const FEEL_M = 0.125;

/** A polygon as it is clipped, with three numbers for each corner: along a line, to its right, and up. */
const [corners, spare] = [0, 1].map(() => new Float64Array(3 * 8));
/** Where each floor meets the upright plane through a line: from, its height there, to, and its height there. */
const cuts: number[] = [];

/** Keeps the part of a polygon in which one coordinate, times `sign`, is at most `limit`. It gives the new length. */
function clip(from: Float64Array, length: number, to: Float64Array, axis: number, sign: number, limit: number): number {
  let end = 0;
  for (let j = length - 3, i = 0; i < length; j = i, i += 3) {
    const before = sign * from[j + axis] - limit;
    const after = sign * from[i + axis] - limit;
    if (before > 0 !== after > 0)
      for (let k = 0; k < 3; k++) to[end++] = from[j + k] + ((from[i + k] - from[j + k]) * before) / (before - after);
    if (after <= 0) for (let k = 0; k < 3; k++) to[end++] = from[i + k];
  }
  return end;
}

/** A short line, with the room to either side of it. */
class Strip {
  x = 0;
  z = 0;
  dx = 0;
  dz = 0;
  lengthM = 0;
  halfWidthM = 0;

  set(ax: number, az: number, bx: number, bz: number, halfWidthM: number): void {
    this.x = ax;
    this.z = az;
    this.lengthM = length2(bx - ax, bz - az);
    this.dx = (bx - ax) / this.lengthM;
    this.dz = (bz - az) / this.lengthM;
    this.halfWidthM = halfWidthM;
  }

  /** Puts a triangle into `corners`, and says whether it may meet the strip. */
  take(t: Float64Array, i: number): boolean {
    const c = corners;
    for (let k = 0; k < 9; k += 3) c[k + 1] = (t[i + k + 2] - this.z) * this.dx - (t[i + k] - this.x) * this.dz;
    if (Math.min(c[1], c[4], c[7]) > this.halfWidthM || Math.max(c[1], c[4], c[7]) < -this.halfWidthM) return false;
    for (let k = 0; k < 9; k += 3) {
      c[k] = (t[i + k] - this.x) * this.dx + (t[i + k + 2] - this.z) * this.dz;
      c[k + 2] = t[i + k + 1];
    }
    return Math.min(c[0], c[3], c[6]) <= this.lengthM && Math.max(c[0], c[3], c[6]) >= 0;
  }

  /** Whether the triangle that was taken is in the way of a body, over a floor with these heights at even steps. */
  isBlocked(heights: ArrayLike<number>, heightM: number): boolean {
    let length = clip(spare, clip(corners, 9, spare, 0, 1, this.lengthM), corners, 0, -1, 0);
    length = clip(spare, clip(corners, length, spare, 1, 1, this.halfWidthM), corners, 1, -1, this.halfWidthM);
    const last = heights.length - 1;
    let lowM = Infinity;
    let highM = -Infinity;
    for (let i = 0; i < length; i += 3) {
      const step = Math.max(0, Math.min(last - 1, Math.floor((corners[i] / this.lengthM) * last)));
      const overM = corners[i + 2] - Math.max(heights[step], heights[step + 1]);
      lowM = Math.min(lowM, overM);
      highM = Math.max(highM, overM);
    }
    return highM > STEP_M && lowM < heightM;
  }
}

const strip = new Strip();
const level = new Float64Array(2);

export class Floors extends NearTriangles {
  /** The floors over and under a point, highest first. */
  at({ x, z }: Point): Floor[] {
    const cell = this.cell(x, z);
    const { lists, triangles: t } = shared;
    const floors: Floor[] = [];
    for (let n = cell + lists[cell]; n > cell; n--) {
      const i = lists[n];
      if (t[i + USE] === OBSTACLE) continue;
      const a = (t[i + 5] - z) * (t[i + 6] - x) - (t[i + 3] - x) * (t[i + 8] - z);
      const b = (t[i + 8] - z) * (t[i] - x) - (t[i + 6] - x) * (t[i + 2] - z);
      const c = (t[i + 2] - z) * (t[i + 3] - x) - (t[i] - x) * (t[i + 5] - z);
      if (a < -1e-9 || b < -1e-9 || c < -1e-9) continue;
      floors.push({ y: (a * t[i + 1] + b * t[i + 4] + c * t[i + 7]) / (a + b + c), isRoad: t[i + USE] === ROAD });
    }
    return floors.length > 1 ? floors.sort((a, b) => b.y - a.y || Number(b.isRoad) - Number(a.isRoad)) : floors;
  }

  /** The top of the floor that lies nearest to a height, if one is within `slackM` of it. */
  near(point: Point, y: number, slackM: number): Floor | undefined {
    const floors = this.at(point);
    let best: Floor | undefined;
    for (let i = 0; i < floors.length; i++) {
      const isTop = i === 0 || floors[i - 1].y - floors[i].y > STEP_M;
      if (isTop && Math.abs(floors[i].y - y) <= (best ? Math.abs(best.y - y) : slackM)) best = floors[i];
    }
    return best;
  }

  /** Calls `visit` for each triangle between two heights that may meet `strip`, until it returns true. */
  #some(lowY: number, highY: number, visit: (use: number) => boolean): boolean {
    const { x, z, dx, dz, lengthM } = strip;
    // The margin of the blocks covers the rest.
    const moreM = Math.max(0, strip.halfWidthM - MARGIN_M);
    const [endX, endZ] = [x + dx * lengthM, z + dz * lengthM];
    for (
      let column = Math.floor((Math.min(x, endX) - moreM) / BLOCK_M);
      column * BLOCK_M <= Math.max(x, endX) + moreM;
      column++
    ) {
      for (
        let row = Math.floor((Math.min(z, endZ) - moreM) / BLOCK_M);
        row * BLOCK_M <= Math.max(z, endZ) + moreM;
        row++
      ) {
        const asideM = Math.abs(((row + 0.5) * BLOCK_M - z) * dx - ((column + 0.5) * BLOCK_M - x) * dz);
        if (asideM > (BLOCK_M / 2) * (Math.abs(dx) + Math.abs(dz)) + moreM + 1e-6) continue;
        const block = this.block(column, row);
        const t = shared.triangles;
        for (let i = shared.lists[block], end = shared.lists[block + 1]; i < end; i += STRIDE)
          if (t[i + HIGH_Y] > lowY && t[i + LOW_Y] < highY && strip.take(t, i) && visit(t[i + USE])) return true;
      }
    }
    return false;
  }

  /**
   * The height of the floor at even steps along a short line, for one who sets out at `y`. It is undefined where there is
   * a hole or too high a step.
   */
  heightsAlong(a: Point, b: Point, y: number): number[] | undefined {
    strip.set(a.x, a.z, b.x, b.z, 0);
    const { lengthM } = strip;
    cuts.length = 0;
    this.#some(y - lengthM - 1, y + lengthM + 1, (use) => {
      const c = corners;
      for (let k = 0, j = 6; k < 9 && use !== OBSTACLE; j = k, k += 3) {
        const t = c[j + 1] / (c[j + 1] - c[k + 1]);
        if (c[j + 1] > 0 !== c[k + 1] > 0) cuts.push(c[j] + t * (c[k] - c[j]), c[j + 2] + t * (c[k + 2] - c[j + 2]));
      }
      return false;
    });
    const steps = Math.ceil(lengthM / FEEL_M);
    const heights: number[] = [];
    for (let step = 0; step <= steps; step++) {
      const atM = (step * lengthM) / steps;
      const lastY = step > 0 ? heights[step - 1] : y;
      let topY = -Infinity;
      for (let i = 0; i < cuts.length; i += 4) {
        if ((atM - cuts[i]) * (atM - cuts[i + 2]) > 1e-9) continue;
        const floorY = cuts[i + 1] + (cuts[i + 3] - cuts[i + 1]) * ((atM - cuts[i]) / (cuts[i + 2] - cuts[i]) || 0);
        if (Math.abs(floorY - lastY) <= STEP_M && floorY > topY) topY = floorY;
      }
      if (Math.abs(topY - (step > 1 ? heights[step - 2] : y)) > STEP_M) return undefined;
      heights.push(topY);
    }
    return heights;
  }

  /** Whether a body has room all along a short line, over a floor with these heights at even steps. */
  isClear(a: Point, b: Point, heights: readonly number[], { halfWidthM, heightM }: Body): boolean {
    strip.set(a.x, a.z, b.x, b.z, halfWidthM);
    return !this.#some(Math.min(...heights) + STEP_M, Math.max(...heights) + heightM, () =>
      strip.isBlocked(heights, heightM),
    );
  }

  /** Whether a body that is no wider than the margin of a cell has room to stand at a point. */
  hasRoom({ x, z }: Point, y: number, { halfWidthM, heightM }: Body): boolean {
    const cell = this.cell(x, z);
    const { lists, triangles: t } = shared;
    strip.set(x - halfWidthM, z, x + halfWidthM, z, halfWidthM);
    level[0] = level[1] = y;
    for (let n = cell + lists[cell]; n > cell; n--) {
      const i = lists[n];
      if (
        t[i + HIGH_Y] > y + STEP_M &&
        t[i + LOW_Y] < y + heightM &&
        strip.take(t, i) &&
        strip.isBlocked(level, heightM)
      )
        return false;
    }
    return true;
  }
}
