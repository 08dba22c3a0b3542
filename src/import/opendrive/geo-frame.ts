import { projectionAbout } from '../../core/geometry/projection.ts';
import { bearing, DEG, toDecimals } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { crsOf } from '../crs/read-crs.ts';
import type { Losses } from './losses.ts';
import type { ToWorld } from './reference-line.ts';
import type { Tag } from './tree.ts';

/** Farther from the file's origin than this, as in UTM, the world gets an origin of its own. */
const NEAR_ORIGIN_M = 20_000;
const NORTH_STEP_M = 100;
const NO_TURN_RAD = 1e-6;

/** The file's plan, moved so that a point becomes the origin. */
const movedTo =
  (originX: number, originY: number): ToWorld =>
  (x, y, hdg) => ({ x: x - originX, z: originY - y, headingRad: Math.PI / 2 - hdg });

/** Where the file lies on the Earth. Its plan is never stretched or turned: `geo` says which way it faces. */
export async function frameOf(root: Tag, losses: Losses): Promise<{ toWorld: ToWorld; geo?: World['geo'] }> {
  const text = root.first('header', 'geoReference')?.text.trim();
  const unplaced = { toWorld: movedTo(0, 0) };
  if (!text) return unplaced;
  // Several tools write only the origin, or name a grid of heights that is not at hand.
  const projected = text.includes('+lat_0') && !/\+(proj|init)=/.test(text) ? `+proj=tmerc ${text}` : text;
  // A plus in an exponent would be read as the start of another parameter.
  const definition = projected.replace(/(\d)e\+(\d)/gi, '$1e$2');
  const crs = await crsOf(definition.replace(/\+(geoidgrids|vunits)=\S+/g, '').replace(/^\+init=(\S+).*/is, '$1'));
  const offset = root.first('header', 'offset');
  const [saidX, saidY, byRad] = ['x', 'y', 'hdg'].map((key) => offset?.number(key, 0) ?? 0);
  const start = root.first('road', 'planView', 'geometry');
  const first = [start?.number('x') ?? 0, start?.number('y') ?? 0];
  // SUMO 1.15 writes the offset with the other sign, which shows, since no easting in UTM is negative.
  const sign = /\+proj=utm/.test(text) && saidX + first[0] < 0 ? -1 : 1;
  const [byX, byY] = [sign * saidX, sign * saidY];
  const toEarth = (x: number, y: number) => {
    const [east, north] = [
      byX + x * Math.cos(byRad) - y * Math.sin(byRad),
      byY + x * Math.sin(byRad) + y * Math.cos(byRad),
    ];
    return crs?.around(east, north).toEarth(east, north);
  };

  const [x, y] = Math.hypot(...first) > NEAR_ORIGIN_M ? first.map(Math.round) : [0, 0];
  const [origin, north] = [toEarth(x, y), toEarth(x, y + NORTH_STEP_M)];
  if (
    origin &&
    north &&
    Math.abs(origin.lat) < 89 &&
    Math.abs(origin.lon) <= 180 &&
    Math.abs(north.lat - origin.lat) < 1
  ) {
    const geo = { lat: Number(origin.lat.toFixed(9)) + 0, lon: Number(origin.lon.toFixed(9)) + 0 };
    const plane = projectionAbout(origin);
    const turnRad = bearing(plane.toPlan(origin.lat, origin.lon), plane.toPlan(north.lat, north.lon));
    const headingDeg = toDecimals(turnRad / DEG, 6);
    return { geo: Math.abs(turnRad) > NO_TURN_RAD ? { ...geo, headingDeg } : geo, toWorld: movedTo(x, y) };
  }
  losses.add('geo');
  return unplaced;
}
