// A map's car parks, forecourts, squares, piers and quays. Few maps draw their quays, so in a harbour the shore is paved.

import { BoxIndex } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import {
  allCorners,
  boxesMeet,
  boxLoop,
  boxOf,
  middleOf,
  piecesOf,
  simplifiedLoop,
} from '../../../core/geometry/loops.ts';
import type { Region } from '../../../core/geometry/polygons.ts';
import { areaOf, contains, difference, intersection, offset, union } from '../../../core/geometry/polygons.ts';
import { clamp, pointsOf } from '../../../core/geometry/vector.ts';
import { LIMITS } from '../../../world/document/limits.ts';
import { regionOf } from '../../../world/document/outlined.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { PavedPlace, PlaceKind } from '../../../world/document/schema/level.ts';
import type { Tags } from '../../streets/tag-values.ts';
import { parseLengthM } from '../../streets/tag-values.ts';
import { wayId } from '../data.ts';
import type { ProjectedMap } from '../projected-map.ts';
import { entries, written } from './entries.ts';
import { isOffTheGround, shapesOf } from './shapes.ts';

type PlaceEntry = [string, PavedPlace];

const SMALLEST_M2 = 20;
const PIER_WIDTH_M = { least: 1.5, usual: 3, most: 60 };
/** How far a quay reaches back from the water and along the shore from a pier, and how far back the ground looks paved. */
const QUAY = { depthM: 28, reachM: 70, apronM: 70 };
/** This many piers that lie within twice that reach of each other make a harbour. */
const LEAST_PIERS = 3;
const STRAIGHTNESS_M = 0.25;
const MATERIALS: Record<string, string> = {
  asphalt: 'asphalt',
  concrete: 'concrete',
  paving_stones: 'paving',
  sett: 'cobbles',
  cobblestone: 'cobbles',
  gravel: 'gravel',
  fine_gravel: 'gravel',
  compacted: 'gravel',
  wood: 'planks',
};

const isPier = (tags: Tags) => tags.man_made === 'pier' || tags.man_made === 'quay';

function placeKindOf(tags: Tags): PlaceKind | undefined {
  if (tags.building || isOffTheGround(tags) || Number(tags.layer) || tags.bridge) return undefined;
  if (isPier(tags)) return 'quay';
  if (tags.amenity === 'parking') return 'car-park';
  if (tags.amenity === 'fuel') return 'forecourt';
  const isArea = tags.area === 'yes' || tags.type === 'multipolygon';
  return tags.place === 'square' || tags.amenity === 'marketplace' || (tags.highway === 'pedestrian' && isArea)
    ? 'square'
    : undefined;
}

/** No curb is dropped that the map does not know of, but at a car park or a forecourt with no road into it. */
function keysOf(kind: PlaceKind, { name, surface = '' }: Tags): PavedPlace {
  const material = Object.hasOwn(MATERIALS, surface) ? MATERIALS[surface] : undefined;
  return {
    kind,
    ...(name && { name }),
    ...(material && { material }),
    ...((kind === 'square' || kind === 'quay') && { entrances: [] }),
  };
}

const fits = ([, { outline, line }]: PlaceEntry) => {
  const { minX, minZ, maxX, maxZ } = boxOf(pointsOf(outline ?? line ?? []));
  return Math.max(maxX - minX, maxZ - minZ) <= LIMITS.placeSpanM;
};

function pierLines({ data, pointOf }: ProjectedMap, box: Box): PlaceEntry[] {
  const ways = [...data.ways.values()].filter(({ nodes, tags }) => isPier(tags) && nodes[0] !== nodes.at(-1));
  return ways
    .sort((a, b) => a.id - b.id)
    .flatMap(({ id, nodes, tags }): PlaceEntry[] => {
      const line = nodes.flatMap((node) => pointOf(node) ?? []);
      if (line.length < 2 || !boxesMeet(box, boxOf(line))) return [];
      const widthM = clamp(parseLengthM(tags.width) ?? PIER_WIDTH_M.usual, PIER_WIDTH_M.least, PIER_WIDTH_M.most);
      return [[wayId(id), { ...keysOf('quay', tags), line: written(line), widthM }]];
    });
}

/** The land beside the water of each harbour. Each quay is named after the first pier or marina there. */
function harboursOf(
  map: ProjectedMap,
  piers: readonly PlaceEntry[],
  water: Region,
  taken: (region: Region) => Region,
): { quays: PlaceEntry[]; aprons: [string, Area][] }[] {
  const marinas = shapesOf(map, (tags) => tags.leisure === 'marina' || tags.landuse === 'port');
  const signs = [
    ...marinas.map(({ id, region }) => ({ id, weight: LEAST_PIERS, reach: offset(region, QUAY.depthM, 'sharp') })),
    ...piers.map(([id, { outline, line }]) => ({
      id,
      weight: 1,
      reach: [boxLoop(boxOf(pointsOf(outline ?? line ?? []), QUAY.reachM))],
    })),
  ];
  return piecesOf(union(signs.flatMap(({ reach }) => reach))).flatMap((harbour) => {
    const own = signs.filter(({ reach }) => contains(harbour, middleOf(boxOf(allCorners(reach)))));
    if (own.reduce((sum, { weight }) => sum + weight, 0) < LEAST_PIERS) return [];
    const basin = intersection(water, harbour);
    const shore = intersection(difference(offset(basin, QUAY.depthM, 'sharp'), water), harbour);
    const left = difference(shore, taken(shore)).map((loop) => simplifiedLoop(loop, STRAIGHTNESS_M));
    const quay = left.filter(({ length }) => length > 2);
    const apron = difference(offset(basin, QUAY.apronM, 'sharp'), water);
    return {
      quays: entries(`${own[0].id}-quay`, quay, SMALLEST_M2, keysOf('quay', {})),
      aprons: entries(`${own[0].id}-apron`, difference(apron, taken(apron)), SMALLEST_M2, { kind: 'paved' } as const),
    };
  });
}

/** Those that meet a box. A lawn or a pond that lies in one is cut out of it. `aprons` are the areas behind the quays. */
export function placesIn(map: ProjectedMap, box: Box, areas: readonly [string, Area][]) {
  const open = new BoxIndex(
    areas.filter(([, { kind }]) => kind !== 'paved').map(([, area]) => ({ kind: area.kind, region: regionOf(area) })),
    ({ region }) => boxOf(region[0]),
  );
  const near = (region: Region) => open.within(boxOf(allCorners(region)));
  const shapes = shapesOf(map, (tags) => placeKindOf(tags) !== undefined).flatMap(({ id, tags, region }) => {
    const kind = placeKindOf(tags);
    if (!kind || !boxesMeet(box, boxOf(allCorners(region)))) return [];
    const lawns = near(region).filter((area) => areaOf(area.region) < areaOf(region));
    return entries(
      id,
      difference(
        region,
        lawns.flatMap((area) => area.region),
      ),
      SMALLEST_M2,
      keysOf(kind, tags),
    );
  });
  const piers = [...pierLines(map, box), ...shapes.filter(([, { kind }]) => kind === 'quay')];
  const water = open.items.flatMap(({ kind, region }) => (kind === 'water' ? region : []));
  const harbours = harboursOf(map, piers, water, (shore) =>
    near(shore).flatMap(({ kind, region }) => (kind === 'water' ? [] : region)),
  );
  const places = [...new Map([...shapes, ...piers, ...harbours.flatMap(({ quays }) => quays)])].filter(fits);
  return { places, aprons: harbours.flatMap(({ aprons }) => aprons) };
}
