import { contours } from 'd3-contour';
import { clamp, type Point } from '../../../core/geometry/vector.ts';

/** Values on a square grid round the origin, in rows from the north-west. */
export interface FieldMap {
  sizeM: number;
  /** The number of values along a side. */
  side: number;
  values: Float32Array;
}

export const stepOf = ({ sizeM, side }: FieldMap) => sizeM / (side - 1);

export function fieldMap(sizeM: number, side: number, at?: (x: number, z: number, index: number) => number): FieldMap {
  const values = new Float32Array(side * side);
  const stepM = sizeM / (side - 1);
  for (let row = 0, index = 0; at && row < side; row++) {
    for (let column = 0; column < side; column++, index++) {
      values[index] = at(column * stepM - sizeM / 2, row * stepM - sizeM / 2, index);
    }
  }
  return { sizeM, side, values };
}

/** The map's value at a place. Past its sides it keeps their values. */
export function mapValueAt({ sizeM, side, values }: FieldMap, x: number, z: number): number {
  const u = clamp(x / sizeM + 0.5, 0, 1) * (side - 1);
  const v = clamp(z / sizeM + 0.5, 0, 1) * (side - 1);
  const column = Math.min(u | 0, side - 2);
  const row = Math.min(v | 0, side - 2);
  const at = row * side + column;
  const north = values[at] + (values[at + 1] - values[at]) * (u - column);
  const south = values[at + side] + (values[at + side + 1] - values[at + side]) * (u - column);
  return north + (south - north) * (v - row);
}

export function nearestValueAt({ sizeM, side, values }: FieldMap, x: number, z: number): number {
  const column = Math.round(clamp(x / sizeM + 0.5, 0, 1) * (side - 1));
  return values[Math.round(clamp(z / sizeM + 0.5, 0, 1) * (side - 1)) * side + column];
}

function bSpline(a: number, b: number, c: number, d: number, t: number): number {
  return (a + 4 * b + c + t * (3 * (c - a) + t * (3 * (a - 2 * b + c) + t * (d - a + 3 * (b - c))))) / 6;
}

/** The map's value on a cubic B-spline, which has no creases and never overshoots. */
export function smoothValueAt({ sizeM, side, values }: FieldMap, x: number, z: number): number {
  const u = clamp((x / sizeM + 0.5) * (side - 1), 1, side - 2);
  const v = clamp((z / sizeM + 0.5) * (side - 1), 1, side - 2);
  const column = Math.min(u | 0, side - 3);
  const row = Math.min(v | 0, side - 3);
  const t = u - column;
  const a = (row - 1) * side + column - 1;
  const b = a + side;
  const c = b + side;
  const d = c + side;
  return bSpline(
    bSpline(values[a], values[a + 1], values[a + 2], values[a + 3], t),
    bSpline(values[b], values[b + 1], values[b + 2], values[b + 3], t),
    bSpline(values[c], values[c + 1], values[c + 2], values[c + 3], t),
    bSpline(values[d], values[d + 1], values[d + 2], values[d + 3], t),
    v - row,
  );
}

/** Each value becomes the mean of the square that reaches `radius` values from it, `passes` times over. */
export function blurred(map: FieldMap, radius: number, passes = 2): FieldMap {
  const { side } = map;
  let [from, to] = [map.values.slice(), new Float32Array(side * side)];
  // Each round blurs the rows and writes them as columns.
  for (let round = 0; round < 2 * passes; round++) {
    for (let row = 0; row < side; row++) {
      const first = row * side;
      let sum = 0;
      for (let column = -radius; column < radius; column++) sum += from[first + clamp(column, 0, side - 1)];
      for (let column = 0; column < side; column++) {
        sum += from[first + Math.min(column + radius, side - 1)];
        to[column * side + row] = sum / (2 * radius + 1);
        sum -= from[first + Math.max(column - radius, 0)];
      }
    }
    [from, to] = [to, from];
  }
  return { ...map, values: from };
}

/** The value that this share of the values lie under. */
export const quantile = (values: Float32Array, share: number) =>
  values.slice().sort()[Math.floor(share * (values.length - 1))];

/** The closed lines round the parts of a map that are over a level. Each ends with its first point. */
export function contoursOf(map: FieldMap, level: number): Point[][] {
  const { sizeM, side, values } = map;
  const stepM = stepOf(map);
  const { coordinates } = contours()
    .size([side, side])
    .contour(values as unknown as number[], level);
  return coordinates
    .flat()
    .map((ring) => ring.map(([u, v]) => ({ x: (u - 0.5) * stepM - sizeM / 2, z: (v - 0.5) * stepM - sizeM / 2 })));
}
