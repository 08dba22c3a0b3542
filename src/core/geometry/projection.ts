import proj4 from 'proj4';
import type { Point } from './vector.ts';
import { DEG } from './vector.ts';

/** Degrees, on WGS 84. */
export interface LatLon {
  lat: number;
  lon: number;
}

/** The same longitude in [-180, 180]. */
export const wrapLon = (lon: number) => lon - 360 * Math.round(lon / 360);

/** Converts between the Earth and a world's plan. Far from the origin the results mean nothing, and may not be finite. */
export interface Projection {
  toPlan(lat: number, lon: number): Point;
  toEarth(x: number, z: number): LatLon;
}

/** Transverse Mercator about a world's `geo`, true to scale there. */
export function projectionAbout(origin: LatLon & { headingDeg?: number }): Projection {
  // Longitudes are counted from the origin's, so the antimeridian is nothing special.
  const plane = proj4(`+proj=tmerc +lat_0=${origin.lat.toFixed(12)} +lon_0=0 +k=1 +datum=WGS84`);
  const [sine, cosine] = [Math.sin((origin.headingDeg ?? 0) * DEG), Math.cos((origin.headingDeg ?? 0) * DEG)];
  return {
    toPlan(lat, lon) {
      const { x, y } = plane.forward({ x: wrapLon(lon - origin.lon), y: lat });
      return { x: x * cosine - y * sine, z: -(x * sine + y * cosine) };
    },
    toEarth(x, z) {
      const place = plane.inverse({ x: x * cosine - z * sine, y: -(x * sine + z * cosine) });
      return { lat: place.y, lon: wrapLon(place.x + origin.lon) };
    },
  };
}
