import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import { type LatLon, wrapLon } from '../common/geo-box.ts';
import { warningAt } from '../common/warnings.ts';
import { type Crs, isInFeet } from '../crs/crs.ts';
import { crsOf } from '../crs/read-crs.ts';

export type GeoJsonPosition = [east: number, north: number, heightM?: number];

export type ToEarth = (position: GeoJsonPosition, place: string) => LatLon & { y?: number };

/** Some tools count longitudes on past the antimeridian. */
const MOST_LON = 360;
/** WGS 84, and the systems of Europe, North America and Australia that lie within a metre or two of it. */
const IN_DEGREES = /CRS:?(84|83)h?$|^((urn:ogc:def:crs:)?EPSG:[\d.]*:?)?(4326|4979|4258|4269|4283|7844)$/i;

/** Older GeoJSON names its system, as "urn:ogc:def:crs:EPSG::32632". */
function namedCrs(root: unknown): string | undefined {
  const named = isObject(root) && isObject(root.crs) && isObject(root.crs.properties) ? root.crs.properties : {};
  const name = typeof named.code === 'number' ? `EPSG:${named.code}` : named.name;
  return typeof name === 'string' ? name : undefined;
}

async function knownCrs(name: string): Promise<Crs> {
  const crs = await crsOf(name);
  if (crs) return crs;
  throw new InputError({
    cause: `The coordinate system ${quote(name)} is not known.`,
    cure: 'Give --crs an EPSG code or a PROJ string, or export in WGS 84 (EPSG:4326).',
  });
}

/** From a file's coordinates to degrees and metres. The caller's `crs` wins over the one that the file names. */
export async function toEarthFor(
  root: unknown,
  features: readonly Record<'lines' | 'outlines', GeoJsonPosition[][]>[],
  givenCrs: string | undefined,
) {
  const given = givenCrs ?? namedCrs(root);
  const name = given === undefined || IN_DEGREES.test(given) ? undefined : given;
  const crs = name === undefined ? undefined : await knownCrs(name);
  const lines = features.flatMap(({ lines, outlines }) => [...lines, ...outlines]);
  const [firstEast, firstNorth] = lines.find((line) => line.length > 0)?.[0] ?? [0, 0];
  const converter = crs?.around(firstEast, firstNorth);
  const warnings: Diagnostic[] = [];
  const warn = (code: string, message: string) => warnings.push(warningAt({ x: 0, z: 0 }, code, [], message));
  if (converter?.unshifted)
    warn(
      'unknown-datum',
      `${quote(name)} uses an old datum whose shift is not known here, so the map may lie 100 m or more off its place. Reproject it to WGS 84, or give +towgs84 in --crs.`,
    );
  const takesFeet = crs !== undefined && crs.heightUnitM === undefined && isInFeet(crs);
  if (takesFeet && lines.some((line) => line.some(([, , y]) => y)))
    warn(
      'height-unit',
      `${quote(name)} counts east and north in feet and names no unit for heights, so they are read as feet too. If they are metres, add a vertical system to --crs, as in EPSG:2263+5703.`,
    );
  const heightUnitM = (takesFeet ? crs.unitM : crs?.heightUnitM) ?? 1;

  const toEarth: ToEarth = ([east, north, y], place) => {
    const { lat, lon } = converter ? converter.toEarth(east, north) : { lat: north, lon: east };
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= MOST_LON) return { lat, lon: wrapLon(lon), y: y && y * heightUnitM };
    const isSwapped = Math.abs(east) <= 90 && Math.abs(north) <= 180;
    throw new InputError({
      place,
      cause: `[${east}, ${north}] is no place on the Earth${name ? ` in ${name}` : ''}.`,
      cure: isSwapped
        ? 'Put longitude first, then latitude.'
        : 'Export in WGS 84 (EPSG:4326), or name the system with --crs.',
    });
  };
  return { toEarth, warnings };
}
