// The coordinate system that a GeoTIFF's keys describe.
import { Crs, type Definition } from './crs.ts';
import type { EpsgTable } from './datum.ts';
import {
  datumOf,
  definitionOfCode,
  type GeoKeys,
  heightUnitOf,
  loadEpsgTable,
  loadLibrary,
  namedDatum,
} from './epsg.ts';
import { type Parameters, parameterNamed, projectionTerms } from './methods.ts';
import { definitionOfWkt } from './wkt.ts';

const USER_DEFINED = 32767;
const PROJECTED_MODEL = 1;
const DEGREES = [9102, 9122];
/** The projection methods, by the value of `ProjCoordTransGeoKey`. */
const METHODS: Record<number, string> = {
  1: 'Transverse Mercator',
  3: 'Hotine Oblique Mercator (variant A)',
  7: 'Mercator',
  8: 'Lambert Conic Conformal (2SP)',
  9: 'Lambert Conic Conformal (1SP)',
  10: 'Lambert Azimuthal Equal Area',
  11: 'Albers Equal Area',
  12: 'Azimuthal Equidistant',
  13: 'Equidistant Conic',
  14: 'Stereographic',
  15: 'Polar Stereographic',
  16: 'Oblique Stereographic',
  18: 'Cassini-Soldner',
  19: 'Gnomonic',
  20: 'Miller Cylindrical',
  21: 'Orthographic',
  22: 'Polyconic',
  23: 'Robinson',
  24: 'Sinusoidal',
  26: 'New Zealand Map Grid',
  27: 'Transverse Mercator (South Orientated)',
  28: 'Cylindrical Equal Area',
  9815: 'Hotine Oblique Mercator (variant B)',
};
const SOUTH_ORIENTATED = 27;

const codeOf = (key: GeoKeys[string]) => (typeof key === 'number' && key > 0 && key !== USER_DEFINED ? key : undefined);
const keysLike = (keys: GeoKeys, name: RegExp) =>
  Object.fromEntries(Object.entries(keys).filter(([key]) => name.test(key)));

function parametersOf(keys: GeoKeys, unitM: number): Parameters {
  const entries = Object.entries(keys).map(([name, value]) => {
    const key = parameterNamed(name);
    return [key, Number(value) * (key === 'x_0' || key === 'y_0' ? unitM : 1)];
  });
  // Some programs write 0 for the keys that a method does not use.
  return Object.fromEntries(
    entries.filter(([key, value]) => key && (value !== 0 || key === 'gamma' || key === 'lat_2')),
  );
}

/** Keys that give a projection by its parameters, perhaps on a base system that has a code. */
async function definitionOfParameters(keys: GeoKeys, table: EpsgTable): Promise<Definition | undefined> {
  // For a method that the format has no number for, GDAL and ArcGIS write WKT into a citation.
  const wkt = [keys.PCSCitationGeoKey, keys.GTCitationGeoKey].find((text) => /PROJCS\[/.test(String(text)));
  if (wkt) return definitionOfWkt(String(wkt));
  const { toProj4 } = await loadLibrary();
  const method = codeOf(keys.ProjCoordTransGeoKey);
  const { proj4, errors, conversionParameters, isGCS } = toProj4(
    keysLike(keys, method ? /^Geog/ : /^(GT|Geog|Projection|ProjLinear)/),
  );
  if (Object.keys(errors).length > 0 || keys.GeographicTypeGeoKey === undefined) return undefined;
  const known =
    datumOf(table, codeOf(keys.GeographicTypeGeoKey)) ??
    table.datums.find(({ code }) => code === keys.GeogGeodeticDatumGeoKey) ??
    (await namedDatum(/Datum = ([^|]*)/.exec(String(keys.GeogCitationGeoKey))?.[1]));
  const datum = keys.GeogTOWGS84GeoKey ? undefined : known;
  if (!method)
    return isGCS && keys.GTModelTypeGeoKey === PROJECTED_MODEL
      ? undefined
      : { text: proj4, scale: conversionParameters.x, datum };

  const { ProjLinearUnitsGeoKey: unit, ProjLinearUnitSizeGeoKey: size = 1 } = keys;
  const unitM = codeOf(unit) ? toProj4({ VerticalUnitsGeoKey: unit }).conversionParameters.z : Number(size);
  const terms = projectionTerms(METHODS[method] ?? '', parametersOf(keys, unitM));
  // Where the angular unit is grads, some versions of GDAL write parameters in degrees and others do not.
  if (!terms || !DEGREES.includes(Number(keys.GeogAngularUnitsGeoKey ?? DEGREES[0]))) return undefined;
  const earth = proj4.replace(/\+(proj|axis|units|to_meter)=\S+/g, '');
  // The library's Swiss projection needs the flattening, and does not work it out.
  const [a, b] = ['a', 'b'].map((axis) => Number(new RegExp(`\\+${axis}=(\\S+)`).exec(earth)?.[1]));
  const flattening = a > b ? `+rf=${a / (a - b)}` : '';
  return {
    text: `${terms} ${earth} ${flattening}`,
    scale: unitM,
    datum,
    axis: method === SOUTH_ORIENTATED ? 'ws' : undefined,
  };
}

/** The system, if it is known, and the metres per unit of height, if the keys say. */
export async function crsOfGeoKeys(keys: GeoKeys): Promise<{ crs?: Crs; heightUnitM?: number }> {
  const table = await loadEpsgTable();
  const isProjected = keys.GTModelTypeGeoKey === PROJECTED_MODEL || keys.ProjectedCSTypeGeoKey !== undefined;
  const isCited = keys.GTModelTypeGeoKey === USER_DEFINED && keys.ProjectedCSTypeGeoKey === undefined;
  const code = isCited ? undefined : codeOf(isProjected ? keys.ProjectedCSTypeGeoKey : keys.GeographicTypeGeoKey);
  const definition = await (code === undefined ? definitionOfParameters(keys, table) : definitionOfCode(code, table));
  const { toProj4 } = await loadLibrary();
  const { VerticalUnitsGeoKey } = keys;
  const heightUnitM = codeOf(VerticalUnitsGeoKey)
    ? toProj4({ VerticalUnitsGeoKey }).conversionParameters.z
    : heightUnitOf(table, codeOf(keys.VerticalCSTypeGeoKey));
  return { crs: definition && Crs.of(definition), heightUnitM };
}
