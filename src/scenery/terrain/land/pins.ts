import { distance, lerp, type Point } from '../../../core/geometry/vector.ts';

/** A height that a surface should have, standing for `weightM` metres of a line. */
export interface Pin extends Point {
  y: number;
  weightM: number;
  /** The rise per metre that it should have in the direction of the unit vector. */
  slope?: { eastward: number; southward: number; rise: number };
}

/** Visits evenly spaced places on a line, its two ends included, as a share `t` of the way from one corner to the next. */
export function walk<P extends Point>(
  line: readonly P[],
  spacingM: number,
  visit: (from: P, to: P, t: number, alongM: number, lengthM: number) => void,
): void {
  const lengthsM = line.slice(1).map((to, i) => distance(line[i], to));
  const lengthM = lengthsM.reduce((sum, pieceM) => sum + pieceM, 0);
  if (!(lengthM > 0)) return;
  const steps = Math.ceil(lengthM / spacingM);
  let piece = 0;
  let startM = 0;
  for (let step = 0; step <= steps; step++) {
    const alongM = (lengthM * step) / steps;
    while (piece < lengthsM.length - 1 && startM + lengthsM[piece] <= alongM) startM += lengthsM[piece++];
    const t = lengthsM[piece] > 0 ? Math.min(1, (alongM - startM) / lengthsM[piece]) : 0;
    visit(line[piece], line[piece + 1], t, alongM, lengthM);
  }
}

export const placeBetween = (from: Point & { y: number }, to: Point & { y: number }, t: number) => ({
  x: lerp(from.x, to.x, t),
  y: lerp(from.y, to.y, t),
  z: lerp(from.z, to.z, t),
});

export function pinsAlong(line: readonly (Point & { y: number })[], spacingM: number, weight = 1): Pin[] {
  const pins: Pin[] = [];
  walk(line, spacingM, (from, to, t) => pins.push({ weightM: weight * spacingM, ...placeBetween(from, to, t) }));
  return pins;
}
