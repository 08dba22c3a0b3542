import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';

/** Refuses a number that is out of range. A script's types are not checked when it runs, so this is done here. */
export function inRange(name: string, value: number, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  const range = [least, most].map((limit) => limit.toLocaleString('en-US')).join(' to ');
  throw new InputError({ cause: `${name} is ${quote(value)}.`, cure: `Give a number from ${range}.` });
}

export function finite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new InputError({ cause: `${name} is ${quote(value)}.`, cure: 'Give a finite number.' });
}
