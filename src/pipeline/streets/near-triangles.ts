// The triangles of a piece of the world, by place. They are gathered only where they are asked for: into blocks, and from
// those into cells. All lists lie in two shared buffers, since a city would otherwise make gigabytes of them.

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

interface Copy extends Point {
  copies: PropCopies;
  first: number;
}

/** A triangle is nine coordinates, and then these. */
export const [USE, LOW_Y, HIGH_Y, STRIDE] = [9, 10, 11, 12];
export const [OBSTACLE, FLOOR, ROAD] = [0, 1, 2];
export const BLOCK_M = 4;
/** A block or a cell also lists what lies this far round it. */
export const MARGIN_M = 0.3;
const CELLS_A_SIDE = 4;
const UNDERFOOT: readonly Surface[] = ['road', 'curb', 'sidewalk', 'ground', 'structure'];
/** Only the part of a prop that is lower than this can be in a person's way. */
const LOW_M = 3;

/** Only one `NearTriangles` is in use at a time, and each starts these afresh. */
export const shared = { triangles: new Float64Array(STRIDE << 12), lists: new Int32Array(1 << 14) };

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
  return Float64Array.from(corners);
});

let placed = new Float64Array(1024);

/** Writes the low triangles of a copy into `placed`, and gives how many numbers they are. */
function place({ copies: { model, placements }, first, x, z }: Copy): number {
  const [y, headingRad, scale] = [placements[first + 1], placements[first + 3], placements[first + 4]];
  const [cos, sin, low] = [scale * Math.cos(headingRad), scale * Math.sin(headingRad), lowCornersOf(model.meshes)];
  if (placed.length < low.length) placed = new Float64Array(low.length);
  for (let i = 0; i < low.length; i += 3) {
    placed[i] = x + low[i] * cos - low[i + 2] * sin;
    placed[i + 1] = y + low[i + 1] * scale;
    placed[i + 2] = z + low[i] * sin + low[i + 2] * cos;
  }
  return low.length;
}

/** Whether the line through a side of a triangle has the third corner on one hand, and all of a square on the other. */
function parts(p: Float64Array, a: number, b: number, c: number, x: number, z: number, halfM: number): boolean {
  const dx = p[b] - p[a];
  const dz = p[b + 2] - p[a + 2];
  const third = dx * (p[c + 2] - p[a + 2]) - dz * (p[c] - p[a]);
  const middle = dx * (z - p[a + 2]) - dz * (x - p[a]);
  const reach = halfM * (Math.abs(dx) + Math.abs(dz));
  return middle - reach > Math.max(0, third) || middle + reach < Math.min(0, third);
}

/** Whether a triangle meets the square round a point, in plan. */
function meets(p: Float64Array, a: number, b: number, c: number, x: number, z: number, halfM: number): boolean {
  if (p[a] < x - halfM && p[b] < x - halfM && p[c] < x - halfM) return false;
  if (p[a] > x + halfM && p[b] > x + halfM && p[c] > x + halfM) return false;
  if (p[a + 2] < z - halfM && p[b + 2] < z - halfM && p[c + 2] < z - halfM) return false;
  if (p[a + 2] > z + halfM && p[b + 2] > z + halfM && p[c + 2] > z + halfM) return false;
  return !parts(p, a, b, c, x, z, halfM) && !parts(p, b, c, a, x, z, halfM) && !parts(p, c, a, b, x, z, halfM);
}

export class NearTriangles {
  readonly #solids: readonly Solid[];
  readonly #uses: number[];
  readonly #index: MeshIndex;
  readonly #copies: BoxIndex<Copy>;
  /** For each block, the place in `shared.lists` of where its triangles start and end, and then of each cell's list. */
  readonly #blocks = new Map<number, number>();
  readonly #origin: Point;
  #trianglesEnd = 0;
  #listsEnd = 0;

