import { InvalidArgumentError } from 'commander';
import type { Area } from '../map/view.ts';

/** A parser for a flag's value, which must be a whole number in a range. */
export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

/** `x0,z0,x1,z1`: any two opposite corners. */
export function parseArea(text: string): Area {
  const values = text.split(',').map((value) => (value.trim() === '' ? Number.NaN : Number(value)));
  const [xa, za, xb, zb] = values;
  if (values.length !== 4 || !values.every(Number.isFinite) || Math.min(Math.abs(xb - xa), Math.abs(zb - za)) < 1) {
    throw new InvalidArgumentError('Give two corners in metres, at least 1 m apart each way, as in -50,-50,50,50.');
  }
  return { x0: Math.min(xa, xb), z0: Math.min(za, zb), x1: Math.max(xa, xb), z1: Math.max(za, zb) };
}
