import { clamp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { CUBIC } from './cubics.ts';
import { createSplineSample, type SplineSample } from './spline-sample.ts';
import { ROW, type SplinePoint, tabulate } from './spline-table.ts';

/** How a `Spline` joins its points. */
export interface SplineOptions {
  /** Join the last point to the first. */
  closed?: boolean;
  /** The width, where no point has one. 8 by default. */
  widthM?: number;
}

const BUCKETS_PER_PIECE = 4;
const NEAREST_STEPS = 6;

/** Up to this angle the series below are good to 1e-10, and several times as fast as the built-in functions. */
const SMALL_RAD = 0.6;

function sine(x: number): number {
  const s = x * x;
  if (s > SMALL_RAD * SMALL_RAD) return Math.sin(x);
  return x * (1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * (1 / 362_880)))));
}

function cosine(x: number): number {
  const s = x * x;
  if (s > SMALL_RAD * SMALL_RAD) return Math.cos(x);
  return 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40_320 - s * (1 / 3_628_800)))));
}

/**
 * A centripetal Catmull-Rom curve with a bank and a width, measured by distance along it. It never changes.
 *
 * @example
 * import { createSplineSample, Spline } from 'roadloom';
 * const spline = new Spline([{ x: 0, z: 0, widthM: 8 }, { x: 60, y: 3, z: -20, bankRad: -0.3 }]);
 * const middle = createSplineSample();
 * spline.sampleAt(spline.lengthM / 2, middle);
 */
export class Spline {
  readonly closed: boolean;
  readonly lengthM: number;
  /** How far along each of the given points lies. */
  readonly pointsM: readonly number[];
  readonly #cubics: Float64Array;
  readonly #startsM: Float64Array;
  readonly #rows: Float64Array;
  /** For each of a run of equal stretches, the piece in which it starts. */
  readonly #buckets: Uint32Array;
  readonly #bucketsPerM: number;
  readonly #scratch = createSplineSample();

