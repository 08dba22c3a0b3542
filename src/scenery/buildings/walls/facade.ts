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
  /** The height of the ground at the ends of its bays, once `groundsAlong` has read it. */
  groundYs: number[] | undefined;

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
    const fromM = this.distancesM[i];
    return between(this.points[i], this.points[i + 1], (alongM - fromM) / (this.distancesM[i + 1] - fromM || 1));
  }

  outwardAt(alongM: number): Point {
    const i = this.#edgeAt(alongM);
    return rightward(direction(this.points[i], this.points[i + 1]));
  }

  /** The place `outM` in front of it. */
  before(alongM: number, outM: number): Point {
    const i = this.#edgeAt(alongM);
    const [a, b] = [this.points[i], this.points[i + 1]];
    const lengthM = this.distancesM[i + 1] - this.distancesM[i] || 1;
    const ahead = (alongM - this.distancesM[i]) / lengthM;
    const out = outM / lengthM;
    return { x: a.x + (b.x - a.x) * ahead - (b.z - a.z) * out, z: a.z + (b.z - a.z) * ahead + (b.x - a.x) * out };
  }

  #edgeAt(alongM: number): number {
    let i = 0;
    while (i < this.points.length - 2 && this.distancesM[i + 1] < alongM) i++;
    return i;
  }
}

export function facadesOf(loop: Loop): Facade[] {
  const count = loop.length;
  const corners: number[] = [];
  let before = direction(loop[count - 1], loop[0]);
  for (let i = 0; i < count; i++) {
    const after = direction(loop[i], loop[(i + 1) % count]);
    if (before.x * after.x + before.z * after.z < CORNER_COS) corners.push(i);
    before = after;
  }
  if (corners.length === 0) corners.push(0);
  return corners.map((first, n) => {
    const last = n + 1 < corners.length ? corners[n + 1] : corners[0] + count;
    const points = [loop[first], loop[(first + 1) % count]];
    for (let i = first + 2; i <= last; i++) points.push(loop[i % count]);
    return new Facade(points);
  });
}
