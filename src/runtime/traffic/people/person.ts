import type { Crosser } from '../state/crossers.ts';
import type { Leg, Span } from './walk-network.ts';

/** The next stretch of a route on which a car could touch somebody, as far as the first safe place after it. */
export interface Passage extends Crosser {
  /** Readings of the person's odometer. */
  fromOdoM: number;
  toOdoM: number;
  spans: Span[];
  /** The phases in which it may be begun, where it has signals. */
  phases: number[];
  isMarked: boolean;
  /** How long the person has waited for it. */
  waitedS: number;
}

/** Plain data, so that it can be saved. */
export interface Person {
  id: number;
  paceMps: number;
  /** The leg that they are on, and those that they have chosen after it. */
  route: Leg[];
  atM: number;
  odoM: number;
  /** Up to this reading, their route is known to be safe or is their passage. */
  lookedOdoM: number;
  passage?: Passage;
  /** How far they are beside the middle of their walk, east and south. */
  aside: [number, number];
  isDodging: boolean;
  /** x, y, z and heading, at the last two steps. */
  now: number[];
  before: number[];
  speedMps: number;
  standingS: number;
}

/**
 * Where each number of a person's pose lies, within its `stride` numbers. The place is between their feet. `walk` is an
 * index into the graph's walks, and `walkedM` drives a walk cycle.
 */
export const PERSON = { x: 0, y: 1, z: 2, headingRad: 3, speedMps: 4, id: 5, walk: 6, walkedM: 7, stride: 8 } as const;
