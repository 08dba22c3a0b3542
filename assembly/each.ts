import { at, four, mix, smooth, unit } from './lanes';

function combined(a: v128, b: v128, operation: i32): v128 {
  if (operation === 0) return f32x4.add(a, b);
  if (operation === 1) return f32x4.sub(a, b);
  if (operation === 2) return f32x4.mul(a, b);
  if (operation === 3) return v128.and(f32x4.div(a, b), f32x4.ne(b, f32x4.splat(0)));
  if (operation === 4) return f32x4.pmin(a, b);
  if (operation === 5) return f32x4.pmax(a, b);
  return f32x4.abs(f32x4.sub(a, b));
}

export function combine(out: usize, other: usize, count: i32, operation: i32): void {
  for (let i = 0; i < count; i += 4) v128.store(at(out, i), combined(four(out, i), four(other, i), operation));
}

export function blend(out: usize, other: usize, mask: usize, count: i32): void {
  for (let i = 0; i < count; i += 4) v128.store(at(out, i), mix(four(out, i), four(other, i), unit(four(mask, i))));
}

export function remap(out: usize, count: i32, from: f32, scale: f32, low: f32, high: f32, shape: i32): void {
  for (let i = 0; i < count; i += 4) {
    let t = f32x4.mul(f32x4.sub(four(out, i), f32x4.splat(from)), f32x4.splat(scale));
    if (shape > 0) t = unit(t);
    if (shape > 1) t = smooth(t);
    v128.store(at(out, i), mix(f32x4.splat(low), f32x4.splat(high), t));
  }
}

export function terrace(out: usize, count: i32, step: f32, steepness: f32, strength: f32): void {
  const half = f32x4.splat(0.5);
  for (let i = 0; i < count; i += 4) {
    const value = four(out, i);
    const steps = f32x4.div(value, f32x4.splat(step));
    const whole = f32x4.floor(steps);
    const rise = f32x4.add(f32x4.mul(f32x4.sub(f32x4.sub(steps, whole), half), f32x4.splat(steepness)), half);
    const stepped = f32x4.mul(f32x4.add(whole, smooth(unit(rise))), f32x4.splat(step));
    v128.store(at(out, i), mix(value, stepped, f32x4.splat(strength)));
  }
}

function gather(table: usize, indices: v128): v128 {
  let values = v128.load32_zero(at(table, i32x4.extract_lane(indices, 0)));
  values = v128.load32_lane(at(table, i32x4.extract_lane(indices, 1)), values, 1);
  values = v128.load32_lane(at(table, i32x4.extract_lane(indices, 2)), values, 2);
  return v128.load32_lane(at(table, i32x4.extract_lane(indices, 3)), values, 3);
}

export function curve(out: usize, count: i32, table: usize, spans: i32, from: f32, scale: f32): void {
  for (let i = 0; i < count; i += 4) {
    const share = unit(f32x4.mul(f32x4.sub(four(out, i), f32x4.splat(from)), f32x4.splat(scale)));
    const place = f32x4.mul(share, f32x4.splat(<f32>spans));
    const whole = f32x4.floor(place);
    const indices = i32x4.trunc_sat_f32x4_s(whole);
    v128.store(at(out, i), mix(gather(table, indices), gather(table + 4, indices), f32x4.sub(place, whole)));
  }
}
