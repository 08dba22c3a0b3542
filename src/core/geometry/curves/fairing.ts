// Smooths values at even steps along a line, and moves none by more than a tolerance. It is a Whittaker smoother: least
// squares between staying near the values and having small third differences, which for a plan are changes of curvature.
// The weights are found again in each of a few rounds:
// 1. A large third difference counts for less than its square, so a real corner does not ring along the straight.
// 2. A value that has moved too far is held more firmly.

import { listOf } from '../../collections/group-by.ts';
import { LeastSquares } from '../least-squares.ts';

export interface Fairing {
  stepM: number;
  /** Waves much shorter than 2π times this are smoothed away. */
  reachM: number;
  tolerance: number;
  /** Whether the last value is followed by the first. */
  isClosed: boolean;
  /** Whether the ends of an open line stay where they are. */
  holdsEnds?: boolean;
  /** The largest second difference that may come out. */
  mostSecond?: number;
}

/** The first rounds only find the corners, and hold nothing. */
const ROUNDS = { free: 2, least: 5, most: 24 };
const HELD_WEIGHT = 1e10;
const BOUND_WEIGHT = 1e7;
/** A third difference is a corner from when smoothing it would move a value by this share of the tolerance. */
const CORNER_SHARE = 0.05;
/** A corner's weight falls by this power of its size. At 1 the curvature would jump, and at 0 it would ring. */
const CORNER_POWER = 0.85;
/** A value is held more firmly from this share of the tolerance on, so that it settles inside it. */
const HELD_SHARE = 0.6;

/** How far to move each value, from the second difference at each. Those at the ends of an open line are not read. */
export function fairingMoves(seconds: readonly number[], fairing: Fairing): Float64Array {
  const { stepM, reachM, tolerance, isClosed, holdsEnds, mostSecond = Infinity } = fairing;
  const count = seconds.length;
  const system = new LeastSquares(count);
  const rowsOf = (factors: number[], valueAt: (first: number) => number) =>
    listOf(isClosed ? count : count + 1 - factors.length, (i) => {
      const indices = factors.map((_, k) => (i + k) % count);
      return { row: system.add(indices, factors, 0, 0), value: valueAt(i) };
    });
  const isHeld = (i: number) => holdsEnds && !isClosed && (i === 0 || i === count - 1);
  const holds = listOf(count, (i) => (isHeld(i) ? HELD_WEIGHT : 1));
  for (const [i, weight] of holds.entries()) system.add([i], [1], 0, weight);
  const thirds = rowsOf([-1, 3, -3, 1], (i) => seconds[(i + 2) % count] - seconds[(i + 1) % count]);
  const bounds = mostSecond < Infinity ? rowsOf([1, -2, 1], (i) => seconds[(i + 1) % count]) : [];

  const cubed = (reachM / stepM) ** 3;
  for (let round = 1, isSettled = false; round <= ROUNDS.most && !isSettled; round++) {
    for (const { row, value } of thirds) {
      const corner = round === 1 ? 0 : (Math.abs(value + system.valueOf(row)) * cubed) / (CORNER_SHARE * tolerance);
      system.setRow(row, -value, cubed ** 2 / (1 + corner) ** CORNER_POWER);
    }
    const moves = system.solve();
    if (round <= ROUNDS.free) continue;
    isSettled = round >= ROUNDS.least;
    for (let i = 0; i < count; i++) {
      const share = Math.abs(moves[i]) / tolerance;
      if (share > 1) isSettled = false;
      if (share <= HELD_SHARE) continue;
      holds[i] *= Math.min(share / HELD_SHARE, 3) ** 2;
      system.setRow(i, 0, holds[i]);
    }
    for (const { row, value } of bounds) {
      const second = value + system.valueOf(row);
      if (Math.abs(second) <= 1.03 * mostSecond) continue;
      system.setRow(row, Math.sign(second) * mostSecond - value, BOUND_WEIGHT);
      isSettled = false;
    }
  }
  return system.solution;
}

/** The values, smoothed. */
export function faired(values: readonly number[], fairing: Fairing): number[] {
  const count = values.length;
  if (count < 4) return [...values];
  const seconds = values.map((value, i) => values[(i + count - 1) % count] - 2 * value + values[(i + 1) % count]);
  const moves = fairingMoves(seconds, fairing);
  return values.map((value, i) => value + moves[i]);
}
