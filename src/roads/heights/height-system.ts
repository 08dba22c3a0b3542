import { append } from '../../core/collections/group-by.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import type { Run } from '../run.ts';
import type { HeightHistory } from './height-history.ts';
import { controlsAt, record } from './height-history.ts';
import type { RoundVotes } from './round-votes.ts';
import { evaluate, type Terms, VerticalProfile } from './vertical-profile.ts';

interface Bound {
  row: number;
  run: Run;
  low: number;
  high: number;
  weight: number;
  /** The limit that it now pulls toward, if any. */
  target: number | undefined;
  /** The same, as it was when the system was last solved. */
  solvedTarget: number | undefined;
}

/** A soft constraint whose weight falls as the solution strays from it. */
interface RobustRow {
  row: number;
  run: Run;
  target: number;
  weight: number;
  belowM: number;
  aboveM: number;
  /** The share of its weight that counts in the present round. */
  share: number;
}

/** How a run fared in an earlier solve of its whole world. */
export interface EarlierSolve {
  history: HeightHistory;
  controls: Float64Array;
}

/** Decks stacked three high can take 20 rounds, and are far from smooth before the last few. */
const MAX_ROUNDS = 40;
/** A bound that comes or goes by less than this, in metres or in grade, is not worth another round. */
const SETTLED = 0.003;
const REWEIGHT_ROUNDS = 4;
/** A row of this weight is as good as an equation. */
const FIXED_WEIGHT = 1e6;
/** The solve may be off by this much, which is far less than any step that it is rounded to. */
const TOLERANCE = 1e-8;
/** A level run is one that strays less than this. */
const LEVEL_M = 0.0005;
/** Finished control values are whole numbers of these steps to the metre, and to a cross slope of 1. */
const STEPS = { height: 1e4, crossSlope: 1e5 };

/**
 * The heights of some runs as one sparse least-squares problem. A bound is a row that counts only while it is broken, and
 * the solve is repeated until the same ones are: an active-set method.
 */
export class HeightSystem {
  readonly #profiles = new Map<Run, VerticalProfile>();
  readonly #values: Float64Array;
  readonly histories = new Map<Run, HeightHistory>();
  /** Each fixes a run that is played back, at its values for a solve. */
  readonly #playbacks: ((solve: number) => void)[] = [];
  /** The run that each unknown belongs to. */
  readonly #owners: Run[] = [];
  readonly #votes: RoundVotes;
  readonly #system: LeastSquares;
  readonly #bounds: Bound[] = [];
  /** The bounds on each run's values, and the runs that have moved since those were last looked at. */
  readonly #boundsOn = new Map<Run, Bound[]>();
  readonly #moved = new Set<Run>();
  readonly #lastValues: Float64Array;
  /** The bounds whose targets have been set since the last solve. */
  readonly #aimed: Bound[] = [];
  readonly #robustRows: RobustRow[] = [];
  #nextExtra = 0;
  #solves = 0;
  #isSolved = false;

