import { LeastSquares } from '../../core/geometry/least-squares.ts';
import type { Run } from '../run.ts';
import { evaluate, type Terms, VerticalProfile } from './vertical-profile.ts';

interface Bound {
  row: number;
  terms: Terms;
  low: number;
  high: number;
  weight: number;
  /** The limit that it now pulls toward, if any. */
  target: number | undefined;
}

interface Follower {
  row: number;
  terms: Terms;
  target: number;
  weight: number;
  belowM: number;
  aboveM: number;
  /** Of its weight, now. */
  share: number;
}

/** Decks stacked three high can take 20 rounds, and are far from smooth before the last few. */
const MAX_ROUNDS = 40;
/** A bound that comes or goes by less than this, in metres or in grade, is not worth another round. */
const SETTLED = 0.003;
const FOLLOW_ROUNDS = 4;
/** A level run is one that strays less than this. */
const LEVEL_M = 0.0005;

/**
 * The heights of some runs as one sparse least-squares problem. A bound is a row that counts only while it is broken;
 * the solve is repeated until the same ones are.
 */
export class HeightSystem {
  readonly verticalProfiles = new Map<Run, VerticalProfile>();
  readonly #system: LeastSquares;
  readonly #bounds: Bound[] = [];
  readonly #followers: Follower[] = [];
  #nextExtra = 0;
  #rows = 0;

  constructor(runs: readonly Run[], extraUnknowns: number) {
    for (const run of runs) {
      const verticalProfile = new VerticalProfile(run.lengthM, run.isClosed, this.#nextExtra);
      this.verticalProfiles.set(run, verticalProfile);
      this.#nextExtra += verticalProfile.unknowns;
    }
    this.#system = new LeastSquares(this.#nextExtra + extraUnknowns);
  }

  of(run: Run): VerticalProfile {
    return this.verticalProfiles.get(run) as VerticalProfile;
  }

  /** One of the extra unknowns. */
  unknown(): Terms {
    return { indices: [this.#nextExtra++], coefficients: [1] };
  }

  softConstraint(terms: Terms, target: number, weight: number): void {
    this.#rows = this.#system.add(terms.indices, terms.coefficients, target, weight) + 1;
  }

  bound(terms: Terms, low: number, high: number, weight: number): void {
    this.softConstraint(terms, 0, 0);
    this.#bounds.push({ row: this.#rows - 1, terms, low, high, weight, target: undefined });
  }

  /**
   * A wish that lets go once the solution lies more than `belowM` under its target or `aboveM` over it: a road need not
   * climb toward a ridge that it will tunnel through.
   */
  follow(terms: Terms, target: number, weight: number, belowM: number, aboveM: number): void {
    this.softConstraint(terms, target, weight);
    this.#followers.push({ row: this.#rows - 1, terms, target, weight, belowM, aboveM, share: 1 });
  }

  /** Runs `addRows`, and returns a function that takes back all that it added. */
  revocable(addRows: () => void): () => void {
    const [firstRow, firstBound] = [this.#rows, this.#bounds.length];
    addRows();
    const [endRow, bounds] = [this.#rows, this.#bounds.slice(firstBound)];
    return () => {
      for (let row = firstRow; row < endRow; row++) this.#system.setRow(row, 0, 0);
      for (const bound of bounds) Object.assign(bound, { low: -Infinity, high: Infinity, target: undefined });
    };
  }

  /** Sets the vertical profile of every run. It may be called again after more rows are added. */
  solve(): void {
    let values = this.#system.solve();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const hasLetGo = round < FOLLOW_ROUNDS && this.#updateFollowers(values);
      if (!this.#updateBounds(values) && !hasLetGo) break;
      values = this.#system.solve();
    }
    for (const [run, verticalProfile] of this.verticalProfiles) {
      verticalProfile.values = values;
      run.verticalProfile = levelled(verticalProfile);
    }
  }

  #updateFollowers(values: Float64Array): boolean {
    let changed = false;
    for (const follower of this.#followers) {
      const offM = evaluate(follower.terms, values) - follower.target;
      const share = Math.min(1, ((offM < 0 ? follower.belowM : follower.aboveM) / Math.abs(offM || 1e-9)) ** 3);
      if (Math.abs(share - follower.share) < 0.05 * share) continue;
      follower.share = share;
      this.#system.setRow(follower.row, follower.target, follower.weight * Math.max(share, 1e-3));
      changed = true;
    }
    return changed;
  }

  #updateBounds(values: Float64Array): boolean {
    let changed = false;
    for (const bound of this.#bounds) {
      const value = evaluate(bound.terms, values);
      const target = value < bound.low ? bound.low : value > bound.high ? bound.high : undefined;
      if (target === bound.target) continue;
      bound.target = target;
      this.#system.setRow(bound.row, target ?? 0, target === undefined ? 0 : bound.weight);
      changed ||= Math.min(Math.abs(value - bound.low), Math.abs(value - bound.high)) > SETTLED;
    }
    return changed;
  }
}

/** The pull of a bridge dies away but never ends; far from it, a road may as well be exactly level. */
function levelled(verticalProfile: VerticalProfile): VerticalProfile {
  const y = Math.round(verticalProfile.heightAt(0) * 100) / 100;
  for (let half = 0; half <= 2 * verticalProfile.segments; half++) {
    const alongM = (half * verticalProfile.stepM) / 2;
    if (Math.abs(verticalProfile.heightAt(alongM) - y) + 5 * Math.abs(verticalProfile.crossSlopeAt(alongM)) > LEVEL_M)
      return verticalProfile;
  }
  return VerticalProfile.level(y + 0);
}
