import { InvalidArgumentError } from 'commander';
import type { Box } from '../core/geometry/loops.ts';

/** A parser for a flag's value, which must be a whole number in a range. */
export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export const parseSeed = wholeNumber(0, 2 ** 32 - 1);

/** `x0,z0,x1,z1`: any two opposite corners. */
export function parseArea(text: string): Box {
  const values = text.split(',').map((value) => (value.trim() === '' ? Number.NaN : Number(value)));
  const [xa, za, xb, zb] = values;
  if (values.length !== 4 || !values.every(Number.isFinite) || Math.min(Math.abs(xb - xa), Math.abs(zb - za)) < 1) {
    throw new InvalidArgumentError('Give two corners in metres, at least 1 m apart each way, as in -50,-50,50,50.');
  }
  return { minX: Math.min(xa, xb), minZ: Math.min(za, zb), maxX: Math.max(xa, xb), maxZ: Math.max(za, zb) };
}
