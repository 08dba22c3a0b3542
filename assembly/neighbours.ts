import { at, dot, four, fourOfOne } from './lanes';

// A row may write up to three values too many. The next row, or the padding after the array, takes them.

export function convolve(
  out: usize,
  columns: i32,
  rows: i32,
  source: usize,
  sourceColumns: i32,
  weights: usize,
  taps: i32,
  stride: i32,
): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 4) {
      const first = row * sourceColumns + column;
      let sum = f32x4.splat(0);
      for (let tap = 0; tap < taps; tap++) {
        sum = f32x4.add(sum, f32x4.mul(four(source, first + tap * stride), fourOfOne(weights, tap)));
      }
      v128.store(at(out, row * columns + column), sum);
    }
  }
}

export function slope(out: usize, columns: i32, rows: i32, source: usize, scale: f32): void {
  const width = columns + 2;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column += 4) {
      const middle = (row + 1) * width + column + 1;
      const east = f32x4.sub(four(source, middle + 1), four(source, middle - 1));
      const south = f32x4.sub(four(source, middle + width), four(source, middle - width));
      const rise = f32x4.sqrt(dot(east, south, east, south));
      v128.store(at(out, row * columns + column), f32x4.mul(rise, f32x4.splat(scale)));
    }
  }
}

/** Catmull-Rom's four weights, by Horner's rule. */
function weightsAt(share: f32): v128 {
  const t = f32x4.splat(share);
  let weights = f32x4.add(f32x4.mul(f32x4(-0.5, 1.5, -1.5, 0.5), t), f32x4(1, -2.5, 2, -0.5));
  weights = f32x4.add(f32x4.mul(weights, t), f32x4(-0.5, 0, 0.5, 0));
  return f32x4.add(f32x4.mul(weights, t), f32x4(0, 1, 0, 0));
}

export function warp(
  out: usize,
  columns: i32,
  rows: i32,
  source: usize,
  width: i32,
  origin: i32,
  east: usize,
  south: usize,
): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const i = row * columns + column;
      const u = load<f32>(at(east, i));
      const v = load<f32>(at(south, i));
      const first = origin + (row + <i32>floor(v) - 1) * width + column + <i32>floor(u) - 1;
      const down = inline.always(weightsAt(v - floor(v)));
      const upper = dot(
        four(source, first),
        four(source, first + width),
        f32x4.splat(f32x4.extract_lane(down, 0)),
        f32x4.splat(f32x4.extract_lane(down, 1)),
      );
      const lower = dot(
        four(source, first + 2 * width),
        four(source, first + 3 * width),
        f32x4.splat(f32x4.extract_lane(down, 2)),
        f32x4.splat(f32x4.extract_lane(down, 3)),
      );
      const terms = f32x4.mul(f32x4.add(upper, lower), inline.always(weightsAt(u - floor(u))));
      const left = f32x4.extract_lane(terms, 0) + f32x4.extract_lane(terms, 1);
      store<f32>(at(out, i), left + (f32x4.extract_lane(terms, 2) + f32x4.extract_lane(terms, 3)));
    }
  }
}
