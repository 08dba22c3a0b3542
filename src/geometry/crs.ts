import proj4 from 'proj4';
import type { LatLon } from './projection.ts';

/** Somebody else's coordinates: east and north, in their own units. Where they do not reach, results are NaN. */
export interface Crs {
  fromEarth(place: LatLon): [east: number, north: number];
  toEarth(east: number, north: number): LatLon;
  /** True for an old datum whose offset from WGS 84, often 100 m or more, is not known here. */
  unshifted: boolean;
}

type GeoKeys = { GTModelTypeGeoKey?: number; ProjectedCSTypeGeoKey?: number; GeographicTypeGeoKey?: number };

/** The library's own declarations do not resolve as ES modules. */
interface EpsgTable {
  toProj4(keys: GeoKeys): { proj4: string; errors: object; isGCS: boolean; conversionParameters: { z: number } };
}

const WGS84_RADIUS_M = 6378137;
const PROJECTED_MODEL = 1;
/** It projects WGS 84 as if that were a sphere, which the table's parameters do not say. */
const WEB_MERCATOR = 3857;

/** The table of EPSG codes has no datum shifts; these are the national grids in which elevation is still published. */
const DATUM_SHIFTS: [codes: number[], definition: string][] = [
  [[27700, 4277], '+datum=OSGB36'],
  [[2056, 21781], '+datum=ch1903'],
  [[31466, 31467, 31468, 31469], '+datum=potsdam'],
  [[31370], '+datum=rnb72'],
  [[28992], '+towgs84=565.4171,50.3319,465.5524,-0.398957,0.343988,-1.8774,4.0725'],
];

function crsFrom(definition: string): Crs | undefined {
  let projection: InstanceType<typeof proj4.Proj>;
  try {
    projection = new proj4.Proj(definition);
  } catch {
    return undefined;
  }
  const converter = proj4('WGS84', projection);
  const attempt = (convert: () => number[] | undefined) => {
    try {
      const [first, second] = convert() ?? [];
      return [first ?? Number.NaN, second ?? Number.NaN] as [number, number];
    } catch {
      return [Number.NaN, Number.NaN] as [number, number];
    }
  };
  const datum: { a?: number; datum_params?: number[] } = projection.datum;
  return {
    fromEarth: ({ lat, lon }) => attempt(() => converter.forward([lon, lat])),
    toEarth(east, north) {
      const [lon, lat] = attempt(() => converter.inverse([east, north]));
      return { lat, lon };
    },
    unshifted: datum.a !== WGS84_RADIUS_M && !datum.datum_params?.some((shift) => shift !== 0),
  };
}

/** The system that a GeoTIFF's keys describe, if it is known, and its metres per unit of height. */
export async function crsOfGeoKeys(keys: GeoKeys): Promise<{ crs: Crs | undefined; heightUnitM: number }> {
  const { toProj4 } = (await import('geotiff-geokeys-to-proj4')) as unknown as EpsgTable;
  const { proj4: found, errors, conversionParameters, isGCS } = toProj4(keys);
  const code = keys.ProjectedCSTypeGeoKey ?? keys.GeographicTypeGeoKey;
  const shift = DATUM_SHIFTS.find(([codes]) => codes.includes(code ?? 0))?.[1] ?? '';
  const isKnown =
    code !== undefined && Object.keys(errors).length === 0 && !(isGCS && keys.GTModelTypeGeoKey === PROJECTED_MODEL);
  const definition = code === WEB_MERCATOR ? `EPSG:${code}` : `${found.replace(/\+axis=\S+/, '')} ${shift}`;
  return { crs: isKnown ? crsFrom(definition) : undefined, heightUnitM: conversionParameters.z };
}

/** From an EPSG code, a PROJ string or the text of a .prj file; undefined if it is not understood. */
export async function crsOf(text: string): Promise<Crs | undefined> {
  const code = /^(?:EPSG:+)?\s*(\d+)$/i.exec(text.trim())?.[1];
  return code ? (await crsOfGeoKeys({ ProjectedCSTypeGeoKey: Number(code) })).crs : crsFrom(text.trim());
}
