import { type Box, boxesMeet, boxLoop, boxOf, inBox } from '../../../../core/geometry/loops.ts';
import { counterClockwise, type Loop, signedArea } from '../../../../core/geometry/polygons.ts';
import { between } from '../../../../core/geometry/polyline.ts';
import { distance, type Point } from '../../../../core/geometry/vector.ts';
import { hashCell, hashInt, Random, unitOf } from '../../../../core/random/random.ts';
import type { GroundCover } from '../../../../world/document/schema/land-use.ts';
import type { NodeContext } from '../../define-node.ts';
import { squaresOver } from '../../grid.ts';
import { figure } from '../../limits.ts';
import type { Field, Parcel, Parcels } from '../../ports.ts';
import { beyond, directionOf, frameOf, inset, isInside, sidesOf } from './convex.ts';

interface Parcelling {
  sizeM: number;
  gapM: number;
  covers: GroundCover[];
  mask: Field | undefined;
}

/** An estate is this many parcels wide. Its parcels share their direction. */
const ESTATE_PARCELS = 3.5;
/** Sites keep this share of a square from its edges, so an estate adjoins only those of the eight squares round it. */
const SITE_MARGIN = 0.28;
/** As shares of the usual area: parcels are halved down to this to fit the mask, and dropped below that. */
const LEAST_HALVED = 0.4;
const LEAST_KEPT = 0.14;
/** The mask is asked at this many places along a parcel's usual side. */
const PROBES = 8;
const BORDER_M = 0.01;
const PARCEL_BYTES = 600;
const MOST_ESTATES = 40_000;

/** Parcels without end: the Voronoi cells of scattered sites, each cut square to its longest side again and again. */
export class Estates implements Parcels {
  readonly #settings: Parcelling;
  readonly #context: NodeContext;
  readonly #squareM: number;
  /** The parcels that reach into the square of the last question. */
  #atHand = { column: Number.NaN, row: 0, parcels: [] as { parcel: Parcel; box: Box }[] };

  constructor(settings: Parcelling, context: NodeContext) {
    this.#settings = settings;
    this.#context = context;
    this.#squareM = settings.sizeM * ESTATE_PARCELS;
  }

  within(box: Box): Parcel[] {
    const [west, north, east, south] = squaresOver(box, this.#squareM);
    if (!((east - west + 3) * (south - north + 3) <= MOST_ESTATES)) {
      const cause = `It was asked for more than ${figure(MOST_ESTATES * ESTATE_PARCELS ** 2)} parcels.`;
      this.#context.refuse(cause, 'Ask for a smaller area, or widen "sizeM".');
    }
    const found: Parcel[] = [];
    for (let row = north - 1; row <= south + 1; row++) {
      for (let column = west - 1; column <= east + 1; column++) {
        const estate = this.#estate(column, row);
        if (!boxesMeet(boxOf(estate), box)) continue;
        const make = () => this.#divided(estate, `${this.#context.id}_${column}_${row}_`, this.#hash(column, row));
        const parcels = this.#context.memo(`${column} ${row}`, make, ({ length }) => length * PARCEL_BYTES);
        found.push(...parcels.filter(({ outline }) => boxesMeet(boxOf(outline), box)));
      }
    }
    return found;
  }

  at(x: number, z: number): Parcel | undefined {
    const sideM = this.#settings.sizeM;
    const [column, row] = [Math.floor(x / sideM), Math.floor(z / sideM)];
    if (column !== this.#atHand.column || row !== this.#atHand.row) {
      const square = boxOf([{ x: (column + 0.5) * sideM, z: (row + 0.5) * sideM }], sideM / 2 + BORDER_M);
      const make = () => this.within(square).map((parcel) => ({ parcel, box: boxOf(parcel.outline, BORDER_M) }));
      const parcels = this.#context.memo(`at ${column} ${row}`, make, ({ length }) => length * PARCEL_BYTES);
      this.#atHand = { column, row, parcels };
    }
    for (const { parcel, box } of this.#atHand.parcels) {
      if (inBox(box, { x, z }) && isInside(parcel.outline, x, z, -BORDER_M)) return parcel;
    }
    return undefined;
  }

  #hash(column: number, row: number): number {
    return hashCell(this.#context.seed, column, row);
  }

  #site(column: number, row: number): Point {
    const share = (draw: number) =>
      SITE_MARGIN + (1 - 2 * SITE_MARGIN) * unitOf(hashInt(this.#hash(column, row), draw));
    return { x: (column + share(-1)) * this.#squareM, z: (row + share(-2)) * this.#squareM };
  }

  #estate(column: number, row: number): Loop {
    const site = this.#site(column, row);
    let loop = counterClockwise(boxLoop(boxOf([site], 2 * this.#squareM)));
    for (let k = 0; k < 9; k++) {
      if (k === 4) continue;
      const other = this.#site(column + (k % 3) - 1, row + Math.floor(k / 3) - 1);
      loop = beyond(loop, other, directionOf([other, site]), distance(site, other) / 2);
    }
    return loop;
  }

  #divided(loop: Loop, id: string, hash: number): Parcel[] {
    const { sizeM, gapM, covers } = this.#settings;
    const random = new Random(hash);
    const share = signedArea(loop) / (sizeM * sizeM);
    if (share < LEAST_KEPT) return [];
    if (share < random.range(0.8, 2.2)) {
      const outline = inset(loop, gapM / 2);
      if (outline.length > 2 && this.#fits(outline)) return [{ id, hash, cover: random.pick(covers), outline }];
      if (share < LEAST_HALVED) return [];
    }
    const { origin, axes } = frameOf(loop);
    const { direction, fromM, lengthM } = axes[axes[0].lengthM * random.range(0.6, 1.4) > axes[1].lengthM ? 0 : 1];
    const cutM = fromM + lengthM * random.range(0.38, 0.62);
    return [1, -1].flatMap((sign, half) => {
      const part = beyond(loop, origin, { x: sign * direction.x, z: sign * direction.z }, sign * cutM);
      return this.#divided(part, `${id}${half}`, hashInt(hash, half));
    });
  }

  /** Whether the mask allows a parcel. It is probed along its border, and along that of a copy of half the size. */
  #fits(outline: Loop): boolean {
    const { mask, sizeM } = this.#settings;
    if (!mask) return true;
    const middle = outline.reduce((mean, corner, i) => between(mean, corner, 1 / (i + 1)));
    const isOpen = ({ x, z }: Point) => mask.at(x, z) > 0.5;
    return sidesOf(outline).every(([from, to]) => {
      const count = Math.ceil((PROBES * distance(from, to)) / sizeM);
      const probes = Array.from({ length: count }, (_, i) => between(from, to, i / count));
      return isOpen(middle) && probes.every((probe) => isOpen(probe) && isOpen(between(probe, middle, 0.5)));
    });
  }
}
