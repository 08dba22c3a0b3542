import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { type GeoBox, isBox, type LatLon } from '../common/geo-box.ts';
import { MAX_OSM_PARTS } from '../common/limits.ts';
import type { OsmMember } from './data.ts';

/** The checks that every format of map shares. Their errors name no place, since the reader adds that. */

const numberOf = (value: unknown) =>
  typeof value === 'number' ? value : typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;

export function readId(value: unknown, what: string): number {
  const id = numberOf(value);
  if (Number.isSafeInteger(id)) return id;
  const cause = value === undefined ? `${what} is missing.` : `${what} is ${quote(value)}.`;
  throw new InputError({ cause, cure: 'Give a whole number.' });
}

function readDegrees(value: unknown, name: string, limitDeg: number, node: number | undefined): number {
  const degrees = numberOf(value);
  if (Math.abs(degrees) <= limitDeg) return degrees;
  const owner = node === undefined ? 'A point' : `Node ${node}`;
  throw new InputError({
    cause: value === undefined ? `${owner} has no ${name}.` : `${owner} has the ${name} ${quote(value)}.`,
    cure: `Give degrees from -${limitDeg} to ${limitDeg}, with a decimal point.`,
  });
}

export const readLatLon = ({ lat, lon }: Record<string, unknown>, node?: number): LatLon => ({
  lat: readDegrees(lat, 'latitude', 90, node),
  lon: readDegrees(lon, 'longitude', 180, node),
});

const wordOf = (value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : '');

export function readMember({ type, ref, role }: Record<string, unknown>): OsmMember {
  if (['node', 'way', 'relation'].includes(wordOf(type)))
    return { type: wordOf(type), ref: readId(ref, 'The ref of a member'), role: wordOf(role) };
  throw new InputError({ cause: `A member has the type ${quote(type)}.`, cure: 'Use "node", "way" or "relation".' });
}

/**
 * Reads a file's bounds. It gives undefined for bounds that enclose nothing, which some tools write when they have
 * none.
 */
export function readBounds({ minlat, minlon, maxlat, maxlon }: Record<string, unknown>): GeoBox | undefined {
  const box = { west: numberOf(minlon), south: numberOf(minlat), east: numberOf(maxlon), north: numberOf(maxlat) };
  if (!Object.values(box).some(Number.isNaN)) return isBox(box) ? box : undefined;
  throw new InputError({
    cause: 'The bounds are not four numbers.',
    cure: 'Give minlat, minlon, maxlat and maxlon in degrees, or remove the bounds.',
  });
}

export function checkPartCount(count: number): void {
  if (count <= MAX_OSM_PARTS) return;
  throw new InputError({
    cause: `An object has more than ${MAX_OSM_PARTS.toLocaleString('en')} nodes, members or tags, which is the limit.`,
    cure: 'Split it.',
  });
}

/** Refuses an unfinished query. Overpass reports that in a remark, after whatever it had found by then. */
export function checkRemark(remark: string): void {
  if (!/runtime error/i.test(remark)) return;
  throw new InputError({
    cause: `Overpass did not finish this query: ${quote(remark.trim())}.`,
    cure: 'Run it again, with a smaller area or a longer timeout.',
  });
}
