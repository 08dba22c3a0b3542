import { type LatLon, wrapLon } from '../../core/geometry/projection.ts';
import { DEG, length2 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';

export { type LatLon, wrapLon };

/** A box on the Earth, in degrees. One whose `west` is greater than its `east` spans the antimeridian. */
export interface GeoBox {
  west: number;
  south: number;
  east: number;
  north: number;
}

const METRES_PER_DEGREE = 111_000;

/** Roughly, for places that lie near each other. */
export const metresBetween = (a: LatLon, b: LatLon) =>
  METRES_PER_DEGREE * length2(a.lat - b.lat, (a.lon - b.lon) * Math.cos(a.lat * DEG));

export const boxWidthDeg = ({ west, east }: GeoBox) => (east >= west ? east - west : east - west + 360);
const isOnEarth = (lat: number, lon: number) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180;

export const isBox = ({ west, south, east, north }: GeoBox) =>
  isOnEarth(south, west) && isOnEarth(north, east) && south < north && west !== east;

export const boxCentre = (box: GeoBox): LatLon => ({
  lat: (box.south + box.north) / 2,
  lon: wrapLon(box.west + boxWidthDeg(box) / 2),
});

export function boxContains({ west, south, east, north }: GeoBox, lat: number, lon: number): boolean {
  if (lat < south || lat > north) return false;
  return east >= west ? lon >= west && lon <= east : lon >= west || lon <= east;
}

export function grownBox(box: GeoBox, marginM: number): GeoBox {
  const south = Math.max(-90, box.south - marginM / METRES_PER_DEGREE);
  const north = Math.min(90, box.north + marginM / METRES_PER_DEGREE);
  const lonMargin = marginM / (METRES_PER_DEGREE * Math.cos(Math.max(-south, north) * DEG));
  if (boxWidthDeg(box) + 2 * lonMargin >= 360) return { west: -180, south, east: 180, north };
  return { west: wrapLon(box.west - lonMargin), south, east: wrapLon(box.east + lonMargin), north };
}

/** The smallest box round the places, going the short way over the antimeridian. There must be at least one. */
export function boxAround(places: readonly LatLon[]): GeoBox {
  const startLon = places[0].lon;
  let [west, south, east, north] = [0, 90, 0, -90];
  for (const { lat, lon } of places) {
    west = Math.min(west, wrapLon(lon - startLon));
    east = Math.max(east, wrapLon(lon - startLon));
    south = Math.min(south, lat);
    north = Math.max(north, lat);
  }
  return { west: wrapLon(startLon + west), south, east: wrapLon(startLon + east), north };
}

/** The stretch of the line from `a` to `b` that lies in the box, as fractions of the line. */
export function clipToBox(box: GeoBox, a: LatLon, b: LatLon): [from: number, to: number] | undefined {
  const centre = boxCentre(box);
  const axes = [
    [a.lat - centre.lat, b.lat - a.lat, (box.north - box.south) / 2],
    [wrapLon(a.lon - centre.lon), wrapLon(b.lon - a.lon), boxWidthDeg(box) / 2],
  ];
  let from = 0;
  let to = 1;
  for (const [start, step, half] of axes) {
    if (step === 0) {
      if (Math.abs(start) > half) return undefined;
      continue;
    }
    from = Math.max(from, (-Math.sign(step) * half - start) / step);
    to = Math.min(to, (Math.sign(step) * half - start) / step);
  }
  return from < to ? [from, to] : undefined;
}

/** What two boxes share. Undefined where that is nothing. */
export function sharedBox(a: GeoBox, b: GeoBox): GeoBox | undefined {
  const middleLat = (b.south + b.north) / 2;
  const holdsLon = (box: GeoBox, lon: number) => boxContains({ ...box, south: -90, north: 90 }, middleLat, lon);
  if (!holdsLon(a, b.west) && !holdsLon(b, a.west)) return undefined;
  const box = {
    west: holdsLon(a, b.west) ? b.west : a.west,
    south: Math.max(a.south, b.south),
    east: holdsLon(a, b.east) ? b.east : a.east,
    north: Math.min(a.north, b.north),
  };
  return isBox(box) ? box : undefined;
}

export const formatGeoBox = ({ west, south, east, north }: GeoBox) =>
  [west, south, east, north].map((degrees) => Number(degrees.toFixed(5))).join(',');

export function checkGeoBox(box: GeoBox, written = formatGeoBox(box)): GeoBox {
  if (isBox(box)) return box;
  throw new InputError({
    cause: `${quote(written)} is not a box on the Earth.`,
    cure: 'Give west,south,east,north in degrees, as in 7.41,43.72,7.44,43.75.',
  });
}

/** Reads "west,south,east,north". */
export function parseGeoBox(text: string): GeoBox {
  const values = text.trim().split(/\s*,\s*|\s+/);
  const [west, south, east, north] = [0, 1, 2, 3].map((i) => (values.length === 4 && values[i] ? +values[i] : NaN));
  return checkGeoBox({ west, south, east, north }, text);
}

export function parseOrigin(text: string): LatLon & { headingDeg?: number } {
  const [lat, lon, headingDeg, ...more] = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && Math.abs(headingDeg ?? 0) <= 360 && more.length === 0)
    return headingDeg ? { lat, lon, headingDeg } : { lat, lon };
  const cure = 'Give a latitude and a longitude in degrees, as in 50.444,5.965, and perhaps a bearing after them.';
  throw new InputError({ cause: `--origin ${quote(text)} is no place on the Earth.`, cure });
}
