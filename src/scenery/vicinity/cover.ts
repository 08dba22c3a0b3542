import {
  allCorners,
  type Box,
  boxesMeet,
  boxOf,
  clippedLoop,
  clippedToConvex,
  inBox,
} from '../../core/geometry/loops.ts';
import { areaOf, contains, type Loop, type Region, signedArea } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';

const LEAF_CORNERS = 64;
const LEAF_SIDE_M = 16;
const NOTHING_M2 = 1e-4;

/** A region of any size that answers local questions quickly: it halves itself wherever it is asked. */
export class Cover {
  #region: Region;
  readonly #box: Box;
  readonly #isLeaf: boolean;
  #split: { axis: 'x' | 'z'; at: number; low: Cover; high: Cover } | undefined;

  constructor(region: Region) {
    // Far from any road, all that is left is an outline and a hole that cancel.
    this.#region = areaOf(region) > NOTHING_M2 ? region.filter((loop) => Math.abs(signedArea(loop)) > NOTHING_M2) : [];
    const corners = allCorners(this.#region);
    this.#box = boxOf(corners);
    const sideM = Math.max(this.#box.maxX - this.#box.minX, this.#box.maxZ - this.#box.minZ);
    this.#isLeaf = corners.length <= LEAF_CORNERS || !(sideM > LEAF_SIDE_M);
  }

  contains(point: Point): boolean {
    if (!inBox(this.#box, point)) return false;
    if (this.#isLeaf) return contains(this.#region, point);
    const { axis, at, low, high } = this.#halves();
    return ((axis === 'x' ? point.x : point.z) < at ? low : high).contains(point);
  }

  /** What lies inside a convex, counter-clockwise loop, in pieces that may abut. Empty if nothing does. */
  within(convex: Loop): Region {
    const found: Region = [];
    this.#gather(convex, boxOf(convex), found);
    return found;
  }

  #gather(convex: Loop, box: Box, found: Region): void {
    if (!boxesMeet(box, this.#box)) return;
    if (this.#isLeaf) {
      const inside = this.#region.map((loop) => clippedToConvex(loop, convex));
      if (areaOf(inside) > NOTHING_M2) found.push(...inside.filter((loop) => loop.length > 2));
      return;
    }
    const { low, high } = this.#halves();
    low.#gather(convex, box, found);
    high.#gather(convex, box, found);
  }

  #halves() {
    if (this.#split) return this.#split;
    const { minX, minZ, maxX, maxZ } = this.#box;
    const axis = maxX - minX > maxZ - minZ ? 'x' : 'z';
    const at = axis === 'x' ? (minX + maxX) / 2 : (minZ + maxZ) / 2;
    const half = (side: number) =>
      new Cover(this.#region.map((loop) => clippedLoop(loop, ({ x, z }) => side * ((axis === 'x' ? x : z) - at))));
    this.#split = { axis, at, low: half(-1), high: half(1) };
    this.#region = [];
    return this.#split;
  }
}
