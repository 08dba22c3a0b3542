import type { Loop } from '../../../core/geometry/polygons.ts';
import { between, distancesAlong } from '../../../core/geometry/polyline.ts';
import { clamp, DEG, type Point } from '../../../core/geometry/vector.ts';
import { direction, rightward } from '../../vicinity/rectangle.ts';

/** A wall that bends by less than this goes on as the same façade. */
const CORNER_COS = Math.cos(25 * DEG);
/** An outline may be any size, so the work on one wall is bounded. */
const MOST_DIVISIONS = 400;

/** One side of a building from corner to corner, left to right as seen from outside. It may curve. */
export class Facade {
  readonly points: Point[];
  /** How far along it each point lies. */
  readonly distancesM: number[];
  readonly lengthM: number;

  constructor(points: Point[]) {
    this.points = points;
    this.distancesM = distancesAlong(points);
    this.lengthM = this.distancesM[points.length - 1];
  }

  /** How many equal parts of about this width it has. */
  divisions(widthM: number): number {
    return clamp(Math.round(this.lengthM / widthM), 1, MOST_DIVISIONS);
  }

  at(alongM: number): Point {
    const i = this.#edgeAt(alongM);
    const [fromM, toM] = [this.distancesM[i], this.distancesM[i + 1]];
    return between(this.points[i], this.points[i + 1], (alongM - fromM) / (toM - fromM || 1));
  }

  outwardAt(alongM: number): Point {
    const i = this.#edgeAt(alongM);
    return rightward(direction(this.points[i], this.points[i + 1]));
  }

  /** The two distances, and those of the bends between them. */
  stopsBetween(fromM: number, toM: number): number[] {
    return [fromM, ...this.distancesM.filter((alongM) => alongM > fromM + 1e-6 && alongM < toM - 1e-6), toM];
  }

  #edgeAt(alongM: number): number {
    let i = 0;
    while (i < this.points.length - 2 && this.distancesM[i + 1] < alongM) i++;
    return i;
  }
}

export function facadesOf(loop: Loop): Facade[] {
  const at = (i: number) => loop[(i + loop.length) % loop.length];
  const corners = [...loop.keys()].filter((i) => {
    const [before, after] = [direction(at(i - 1), at(i)), direction(at(i), at(i + 1))];
    return before.x * after.x + before.z * after.z < CORNER_COS;
  });
  if (corners.length === 0) corners.push(0);
  return corners.map((first, n) => {
    const last = corners[n + 1] ?? corners[0] + loop.length;
    return new Facade(Array.from({ length: last - first + 1 }, (_, i) => at(first + i)));
  });
}
