import { driveSide, iso1A2Code } from '@rapideditor/country-coder';
import { projectionAbout } from '../../core/geometry/projection.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { World } from '../../world/document/schema/world.ts';
import { climateAt } from './climate.ts';
import { boxAround, boxCentre, boxWidthDeg, type GeoBox, type LatLon } from './geo-box.ts';
import { MAX_REACH_M } from './limits.ts';
import type { ImportOptions } from './options.ts';

/** Countries that divide oncoming traffic with yellow lines. */
const YELLOW_CENTRE_LINES = new Set('US CA MX BR AR CO PE EC UY PY BO CR PA PR KR TW TH CN NO'.split(' '));
const LOCAL_BOX_DEG = 1;

/** Rounds to 1 cm, and never to -0, so that a world file is short and reads back the same. */
/** The countries whose signs give miles an hour. */
const MILES = new Set(['US', 'GB', 'PR', 'GU', 'VI', 'IM', 'JE', 'GG', 'BS', 'BZ']);

export const toCm = (metres: number) => Math.round(metres * 100) / 100 + 0;

/** Where a world lies on the Earth, and the customs of its roads. */
export interface GeoContext {
  keys: Pick<World, 'geo' | 'paint' | 'streets' | 'climate'> & { driveOn: 'right' | 'left' };
  /** The country's two-letter code, which is empty at sea. */
  country: string;
  /** Puts a place on the plan, to 1 cm. The result is not finite for a point on the far side of the Earth. */
  project(lat: number, lon: number): Point;
}

export function placeAt(middle: LatLon, options: ImportOptions): GeoContext {
  const centre = options.geo ?? middle;
  const geo = { lat: Number(centre.lat.toFixed(7)) + 0, lon: Number(centre.lon.toFixed(7)) + 0 };
  const plane = projectionAbout(geo);
  const driveOn = options.driveOn ?? (driveSide([geo.lon, geo.lat]) === 'left' ? 'left' : 'right');
  const country = iso1A2Code([geo.lon, geo.lat]) ?? '';
  const isYellow = YELLOW_CENTRE_LINES.has(country);
  const [speedUnit, climate] = [MILES.has(country) ? 'mph' : 'km/h', climateAt(geo)] as const;
  return {
    country,
    keys: {
      geo,
      driveOn,
      paint: { style: isYellow ? 'us' : 'eu' },
      ...(isYellow !== MILES.has(country) && { streets: { speedUnit } }),
      ...(climate !== 'temperate' && { climate }),
    },
    project(lat, lon) {
      const { x, z } = plane.toPlan(lat, lon);
      return { x: toCm(x), z: toCm(z) };
    },
  };
}

/** Whether bounds are narrow enough to say where the roads are. Some tools write the whole Earth. */
export const isLocal = (box: GeoBox) => Math.max(box.north - box.south, boxWidthDeg(box)) <= LOCAL_BOX_DEG;

/** The origin is the middle of the bounds, so that it does not depend on which roads come in, or else of the roads. */
export const originOf = (places: readonly LatLon[], bounds: GeoBox | undefined) =>
  boxCentre(bounds && isLocal(bounds) ? bounds : boxAround(places));

export const isInReach = ({ x, z }: Point) => Math.abs(x) <= MAX_REACH_M && Math.abs(z) <= MAX_REACH_M;

export function checkReach(point: Point, place: string): void {
  if (isInReach(point)) return;
  throw new InputError({
    place,
    cause: `The roads reach more than ${MAX_REACH_M / 1000} km from their middle, which is the limit.`,
    cure: 'Mend any point that has strayed, or cut a piece with --bbox.',
  });
}
