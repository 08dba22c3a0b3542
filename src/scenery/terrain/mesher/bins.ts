import type { Box } from '../../../core/geometry/loops.ts';
import { AX, AY, AZ, BX, BY, BZ, EDGE_SIZE, ON_EDGE_M } from './edges.ts';

/** Bins are this fraction of the reach wide, or wider if a huge tile would have too many. */
const BINS_IN_REACH = 3;
const MOST_BINS_ACROSS = 96;

/** 1 lifts the ground to a bank; -1 digs it down to a cutting. */
export type Push = 1 | -1;

/**
 * Things with heights, in squares that know their range of height, so that most squares need no closer look. A thing is
 * in every square where a point could lie on it.
 */
export class Bins {
  readonly sizeM: number;
  readonly columns: number;
  readonly rows: number;
  /** A bin's things are `members` from its start up to that of the next bin. */
  readonly starts: Int32Array;
  readonly members: Int32Array;
  readonly #minX: number;
  readonly #minZ: number;
  /** For each bin: its greatest height and its least one negated, then the same for all bins within reach, once asked. */
  readonly #extremes: Float64Array;

  /** Each thing is given as an edge's numbers are. It fills the box of the two ends. Heights that are NaN do not count. */
  constructor(things: readonly number[], area: Box, reachM: number) {
    const widthM = Math.max(area.maxX - area.minX, area.maxZ - area.minZ);
    this.sizeM = things.length > 0 ? Math.max(reachM / BINS_IN_REACH, widthM / MOST_BINS_ACROSS) : 2 * widthM;
    this.#minX = area.minX;
    this.#minZ = area.minZ;
    this.columns = Math.floor((area.maxX - area.minX) / this.sizeM) + 1;
    this.rows = Math.floor((area.maxZ - area.minZ) / this.sizeM) + 1;
    const count = this.columns * this.rows;
    const starts = new Int32Array(count + 1);
    const extremes = new Float64Array(4 * count).fill(-Infinity);
    const entries: number[] = [];
    for (let at = 0; at < things.length; at += EDGE_SIZE) {
      const highY = Math.max(things[at + AY], things[at + BY]);
      const lowY = Math.min(things[at + AY], things[at + BY]);
      const firstColumn = this.column(Math.min(things[at + AX], things[at + BX]) - 2 * ON_EDGE_M);
      const lastColumn = this.column(Math.max(things[at + AX], things[at + BX]) + 2 * ON_EDGE_M);
      const lastRow = this.row(Math.max(things[at + AZ], things[at + BZ]) + 2 * ON_EDGE_M);
      for (let row = this.row(Math.min(things[at + AZ], things[at + BZ]) - 2 * ON_EDGE_M); row <= lastRow; row++) {
        for (let bin = row * this.columns + firstColumn; bin <= row * this.columns + lastColumn; bin++) {
          entries.push(bin, (at / EDGE_SIZE) | 0);
          starts[bin]++;
          if (highY > extremes[4 * bin]) extremes[4 * bin] = highY;
          if (-lowY > extremes[4 * bin + 1]) extremes[4 * bin + 1] = -lowY;
        }
      }
    }
    for (let bin = 0; bin < count; bin++) {
      starts[bin + 1] += starts[bin];
      extremes[4 * bin + 2] = Number.NaN;
    }
    this.members = new Int32Array(entries.length / 2);
    for (let i = entries.length - 2; i >= 0; i -= 2) this.members[--starts[entries[i]]] = entries[i + 1];
    this.starts = starts;
    this.#extremes = extremes;
  }

  column(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, ((x - this.#minX) / this.sizeM) | 0));
  }

  row(z: number): number {
    return Math.max(0, Math.min(this.rows - 1, ((z - this.#minZ) / this.sizeM) | 0));
  }

  at(x: number, z: number): number {
    return this.row(z) * this.columns + this.column(x);
  }

  squaredDistance(column: number, row: number, x: number, z: number): number {
    const halfM = this.sizeM / 2;
    const dx = Math.abs(this.#minX + column * this.sizeM + halfM - x) - halfM;
    const dz = Math.abs(this.#minZ + row * this.sizeM + halfM - z) - halfM;
    return (dx > 0 ? dx * dx : 0) + (dz > 0 ? dz * dz : 0);
  }

  /** The greatest of a bin's heights times `push`; -Infinity if it has none. */
  strongest(bin: number, push: Push): number {
    return this.#extremes[4 * bin + (push > 0 ? 0 : 1)];
  }

  /** The same, of all that may lie within reach of the bin. */
  strongestRound(bin: number, push: Push): number {
    if (Number.isNaN(this.#extremes[4 * bin + 2])) this.#lookRound(bin);
    return this.#extremes[4 * bin + (push > 0 ? 2 : 3)];
  }

  #lookRound(bin: number): void {
    const { columns } = this;
    const extremes = this.#extremes;
    const column = bin % columns;
    const ownRow = (bin - column) / columns;
    const first = Math.max(0, column - BINS_IN_REACH);
    const last = Math.min(columns - 1, column + BINS_IN_REACH);
    let high = -Infinity;
    let low = -Infinity;
    for (let row = Math.max(0, ownRow - BINS_IN_REACH); row <= ownRow + BINS_IN_REACH && row < this.rows; row++) {
      for (let at = 4 * (row * columns + first); at <= 4 * (row * columns + last); at += 4) {
        if (extremes[at] > high) high = extremes[at];
        if (extremes[at + 1] > low) low = extremes[at + 1];
      }
    }
    extremes[4 * bin + 2] = high;
    extremes[4 * bin + 3] = low;
  }
}
