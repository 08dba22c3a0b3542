import { flattened } from '../../../core/collections/group-by.ts';
import {
  allCorners,
  type Box,
  boxesMeet,
  boxLoop,
  boxOf,
  inBox,
  middleOf,
  piecesOf,
} from '../../../core/geometry/loops.ts';
import { areaOf, intersection, type Loop, type Region } from '../../../core/geometry/polygons.ts';
import type { Area, AreaKind, Outline, Tree } from '../../../world/document/schema/land-use.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { toCm } from '../../common/place.ts';
import type { Tags } from '../../streets/tag-values.ts';
import type { ProjectedMap } from '../projected-map.ts';
import { withParts } from './building-parts.ts';
import { buildingOf, isBuilding, isBuildingPart } from './building-tags.ts';
import { seaOf } from './sea.ts';
import { type OsmPolygon, shapesOf } from './shapes.ts';

/** The first kind that has one of a shape's tags wins. */
const TAGS_OF_KINDS: [AreaKind, Record<string, string[]>][] = [
  ['water', { natural: ['water'], waterway: ['riverbank', 'dock'], landuse: ['reservoir'] }],
  ['forest', { natural: ['wood'], landuse: ['forest'] }],
  ['scrub', { natural: ['scrub', 'heath', 'wetland'] }],
  ['sand', { natural: ['beach', 'sand', 'dune'], landuse: ['construction', 'brownfield'] }],
  ['rock', { natural: ['bare_rock', 'scree', 'shingle'], landuse: ['quarry'] }],
  ['park', { leisure: ['park', 'garden'], landuse: ['cemetery', 'orchard', 'village_green'], amenity: ['grave_yard'] }],
  ['farmland', { landuse: ['farmland', 'farm', 'vineyard', 'allotments'] }],
  [
    'grass',
    {
      natural: ['grassland'],
      landuse: ['grass', 'meadow', 'recreation_ground', 'basin'],
      leisure: ['pitch', 'golf_course', 'common', 'dog_park', 'playground'],
    },
  ],
  [
    'paved',
    {
      landuse: ['retail', 'commercial', 'industrial', 'garages'],
      amenity: ['parking', 'fuel', 'marketplace'],
      highway: ['pedestrian'],
      place: ['square'],
    },
  ],
];

const OFF_THE_GROUND = ['underground', 'multi-storey', 'rooftop', 'roof'];

function areaKindOf(tags: Tags): AreaKind | undefined {
  if (tags.building || (tags.highway && tags.area !== 'yes' && tags.type !== 'multipolygon')) return undefined;
  if (OFF_THE_GROUND.includes(tags.location ?? tags.parking ?? '') || (tags.tunnel ?? 'no') !== 'no') return undefined;
  if (tags.natural === 'water' && (tags.intermittent === 'yes' || tags.amenity === 'fountain')) return undefined;
  return TAGS_OF_KINDS.find(([, values]) =>
    Object.keys(values).some((key) => values[key].includes(tags[key] ?? '')),
  )?.[0];
}

/** How far beyond the roads things are kept. Areas reach farthest, to the edge of the ground. */
const BUILDING_MARGIN_M = 30;
const AREA_MARGIN_M = 500;
const SMALLEST_BUILDING_M2 = 3;
const SMALLEST_AREA_M2 = 10;

type LandUse = Pick<World, 'buildings' | 'areas' | 'trees' | 'blocks'>;

/** What stands between a map's roads. A map with no buildings of its own gets made-up ones inside its blocks. */
export function landUseOf(map: ProjectedMap): LandUse {
  const near = boxOf(boxLoop(map.extent), BUILDING_MARGIN_M);
  const buildings = buildingsOf(map, near);
  const areas = areasOf(map, boxOf(boxLoop(map.extent), AREA_MARGIN_M));
  const trees = treesOf(map, near);
  return {
    ...(buildings.length > 0
      ? { buildings: Object.fromEntries(buildings) }
      : { blocks: { fill: 'lots', outside: false } }),
    ...(areas.length > 0 && { areas: Object.fromEntries(areas) }),
    ...(trees.length > 0 && { trees }),
  };
}

function buildingsOf(map: ProjectedMap, box: Box) {
  const isNear = ({ region }: OsmPolygon) => inBox(box, middleOf(boxOf(allCorners(region))));
  const shapes = withParts(shapesOf(map, isBuilding).filter(isNear), shapesOf(map, isBuildingPart).filter(isNear));
  return flattened(shapes, ({ id, tags, region }) => entries(id, region, SMALLEST_BUILDING_M2, buildingOf(tags)));
}

function areasOf(map: ProjectedMap, box: Box): [string, Area][] {
  const mapped = shapesOf(map, (tags) => areaKindOf(tags) !== undefined).flatMap(({ id, tags, region }) => {
    const kind = areaKindOf(tags);
    if (!kind || !boxesMeet(box, boxOf(allCorners(region)))) return [];
    const kept = intersection(region, [boxLoop(box)]);
    return entries(id, kept, SMALLEST_AREA_M2, { kind, ...(tags.name && { name: tags.name }) });
  });
  return [...entries('sea', seaOf(map, box), SMALLEST_AREA_M2, { kind: 'water', y: 0 } as const), ...mapped];
}

function treesOf(map: ProjectedMap, box: Box): Tree[] {
  const trees = [...map.data.nodeTags].filter(([, tags]) => tags.natural === 'tree').sort(([a], [b]) => a - b);
  return trees.flatMap(([id, tags]) => {
    const point = map.pointOf(id);
    if (!point || !inBox(box, point)) return [];
    return { x: point.x, z: point.z, ...(tags.leaf_type === 'needleleaved' && { model: 'conifer' }) };
  });
}

/** One entry of the world file for each piece of a region. */
function entries<T>(id: string, region: Region, smallestM2: number, rest: T) {
  const pieces = piecesOf(region).filter((piece) => areaOf(piece) >= smallestM2);
  return pieces.map(([outline, ...holes], i): [string, T & { outline: Outline; holes?: Outline[] }] => [
    i === 0 ? id : `${id}-${i + 1}`,
    Object.assign(
      {},
      rest,
      { outline: written(outline) },
      holes.length > 0 ? { holes: holes.map(written) } : undefined,
    ),
  ]);
}

const written = (loop: Loop): Outline => loop.map(({ x, z }) => [toCm(x), toCm(z)]);
