import { Scratch } from '../../../core/collections/scratch.ts';
import type { Earthworks } from './earthworks.ts';
import { edgeLengthM, type Worksite } from './site.ts';

/** The largest square, in cells. */
export const ROOT_CELLS = 16;
/** How far the triangles may stray from the graded ground, in cells: beside a road, and out of its reach. */
const NEAR_TOLERANCE = 0.09;
const FAR_TOLERANCE = 0.22;

/** Where a node's figures lie among its numbers. Its spacing is the side of the smallest square that it is a corner of. */
const NODE = { x: 0, z: 1, y: 2, roadDistanceM: 3, spacingM: 4, size: 5 };

const offsetsScratch = /* @__PURE__ */ new Scratch(Int32Array);

/** Chooses the corners of open ground, on a lattice fixed in the world: close where it bends or a road is near. */
export class Lattice {
  readonly #site: Worksite;
  readonly #ground: Earthworks;
  readonly #rootM: number;
  readonly #columns: number;
  /** For each place on the lattice, the offset of its node, or -1. */
  readonly #offsets: Int32Array;
  readonly #nodes: number[] = [];

  constructor(site: Worksite, ground: Earthworks) {
    const { box, grading } = site;
    this.#site = site;
    this.#ground = ground;
    this.#rootM = ROOT_CELLS * grading.cellM;
    this.#columns = (box.maxX - box.minX) / grading.cellM + 1;
    this.#offsets = offsetsScratch.filled(this.#columns * ((box.maxZ - box.minZ) / grading.cellM + 1), -1);
  }

  /** Visits the corners strictly inside the tile. `coarseness` multiplies the tolerance. */
  eachInner(coarseness: number, visit: (x: number, y: number, z: number, spacingM: number) => void): void {
    const { minX, minZ, maxX, maxZ } = this.#site.box;
    for (let z = this.#rootStart(minZ); z < maxZ; z += this.#rootM) {
      for (let x = this.#rootStart(minX); x < maxX; x += this.#rootM) this.#divide(x, z, this.#rootM, coarseness);
    }
    const nodes = this.#nodes;
    for (let at = 0; at < nodes.length; at += NODE.size) {
      const x = nodes[at + NODE.x];
      const z = nodes[at + NODE.z];
      const spacingM = nodes[at + NODE.spacingM];
      if (spacingM < Infinity && x > minX && x < maxX && z > minZ && z < maxZ)
        visit(x, nodes[at + NODE.y], z, spacingM);
    }
  }

  /**
   * Places along the side that runs in one axis, and lies at `across` in the other. They depend on that line alone, so the
   * neighbour finds the same. Its ends are left out.
   */
  border(axis: 'x' | 'z', across: number): number[] {
    const { box, grading } = this.#site;
    const [from, to] = axis === 'x' ? [box.minX, box.maxX] : [box.minZ, box.maxZ];
    const nodeAt = (along: number) => (axis === 'x' ? this.#nodeAt(along, across) : this.#nodeAt(across, along));
    const splits = (start: number, sizeM: number) => {
      if (start < from || start + sizeM > to) return true;
      const middle = nodeAt(start + sizeM / 2);
      return this.#isTooLarge(sizeM, middle, this.#sagM(nodeAt(start), middle, nodeAt(start + sizeM)), 1);
    };
    const places: number[] = [];
    const divide = (start: number, sizeM: number) => {
      if (start + sizeM <= from || start >= to) return;
      if (sizeM > grading.cellM && splits(start, sizeM)) {
        divide(start, sizeM / 2);
        divide(start + sizeM / 2, sizeM / 2);
      } else if (start > from) places.push(start);
    };
    for (let start = this.#rootStart(from); start < to; start += this.#rootM) divide(start, this.#rootM);
    return places;
  }

  /** The point must be on the lattice and in the tile. */
  #nodeAt(x: number, z: number): number {
    const { box, grading } = this.#site;
    const key = (((z - box.minZ) * this.#columns + x - box.minX) / grading.cellM) | 0;
    if (this.#offsets[key] < 0) {
      this.#offsets[key] = this.#nodes.length;
      const y = this.#ground.heightAt(x, z);
      this.#nodes.push(x, z, y, this.#ground.roadDistanceM, Infinity);
    }
    return this.#offsets[key];
  }

  #rootStart(value: number): number {
    return Math.floor(value / this.#rootM) * this.#rootM;
  }

  #divide(x: number, z: number, sizeM: number, coarseness: number): void {
    const { minX, minZ, maxX, maxZ } = this.#site.box;
    if (x >= maxX || z >= maxZ || x + sizeM <= minX || z + sizeM <= minZ) return;
    const isWhole = x >= minX && z >= minZ && x + sizeM <= maxX && z + sizeM <= maxZ;
    if (isWhole && this.#takes(x, z, sizeM, coarseness)) return;
    const halfM = sizeM / 2;
    this.#divide(x, z, halfM, coarseness);
    this.#divide(x + halfM, z, halfM, coarseness);
    this.#divide(x, z + halfM, halfM, coarseness);
    this.#divide(x + halfM, z + halfM, halfM, coarseness);
  }

  /** Takes the corners of a square, unless it is too large. */
  #takes(x: number, z: number, sizeM: number, coarseness: number): boolean {
    const a = this.#nodeAt(x, z);
    const b = this.#nodeAt(x + sizeM, z);
    const c = this.#nodeAt(x + sizeM, z + sizeM);
    const d = this.#nodeAt(x, z + sizeM);
    if (sizeM > this.#site.grading.cellM) {
      const centre = this.#nodeAt(x + sizeM / 2, z + sizeM / 2);
      const errorM = Math.max(this.#sagM(a, centre, c), this.#sagM(b, centre, d));
      if (this.#isTooLarge(sizeM, centre, errorM, coarseness)) return false;
    }
    const nodes = this.#nodes;
    for (const corner of [a, b, c, d]) nodes[corner + NODE.spacingM] = Math.min(nodes[corner + NODE.spacingM], sizeM);
    return true;
  }

  /** How far the middle node lies above or below the line between the other two. */
  #sagM(from: number, middle: number, to: number): number {
    const nodes = this.#nodes;
    return Math.abs(nodes[middle + NODE.y] - (nodes[from + NODE.y] + nodes[to + NODE.y]) / 2);
  }

  #isTooLarge(sizeM: number, middle: number, errorM: number, coarseness: number): boolean {
    const roadDistanceM = this.#nodes[middle + NODE.roadDistanceM];
    const { reachM, grading } = this.#site;
    const tolerance = NEAR_TOLERANCE + ((FAR_TOLERANCE - NEAR_TOLERANCE) * roadDistanceM) / reachM;
    if (errorM > tolerance * grading.cellM * coarseness) return true;
    // Triangles grow no faster than their distance from a road, which keeps them well shaped.
    return roadDistanceM < reachM && sizeM > (1.5 * edgeLengthM(grading.cellM) + roadDistanceM) * coarseness;
  }
}
