import type { KernelSet } from '../kernel-set.ts';
import { f, greater, lesser, mix, smooth, unit } from './float.ts';

function combined(a: number, b: number, operation: number): number {
  if (operation === 0) return a + b;
  if (operation === 1) return a - b;
  if (operation === 2) return a * b;
  if (operation === 3) return b === 0 ? 0 : a / b;
  if (operation === 4) return lesser(a, b);
  return operation === 5 ? greater(a, b) : Math.abs(a - b);
}

const shareOf = (value: number, from: number, scale: number) => f(f(value - f(from)) * f(scale));

export const eachSample = {
  combine(out, other, count, operation) {
    for (let i = 0; i < count; i++) out[i] = combined(out[i], other[i], operation);
  },
  blend(out, other, mask, count) {
    for (let i = 0; i < count; i++) out[i] = mix(out[i], other[i], unit(mask[i]));
  },
  remap(out, count, from, scale, low, high, shape) {
    for (let i = 0; i < count; i++) {
      const t = shareOf(out[i], from, scale);
      out[i] = mix(f(low), f(high), shape === 0 ? t : shape === 1 ? unit(t) : smooth(unit(t)));
    }
  },
  terrace(out, count, step, steepness, strength) {
    for (let i = 0; i < count; i++) {
      const steps = f(out[i] / f(step));
      const whole = Math.floor(steps);
      const rise = f(f(f(f(steps - whole) - 0.5) * f(steepness)) + 0.5);
      out[i] = mix(out[i], f(f(whole + smooth(unit(rise))) * f(step)), f(strength));
    }
  },
  curve(out, count, table, spans, from, scale) {
    for (let i = 0; i < count; i++) {
      const place = f(unit(shareOf(out[i], from, scale)) * spans);
      const whole = Math.floor(place);
      out[i] = mix(table[whole], table[whole + 1], f(place - whole));
    }
  },
} satisfies Partial<KernelSet>;
