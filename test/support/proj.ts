// PROJ's database and its cs2cs, as the judge of coordinate systems.
import { execFileSync, spawnSync } from 'node:child_process';
import { type LatLon, wrapLon } from '../../src/core/geometry/projection.ts';
import type { Crs } from '../../src/import/crs/crs.ts';

const DATABASE = `${process.env.PROJ_DATA ?? '/usr/share/proj'}/proj.db`;
export const MOST_MISS_M = 10;
const METRES_PER_DEG = 111_320;
/** Shares of a system's area of use, from its south-west corner. */
const SAMPLES = [
  [0.5, 0.5],
  [0.3, 0.35],
  [0.7, 0.6],
  [0.25, 0.75],
  [0.75, 0.25],
];

export const query = <Row>(sql: string): Row[] =>
  JSON.parse(execFileSync('sqlite3', ['-json', DATABASE, sql], { encoding: 'utf8', maxBuffer: 2 ** 28 }) || '[]');

export interface System {
  code: number;
  /** The directions of its axes, such as "north/east". */
  axes: string;
  west: number;
  south: number;
  east: number;
  north: number;
}

export const projectedSystems = () =>
  query<System>(`
    select cast(p.code as integer) code, west_lon west, south_lat south, east_lon east, north_lat north,
      (select group_concat(orientation, '/') from (select * from axis a
        where a.coordinate_system_auth_name = 'EPSG' and a.coordinate_system_code = p.coordinate_system_code
        order by coordinate_system_order)) axes
    from projected_crs p
    join usage u on u.object_table_name = 'projected_crs' and u.object_auth_name = 'EPSG' and u.object_code = p.code
    join extent e on e.auth_name = u.extent_auth_name and e.code = u.extent_code
    where p.auth_name = 'EPSG' and west_lon is not null group by p.code order by 1`);

const placesIn = ({ west, south, east, north }: System, shares: number[][]): LatLon[] =>
  shares.map(([across, up]) => ({
    lat: south + up * (north - south),
    lon: wrapLon(west + across * (east - west + (east < west ? 360 : 0))),
  }));

export interface Sample {
  place: LatLon;
  x: number;
  y: number;
}

/** Places in a system's area, with the coordinates that cs2cs gives them, in the order that files store. */
export function samplesOf(system: System, shares = SAMPLES): Sample[] {
  const places = placesIn(system, shares);
  const input = places.map(({ lat, lon }) => `${lat} ${lon}\n`).join('');
  const lines = spawnSync('cs2cs', ['-d', '9', 'EPSG:4326', `EPSG:${system.code}`], {
    input,
    encoding: 'utf8',
  }).stdout.split('\n');
  // Polar systems name both axes by a meridian. These list the northing first.
  const isPolarNorthFirst =
    /^(North along 0°E\/North along 90°E|South along 180°E\/South along 90°E|North along 180°E\/North along 90°W)$/;
  const isNorthFirst = system.axes.startsWith('north/east') || isPolarNorthFirst.test(system.axes);
  return places.flatMap((place, i) => {
    const [first, second] = (lines[i] ?? '').split(/\s+/).map(Number.parseFloat);
    if (!Number.isFinite(first + second)) return [];
    return isNorthFirst ? { place, x: second, y: first } : { place, x: first, y: second };
  });
}

export const apartM = (a: LatLon, b: LatLon) =>
  METRES_PER_DEG * Math.hypot(a.lat - b.lat, wrapLon(a.lon - b.lon) * Math.cos((a.lat * Math.PI) / 180));

/** For each sample, the greater miss of the two directions, in metres. NaN counts as infinite. */
export const missesM = (crs: Crs, samples: readonly Sample[]) =>
  samples.map(({ place, x, y }) => {
    const [ownX, ownY] = crs.near(place).fromEarth(place);
    const forwardM = Math.hypot(ownX - x, ownY - y) * (crs.unitM ?? METRES_PER_DEG);
    const missM = Math.max(apartM(crs.around(x, y).toEarth(x, y), place), forwardM);
    return Number.isNaN(missM) ? Infinity : missM;
  });
