export type StreetSide = 'left' | 'right';

export type Tags = Readonly<Record<string, string | undefined>>;

const FOOT_M = 0.3048;
const INCH_M = 0.0254;
export const KMH = 1 / 3.6;
export const MPH = 0.44704;
const KNOT = 0.514444;

const LENGTH_UNITS: [RegExp, number][] = [
  [/^(m|met(er|re)s?)?$/, 1],
  [/^(ft|feet|foot)$/, FOOT_M],
  [/^cm$/, 0.01],
  [/^(yd|yards?)$/, 3 * FOOT_M],
];
const SPEED_UNITS: [RegExp, number][] = [
  [/^(km\/?h|kph|kmph)?$/, KMH],
  [/^mph$/, MPH],
  [/^(knots?|kn)$/, KNOT],
];

const SEPARATOR = /[;|]/;

/** The first of several values, as in "2;3". */
export const firstValue = (value: string | undefined) =>
  value ? value.split(SEPARATOR, 1)[0].trim().toLowerCase() : '';

export const valuesOf = (value: string | undefined) => value?.split(';').map(firstValue) ?? [];

export const isSet = (value: string | undefined) => !['', 'no', 'false', '0', 'none'].includes(firstValue(value));

/** Reads a number and a unit. From a range, as in "5-7 m", it takes the lower end. */
function measure(value: string, units: [RegExp, number][]): number | undefined {
  const match = /^[~≈]?(\d{1,6}(?:[.,]\d+)?)(?: ?- ?[\d.,]+)? ?([a-z/]*)$/.exec(value);
  const unit = match && units.find(([name]) => name.test(match[2]));
  return unit ? Number(match[1].replace(',', '.')) * unit[1] : undefined;
}

/** Reads "7", "7,5 m", "24 ft" and `12'6"`. */
export function parseLengthM(tag: string | undefined): number | undefined {
  if (!tag) return undefined;
  const value = firstValue(tag);
  const feet = /^(\d{1,4}(?:\.\d+)?) ?['′’] ?(?:(\d{1,2}(?:\.\d+)?) ?(?:["″”]|'')?)?$/.exec(value);
  return feet ? Number(feet[1]) * FOOT_M + Number(feet[2] ?? 0) * INCH_M : measure(value, LENGTH_UNITS);
}

/** Reads "50" and "30 mph". */
export const parseSpeedMps = (tag: string | undefined) => measure(firstValue(tag), SPEED_UNITS);

/** Reads "2", "2;3", "-1" and "1.5", which rounds toward zero. */
export function parseWhole(tag: string | undefined): number | undefined {
  const match = tag && /^([+-]?\d{1,6})([.,]\d+|-\d+)?$/.exec(firstValue(tag).replace('−', '-'));
  return match ? Number(match[1]) + 0 : undefined;
}
