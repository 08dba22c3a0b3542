// The finished triangles of a piece of the world, as one who stands or walks there meets them.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { length2, type Point } from '../../core/geometry/vector.ts';
import type { Surface, Triangles } from '../../world/built/mesh.ts';
import type { FaceSource } from '../check/fault.ts';
import { MeshIndex } from '../check/mesh-index.ts';
import { PLACEMENT_STRIDE, type PropCopies, type Solid } from '../check/solids.ts';

export interface Scenery {
  box: Box;
  solids: Solid[];
  props: PropCopies[];
}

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
export const FEEL_M = 0.125;

/** Triangles are gathered by blocks of this side, with those that lie this far round them. */
const BLOCK_M = 4;
const BLOCK_MARGIN_M = 0.3;
/** Nine coordinates and a use. */
const STRIDE = 10;
const [OBSTACLE, FLOOR, ROAD] = [0, 1, 2];
const UNDERFOOT: readonly Surface[] = ['road', 'curb', 'sidewalk', 'ground', 'structure'];
/** Only the part of a prop that is lower than this can be in a person's way. */
const LOW_M = 3;
/** The cosine of the steepest face that can be stood on. */
const LEAST_UPRIGHT = 0.3;

const useOf = ({ surface, owner }: FaceSource) =>
  (surface === 'road' || surface === 'curb') && (owner.kind === 'road' || owner.kind === 'junction')
    ? ROAD
    : UNDERFOOT.includes(surface) && owner.kind !== 'building' && owner.kind !== 'object'
      ? FLOOR
      : OBSTACLE;

const lowCornersOf = weaklyMemoized((meshes: Triangles[]) => {
  const corners: number[] = [];
  for (const { positions: p, indices } of meshes) {
    for (let i = 0; i < indices.length; i += 3) {
      const own = [0, 1, 2].map((k) => 3 * indices[i + k]);
      if (own.some((at) => p[at + 1] < LOW_M)) for (const at of own) corners.push(p[at], p[at + 1], p[at + 2]);
    }
  }
  return corners;
});

interface Copy extends Point {
  copies: PropCopies;
  first: number;
  corners?: Float64Array;
}

function cornersOfCopy({ copies: { model, placements }, first }: Copy): Float64Array {
  const [x, y, z, headingRad, scale] = placements.subarray(first);
  const [cos, sin, low] = [scale * Math.cos(headingRad), scale * Math.sin(headingRad), lowCornersOf(model.meshes)];
  const placed = new Float64Array(low.length);
  for (let i = 0; i < low.length; i += 3) {
    placed[i] = x + low[i] * cos - low[i + 2] * sin;
    placed[i + 1] = y + low[i + 1] * scale;
    placed[i + 2] = z + low[i] * sin + low[i + 2] * cos;
  }
  return placed;
}

/** Adds a triangle to a block if it may reach into the box. */
function addTriangle(block: number[], box: Box, p: Float64Array, a: number, b: number, c: number, use: number): void {
  if (Math.max(p[a], p[b], p[c]) < box.minX || Math.min(p[a], p[b], p[c]) > box.maxX) return;
  if (Math.max(p[a + 2], p[b + 2], p[c + 2]) < box.minZ || Math.min(p[a + 2], p[b + 2], p[c + 2]) > box.maxZ) return;
  let isUp = false;
  if (use !== OBSTACLE) {
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    const up = uz * vx - ux * vz;
    // The face of a curb is steep, and is stepped over.
    const isLow = Math.max(Math.abs(uy), Math.abs(vy)) < 2;
    isUp = up > 1e-12 && (isLow || up > LEAST_UPRIGHT * length2(uy * vz - uz * vy, ux * vy - uy * vx));
  }
  block.push(p[a], p[a + 1], p[a + 2], p[b], p[b + 1], p[b + 2], p[c], p[c + 1], p[c + 2], isUp ? use : OBSTACLE);
}

/** The corners of the triangle that is being looked at: along a line, to its right, and up. */
const [along, right, up] = [0, 1, 2].map(() => new Float64Array(3));

export class Floors {
  readonly #solids: readonly Solid[];
  readonly #index: MeshIndex;
  readonly #copies: BoxIndex<Copy>;
  readonly #blocks = new Map<number, number[]>();

