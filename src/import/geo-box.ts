import { DEG } from '../geometry/vector.ts';

export interface LatLon {
  lat: number;
  lon: number;
}

/** In degrees. A box whose `west` is greater than its `east` spans the antimeridian. */
export interface GeoBox {
  west: number;
  south: number;
  east: number;
  north: number;
}

const METRES_PER_DEGREE = 111_000;

/** The same longitude in [-180, 180]. */
export const wrapLon = (lon: number) => lon - 360 * Math.round(lon / 360);
export const boxWidthDeg = ({ west, east }: GeoBox) => (east >= west ? east - west : east - west + 360);
export const isOnEarth = (lat: number, lon: number) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180;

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
