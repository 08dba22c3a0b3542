import type { Box } from '../../../core/geometry/loops.ts';
import type { Earthworks } from './earthworks.ts';
import { edgeLengthM, type Worksite } from './site.ts';

/** The largest square, in cells. */
export const ROOT_CELLS = 16;
/** How far the triangles may stray from the graded ground, in cells: beside a road, and out of its reach. */
const NEAR_TOLERANCE = 0.09;
const FAR_TOLERANCE = 0.22;

interface LatticeSample {
  y: number;
  roadDistanceM: number;
  /** The side of the smallest square that it is a corner of. */
  spacingM: number;
}

export interface LatticeCorner extends LatticeSample {
  x: number;
  z: number;
}

/** Chooses the corners of open ground, on a lattice fixed in the world: close where it bends or a road is near. */
export class Lattice {
  readonly #site: Worksite;
  readonly #box: Box;
  readonly #ground: Earthworks;
  readonly #rootM: number;
  readonly #nodes = new Map<number, LatticeCorner>();

  constructor(site: Worksite, box: Box, ground: Earthworks) {
    this.#site = site;
    this.#box = box;
    this.#ground = ground;
    this.#rootM = ROOT_CELLS * site.grading.cellM;
  }

  /** Corners strictly inside the tile. `coarseness` multiplies the tolerance. */
  inner(coarseness: number): LatticeCorner[] {
    const { minX, minZ, maxX, maxZ } = this.#box;
    for (let z = this.#rootStart(minZ); z < maxZ; z += this.#rootM) {
      for (let x = this.#rootStart(minX); x < maxX; x += this.#rootM) this.#divide(x, z, this.#rootM, coarseness);
    }
    return [...this.#nodes.values()].filter(
      ({ x, z, spacingM }) => spacingM < Infinity && x > minX && x < maxX && z > minZ && z < maxZ,
    );
  }

  /** Places along one side, between its ends. They depend on that line alone, so the neighbour finds the same. */
  border(from: number, to: number, nodeAt: (along: number) => LatticeSample): number[] {
    const places: number[] = [];
    const divide = (start: number, sizeM: number) => {
      const end = start + sizeM;
      if (end <= from || start >= to) return;
      const middle = start + sizeM / 2;
      const splits = () => {
        if (start < from || end > to) return true;
        const node = nodeAt(middle);
        return this.#isTooLarge(sizeM, node, node.y - (nodeAt(start).y + nodeAt(end).y) / 2, 1);
      };
      if (sizeM > this.#site.grading.cellM && splits()) {
        divide(start, sizeM / 2);
        divide(middle, sizeM / 2);
      } else if (start > from) places.push(start);
    };
    for (let start = this.#rootStart(from); start < to; start += this.#rootM) divide(start, this.#rootM);
    return places;
  }

  /** The point must be on the lattice and in the tile. */
  nodeAt(x: number, z: number): LatticeCorner {
    const { minX, minZ, maxX } = this.#box;
    const { cellM } = this.#site.grading;
    const key = ((z - minZ) / cellM) * ((maxX - minX) / cellM + 1) + (x - minX) / cellM;
    let node = this.#nodes.get(key);
    if (!node) {
      const y = this.#ground.heightAt(x, z);
      node = { x, z, y, roadDistanceM: this.#ground.roadDistanceM, spacingM: Infinity };
      this.#nodes.set(key, node);
    }
    return node;
  }

  #rootStart(value: number): number {
    return Math.floor(value / this.#rootM) * this.#rootM;
  }

  #divide(x: number, z: number, sizeM: number, coarseness: number): void {
    const { minX, minZ, maxX, maxZ } = this.#box;
    if (x >= maxX || z >= maxZ || x + sizeM <= minX || z + sizeM <= minZ) return;
    const halfM = sizeM / 2;
    if (x >= minX && z >= minZ && x + sizeM <= maxX && z + sizeM <= maxZ) {
      const corners = [
        this.nodeAt(x, z),
        this.nodeAt(x + sizeM, z),
        this.nodeAt(x + sizeM, z + sizeM),
        this.nodeAt(x, z + sizeM),
      ];
      if (sizeM <= this.#site.grading.cellM || !this.#splits(corners, this.nodeAt(x + halfM, z + halfM), coarseness)) {
        for (const corner of corners) corner.spacingM = Math.min(corner.spacingM, sizeM);
        return;
      }
    }
    this.#divide(x, z, halfM, coarseness);
    this.#divide(x + halfM, z, halfM, coarseness);
    this.#divide(x, z + halfM, halfM, coarseness);
    this.#divide(x + halfM, z + halfM, halfM, coarseness);
  }

  #splits([a, b, c, d]: LatticeCorner[], centre: LatticeCorner, coarseness: number): boolean {
    const errorM = Math.max(Math.abs(centre.y - (a.y + c.y) / 2), Math.abs(centre.y - (b.y + d.y) / 2));
    return this.#isTooLarge(b.x - a.x, centre, errorM, coarseness);
  }

  #isTooLarge(sizeM: number, { roadDistanceM }: LatticeSample, errorM: number, coarseness: number): boolean {
    const { reachM, grading } = this.#site;
    const tolerance = NEAR_TOLERANCE + ((FAR_TOLERANCE - NEAR_TOLERANCE) * roadDistanceM) / reachM;
    if (Math.abs(errorM) > tolerance * grading.cellM * coarseness) return true;
    // Triangles grow no faster than their distance from a road, which keeps them well shaped.
    return roadDistanceM < reachM && sizeM > (1.5 * edgeLengthM(grading.cellM) + roadDistanceM) * coarseness;
  }
}
