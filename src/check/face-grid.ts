import type { FaceSource } from './fault.ts';
import { type LaneCells, NO_CELL } from './lane-cells.ts';

/** A crack this narrow is no hole: export rounds corners to float32. */
const CRACK_M = 0.001;
const CRACK_M2 = CRACK_M ** 2;
/** Nearer an edge than this, a point may belong to the neighbouring face as well. */
const EDGE_BAND_M2 = 0.005 ** 2;
/** Twice the plan area under which a face is a wall. */
const WALL_AREA = 1e-9;
/** The tip of a sliver must not reach far past its corner through the tolerance for cracks. */
const MOST_OVERSHOOT = 0.5;
const STRIDE = 9;
const END = -1;

/** The faces above and below a point, in no order. It is filled again by each query. */
export class Column {
  count = 0;
  readonly sources: FaceSource[] = [];
  readonly heights: number[] = [];
  readonly facesUp: boolean[] = [];
  /** Whether the point lies well inside the face's edges. */
  readonly isInside: boolean[] = [];
}

function doubled<T extends Int32Array | Float64Array>(values: T): T {
  const larger = new (values.constructor as new (length: number) => T)(values.length * 2);
  larger.set(values);
  return larger;
}

/** The triangles that a car could meet, by cell. */
export class FaceGrid {
  readonly #cells: LaneCells;
  readonly #sources: FaceSource[] = [];
  #corners = new Float64Array(STRIDE * 1024);
  /** For each cell a linked list in `#entries`, which holds pairs of a face and the next entry. */
  readonly #heads: Int32Array;
  #entries = new Int32Array(2048);
  #entriesUsed = 0;

  constructor(cells: LaneCells) {
    this.#cells = cells;
    this.#heads = new Int32Array(cells.count).fill(END);
  }

  /** Keeps a triangle if it lies by a lane. */
  add(corners: Float64Array, source: FaceSource): void {
    const usedBefore = this.#entriesUsed;
    this.#cells.forEachUnder(corners, this.#enter);
    if (this.#entriesUsed === usedBefore) return;
    const at = this.#sources.length * STRIDE;
    if (at === this.#corners.length) this.#corners = doubled(this.#corners);
    for (let i = 0; i < STRIDE; i++) this.#corners[at + i] = corners[i];
    this.#sources.push(source);
  }

  readonly #enter = (cell: number): void => {
    if (this.#entriesUsed === this.#entries.length) this.#entries = doubled(this.#entries);
    this.#entries[this.#entriesUsed] = this.#sources.length;
    this.#entries[this.#entriesUsed + 1] = this.#heads[cell];
    this.#heads[cell] = this.#entriesUsed;
    this.#entriesUsed += 2;
  };

  fillColumn(x: number, z: number, column: Column): void {
    const c = this.#corners;
    const entries = this.#entries;
    column.count = 0;
    for (let entry = this.#headOf(this.#cells.at(x, z)); entry !== END; entry = entries[entry + 1]) {
      const at = entries[entry] * STRIDE;
      const ax = c[at] - x;
      const bx = c[at + 3] - x;
      const cx = c[at + 6] - x;
      if ((ax > CRACK_M && bx > CRACK_M && cx > CRACK_M) || (ax < -CRACK_M && bx < -CRACK_M && cx < -CRACK_M)) continue;
      const az = c[at + 2] - z;
      const bz = c[at + 5] - z;
      const cz = c[at + 8] - z;
      if ((az > CRACK_M && bz > CRACK_M && cz > CRACK_M) || (az < -CRACK_M && bz < -CRACK_M && cz < -CRACK_M)) continue;
      // Twice the areas that the point makes with each edge. They sum to the face's, and weigh the opposite corners.
      const weightA = bz * cx - bx * cz;
      const weightB = cz * ax - cx * az;
      const weightC = az * bx - ax * bz;
      const area = weightA + weightB + weightC;
      const sign = area > 0 ? 1 : -1;
      // Each edge's weight over its length is how far inside it the point lies. Squared, that needs no root.
      const depthA = weightA * sign * Math.abs(weightA);
      const edgeA = (cx - bx) ** 2 + (cz - bz) ** 2;
      if (depthA < -CRACK_M2 * edgeA) continue;
      const depthB = weightB * sign * Math.abs(weightB);
      const edgeB = (ax - cx) ** 2 + (az - cz) ** 2;
      if (depthB < -CRACK_M2 * edgeB) continue;
      const depthC = weightC * sign * Math.abs(weightC);
      const edgeC = (bx - ax) ** 2 + (bz - az) ** 2;
      if (depthC < -CRACK_M2 * edgeC || area * sign < WALL_AREA) continue;
      if (Math.min(weightA / area, weightB / area, weightC / area) < -MOST_OVERSHOOT) continue;
      const hit = column.count++;
      column.sources[hit] = this.#sources[entries[entry]];
      column.heights[hit] = (weightA * c[at + 1] + weightB * c[at + 4] + weightC * c[at + 7]) / area;
      column.facesUp[hit] = area > 0;
      column.isInside[hit] =
        depthA > EDGE_BAND_M2 * edgeA && depthB > EDGE_BAND_M2 * edgeB && depthC > EDGE_BAND_M2 * edgeC;
    }
  }

  /** What a short move runs into, if anything. `move` holds x, y, z of its start and then of its end. */
  obstacle(move: Float64Array): FaceSource | undefined {
    const startCell = this.#cells.at(move[0], move[2]);
    const endCell = this.#cells.at(move[3], move[5]);
    return this.#obstacleIn(startCell, move) ?? (endCell === startCell ? undefined : this.#obstacleIn(endCell, move));
  }

  #obstacleIn(cell: number, move: Float64Array): FaceSource | undefined {
    const c = this.#corners;
    const lowY = Math.min(move[1], move[4]);
    for (let entry = this.#headOf(cell); entry !== END; entry = this.#entries[entry + 1]) {
      const at = this.#entries[entry] * STRIDE;
      if (c[at + 1] < lowY && c[at + 4] < lowY && c[at + 7] < lowY) continue;
      if (pierces(move, c, at)) return this.#sources[this.#entries[entry]];
    }
    return undefined;
  }

  #headOf(cell: number): number {
    return cell === NO_CELL ? END : this.#heads[cell];
  }
}

/** A move pierces a face if its ends lie on opposite sides of the plane, and it passes all three edges on one hand. */
function pierces(move: Float64Array, c: Float64Array, at: number): boolean {
  const ax = c[at] - move[0];
  const ay = c[at + 1] - move[1];
  const az = c[at + 2] - move[2];
  const bx = c[at + 3] - move[0];
  const by = c[at + 4] - move[1];
  const bz = c[at + 5] - move[2];
  const cx = c[at + 6] - move[0];
  const cy = c[at + 7] - move[1];
  const cz = c[at + 8] - move[2];
  const dx = move[3] - move[0];
  const dy = move[4] - move[1];
  const dz = move[5] - move[2];
  const handAb = dx * (ay * bz - az * by) + dy * (az * bx - ax * bz) + dz * (ax * by - ay * bx);
  const handBc = dx * (by * cz - bz * cy) + dy * (bz * cx - bx * cz) + dz * (bx * cy - by * cx);
  if (handAb * handBc < 0) return false;
  const handCa = dx * (cy * az - cz * ay) + dy * (cz * ax - cx * az) + dz * (cx * ay - cy * ax);
  if (handCa * handAb < 0 || handCa * handBc < 0) return false;
  const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
  const share = volume / (handAb + handBc + handCa);
  return share >= 0 && share <= 1;
}
