/** The address of a float or a whole number in an array. */
export function at(array: usize, index: i32): usize {
  return array + ((<usize>index) << 2);
}

export function four(array: usize, index: i32): v128 {
  return v128.load(at(array, index));
}

export function fourOfOne(array: usize, index: i32): v128 {
  return v128.load32_splat(at(array, index));
}

export function mix(a: v128, b: v128, t: v128): v128 {
  return f32x4.add(a, f32x4.mul(f32x4.sub(b, a), t));
}

export function unit(t: v128): v128 {
  return f32x4.pmin(f32x4.pmax(t, f32x4.splat(0)), f32x4.splat(1));
}

export function smooth(t: v128): v128 {
  return f32x4.mul(f32x4.mul(t, t), f32x4.sub(f32x4.splat(3), f32x4.add(t, t)));
}

export function dot(ax: v128, az: v128, bx: v128, bz: v128): v128 {
  return f32x4.add(f32x4.mul(ax, bx), f32x4.mul(az, bz));
}
