import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import type { GeoJsonPosition } from '../common/to-earth.ts';

/** A feature's shapes. Of a polygon only the outline is kept. */
export interface GeoJsonFeature {
  /** Where it stands in the file, as "features[3]". */
  place: string;
  id: unknown;
  properties: Record<string, unknown>;
  lines: GeoJsonPosition[][];
  outlines: GeoJsonPosition[][];
  points: GeoJsonPosition[];
}

/** GIS tools write -9999, -32768 or -1e38 where they know no height. */
const NO_DATA_M = 9999;

function refuse(place: string, cause: string, cure: string): never {
  throw new InputError({ place, cause, cure });
}

function listAt(value: unknown, place: string): unknown[] {
  return Array.isArray(value) ? value : refuse(place, `Found ${quote(value)}.`, 'Give a list in [ ].');
}

/** Reads a number, which some tools write as text. */
const numberOf = (value: unknown) => (typeof value === 'string' && value.trim() !== '' ? Number(value) : value);
const isNumber = (value: unknown): value is number => Number.isFinite(value);

function positionAt(value: unknown, place: string): GeoJsonPosition {
  const [east, north, heightM] = Array.isArray(value) ? value.map(numberOf) : [];
  if (!isNumber(east) || !isNumber(north)) {
    refuse(
      place,
      'This is not a position.',
      'Give [longitude, latitude], with a height in metres after them if known.',
    );
  }
  return isNumber(heightM) && Math.abs(heightM) < NO_DATA_M ? [east, north, heightM] : [east, north];
}

const lineAt = (value: unknown, place: string) =>
  listAt(value, place).map((position, i) => positionAt(position, `${place}[${i}]`));

const typeOf = ({ type }: Record<string, unknown>) =>
  typeof type === 'string' ? type.trim().toLowerCase() : undefined;

function addGeometry(geometry: unknown, place: string, feature: GeoJsonFeature): void {
  if (geometry === null || geometry === undefined) return;
  if (!isObject(geometry)) refuse(place, `Found ${quote(geometry)}.`, 'Give a geometry, such as a LineString.');
  const { coordinates, geometries } = geometry;
  const at = `${place}.coordinates`.replace(/^\./, '');
  const addOutline = (rings: unknown, where: string) =>
    feature.outlines.push(lineAt(listAt(rings, where)[0] ?? [], `${where}[0]`));
  switch (typeOf(geometry)) {
    case 'linestring':
      feature.lines.push(lineAt(coordinates, at));
      return;
    case 'multilinestring':
      for (const [i, line] of listAt(coordinates, at).entries()) feature.lines.push(lineAt(line, `${at}[${i}]`));
      return;
    case 'polygon':
      addOutline(coordinates, at);
      return;
    case 'multipolygon':
      for (const [i, rings] of listAt(coordinates, at).entries()) addOutline(rings, `${at}[${i}]`);
      return;
    case 'point':
      if (listAt(coordinates, at).length > 0) feature.points.push(positionAt(coordinates, at));
      return;
    case 'multipoint':
      return;
    case 'geometrycollection':
      for (const [i, part] of listAt(geometries, `${place}.geometries`).entries())
        addGeometry(part, `${place}.geometries[${i}]`, feature);
      return;
    default:
      refuse(
        place,
        `The type ${quote(geometry.type)} is not GeoJSON.`,
        'Export the lines as GeoJSON: LineString or MultiLineString.',
      );
  }
}

/** The features of a collection, a list, one feature or one bare geometry. */
export function featuresOf(value: unknown, place = ''): GeoJsonFeature[] {
  const within = (key: string) => (place ? `${place}.${key}` : key);
  if (Array.isArray(value)) return value.flatMap((item, i) => featuresOf(item, `${place}[${i}]`));
  if (!isObject(value)) refuse(place, `Found ${quote(value)}.`, 'Give a feature.');
  if (typeOf(value) === 'featurecollection')
    return featuresOf(listAt(value.features, within('features')), within('features'));
  const properties = isObject(value.properties) ? value.properties : {};
  const feature: GeoJsonFeature = { place, id: value.id, properties, lines: [], outlines: [], points: [] };
  if (typeOf(value) === 'feature') addGeometry(value.geometry, within('geometry'), feature);
  else addGeometry(value, place, feature);
  return [feature];
}
