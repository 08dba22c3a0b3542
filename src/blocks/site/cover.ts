import { type Box, boxOf, clippedLoop, clippedToConvex } from '../../geometry/loops.ts';
import { areaOf, contains, type Loop, type Region, signedArea } from '../../geometry/polygons.ts';
import type { Point } from '../../geometry/vector.ts';

const LEAF_CORNERS = 40;
const LEAF_SIDE_M = 16;
const NOTHING_M2 = 1e-4;

/** A region of any size that answers local questions quickly: it halves itself wherever it is asked. */
export class Cover {
  #region: Region;
  readonly #box: Box;
  readonly #isLeaf: boolean;
  #split: { axis: 'x' | 'z'; at: number; low: Cover; high: Cover } | undefined;

  constructor(region: Region) {
    this.#region = region.filter((loop) => Math.abs(signedArea(loop)) > NOTHING_M2);
    const corners = this.#region.flat();
    this.#box = boxOf(corners);
    const sideM = Math.max(this.#box.maxX - this.#box.minX, this.#box.maxZ - this.#box.minZ);
    this.#isLeaf = corners.length <= LEAF_CORNERS || !(sideM > LEAF_SIDE_M);
  }

  contains(point: Point): boolean {
    if (this.#isLeaf) return contains(this.#region, point);
    const { axis, at, low, high } = this.#halves();
    return (point[axis] < at ? low : high).contains(point);
  }

  /** What lies inside a convex, counter-clockwise loop, in pieces that may abut. Empty if nothing does. */
  within(convex: Loop, box = boxOf(convex)): Region {
    if (this.#isLeaf) {
      const inside = this.#region.map((loop) => clippedToConvex(loop, convex)).filter((loop) => loop.length > 2);
      return areaOf(inside) > NOTHING_M2 ? inside : [];
    }
    const { axis, at, low, high } = this.#halves();
    const [from, to] = axis === 'x' ? [box.minX, box.maxX] : [box.minZ, box.maxZ];
    return [...(from < at ? low.within(convex, box) : []), ...(to > at ? high.within(convex, box) : [])];
  }

  #halves() {
    if (this.#split) return this.#split;
    const { minX, minZ, maxX, maxZ } = this.#box;
    const axis = maxX - minX > maxZ - minZ ? 'x' : 'z';
    const at = axis === 'x' ? (minX + maxX) / 2 : (minZ + maxZ) / 2;
    const half = (side: number) => {
      const depth = axis === 'x' ? ({ x }: Point) => side * (x - at) : ({ z }: Point) => side * (z - at);
      return new Cover(this.#region.map((loop) => clippedLoop(loop, depth)));
    };
    this.#split = { axis, at, low: half(-1), high: half(1) };
    this.#region = [];
    return this.#split;
  }
}
