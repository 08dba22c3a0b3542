import { type Segment, segmentBetween, sideOf } from '../../../core/geometry/segments.ts';
import { distance, type Point, TURN } from '../../../core/geometry/vector.ts';

/** From this many times its length away, a stretch of the line looks like its chord. */
const FAR = 2.5;

interface Stretch extends Segment {
  heightM: number;
  lengthM: number;
  halves?: [Stretch, Stretch];
}

type Corner = Point & { heightM: number };

function stretchOf(line: readonly Corner[], first: number, last: number): Stretch {
  const chord = segmentBetween(line[first], line[last]);
  if (last - first <= 1) {
    const heightM = (line[first].heightM + line[last].heightM) / 2;
    return { heightM, lengthM: distance(line[first], line[last]), halves: undefined, ...chord };
  }
  const middle = (first + last) >> 1;
  const [a, b] = [stretchOf(line, first, middle), stretchOf(line, middle, last)];
  const lengthM = a.lengthM + b.lengthM;
  return {
    heightM: (a.heightM * a.lengthM + b.heightM * b.lengthM) / (lengthM || 1),
    lengthM,
    halves: [a, b],
    ...chord,
  };
}

function stepOf(stretch: Stretch, x: number, z: number): number {
  const { ax, az, bx, bz, halves } = stretch;
  if (halves && ((ax + bx) / 2 - x) ** 2 + ((az + bz) / 2 - z) ** 2 < (FAR * stretch.lengthM) ** 2) {
    return stepOf(halves[0], x, z) + stepOf(halves[1], x, z);
  }
  const along = (ax - x) * (bx - x) + (az - z) * (bz - z);
  return (stretch.heightM * Math.atan2(-sideOf(stretch, x, z), along)) / TURN;
}

/**
 * A surface that steps up by the line's height from its right to its left, and is smooth everywhere else, round the
 * ends too: each piece adds its height times the share of the horizon that it fills.
 */
export function stepField(line: readonly Corner[]): (x: number, z: number) => number {
  if (line.length < 2) return () => 0;
  const whole = stretchOf(line, 0, line.length - 1);
  return (x, z) => stepOf(whole, x, z);
}
