import { projectionAbout } from '../../core/geometry/projection.ts';
import { bearing } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { crsOf } from '../crs/read-crs.ts';
import type { Losses } from './losses.ts';
import type { ToWorld } from './reference-line.ts';
import type { Tag } from './tree.ts';

/** Farther from the file's origin than this, as in UTM, the world gets an origin of its own. */
const NEAR_ORIGIN_M = 20_000;
const NORTH_STEP_M = 100;
const NO_TURN_RAD = 1e-6;

/** The file's plan, turned clockwise about a point that becomes the origin. */
function turned(originX: number, originY: number, turnRad: number): ToWorld {
  const [cos, sin] = [Math.cos(turnRad), Math.sin(turnRad)];
  return (x, y, hdg) => ({
    x: (x - originX) * cos + (y - originY) * sin,
    z: (x - originX) * sin - (y - originY) * cos,
    headingRad: Math.PI / 2 - hdg + turnRad,
  });
}

/** Where the file lies on the Earth. The plan is never stretched: it is turned so that its north is true north. */
export async function frameOf(root: Tag, losses: Losses): Promise<{ toWorld: ToWorld; geo?: World['geo'] }> {
  const text = root.first('header', 'geoReference')?.text.trim();
  const unplaced = { toWorld: turned(0, 0, 0) };
  if (!text) return unplaced;
  // Several tools write only the origin, or name a grid of heights that is not at hand.
  const definition = /^\+(?!.*proj=)(?=.*lat_0)/s.test(text) && !text.includes('+proj') ? `+proj=tmerc ${text}` : text;
  const crs = await crsOf(definition.replace(/\+(geoidgrids|vunits)=\S+/g, '').replace(/^\+init=(\S+).*/is, '$1'));
  const offset = root.first('header', 'offset');
  const [byX, byY, byRad] = ['x', 'y', 'hdg'].map((key) => offset?.number(key, 0) ?? 0);
  const toEarth = (x: number, y: number) => {
    const [east, north] = [
      byX + x * Math.cos(byRad) - y * Math.sin(byRad),
      byY + x * Math.sin(byRad) + y * Math.cos(byRad),
    ];
    return crs?.around(east, north).toEarth(east, north);
  };

  const start = root.first('road', 'planView', 'geometry');
  const first = [start?.number('x') ?? 0, start?.number('y') ?? 0];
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
    return { geo, toWorld: turned(x, y, Math.abs(turnRad) > NO_TURN_RAD ? turnRad : 0) };
  }
  losses.add('geo');
  return unplaced;
}
