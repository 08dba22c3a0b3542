import type { Definition } from './crs.ts';
import type { EpsgTable } from './datum.ts';

/** Loads the table on demand, since it is large and most maps are in degrees. */
export const loadEpsgTable = async (): Promise<EpsgTable> => (await import('./epsg-table.ts')).EPSG_TABLE;

/** Normalises a name, so that "D_Belge_1972" and "Belge 1972" are equal. */
export const plainName = (name: string) =>
  name
    .replace(/^D_/, '')
    .replace(/[^a-z0-9]/gi, '')
    .toLowerCase();

/** The key of the list that holds a code. */
const keyHolding = (lists: Record<string, number[]>, code: number | undefined) =>
  Object.keys(lists).find((key) => lists[key].includes(code ?? 0));

export type GeoKeys = Partial<Record<string, number | string | ArrayLike<number>>>;

/** The library's own declarations do not resolve as ES modules. */
interface GeoKeysLibrary {
  toProj4(keys: GeoKeys): {
    proj4: string;
    errors: object;
    isGCS: boolean;
    conversionParameters: { x: number; z: number };
  };
}

export const loadLibrary = async () => (await import('geotiff-geokeys-to-proj4')) as unknown as GeoKeysLibrary;
const withoutAxis = (text: string) => text.replace(/\+axis=\S+/, '');
export const datumOf = ({ datums }: EpsgTable, code = 0) => datums.find(({ systems }) => systems.includes(code));

export const heightUnitOf = (table: EpsgTable, code: number | undefined) =>
  code === undefined ? undefined : Number(keyHolding(table.heightUnits, code) ?? 1);

/** `table` is a parameter so that the script that writes it can try it out. */
export async function definitionOfCode(given: number, table: EpsgTable): Promise<Definition | undefined> {
  const [code, vertical] = table.compounds[given] ?? [given];
  const own = table.definitions[code];
  const { proj4, errors, conversionParameters } = (await loadLibrary()).toProj4({ ProjectedCSTypeGeoKey: code });
  if (own === null || (own === undefined && Object.keys(errors).length > 0) || /geocent/.test(proj4)) return undefined;
  return {
    text: withoutAxis(own ?? proj4),
    scale: own ? 1 : conversionParameters.x,
    axis: keyHolding(table.axes, code),
    datum: datumOf(table, code),
    heightUnitM: heightUnitOf(table, vertical),
  };
}

export async function namedDatum(name: string | undefined) {
  if (name === undefined || /^(d_)?wgs.?(19)?84/i.test(name)) return undefined;
  return (await loadEpsgTable()).datums.find(({ names }) => names.includes(plainName(name)));
}
