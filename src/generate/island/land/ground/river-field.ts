import { projectedShare } from '../../../../core/geometry/polyline.ts';
import { length2, lerp } from '../../../../core/geometry/vector.ts';
import { squareAt } from '../cells/cells.ts';
import type { ChannelPoint, Channels } from '../island.ts';

const SQUARE_M = 16;
/** A river shapes the ground out to this far from its water. */
export const RIVER_REACH_M = 26;

/** The rivers as seen from a place. Every figure changes smoothly with the place, also where two rivers meet. */
export class RiverField {
  /** The distance from the place of the last `find` to the water's edge. It is negative in the water. */
  edgeM = 0;
  y = 0;
  widthM = 0;
  depthM = 0;
  /** The width of the bank on this side. */
  bankM = 0;
  banked = 0;
  readonly #sizeM: number;
  readonly #side: number;
  readonly #points: ChannelPoint[];
  /** By square: the index of the first point of each piece of river within reach. */
  readonly #pieces: (number[] | undefined)[];
  readonly #edgesM: number[] = [];
  readonly #shares: number[] = [];

  constructor({ rivers, surface: { sizeM } }: Channels) {
    const side = Math.ceil(sizeM / SQUARE_M);
    this.#sizeM = sizeM;
    this.#side = side;
    this.#points = rivers.flatMap(({ points }) => points);
    this.#pieces = Array.from({ length: side * side });
    let index = 0;
    for (const { points } of rivers) {
      for (let i = 0; i < points.length - 1; i++) this.#file(index + i, points[i], points[i + 1]);
      index += points.length;
    }
  }

  /** Looks up the rivers near a place, and sets the fields. It returns false if none is within reach. */
  find(x: number, z: number): boolean {
    const pieces = this.#pieces[squareAt(this.#sizeM, this.#side, x, z)];
    if (!pieces) return false;
    const points = this.#points;
    let edgeM = RIVER_REACH_M;
    for (let i = 0; i < pieces.length; i++) {
      const a = points[pieces[i]];
      const b = points[pieces[i] + 1];
      const dx = b.x - a.x;
      const dz = b.z - a.z;
      const t = projectedShare(x - a.x, z - a.z, dx, dz);
      this.#shares[i] = t;
      this.#edgesM[i] = length2(a.x + t * dx - x, a.z + t * dz - z) - lerp(a.widthM, b.widthM, t) / 2;
      edgeM = Math.min(edgeM, this.#edgesM[i]);
    }
    if (edgeM >= RIVER_REACH_M) return false;
    this.edgeM = edgeM;
    this.#blend(x, z, pieces, Math.min(1 + Math.max(0, edgeM) / 2, RIVER_REACH_M - edgeM));
    return true;
  }

  /** Blends the figures of all pieces that are at most `slackM` farther away than the nearest. */
  #blend(x: number, z: number, pieces: number[], slackM: number): void {
    let total = 0;
    this.y = this.widthM = this.depthM = this.bankM = this.banked = 0;
    for (let i = 0; i < pieces.length; i++) {
      const nearness = 1 - (this.#edgesM[i] - this.edgeM) / slackM;
      if (nearness <= 0) continue;
      const a = this.#points[pieces[i]];
      const b = this.#points[pieces[i] + 1];
      const t = this.#shares[i];
      total += nearness * nearness;
      const share = (nearness * nearness) / total;
      this.y = lerp(this.y, lerp(a.y, b.y, t), share);
      this.widthM = lerp(this.widthM, lerp(a.widthM, b.widthM, t), share);
      this.depthM = lerp(this.depthM, lerp(a.depthM, b.depthM, t), share);
      const isRight = (b.x - a.x) * (z - a.z) > (b.z - a.z) * (x - a.x);
      const bankM = isRight ? lerp(a.rightBankM, b.rightBankM, t) : lerp(a.leftBankM, b.leftBankM, t);
      this.bankM = lerp(this.bankM, bankM, share);
      this.banked = lerp(this.banked, lerp(a.banked, b.banked, t), share);
    }
  }

  #file(piece: number, a: ChannelPoint, b: ChannelPoint): void {
    const side = this.#side;
    const reachM = RIVER_REACH_M + Math.max(a.widthM, b.widthM) / 2;
    const first = squareAt(this.#sizeM, side, Math.min(a.x, b.x) - reachM, Math.min(a.z, b.z) - reachM);
    const last = squareAt(this.#sizeM, side, Math.max(a.x, b.x) + reachM, Math.max(a.z, b.z) + reachM);
    const columns = (last % side) - (first % side);
    for (let rowStart = first; rowStart <= last; rowStart += side) {
      for (let square = rowStart; square <= rowStart + columns; square++) {
        this.#pieces[square] ??= [];
        this.#pieces[square]?.push(piece);
      }
    }
  }
}
