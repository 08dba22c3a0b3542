import { InputError } from './input-error.ts';

/** Refuses an option that is given and is not a finite number in its range. */
export function requireNumber(place: string, value: number | undefined, least?: number, most?: number): void {
  if (value === undefined) return;
  if (Number.isFinite(value) && value >= (least ?? value) && value <= (most ?? value)) return;
  const range = most === undefined ? `of at least ${least}` : `from ${least} to ${most}`;
  const cure = least === undefined ? 'Give a finite number.' : `Give a number ${range}.`;
  throw new InputError({ place, cause: `It is ${value}.`, cure });
}

/** Refuses a place that lacks `x` or `z`, or has a number that is not finite. */
export function checkPoint({ x, y, z }: { x: number; y?: number; z: number }): void {
  requireNumber('x', x ?? Number.NaN);
  requireNumber('y', y);
  requireNumber('z', z ?? Number.NaN);
}