  constructor(runs: readonly Run[], extraUnknowns: number, votes: RoundVotes) {
    const count = runs.reduce((sum, { verticalProfile }) => sum + verticalProfile.unknowns, extraUnknowns);
    this.#system = new LeastSquares(count, { tolerance: TOLERANCE });
    this.#values = this.#system.solution;
    this.#lastValues = new Float64Array(count).fill(NaN);
    this.#votes = votes;
    for (const run of runs) {
      this.#profiles.set(run, new VerticalProfile(run, this.#values, this.#nextExtra));
      this.histories.set(run, []);
      this.#nextExtra += run.verticalProfile.unknowns;
      while (this.#owners.length < this.#nextExtra) this.#owners.push(run);
    }
  }

  of(run: Run): VerticalProfile {
    return this.#profiles.get(run) as VerticalProfile;
  }

  valueOf(terms: Terms): number {
    return evaluate(terms, this.#values);
  }

  /** One of the extra unknowns. */
  unknown(): Terms {
    return { indices: [this.#nextExtra++], coefficients: [1] };
  }

  /** Returns its row. */
  softConstraint(terms: Terms, target: number, weight: number): number {
    this.#isSolved = false;
    return this.#system.add(terms.indices, terms.coefficients, target, weight);
  }

  bound(terms: Terms, low: number, high: number, weight: number): void {
    const row = this.softConstraint(terms, 0, 0);
    const run = this.#owners[terms.indices[0]];
    const bound = { row, run, low, high, weight, target: undefined, solvedTarget: undefined };
    this.#bounds.push(bound);
    for (const index of terms.indices) {
      const owner = this.#owners[index];
      if (this.#boundsOn.get(owner)?.at(-1) !== bound) append(this.#boundsOn, owner, bound);
    }
    this.#moved.add(run);
  }

  /**
   * A soft constraint that lets go once the solution lies more than `belowM` under its target or `aboveM` over it, by
   * iteratively reweighted least squares. So a road need not climb toward a ridge that it will tunnel through.
   */
  robustConstraint(terms: Terms, target: number, weight: number, belowM: number, aboveM: number): void {
    const row = this.softConstraint(terms, target, weight);
    this.#robustRows.push({ row, run: this.#owners[terms.indices[0]], target, weight, belowM, aboveM, share: 1 });
  }

  /** Returns a function that fixes these terms at a value. Until it is called they are free. */
  fixable(terms: Terms): (value: number) => void {
    const row = this.softConstraint(terms, 0, 0);
    return (value) => this.#setRow(row, value, FIXED_WEIGHT);
  }

  /** Runs `addRows`, and returns a function that takes back all that it added. */
  revocable(addRows: () => void): () => void {
    const [firstRow, firstBound] = [this.#system.rowCount, this.#bounds.length];
    addRows();
    const [endRow, bounds] = [this.#system.rowCount, this.#bounds.slice(firstBound)];
    return () => {
      for (let row = firstRow; row < endRow; row++) this.#setRow(row, 0, 0);
      for (const bound of bounds) this.#aim(Object.assign(bound, { low: -Infinity, high: Infinity }), undefined);
    };
  }

  /** Sets the vertical profile of every run. It may be called again after more rows are added. */
  solve(): void {
    this.#solveRows();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const changed = [...(round < REWEIGHT_ROUNDS ? this.#reweight() : []), ...this.#updateBounds()];
      if (!this.#votes.decide(changed)) break;
      this.#solveRows();
    }
    for (const [run, profile] of this.#profiles) run.verticalProfile = profile;
  }

  /** Has a run go as it went in an earlier solve, and end with the same control values. */
  playBack(run: Run, { history, controls: last }: EarlierSolve): void {
    const { first, unknowns } = this.of(run);
    const fixes = Array.from({ length: unknowns }, (_, i) => this.fixable({ indices: [first + i], coefficients: [1] }));
    // A level run has only its height.
    const finished = last.length > 1 ? last : new Float64Array(unknowns).map((_, i) => (i % 2 ? 0 : last[0]));
    const level = new Float64Array(unknowns);
    let fixed: Float64Array | undefined;
    this.#playbacks.push((solve) => {
      const controls = solve === Infinity ? finished : (controlsAt(history, solve) ?? level);
      if (controls !== fixed) for (const [i, fix] of fixes.entries()) fix(controls[i]);
      fixed = controls;
    });
  }

  /** Solves once more, with the bounds that counted in the last round, and gives each run rounded control values of its own. */
  finish(): void {
    for (const bound of this.#bounds) if (bound.target !== bound.solvedTarget) this.#aim(bound, bound.solvedTarget);
    this.#solveRows(Infinity);
    for (const [run, profile] of this.#profiles) {
      const steps = [STEPS.height, STEPS.crossSlope];
      const controls = levelOf(profile) ?? profile.controls.map((value, i) => roundTo(value, steps[i % 2]));
      run.verticalProfile = new VerticalProfile(run, controls);
    }
  }

  #setRow(row: number, target: number, weight: number): void {
    this.#system.setRow(row, target, weight);
    this.#isSolved = false;
  }

  /** Solves are counted even where nothing has changed, so that they have the same numbers in a part as in the whole. */
  #solveRows(solve = this.#solves++): void {
    for (const playBack of this.#playbacks) playBack(solve);
    if (this.#isSolved) return;
    this.#isSolved = true;
    this.#system.solve();
    if (solve < Infinity) this.#noteMoves(solve);
    for (const bound of this.#aimed.splice(0)) bound.solvedTarget = bound.target;
  }

  #noteMoves(solve: number): void {
    const [values, last] = [this.#values, this.#lastValues];
    for (let i = 0; i < this.#owners.length; i++) {
      if (values[i] === last[i]) continue;
      const run = this.#owners[i];
      const profile = this.of(run);
      this.#moved.add(run);
      record(this.histories.get(run) as HeightHistory, solve, values, profile);
      i = profile.first + profile.unknowns - 1;
    }
    last.set(values);
  }

  /** Returns the runs of the rows whose weights changed. */
  #reweight(): Run[] {
    const changed: Run[] = [];
    for (const robust of this.#robustRows) {
      const offM = this.#system.valueOf(robust.row) - robust.target;
      const room = (offM < 0 ? robust.belowM : robust.aboveM) / Math.abs(offM || 1e-9);
      const share = room >= 1 ? 1 : room ** 3;
      if (Math.abs(share - robust.share) < 0.05 * share) continue;
      robust.share = share;
      this.#setRow(robust.row, robust.target, robust.weight * Math.max(share, 1e-3));
      changed.push(robust.run);
    }
    return changed;
  }

  /** Returns the runs of the bounds that came or went by enough to matter. */
  #updateBounds(): Run[] {
    const changed: Run[] = [];
    for (const run of this.#moved) {
      this.#boundsOn.get(run)?.forEach((bound) => {
        const value = this.#system.valueOf(bound.row);
        if (value >= bound.low && value <= bound.high && bound.target === undefined) return;
        const target = value < bound.low ? bound.low : value > bound.high ? bound.high : undefined;
        if (target === bound.target) return;
        this.#aim(bound, target);
        if (Math.min(Math.abs(value - bound.low), Math.abs(value - bound.high)) > SETTLED) changed.push(bound.run);
      });
    }
    this.#moved.clear();
    return changed;
  }

  #aim(bound: Bound, target: number | undefined): void {
    bound.target = target;
    this.#aimed.push(bound);
    this.#setRow(bound.row, target ?? 0, target === undefined ? 0 : bound.weight);
  }
}

/** To the nearest of `steps` to the unit, and never to minus zero, which would compare as different. */
export const roundTo = (value: number, steps: number) => Math.round(value * steps) / steps + 0;

/** The pull of a bridge dies away but never ends; far from it, a road may as well be exactly level. */
function levelOf(profile: VerticalProfile): Float64Array | undefined {
  const y = roundTo(profile.heightAt(0), 100);
  for (let half = 0; half <= 2 * profile.segments; half++) {
    const alongM = (half * profile.stepM) / 2;
    if (Math.abs(profile.heightAt(alongM) - y) + 5 * Math.abs(profile.crossSlopeAt(alongM)) > LEVEL_M) return undefined;
  }
  return Float64Array.of(y);
}