  constructor({ box, solids, props }: Scenery) {
    [this.#solids, this.#uses, this.#index] = [
      solids,
      solids.map(({ source }) => useOf(source)),
      new MeshIndex(solids, box),
    ];
    this.#origin = { x: Math.floor(box.minX / BLOCK_M), z: Math.floor(box.minZ / BLOCK_M) };
    const all: Copy[] = [];
    for (const copies of props) {
      const { placements: at } = copies;
      for (let first = 0; first < at.length; first += PLACEMENT_STRIDE)
        all.push({ copies, first, x: at[first], z: at[first + 2] });
    }
    this.#copies = new BoxIndex(all, ({ copies, first, x, z }) =>
      boxOf([{ x, z }], copies.model.reachM * Math.abs(copies.placements[first + 4])),
    );
  }

  /** Whether a copy of a model stands within a distance. */
  hasProp(model: string, { x, z }: Point, withinM: number): boolean {
    const isOne = (copy: Copy) =>
      copy.copies.model.source.owner.id === model && length2(copy.x - x, copy.z - z) < withinM;
    return this.#copies.near(x, z, withinM).some(isOne);
  }

  /** The place in `shared.lists` of two numbers: where a block's triangles start in `shared.triangles`, and where they end. */
  block(column: number, row: number): number {
    const key = ((column - this.#origin.x) << 14) + row - this.#origin.z;
    const known = this.#blocks.get(key);
    if (known !== undefined) return known;
    const [x, z, halfM, start] = [
      (column + 0.5) * BLOCK_M,
      (row + 0.5) * BLOCK_M,
      BLOCK_M / 2 + MARGIN_M,
      this.#trianglesEnd,
    ];
    const box = boxOf([{ x, z }], halfM);
    this.#index.forEachIn(box, (mesh, from, to) => {
      const { positions: p, indices } = this.#solids[mesh];
      for (let i = from; i < to; i += 3) {
        const a = 3 * indices[i];
        const b = 3 * indices[i + 1];
        const c = 3 * indices[i + 2];
        if (meets(p, a, b, c, x, z, halfM)) this.#add(p, a, b, c, this.#uses[mesh]);
      }
    });
    for (const copy of this.#copies.within(box)) {
      for (let i = 0, end = place(copy); i < end; i += 9)
        if (meets(placed, i, i + 3, i + 6, x, z, halfM)) this.#add(placed, i, i + 3, i + 6, OBSTACLE);
    }
    const at = this.#reserve(2 + CELLS_A_SIDE ** 2);
    this.#listsEnd += 2 + CELLS_A_SIDE ** 2;
    shared.lists.fill(-1, at, this.#listsEnd).set([start, this.#trianglesEnd], at);
    this.#blocks.set(key, at);
    return at;
  }

  /** The place in `shared.lists` of the count of the triangles near a point, which their places follow. */
  cell(x: number, z: number): number {
    const sideM = BLOCK_M / CELLS_A_SIDE;
    const column = Math.floor(x / sideM);
    const row = Math.floor(z / sideM);
    const block = this.block(Math.floor(column / CELLS_A_SIDE), Math.floor(row / CELLS_A_SIDE));
    const slot = block + 2 + (column & (CELLS_A_SIDE - 1)) + CELLS_A_SIDE * (row & (CELLS_A_SIDE - 1));
    if (shared.lists[slot] >= 0) return shared.lists[slot];
    const at = this.#reserve(1 + (shared.lists[block + 1] - shared.lists[block]) / STRIDE);
    const { lists, triangles } = shared;
    let end = at + 1;
    for (let i = lists[block]; i < lists[block + 1]; i += STRIDE)
      if (meets(triangles, i, i + 3, i + 6, (column + 0.5) * sideM, (row + 0.5) * sideM, sideM / 2 + MARGIN_M))
        lists[end++] = i;
    lists[at] = end - at - 1;
    lists[slot] = at;
    this.#listsEnd = end;
    return at;
  }

  #reserve(count: number): number {
    if (this.#listsEnd + count > shared.lists.length) {
      const larger = new Int32Array(2 * (this.#listsEnd + count));
      larger.set(shared.lists);
      shared.lists = larger;
    }
    return this.#listsEnd;
  }

  #add(p: Float64Array, a: number, b: number, c: number, use: number): void {
    const at = this.#trianglesEnd;
    if (at === shared.triangles.length) {
      const larger = new Float64Array(2 * at);
      larger.set(shared.triangles);
      shared.triangles = larger;
    }
    const t = shared.triangles;
    for (let k = 0; k < 3; k++) {
      t[at + k] = p[a + k];
      t[at + 3 + k] = p[b + k];
      t[at + 6 + k] = p[c + k];
    }
    const facesUp = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]) > 1e-12;
    t[at + USE] = facesUp ? use : OBSTACLE;
    t[at + LOW_Y] = Math.min(p[a + 1], p[b + 1], p[c + 1]);
    t[at + HIGH_Y] = Math.max(p[a + 1], p[b + 1], p[c + 1]);
    this.#trianglesEnd += STRIDE;
  }
}