  constructor(points: readonly SplinePoint[], { closed = false, widthM = 8 }: SplineOptions = {}) {
    if (!(widthM > 0 && Number.isFinite(widthM))) {
      throw new InputError({ place: 'widthM', cause: `It is ${widthM}.`, cure: 'Give a width above 0.' });
    }
    const table = tabulate(points, closed, widthM);
    const pieces = table.startsM.length - 1;
    this.closed = closed;
    this.lengthM = table.startsM[pieces];
    this.pointsM = table.pointsM;
    this.#cubics = table.cubics;
    this.#startsM = table.startsM;
    this.#rows = table.rows;
    this.#buckets = new Uint32Array(pieces * BUCKETS_PER_PIECE + 1);
    this.#bucketsPerM = (pieces * BUCKETS_PER_PIECE) / this.lengthM;
    for (let bucket = 0, piece = 0; bucket < this.#buckets.length; bucket++) {
      while (piece < pieces - 1 && table.startsM[piece + 1] * this.#bucketsPerM < bucket) piece++;
      this.#buckets[bucket] = piece;
    }
  }

  /** Fills `out` with the place and the frame at this distance from the start. Pass `out` to allocate nothing. */
  sampleAt(distanceM: number, out: SplineSample = createSplineSample()): SplineSample {
    const lengthM = this.lengthM;
    let atM = distanceM;
    if (atM < 0 || atM > lengthM) {
      atM = clamp(this.closed ? atM - lengthM * Math.floor(atM / lengthM) : atM, 0, lengthM);
    }
    const startsM = this.#startsM;
    let piece = this.#buckets[(atM * this.#bucketsPerM) | 0];
    while (startsM[piece + 1] < atM) piece++;

    const rows = this.#rows;
    const row = piece * ROW.size;
    const perM = rows[row + ROW.perM];
    const u = (atM - startsM[piece]) * perM;
    let k = row + ROW.t;
    const t = rows[k] + u * (rows[k + 1] + u * (rows[k + 2] + u * rows[k + 3]));
    k = row + ROW.width;
    out.widthM = rows[k] + u * (rows[k + 1] + u * (rows[k + 2] + u * rows[k + 3]));
    k = row + ROW.bank;
    const bankRad = rows[k] + u * (rows[k + 1] + u * (rows[k + 2] + u * rows[k + 3]));
    out.rollRadPerM = (rows[row + ROW.roll] + rows[k + 1] + u * (2 * rows[k + 2] + 3 * u * rows[k + 3])) * perM;
    out.bankRad = bankRad;
    out.distanceM = atM;

    const c = this.#cubics;
    k = (rows[row + ROW.span] | 0) * CUBIC;
    out.x = c[k] + t * (c[k + 1] + t * (c[k + 2] + t * c[k + 3]));
    out.y = c[k + 4] + t * (c[k + 5] + t * (c[k + 6] + t * c[k + 7]));
    out.z = c[k + 8] + t * (c[k + 9] + t * (c[k + 10] + t * c[k + 11]));
    let tx = c[k + 1] + t * (2 * c[k + 2] + 3 * t * c[k + 3]);
    let ty = c[k + 5] + t * (2 * c[k + 6] + 3 * t * c[k + 7]);
    let tz = c[k + 9] + t * (2 * c[k + 10] + 3 * t * c[k + 11]);
    const perSpeed2 = 1 / (tx * tx + ty * ty + tz * tz);
    const perSpeed = Math.sqrt(perSpeed2);
    tx *= perSpeed;
    ty *= perSpeed;
    tz *= perSpeed;
    const bendX = (2 * c[k + 2] + 6 * t * c[k + 3]) * perSpeed2;
    const bendY = (2 * c[k + 6] + 6 * t * c[k + 7]) * perSpeed2;
    const bendZ = (2 * c[k + 10] + 6 * t * c[k + 11]) * perSpeed2;

    k = row + ROW.right;
    let rx = rows[k] + u * rows[k + 3];
    let ry = rows[k + 1] + u * rows[k + 4];
    let rz = rows[k + 2] + u * rows[k + 5];
    const along = rx * tx + ry * ty + rz * tz;
    rx -= along * tx;
    ry -= along * ty;
    rz -= along * tz;
    const scale = 1 / Math.sqrt(rx * rx + ry * ry + rz * rz);
    const cos = cosine(bankRad) * scale;
    const sin = sine(bankRad) * scale;
    const nx = ry * tz - rz * ty;
    const ny = rz * tx - rx * tz;
    const nz = rx * ty - ry * tx;

    out.tangentX = tx;
    out.tangentY = ty;
    out.tangentZ = tz;
    out.rightX = rx * cos - nx * sin;
    out.rightY = ry * cos - ny * sin;
    out.rightZ = rz * cos - nz * sin;
    out.normalX = nx * cos + rx * sin;
    out.normalY = ny * cos + ry * sin;
    out.normalZ = nz * cos + rz * sin;
    out.turnRadPerM = bendX * out.rightX + bendY * out.rightY + bendZ * out.rightZ;
    out.pitchRadPerM = bendX * out.normalX + bendY * out.normalY + bendZ * out.normalZ;
    return out;
  }

  /** One over the radius of the curve at this distance, whichever way it bends. */
  curvatureAt(distanceM: number): number {
    const { turnRadPerM, pitchRadPerM } = this.sampleAt(distanceM, this.#scratch);
    return Math.sqrt(turnRadPerM * turnRadPerM + pitchRadPerM * pitchRadPerM);
  }

  /** Fills `out` with the point of the centre line that is nearest to x, y, z. */
  nearest(x: number, y: number, z: number, out: SplineSample = createSplineSample()): SplineSample {
    const startsM = this.#startsM;
    let bestM = 0;
    let bestGapM = Number.POSITIVE_INFINITY;
    // The gap shrinks by at most a metre per metre travelled, so what lies short of this cannot be nearer.
    let clearToM = 0;
    for (let piece = 0; piece < startsM.length - 1; piece++) {
      const fromM = startsM[piece];
      const toM = startsM[piece + 1];
      if (toM < clearToM) continue;
      let atM = (fromM + toM) / 2;
      for (let step = 0; step < NEAREST_STEPS; step++) {
        const s = this.sampleAt(atM, out);
        const dx = x - s.x;
        const dy = y - s.y;
        const dz = z - s.z;
        const gapM = Math.sqrt(dx * dx + dy * dy + dz * dz);
        if (gapM < bestGapM) {
          bestGapM = gapM;
          bestM = atM;
        }
        clearToM = Math.max(clearToM, atM + gapM - bestGapM);
        if (gapM - bestGapM > toM - fromM) break;
        const inside =
          s.turnRadPerM * (dx * s.rightX + dy * s.rightY + dz * s.rightZ) +
          s.pitchRadPerM * (dx * s.normalX + dy * s.normalY + dz * s.normalZ);
        const aheadM = dx * s.tangentX + dy * s.tangentY + dz * s.tangentZ;
        const nextM = clamp(atM + aheadM / Math.max(1e-3, 1 - inside), fromM, toM);
        if (Math.abs(nextM - atM) < 1e-9) break;
        atM = nextM;
      }
    }
    return this.sampleAt(bestM, out);
  }
}
