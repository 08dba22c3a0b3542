// Each way from a datum to WGS 84 that PROJ knows, as seven parameters. Grids and chains of shifts are fitted.
import { execFileSync, spawnSync } from 'node:child_process';
import { LeastSquares } from '../../src/core/geometry/least-squares.ts';
import { wrapLon } from '../../src/core/geometry/projection.ts';
import { DEG } from '../../src/core/geometry/vector.ts';
import type { Datum, Shift } from '../../src/import/crs/datum.ts';
import { plainName } from '../../src/import/crs/epsg.ts';
import { query } from '../../test/support/proj.ts';

interface Ellipsoid {
  a: number;
  flattening: number;
}

const WGS84: Ellipsoid = { a: 6378137, flattening: 1 / 298.257223563 };
const SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];
const ARCSECOND = DEG / 3600;
/** A small area says little of rotation and scale, so they are drawn toward 0. */
const RIDGE = 1e-3;
const NEGLIGIBLE_M = 2;
const MOST_SPLITS = 5;
/** So that one of unknown accuracy is chosen last. */
const UNKNOWN_ACCURACY_M = 9999;

function geocentric([lon, lat]: number[], { a, flattening }: Ellipsoid): number[] {
  const squared = flattening * (2 - flattening);
  const radiusM = a / Math.sqrt(1 - squared * Math.sin(lat * DEG) ** 2);
  const acrossM = radiusM * Math.cos(lat * DEG);
  return [acrossM * Math.cos(lon * DEG), acrossM * Math.sin(lon * DEG), radiusM * (1 - squared) * Math.sin(lat * DEG)];
}

/** The position-vector Helmert parameters that move each `from` onto its `to` in plan. Height is free. */
function fitted(pairs: number[][][], ellipsoid: Ellipsoid): { helmert: number[]; missM: number } {
  const system = new LeastSquares(7);
  const inPlan: { factors: number[]; wantedM: number }[] = [];
  for (const [from, to] of pairs) {
    const [[x, y, z], target] = [geocentric(from, ellipsoid), geocentric(to, WGS84)];
    const [lon, lat] = to.map((degrees) => degrees * DEG);
    const east = [-Math.sin(lon), Math.cos(lon), 0];
    const north = [-Math.sin(lat) * Math.cos(lon), -Math.sin(lat) * Math.sin(lon), Math.cos(lat)];
    const up = [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
    for (const [[u, v, w], weight] of [
      [east, 1],
      [north, 1],
      [up, 1e-6],
    ] as const) {
      const turns = [w * y - v * z, u * z - w * x, v * x - u * y].map((moved) => moved * ARCSECOND);
      const wantedM = u * (target[0] - x) + v * (target[1] - y) + w * (target[2] - z);
      const factors = [u, v, w, ...turns, (u * x + v * y + w * z) / 1e6];
      system.add([0, 1, 2, 3, 4, 5, 6], factors, wantedM, weight);
      if (weight === 1) inPlan.push({ factors, wantedM });
    }
  }
  for (const unknown of [3, 4, 5, 6]) system.add([unknown], [1], 0, RIDGE);
  const helmert = Array.from(system.solve(), (value, i) => Number(value.toFixed(i < 3 ? 1 : 2)) + 0);
  const missesM = inPlan.map(({ factors, wantedM }) =>
    Math.abs(factors.reduce((sum, factor, i) => sum + factor * helmert[i], -wantedM)),
  );
  return { helmert: helmert.slice(3).some(Boolean) ? helmert : helmert.slice(0, 3), missM: Math.max(...missesM) };
}

type Area = [west: number, south: number, east: number, north: number];

/** The place at two shares of an area, from its south-west corner. */
function placeIn([west, south, east, north]: Area, across: number, up: number): [lon: number, lat: number] {
  const lon = wrapLon(west + across * (east - west + (east < west ? 360 : 0)));
  return [Number(lon.toFixed(3)), Number((south + up * (north - south)).toFixed(3))];
}

/** One shift for the area or, where one cannot follow a grid closely enough, one for each of its parts. */
function shiftsIn(area: Area, command: string, accuracyM: number, ellipsoid: Ellipsoid, splits: number): Shift[] {
  const places = SHARES.flatMap((up) => SHARES.map((across) => placeIn(area, across, up)));
  const input = places.map((place, i) => `${place.join(' ')} #${i}\n`).join('');
  const { stdout } = spawnSync('cct', command.trim().split(/ +/), { input, encoding: 'utf8' });
  const pairs = [...stdout.matchAll(/^ *(-?[\d.]+) +(-?[\d.]+) .*#(\d+)$/gm)].map(([, lon, lat, i]) => [
    places[Number(i)],
    [Number(lon), Number(lat)],
  ]);
  if (pairs.length === 0) return [];
  const { helmert, missM } = fitted(pairs, ellipsoid);
  if (missM <= NEGLIGIBLE_M || splits === 0) return [[...area, accuracyM, ...helmert]];
  const quarters = [0, 0.5].flatMap((up) =>
    [0, 0.5].map((across): Area => [...placeIn(area, across, up), ...placeIn(area, across + 0.5, up + 0.5)]),
  );
  return quarters.flatMap((quarter) => shiftsIn(quarter, command, accuracyM, ellipsoid, splits - 1));
}

function shiftsBy(operation: string, ellipsoid: Ellipsoid): Shift[] {
  const pipeline = /^\+proj=.*/m.exec(operation)?.[0];
  const box = [...operation.matchAll(/BBOX\[([^\]]*)\]/g)].at(-1)?.[1];
  if (!pipeline || !box || /Ballpark|defmodel|tinshift/.test(operation)) return [];
  const [south, west, north, east] = box.split(',').map(Number);
  // Without these steps it runs from degrees east of Greenwich to the same.
  const steps = pipeline
    .split(' +step ')
    .slice(1)
    .filter((step) => !/proj=(axisswap|unitconvert|longlat)/.test(step));
  const command = `-d 10 -t 2020 -z 0 +proj=pipeline +step +proj=longlat +ellps=WGS84 ${steps.map((step) => `+step ${step}`).join(' ')}`;
  const accuracyM = Number(/, ([\d.]+) m, /.exec(operation)?.[1] ?? UNKNOWN_ACCURACY_M);
  return shiftsIn(
    [west, south, east, north],
    command,
    accuracyM,
    ellipsoid,
    /gridshift/.test(pipeline) ? MOST_SPLITS : 0,
  );
}

