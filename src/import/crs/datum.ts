import type { LatLon } from '../../core/geometry/projection.ts';

/** A datum shift: its area in degrees, its accuracy in metres, and its parameters as PROJ's `+towgs84` takes them. */
export type Shift = [west: number, south: number, east: number, north: number, accuracyM: number, ...helmert: number[]];

/** A datum that lies more than 2 m from WGS 84 somewhere, or whose shift is not known. */
export interface Datum {
  /** Its own EPSG code, and those of the geographic and projected systems that use it. */
  code: number;
  systems: number[];
  /** Its names, in the form that `plainName` gives. */
  names: string[];
  shifts: Shift[];
}

const holds = ([west, south, east, north]: Shift, { lat, lon }: LatLon) =>
  lat >= south && lat <= north && (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);

/** The most accurate of the shifts whose area holds the place, which is how PROJ chooses. */
export const shiftAt = ({ shifts }: Datum, place: LatLon): number[] | undefined =>
  shifts
    .filter((shift) => holds(shift, place))
    .sort((a, b) => a[4] - b[4])[0]
    ?.slice(5);

/** What the definitions of `geotiff-geokeys-to-proj4` lack. `npm run epsg` writes it from PROJ's database. */
export interface EpsgTable {
  datums: Datum[];
  /** Systems that do not count east and north, by their `+axis`. */
  axes: Record<string, number[]>;
  /** The horizontal and the vertical system of each compound one. */
  compounds: Record<number, [number, number]>;
  /** Vertical systems that do not count metres upward, by their metres per unit. */
  heightUnits: Record<string, number[]>;
  /** Where the library's definition misses PROJ's result: PROJ's own, or null if that misses too. */
  definitions: Record<number, string | null>;
}
