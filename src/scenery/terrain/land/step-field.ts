import { distanceTo, type Segment, segmentBetween, sideOf } from '../../../core/geometry/segments.ts';
import { distance, type Point, TURN } from '../../../core/geometry/vector.ts';

/** From this many times its length away, a stretch of the line looks like its chord. */
const FAR = 2.5;
const HAIR_M = 1e-6;

/** Some of a line, as its chord. A stretch without halves is one piece, from the corner `first`. */
export interface Stretch extends Segment {
  first: number;
  heightM: number;
  lengthM: number;
  /** The line lies no further than this from the chord. */
  strayM: number;
  /** Whether it is straight and of one height, so that it looks like its chord from anywhere. */
  isPlain: boolean;
  halves?: [Stretch, Stretch];
}

type Corner = Point & { heightM: number };

/** A line of at least two corners, as a tree of its halves. */
export function stretchOf(line: readonly Corner[], first = 0, last = line.length - 1): Stretch {
  const chord = segmentBetween(line[first], line[last]);
  if (last - first <= 1) {
    const heightM = (line[first].heightM + line[last].heightM) / 2;
    const lengthM = distance(line[first], line[last]);
    return { first, heightM, lengthM, strayM: 0, isPlain: true, halves: undefined, ...chord };
  }
  const middle = (first + last) >> 1;
  const [a, b] = [stretchOf(line, first, middle), stretchOf(line, middle, last)];
  const lengthM = a.lengthM + b.lengthM;
  const strayM = Math.max(a.strayM, b.strayM) + distanceTo(chord, a.bx, a.bz);
  return {
    first,
    heightM: (a.heightM * a.lengthM + b.heightM * b.lengthM) / (lengthM || 1),
    lengthM,
    strayM,
    isPlain: a.isPlain && b.isPlain && strayM < HAIR_M && Math.abs(a.heightM - b.heightM) < HAIR_M,
    halves: [a, b],
    ...chord,
  };
}

/**
 * A surface that steps up by the line's height from its right to its left, and is smooth everywhere else, round the
 * ends too: each piece adds its height times the share of the horizon that it fills.
 */
export function stepOf(stretch: Stretch, x: number, z: number): number {
  const { ax, az, bx, bz, halves, isPlain } = stretch;
  if (halves && !isPlain && ((ax + bx) / 2 - x) ** 2 + ((az + bz) / 2 - z) ** 2 < (FAR * stretch.lengthM) ** 2) {
    return stepOf(halves[0], x, z) + stepOf(halves[1], x, z);
  }
  const along = (ax - x) * (bx - x) + (az - z) * (bz - z);
  return (stretch.heightM * Math.atan2(-sideOf(stretch, x, z), along)) / TURN;
}

/** The nearest piece, if any is nearer than `limitM`. */
export function nearestPiece(stretch: Stretch, x: number, z: number, limitM: number): Stretch | undefined {
  const { halves } = stretch;
  if (!halves) return distanceTo(stretch, x, z) < limitM ? stretch : undefined;
  if (stretch.strayM < HAIR_M) {
    const { ax, az, bx, bz } = halves[0];
    return nearestPiece(halves[(x - bx) * (bx - ax) + (z - bz) * (bz - az) > 0 ? 1 : 0], x, z, limitM);
  }
  const firstM = distanceTo(halves[0], x, z) - halves[0].strayM;
  const secondM = distanceTo(halves[1], x, z) - halves[1].strayM;
  if (Math.min(firstM, secondM) >= limitM) return undefined;
  const nearer = firstM <= secondM ? 0 : 1;
  const found = nearestPiece(halves[nearer], x, z, limitM);
  const leastM = found ? distanceTo(found, x, z) : limitM;
  return (Math.max(firstM, secondM) < leastM && nearestPiece(halves[1 - nearer], x, z, leastM)) || found;
}
