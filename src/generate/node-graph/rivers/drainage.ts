import type { Box } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { hashCell, hashInt, unitOf } from '../../../core/random/random.ts';
import type { NodeContext } from '../define-node.ts';
import type { Field } from '../ports.ts';

/** A corner of the lattice on which water is drained. */
export interface DrainagePoint extends Point {
  column: number;
  row: number;
  hash: number;
  /** The level of any water here. */
  y: number;
}

/** A river has its full width once this many reaches lie above it. The search upstream goes no farther. */
export const FULL_ORDER = 4;

const ROW_SHARE = Math.sqrt(3) / 2;
/** How far a point strays, as a share of the spacing. With more, the meanders of two reaches could touch. */
const JITTER = 0.16;
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
/** The ground is read this many times more finely than the lattice, so that one tile serves several points. */
const SAMPLES_PER_SPACING = 32;
const POINT_BYTES = 100;

/**
 * Flow directions on an endless, jittered triangular lattice: each point drains to the lowest of its six neighbours,
 * if that is lower than itself. So water only ever falls, and no two flows cross.
 */
export class Drainage {
  readonly #ground: Field;
  readonly #spacingM: number;
  readonly #context: NodeContext;

  constructor(ground: Field, spacingM: number, context: NodeContext) {
    this.#ground = ground;
    this.#spacingM = spacingM;
    this.#context = context;
  }

  /** At least the points in a box. Any two keep their order in every box. */
  pointsIn({ minX, minZ, maxX, maxZ }: Box): DrainagePoint[] {
    const spacingM = this.#spacingM;
    const points: DrainagePoint[] = [];
    const lastRow = (maxZ / spacingM + JITTER) / ROW_SHARE;
    for (let row = Math.ceil((minZ / spacingM - JITTER) / ROW_SHARE); row <= lastRow; row++) {
      const lastColumn = maxX / spacingM + JITTER - row / 2;
      for (let column = Math.ceil(minX / spacingM - JITTER - row / 2); column <= lastColumn; column++) {
        points.push(this.#pointAt(column, row));
      }
    }
    return points;
  }

  /** Where a point's water goes. A sink has none. */
  below(point: DrainagePoint): DrainagePoint | undefined {
    const find = () => this.#around(point).reduce((low, other) => (other.y < low.y ? other : low), point);
    const lowest = this.#kept('below', point, find);
    return lowest.y < point.y ? lowest : undefined;
  }

  /** The points whose water comes to this one. */
  above(point: DrainagePoint): DrainagePoint[] {
    return this.#around(point).filter((other) => other.y > point.y && isSamePoint(this.below(other), point));
  }

  /** The length of the longest chain of points above this one, up to `most`. It never lessens downstream. */
  orderOf(point: DrainagePoint, most = FULL_ORDER): number {
    if (most === 0) return 0;
    const count = () => Math.max(0, ...this.above(point).map((other) => 1 + this.orderOf(other, most - 1)));
    return this.#kept(`order ${most}`, point, count);
  }

  #around({ column, row }: DrainagePoint): DrainagePoint[] {
    return NEIGHBOURS.map(([right, down]) => this.#pointAt(column + right, row + down));
  }

  #pointAt(column: number, row: number): DrainagePoint {
    return this.#kept('point', { column, row }, () => {
      const hash = hashCell(this.#context.seed, column, row);
      const sampleAt = (place: number, draw: number) =>
        Math.round((place + JITTER * (2 * unitOf(hashInt(hash, draw)) - 1)) * SAMPLES_PER_SPACING) + 0;
      const cellM = this.#spacingM / SAMPLES_PER_SPACING;
      const sample = { column: sampleAt(column + row / 2, 0), row: sampleAt(row * ROW_SHARE, 1) };
      const [y] = this.#ground.sample({ ...sample, columns: 1, rows: 1, cellM });
      return { column: column + 0, row: row + 0, hash, x: sample.column * cellM, y, z: sample.row * cellM };
    });
  }

  #kept<T>(what: string, { column, row }: { column: number; row: number }, make: () => T): T {
    return this.#context.memo(`${what} ${column} ${row}`, make, () => POINT_BYTES);
  }
}

export const isSamePoint = (a: DrainagePoint | undefined, b: DrainagePoint) =>
  a?.column === b.column && a.row === b.row;
