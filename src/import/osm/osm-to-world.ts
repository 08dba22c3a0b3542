/**
 * Takes the nodes, ways and relations of an OpenStreetMap file, and gives a world with warnings.
 *
 * 1. Choose the ways that are streets, and cut them at the bounds.
 * 2. Project them onto the plan, by transverse Mercator about the map's middle.
 * 3. Join them into roads, junctions and controls (`../network/`).
 * 4. Read the turn restrictions from the relations.
 * 5. Add footways and railways, and then buildings, paved places, water and open land (`land-use/`).
 */

import { flattened } from '../../core/collections/group-by.ts';
import { allCorners } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { WORLD_VERSION, type World } from '../../world/document/schema/world.ts';
import { formatGeoBox, type GeoBox, sharedBox } from '../common/geo-box.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { originOf, placeAt } from '../common/place.ts';
import { LeftOut } from '../common/warnings.ts';
import { networkOf } from '../network/network-of.ts';
import { classOf, isSquare } from '../streets/classes.ts';
import type { OsmData } from './data.ts';
import { drivewayPlaces, sortOutDeadEnds } from './driveways.ts';
import { landUseOf } from './land-use/land-use.ts';
import { addPathsAndRails } from './paths-and-rails.ts';
import { type ProjectedMap, projectedMap } from './projected-map.ts';
import { restrictionsOf } from './restrictions.ts';
import { linesOf, wantedWays } from './way-lines.ts';

export const OSM_CREDIT = '© OpenStreetMap contributors, ODbL 1.0 (openstreetmap.org/copyright)';

const byId = <T extends { id: number }>(objects: Map<number, T>) => [...objects.values()].sort((a, b) => a.id - b.id);

function boundsOf({ bounds }: OsmData, { bbox }: ImportOptions): GeoBox | undefined {
  if (!bounds || !bbox) return bbox ?? bounds;
  const shared = sharedBox(bounds, bbox);
  if (shared) return shared;
  throw new InputError({
    cause: `The box ${formatGeoBox(bbox)} lies outside the map, which covers ${formatGeoBox(bounds)}.`,
    cure: 'Give --bbox as west,south,east,north: longitude comes first.',
  });
}

function noStreets(data: OsmData, bounds: GeoBox | undefined): InputError {
  const roads = [...data.ways.values()].filter(({ tags }) => classOf(tags));
  const isPlaced = roads.some(({ nodes }) => nodes.some((id) => data.position(id)));
  if (roads.length > 0 && !isPlaced && !bounds) {
    const cure = 'Export the nodes too. In Overpass, end the query with "(._;>;); out;" or with "out geom;".';
    return new InputError({ cause: 'The map has ways, but not the nodes that say where they run.', cure });
  }
  return new InputError({
    cause: `The map has no public streets${bounds ? ` within ${formatGeoBox(bounds)} (west,south,east,north)` : ''}.`,
    cure: 'Choose an area with ways tagged as highway, or add --service-roads or --tracks.',
  });
}

function* buildingsOf({ data, pointOf }: ProjectedMap): Generator<Point> {
  for (const { tags, nodes } of data.ways.values()) {
    const corner = tags.building && pointOf(nodes[0]);
    if (corner) yield corner;
  }
}

export function osmToWorld(data: OsmData, options: ImportOptions): ImportResult {
  const bounds = boundsOf(data, options);
  const leftOut = new LeftOut();
  const wanted = wantedWays(byId(data.ways), data, bounds, options, leftOut);
  const { ways, driveways } = sortOutDeadEnds(wanted, options, leftOut);
  const places = flattened(ways, ({ way, runs }) => (isSquare(way.tags) ? [] : allCorners(runs)));
  if (places.length === 0) throw noStreets(data, bounds);

  const warnings: Diagnostic[] = [];
  const place = placeAt(originOf(places, bounds), options);
  const lines = linesOf(ways, data, place, warnings);
  const map = projectedMap(data, place, bounds, lines);
  const { network, profiles } = networkOf(lines, { place, leftOut, buildings: buildingsOf(map) }, warnings);
  if (network.links.length === 0) throw noStreets(data, bounds);
  const restrictions = restrictionsOf(byId(data.relations), network, warnings, leftOut);
  warnings.push(...leftOut.warnings());

  const world: World = { version: WORLD_VERSION, credit: OSM_CREDIT, ...place.keys, profiles, ...network.toWorld() };
  world.terrain = { kind: 'flat' };
  if (restrictions.length > 0) world.restrictions = restrictions;
  if (options.paths ?? true) addPathsAndRails(world, map);
  if (options.landUse ?? true) Object.assign(world, landUseOf(map));
  if (driveways.size > 0) world.places = { ...world.places, ...Object.fromEntries(drivewayPlaces(driveways, place)) };
  return { world, warnings };
}
