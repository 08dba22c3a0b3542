/** Every step is rounded to float32, in the order that the SIMD kernels take, so that both give the same bits. */
export const f = Math.fround;

// biome-ignore-start lint/complexity/useMathMinMax: SIMD's pmin and pmax treat -0 as these do
export const lesser = (a: number, b: number) => (b < a ? b : a);
export const greater = (a: number, b: number) => (a < b ? b : a);
// biome-ignore-end lint/complexity/useMathMinMax: see above
export const mix = (a: number, b: number, t: number) => f(a + f(f(b - a) * t));
export const unit = (t: number) => lesser(greater(t, 0), 1);
export const smooth = (t: number) => f(f(t * t) * f(3 - f(t + t)));
export const dot = (ax: number, az: number, bx: number, bz: number) => f(f(ax * bx) + f(az * bz));
