import { quote } from '../../document/fault.ts';
import { InputError } from '../../document/input-error.ts';
import { isObject } from '../../document/rules/outline.ts';
import { type Crs, crsOf } from '../../geometry/crs.ts';
import { wrapLon } from '../geo-box.ts';
import type { GeoPoint } from '../network/cut-lines.ts';
import type { Position } from './features.ts';

export type ToEarth = (position: Position, place: string) => GeoPoint;

/** Some tools count longitudes on past the antimeridian. */
const MOST_LON = 360;
/** WGS 84, and the systems of Europe, North America and Australia that lie within a metre or two of it. */
const IN_DEGREES = /CRS:?(84|83)|^(EPSG:+)?(4326|4979|4258|4269|4283|7844)$/i;

/** Older GeoJSON names its system, as "urn:ogc:def:crs:EPSG::32632". */
function namedCrs(root: unknown): string | undefined {
  const named = isObject(root) && isObject(root.crs) && isObject(root.crs.properties) ? root.crs.properties : {};
  const name = typeof named.code === 'number' ? `EPSG:${named.code}` : named.name;
  if (typeof name !== 'string') return undefined;
  const code = /EPSG\b.*\b(\d{4,6})$/i.exec(name.slice(0, 200))?.[1];
  return code ? `EPSG:${code}` : name;
}

async function knownCrs(name: string): Promise<Crs> {
  const crs = await crsOf(name);
  if (crs) return crs;
  throw new InputError({
    cause: `The coordinate system ${quote(name)} is not known.`,
    cure: 'Give --crs an EPSG code or a PROJ string, or export in WGS 84 (EPSG:4326).',
  });
}

/** From a file's coordinates to degrees. The caller's `crs` wins over the one that the file names. */
export async function toEarthFor(root: unknown, givenCrs: string | undefined): Promise<ToEarth> {
  const name = givenCrs ?? namedCrs(root);
  const crs = name === undefined || IN_DEGREES.test(name) ? undefined : name;
  const projection = crs === undefined ? undefined : await knownCrs(crs);
  return ([east, north, y], place) => {
    const { lat, lon } = projection ? projection.toEarth(east, north) : { lat: north, lon: east };
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= MOST_LON) return { lat, lon: wrapLon(lon), y };
    const isSwapped = Math.abs(east) <= 90 && Math.abs(north) <= 180;
    throw new InputError({
      place,
      cause: `[${east}, ${north}] is no place on the Earth${crs ? ` in ${crs}` : ''}.`,
      cure: isSwapped
        ? 'Put longitude first, then latitude.'
        : 'Export in WGS 84 (EPSG:4326), or name the system with --crs.',
    });
  };
}