function shiftsOf(code: number, ellipsoid: Ellipsoid): Shift[] {
  const options = '-t EPSG:4326 --spatial-test intersects --grid-check discard_missing -o PROJ,WKT2:2019 --single-line';
  const listing = execFileSync('projinfo', ['-s', `EPSG:${code}`, ...options.split(' ')], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return listing
    .split(/^Operation No/m)
    .slice(1)
    .flatMap((operation) => shiftsBy(operation, ellipsoid));
}

export function readDatums(): Datum[] {
  const rows = query<Ellipsoid & { crs: number; code: number; names: string; systems: string }>(`
    select cast(g.code as integer) crs, cast(d.code as integer) code, semi_major_axis * conv_factor a,
      coalesce(1 / inv_flattening, 1 - semi_minor_axis / semi_major_axis, 0) flattening,
      d.name || '|' || g.name || coalesce((select '|' || group_concat(alt_name, '|') from alias_name
        where table_name = 'geodetic_datum' and auth_name = 'EPSG' and code = d.code), '') names,
      g.code || coalesce((select ',' || group_concat(code) from projected_crs
        where auth_name = 'EPSG' and geodetic_crs_code = g.code), '') systems
    from geodetic_crs g
    join geodetic_datum d on d.auth_name = g.datum_auth_name and d.code = g.datum_code
    join ellipsoid e on e.auth_name = d.ellipsoid_auth_name and e.code = d.ellipsoid_code
    join unit_of_measure u on u.auth_name = e.uom_auth_name and u.code = e.uom_code
    where g.auth_name = 'EPSG' and g.type = 'geographic 2D' order by g.deprecated, 1`);
  return rows.flatMap(({ crs, code, names, systems, ...ellipsoid }) => {
    const shifts = shiftsOf(crs, ellipsoid);
    const isSlight = (shift: Shift) =>
      Math.hypot(...shift.slice(5, 8), ...shift.slice(8, 11).map((turn) => turn * ARCSECOND * WGS84.a)) < NEGLIGIBLE_M;
    if (Math.abs(ellipsoid.a - WGS84.a) < 1 && shifts.every(isSlight)) return [];
    const ownNames = [...new Set(names.split('|').map(plainName))];
    return {
      code,
      systems: systems
        .split(',')
        .map(Number)
        .sort((p, q) => p - q),
      names: ownNames,
      shifts,
    };
  });
}
