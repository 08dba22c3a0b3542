import { type Box, boxOf, EVERYWHERE, owns } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';

/** About how many triangles will be made near a place. */
export interface Load extends Point {
  triangles: number;
}

/** A part of a world that is built and written at once. Regions tile the whole plane, so the outer ones have no end. */
export interface SplitRegion {
  name: string;
  box: Box;
  triangles: number;
}

/** In a smaller one, most of the work would go on its margins. */
const LEAST_SIDE_M = 512;
export const REGION_TRIANGLES = 400_000;

/**
 * The squares of a quadtree that is fixed to the origin, each divided until it holds little enough. They follow a Hilbert
 * curve, so that one region's neighbours are mostly built soon after it, and a stretch of them is compact.
 */
export function regionsOf(all: readonly Load[], mostTriangles = REGION_TRIANGLES): SplitRegion[] {
  const loads = all.filter(({ x, z }) => Number.isFinite(x + z));
  const sumOf = (own: readonly Load[]) => own.reduce((sum, { triangles }) => sum + triangles, 0);
  const regions: SplitRegion[] = [];
  /** The curve enters the square at `start`, and leaves it at the far end of `along`. */
  function divide(box: Box, own: readonly Load[], start: Point, along: Point, across: Point): void {
    const [sideM, triangles] = [Math.abs(along.x + along.z), sumOf(own)];
    if (triangles <= mostTriangles || sideM <= LEAST_SIDE_M) {
      regions.push({ name: `region_${regions.length + 1}`, box, triangles });
      return;
    }
    const at = (a: number, b: number) => ({
      x: start.x + a * along.x + b * across.x,
      z: start.z + a * along.z + b * across.z,
    });
    const half = ({ x, z }: Point, sign = 1) => ({ x: (sign * x) / 2, z: (sign * z) / 2 });
    const middle = at(0.5, 0.5);
    for (const [from, first, second] of [
      [start, half(across), half(along)],
      [at(0, 0.5), half(along), half(across)],
      [middle, half(along), half(across)],
      [at(1, 0.5), half(across, -1), half(along, -1)],
    ]) {
      const isWest = from.x + (first.x + second.x) / 2 < middle.x;
      const isNorth = from.z + (first.z + second.z) / 2 < middle.z;
      const quarter = {
        minX: isWest ? box.minX : middle.x,
        minZ: isNorth ? box.minZ : middle.z,
        maxX: isWest ? middle.x : box.maxX,
        maxZ: isNorth ? middle.z : box.maxZ,
      };
      const inside = own.filter((load) => owns(quarter, load));
      divide(quarter, inside, from, first, second);
    }
  }
  // The root is four squares of the tree that together hold every load.
  const { minX, minZ, maxX, maxZ } = boxOf(loads.length > 0 ? loads : [{ x: 0, z: 0 }]);
  const halfM = 2 ** Math.ceil(Math.log2(Math.max(LEAST_SIDE_M, maxX - minX + 1, maxZ - minZ + 1)));
  const corner = { x: Math.floor(minX / halfM) * halfM, z: Math.floor(minZ / halfM) * halfM };
  divide(EVERYWHERE, loads, corner, { x: 2 * halfM, z: 0 }, { x: 0, z: 2 * halfM });
  return regions;
}
