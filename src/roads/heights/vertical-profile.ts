import { clamp } from '../../core/geometry/vector.ts';

/** A sum of unknowns, each times a coefficient. */
export interface Terms {
  indices: number[];
  coefficients: number[];
}

/** The height of a run's axis at one place, and its rise per metre to the right. */
export interface HeightSample {
  alongM: number;
  y: number;
  crossSlope: number;
}

/** The length of one vertical curve, unless given heights need shorter ones. */
export const KNOT_M = 8;

/** What lays out the knots of a run's profile. */
export interface Knotted {
  lengthM: number;
  isClosed: boolean;
  knotM: number;
}

/**
 * The height and the cross slope along a run, as two uniform quadratic B-splines: so the road is a chain of parabolic
 * vertical curves, with no break of grade. Their control values lie interleaved among the unknowns of one solve.
 */
export class VerticalProfile {
  readonly knotM: number;
  readonly segments: number;
  readonly stepM: number;
  readonly unknowns: number;
  /** Whether the road is at one height, with no bank. */
  readonly isLevel: boolean;
  /** The place of its first control value among all values. */
  readonly first: number;
  readonly #values: Float64Array;
  readonly #controls: number;

  /** Its control values start at `first` among `values`. A single value is the height of a level road. */
  constructor({ lengthM, isClosed, knotM }: Knotted, values: Float64Array, first = 0) {
    this.knotM = knotM;
    this.segments = Math.max(isClosed ? 3 : 1, Math.round(lengthM / knotM));
    this.stepM = lengthM / this.segments;
    this.#controls = this.segments + (isClosed ? 0 : 2);
    this.#values = values;
    this.first = first;
    this.unknowns = 2 * this.#controls;
    this.isLevel = values.length === 1;
  }

  get controls(): Float64Array {
    return this.#values.slice(this.first, this.first + this.unknowns);
  }

  /** Beyond the ends it goes on at the same grade. */
  heightAt(alongM: number, rightM = 0): number {
    if (this.isLevel) return this.#values[0];
    const withinM = clamp(alongM, 0, this.segments * this.stepM);
    const beyond = withinM === alongM ? 0 : (alongM - withinM) * this.gradeAt(withinM);
    return this.#value(withinM, 0) + beyond + (rightM === 0 ? 0 : rightM * this.#value(withinM, 1));
  }

  gradeAt(alongM: number): number {
    if (this.isLevel) return 0;
    const segment = this.#segmentAt(alongM);
    const t = clamp(alongM / this.stepM - segment, 0, 1);
    const h = this.stepM;
    const a = this.#values[this.#index(segment, 0)];
    const b = this.#values[this.#index(segment + 1, 0)];
    const c = this.#values[this.#index(segment + 2, 0)];
    return a * ((t - 1) / h) + b * ((1 - 2 * t) / h) + c * (t / h) + 0;
  }

  /** The rise per metre to the right. */
  crossSlopeAt(alongM: number): number {
    return this.isLevel ? 0 : this.#value(alongM, 1);
  }

  /** The greatest change of grade per metre, within `asideM` of the axis. */
  sharpestBendAt(alongM: number, asideM: number): number {
    if (this.isLevel) return 0;
    const segment = this.#segmentAt(alongM);
    const secondOf = (spline: number) =>
      this.#values[this.#index(segment, spline)] -
      2 * this.#values[this.#index(segment + 1, spline)] +
      this.#values[this.#index(segment + 2, spline)];
    return (Math.abs(secondOf(0)) + asideM * Math.abs(secondOf(1))) / this.stepM ** 2;
  }

  heightTerms(alongM: number, rightM = 0): Terms {
    const height = this.#terms(alongM, 0, 0);
    return rightM === 0 ? height : sumOf([height, 1], [this.crossSlopeTerms(alongM), rightM]);
  }

  gradeTerms(alongM: number): Terms {
    return this.#terms(alongM, 0, 1);
  }

  /** The change of grade per metre. */
  curveTerms(alongM: number): Terms {
    return this.#terms(alongM, 0, 2);
  }

  crossSlopeTerms(alongM: number): Terms {
    return this.#terms(alongM, 1, 0);
  }

  /** The change of cross slope per metre. */
  twistTerms(alongM: number): Terms {
    return this.#terms(alongM, 1, 1);
  }

  #segmentAt(alongM: number): number {
    return clamp(Math.floor(alongM / this.stepM), 0, this.segments - 1);
  }

  #index(control: number, spline: number): number {
    return this.first + 2 * (control % this.#controls) + spline;
  }

  #value(alongM: number, spline: number): number {
    const segment = this.#segmentAt(alongM);
    const t = clamp(alongM / this.stepM - segment, 0, 1);
    const a = this.#values[this.#index(segment, spline)];
    const b = this.#values[this.#index(segment + 1, spline)];
    const c = this.#values[this.#index(segment + 2, spline)];
    return b + ((1 - t) * (1 - t) * (a - b) + t * t * (c - b)) / 2;
  }

  #terms(alongM: number, spline: number, derivative: 0 | 1 | 2): Terms {
    const segment = this.#segmentAt(alongM);
    const t = clamp(alongM / this.stepM - segment, 0, 1);
    const h = this.stepM;
    const indices = [this.#index(segment, spline), this.#index(segment + 1, spline), this.#index(segment + 2, spline)];
    if (derivative === 0) return { indices, coefficients: [((1 - t) * (1 - t)) / 2, 0.5 + t * (1 - t), (t * t) / 2] };
    if (derivative === 1) return { indices, coefficients: [(t - 1) / h, (1 - 2 * t) / h, t / h] };
    return { indices, coefficients: [1 / (h * h), -2 / (h * h), 1 / (h * h)] };
  }
}

/** Enough samples to fix the whole of a profile: its two ends, and the middle of each parabola. */
export function samplesOf(profile: VerticalProfile, lengthM: number): HeightSample[] {
  const middlesM = Array.from({ length: profile.segments }, (_, segment) => (segment + 0.5) * profile.stepM);
  return [0, ...middlesM, lengthM].map((alongM) => sampleOf(profile, alongM));
}

export const sampleOf = (profile: VerticalProfile, alongM: number): HeightSample => ({
  alongM,
  y: profile.heightAt(alongM),
  crossSlope: profile.crossSlopeAt(alongM),
});

export function evaluate({ indices, coefficients }: Terms, values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i++) sum += values[indices[i]] * coefficients[i];
  return sum;
}

export function sumOf(...parts: [terms: Terms, factor: number][]): Terms {
  const sum: Terms = { indices: [], coefficients: [] };
  for (const part of parts) {
    const { indices, coefficients } = part[0];
    for (let i = 0; i < indices.length; i++) {
      sum.indices.push(indices[i]);
      sum.coefficients.push(coefficients[i] * part[1]);
    }
  }
  return sum;
}