  constructor({ box, solids, props }: Scenery) {
    [this.#solids, this.#index] = [solids, new MeshIndex(solids, box)];
    const all: Copy[] = [];
    for (const copies of props) {
      const { placements: at } = copies;
      for (let first = 0; first < at.length; first += PLACEMENT_STRIDE)
        all.push({ copies, first, x: at[first], z: at[first + 2] });
    }
    this.#copies = new BoxIndex(all, (copy) =>
      boxOf([copy], copy.copies.model.reachM * Math.abs(copy.copies.placements[copy.first + 4])),
    );
  }

  /** Whether a copy of a model stands within a distance. */
  hasProp(model: string, { x, z }: Point, withinM: number): boolean {
    const isOne = (copy: Copy) =>
      copy.copies.model.source.owner.id === model && length2(copy.x - x, copy.z - z) < withinM;
    return this.#copies.near(x, z, withinM).some(isOne);
  }

  #block(column: number, row: number): number[] {
    const key = column * 2 ** 26 + row;
    const known = this.#blocks.get(key);
    if (known) return known;
    const block: number[] = [];
    const box = boxOf([{ x: (column + 0.5) * BLOCK_M, z: (row + 0.5) * BLOCK_M }], BLOCK_M / 2 + BLOCK_MARGIN_M);
    this.#index.forEachIn(box, (mesh, from, to) => {
      const { positions, indices, source } = this.#solids[mesh];
      const use = useOf(source);
      for (let i = from; i < to; i += 3)
        addTriangle(block, box, positions, 3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2], use);
    });
    for (const copy of this.#copies.within(box)) {
      copy.corners ??= cornersOfCopy(copy);
      for (let i = 0; i < copy.corners.length; i += 9) addTriangle(block, box, copy.corners, i, i + 3, i + 6, OBSTACLE);
    }
    this.#blocks.set(key, block);
    return block;
  }

  /** The floors over and under a point, highest first. */
  at({ x, z }: Point): Floor[] {
    const t = this.#block(Math.floor(x / BLOCK_M), Math.floor(z / BLOCK_M));
    const floors: Floor[] = [];
    for (let i = 0; i < t.length; i += STRIDE) {
      if (t[i + 9] === OBSTACLE) continue;
      const a = (t[i + 5] - z) * (t[i + 6] - x) - (t[i + 3] - x) * (t[i + 8] - z);
      if (a < -1e-9) continue;
      const b = (t[i + 8] - z) * (t[i] - x) - (t[i + 6] - x) * (t[i + 2] - z);
      const c = (t[i + 2] - z) * (t[i + 3] - x) - (t[i] - x) * (t[i + 5] - z);
      if (b < -1e-9 || c < -1e-9) continue;
      floors.push({ y: (a * t[i + 1] + b * t[i + 4] + c * t[i + 7]) / (a + b + c), isRoad: t[i + 9] === ROAD });
    }
    return floors.length > 1 ? floors.sort((a, b) => b.y - a.y) : floors;
  }

  /** The top of the floor that lies nearest to a height, if one is within `slackM` of it. */
  near(point: Point, y: number, slackM: number): Floor | undefined {
    const floors = this.at(point);
    const isTop = (floor: Floor, i: number) => i === 0 || floors[i - 1].y - floor.y > STEP_M;
    const tops = floors.filter((floor, i) => isTop(floor, i) && Math.abs(floor.y - y) <= slackM);
    return tops.sort((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y))[0];
  }

  /** Calls `visit` with each triangle that comes within `halfWidthM` of a short line, until it returns true. */
  #some(a: Point, b: Point, halfWidthM: number, visit: (use: number) => boolean): boolean {
    const lengthM = length2(b.x - a.x, b.z - a.z);
    const [dx, dz] = [(b.x - a.x) / lengthM, (b.z - a.z) / lengthM];
    // The margin of the blocks covers the rest.
    const { minX, minZ, maxX, maxZ } = boxOf([a, b], Math.max(0, halfWidthM - BLOCK_MARGIN_M));
    for (let column = Math.floor(minX / BLOCK_M); column * BLOCK_M <= maxX; column++) {
      for (let row = Math.floor(minZ / BLOCK_M); row * BLOCK_M <= maxZ; row++) {
        const t = this.#block(column, row);
        for (let i = 0; i < t.length; i += STRIDE) {
          for (let k = 0; k < 3; k++) right[k] = (t[i + 3 * k + 2] - a.z) * dx - (t[i + 3 * k] - a.x) * dz;
          if (
            Math.min(right[0], right[1], right[2]) > halfWidthM ||
            Math.max(right[0], right[1], right[2]) < -halfWidthM
          )
            continue;
          for (let k = 0; k < 3; k++) along[k] = (t[i + 3 * k] - a.x) * dx + (t[i + 3 * k + 2] - a.z) * dz;
          if (Math.min(along[0], along[1], along[2]) > lengthM || Math.max(along[0], along[1], along[2]) < 0) continue;
          for (let k = 0; k < 3; k++) up[k] = t[i + 3 * k + 1];
          if (visit(t[i + 9])) return true;
        }
      }
    }
    return false;
  }

  /**
   * The height of the floor at even steps of at most `FEEL_M` along a short line, for one who sets out at `y`. It is
   * undefined where there is a hole or too high a step.
   */
  heightsAlong(a: Point, b: Point, y: number): Float64Array | undefined {
    const lengthM = length2(b.x - a.x, b.z - a.z);
    const steps = Math.ceil(lengthM / FEEL_M);
    /** Where each floor meets the upright plane through the line: from, its height, to, its height. */
    const cuts: number[][] = [];
    this.#some(a, b, 0, (use) => {
      const cut: number[] = [];
      for (let k = 0, j = 2; k < 3 && use !== OBSTACLE; j = k++) {
        if (right[j] > 0 === right[k] > 0) continue;
        const t = right[j] / (right[j] - right[k]);
        cut.push(along[j] + t * (along[k] - along[j]), up[j] + t * (up[k] - up[j]));
      }
      if (cut.length === 4) cuts.push(cut[0] <= cut[2] ? cut : [cut[2], cut[3], cut[0], cut[1]]);
      return false;
    });
    const heights = new Float64Array(steps + 1);
    for (let step = 0; step <= steps; step++) {
      const [atM, lastY] = [(step * lengthM) / steps, step > 0 ? heights[step - 1] : y];
      let topY = -Infinity;
      for (const cut of cuts) {
        if (atM < cut[0] - 1e-6 || atM > cut[2] + 1e-6) continue;
        const floorY = cut[1] + (cut[3] - cut[1]) * ((atM - cut[0]) / (cut[2] - cut[0]) || 0);
        if (Math.abs(floorY - lastY) <= STEP_M) topY = Math.max(topY, floorY);
      }
      if (Math.abs(topY - (step > 1 ? heights[step - 2] : y)) > STEP_M) return undefined;
      heights[step] = topY;
    }
    return heights;
  }

  /** Whether a body has room all along a short line, over a floor with these heights at even steps. */
  isClear(a: Point, b: Point, heights: ArrayLike<number>, { halfWidthM, heightM }: Body): boolean {
    const [lengthM, last] = [length2(b.x - a.x, b.z - a.z), heights.length - 1];
    let [lowY, highY] = [Infinity, -Infinity];
    for (let i = 0; i <= last; i++) [lowY, highY] = [Math.min(lowY, heights[i]), Math.max(highY, heights[i])];
    return !this.#some(a, b, halfWidthM, () => {
      if (Math.max(up[0], up[1], up[2]) <= lowY + STEP_M || Math.min(up[0], up[1], up[2]) >= highY + heightM)
        return false;
      let corners = [0, 1, 2].map((k) => [along[k], right[k], up[k]]);
      corners = clipped(clipped(corners, 0, 1, lengthM), 0, -1, 0);
      corners = clipped(clipped(corners, 1, 1, halfWidthM), 1, -1, halfWidthM);
      const oversM = corners.map(([atM, , y]) => {
        const step = Math.max(0, Math.min(last - 1, Math.floor((atM / lengthM) * last)));
        return y - Math.max(heights[step], heights[step + 1]);
      });
      return Math.max(...oversM) > STEP_M && Math.min(...oversM) < heightM;
    });
  }

  /** Whether a body has room to stand at a point. */
  hasRoom({ x, z }: Point, y: number, body: Body): boolean {
    return this.isClear({ x: x - body.halfWidthM, z }, { x: x + body.halfWidthM, z }, [y, y], body);
  }
}

/** The part of a polygon in which one coordinate, times `sign`, is at most `limit`. */
function clipped(corners: number[][], axis: number, sign: number, limit: number): number[][] {
  const kept: number[][] = [];
  for (const [i, to] of corners.entries()) {
    const from = corners[(i || corners.length) - 1];
    const [before, after] = [sign * from[axis] - limit, sign * to[axis] - limit];
    if (before > 0 !== after > 0)
      kept.push(from.map((value, k) => value + ((to[k] - value) * before) / (before - after)));
    if (after <= 0) kept.push(to);
  }
  return kept;
}
