import proj4 from 'proj4';
import { InputError } from '../../document/input-error.ts';
import { isObject } from '../../document/rules/outline.ts';
import { wrapLon } from '../geo-box.ts';
import type { GeoPoint } from '../network/cut-lines.ts';
import type { Position } from './features.ts';

export type ToEarth = (position: Position, place: string) => GeoPoint;

/** Some tools count longitudes on past the antimeridian. */
const MOST_LON = 360;

/** Older GeoJSON names its system, as "urn:ogc:def:crs:EPSG::32632". Undefined for degrees on WGS 84. */
function namedCrs(root: unknown): string | undefined {
  const named = isObject(root) && isObject(root.crs) && isObject(root.crs.properties) ? root.crs.properties : {};
  const name = typeof named.code === 'number' ? `EPSG:${named.code}` : named.name;
  if (typeof name !== 'string' || /CRS:?84|\b(4326|4979)$/i.test(name)) return undefined;
  const code = /EPSG\b.*\b(\d{4,6})$/i.exec(name.slice(0, 200))?.[1];
  return code ? `EPSG:${code}` : name;
}

async function projectionOf(crs: string) {
  try {
    const plane = proj4(crs);
    return (east: number, north: number) => {
      const [lon, lat] = plane.inverse([east, north]);
      return { lat, lon };
    };
  } catch {
    throw new InputError({ cause: `The coordinate system ${crs} is not known.`, cure: 'Give it as a PROJ string.' });
  }
}

/** From a file's coordinates to degrees. The caller's `crs` wins over the one that the file names. */
export async function toEarthFor(root: unknown, givenCrs: string | undefined): Promise<ToEarth> {
  const crs = givenCrs ?? namedCrs(root);
  const projection = crs === undefined ? undefined : await projectionOf(crs);
  return ([east, north, y], place) => {
    const { lat, lon } = projection ? projection(east, north) : { lat: north, lon: east };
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
