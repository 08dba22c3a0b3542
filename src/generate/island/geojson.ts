import { lineOf } from '../../core/geometry/curves/path.ts';
import { piecesOf } from '../../core/geometry/loops.ts';
import { counterClockwise, type Loop } from '../../core/geometry/polygons.ts';
import { type LatLon, projectionAbout } from '../../core/geometry/projection.ts';
import { closed } from '../../core/geometry/segments.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { requireKnown } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import type { StartedIsland } from './generate-island.ts';
import { cellOutline, cellsWhere } from './land/cells/walks.ts';
import { regionOfCells } from './shapes.ts';

const LAYERS = ['cells', 'regions', 'realms', 'rivers', 'settlements', 'districts', 'roads'] as const;

/** What `islandToGeoJson` can write. */
export type GeoJsonLayer = (typeof LAYERS)[number];

/** What `islandToGeoJson` writes, and where on Earth. */
export interface GeoJsonOptions {
  /** All by default. One whose step has not run is empty. */
  layers?: readonly GeoJsonLayer[];
  /** The place of the island's middle; latitude and longitude 0 by default. */
  geo?: LatLon;
}

type LonLat = [lon: number, lat: number];
type Geometry =
  | { type: 'Point'; coordinates: LonLat }
  | { type: 'LineString'; coordinates: LonLat[] }
  | { type: 'Polygon'; coordinates: LonLat[][] }
  | { type: 'MultiPolygon'; coordinates: LonLat[][][] };
type Properties = Record<string, string | number | null>;
type Entry = [Geometry, Properties];

/** A feature of an island's GeoJSON. `properties.layer` says what it is. */
export interface IslandFeature {
  type: 'Feature';
  geometry: Geometry;
  properties: Properties;
}

/** This many decimals of a degree are about a centimetre. */
const DECIMALS = 7;
const FARTHEST_LAT = 80;
const ROAD_TOLERANCE_M = 0.2;

const brief = (value: number) => Number(value.toPrecision(5));
const idOrNull = (id = -1) => (id < 0 ? null : id);

function check({ layers = LAYERS, geo = { lat: 0, lon: 0 } }: GeoJsonOptions): Required<GeoJsonOptions> {
  for (const name of layers) requireKnown('layers', 'layer', name, LAYERS);
  if (Math.abs(geo.lat) <= FARTHEST_LAT && Math.abs(geo.lon) <= 180) return { layers, geo };
  const cure = `Give "lat" within ±${FARTHEST_LAT} and "lon" within ±180.`;
  throw new InputError({ place: 'geo', cause: 'It is no place for an island.', cure });
}

function writersOf(island: StartedIsland, geo: LatLon): Record<GeoJsonLayer, () => Iterable<Entry>> {
  const { cells, land, rivers, channels, marks, regions, realms, settlements, districts } = island;
  const { toEarth } = projectionAbout(geo);
  const positionOf = ({ x, z }: Point): LonLat => {
    const { lon, lat } = toEarth(x, z);
    return [toDecimals(lon, DECIMALS), toDecimals(lat, DECIMALS)];
  };
  const ring = (loop: Loop) => closed(loop).map(positionOf);
  const line = (points: Point[]): Geometry => ({ type: 'LineString', coordinates: points.map(positionOf) });
  const area = (group: Iterable<number>): Geometry => ({
    type: 'MultiPolygon',
    coordinates: piecesOf(cells ? regionOfCells(cells, group) : []).map((piece) => piece.map(ring)),
  });
  return {
    *cells() {
      if (!cells) return;
      const columns: [string, ArrayLike<number>][] = Object.entries({
        ...(land && { y: land.y }),
        ...(rivers && { y: rivers.y, flowM3ps: rivers.flowM3ps, isRiver: rivers.isRiver }),
        ...marks,
      });
      for (const cell of cellsWhere(cells, (own) => !land?.isSea[own] && !cells.onBorder[own])) {
        const ids = { id: cell, downstream: idOrNull(rivers?.downstream[cell]), realm: idOrNull(realms?.realm[cell]) };
        const values = Object.fromEntries(columns.map(([name, column]) => [name, brief(column[cell])]));
        yield [
          { type: 'Polygon', coordinates: [ring(counterClockwise(cellOutline(cells, cell)))] },
          { ...ids, ...values },
        ];
      }
    },
    *regions() {
      for (const { id, kind, parent, areaM2, cells: group } of regions?.all ?? []) {
        yield [area(group), { id, kind, parent: idOrNull(parent), areaM2: Math.round(areaM2) }];
      }
    },
    *realms() {
      if (!cells || !realms) return;
      for (const { id, areaM2 } of realms.all) {
        const properties = { id, name: settlements?.realmNames[id] ?? null, areaM2: Math.round(areaM2) };
        yield [area(cellsWhere(cells, (cell) => realms.realm[cell] === id)), properties];
      }
    },
    *rivers() {
      for (const [id, { points, endsIn }] of channels?.rivers.entries() ?? []) {
        yield [line(points), { id, endsIn, flowM3ps: brief(points[points.length - 1].flowM3ps) }];
      }
    },
    *settlements() {
      for (const [id, place] of settlements?.list.entries() ?? []) {
        const { name, kind, realm, cell } = place;
        yield [
          { type: 'Point', coordinates: positionOf(place) },
          { id, name, kind, realm, cell },
        ];
      }
    },
    *districts() {
      for (const [id, { kind, settlement, cells: group }] of districts?.list.entries() ?? []) {
        yield [area(group), { id, kind, settlement }];
      }
    },
    *roads() {
      for (const [id, { roadClass, path }] of (districts?.network ?? island.roads)?.roads.entries() ?? []) {
        yield [line(lineOf(path, ROAD_TOLERANCE_M)), { id, kind: roadClass, lengthM: brief(path.lengthM) }];
      }
    },
  };
}

/** Yields the features one at a time, since a million cells do not fit in one string. */
export function* islandFeatures(island: StartedIsland, options: GeoJsonOptions = {}): Generator<IslandFeature> {
  const { layers, geo } = check(options);
  const writers = writersOf(island, geo);
  for (const layer of layers) {
    for (const [geometry, own] of writers[layer]()) yield { type: 'Feature', geometry, properties: { layer, ...own } };
  }
}

/** An island's land cells, regions, realms, rivers, settlements, districts and roads as a GeoJSON feature collection. */
export function islandToGeoJson(island: StartedIsland, options: GeoJsonOptions = {}) {
  return { type: 'FeatureCollection' as const, generator: GENERATOR, features: [...islandFeatures(island, options)] };
}
