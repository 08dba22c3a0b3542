import { flattened } from '../../../core/collections/group-by.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { allCorners, type Box, boxesMeet, boxLoop, boxOf, inBox, middleOf } from '../../../core/geometry/loops.ts';
import { contains, intersection, type Region } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { Area, AreaKind, Tree } from '../../../world/document/schema/land-use.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { Tags } from '../../streets/tag-values.ts';
import type { ProjectedMap } from '../projected-map.ts';
import { withParts } from './building-parts.ts';
import { addressOf, buildingOf, isBuilding, isBuildingPart } from './building-tags.ts';
import { entries } from './entries.ts';
import { placesIn } from './paved-places.ts';
import { seaOf } from './sea.ts';
import { isOffTheGround, type OsmPolygon, shapesOf } from './shapes.ts';
import { streetThingsOf } from './street-things.ts';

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

function areaKindOf(tags: Tags): AreaKind | undefined {
  if (tags.building || (tags.highway && tags.area !== 'yes' && tags.type !== 'multipolygon')) return undefined;
  if (isOffTheGround(tags)) return undefined;
  if (tags.natural === 'water' && (tags.intermittent === 'yes' || tags.amenity === 'fountain')) return undefined;
  return TAGS_OF_KINDS.find(([, values]) =>
    Object.keys(values).some((key) => values[key].includes(tags[key] ?? '')),
  )?.[0];
}

/** How far beyond the roads things are kept. Areas reach farthest, to the edge of the ground. */
const BUILDING_MARGIN_M = 30;
const RIVER_MARGIN_M = 40;
const AREA_MARGIN_M = 500;
const SMALLEST_BUILDING_M2 = 3;
const SMALLEST_AREA_M2 = 10;

type LandUse = Pick<World, 'buildings' | 'areas' | 'places' | 'trees' | 'blocks' | 'waterways' | 'rows' | 'furniture'>;

/** What stands between a map's roads. A map with no buildings of its own gets made-up ones inside its blocks. */
export function landUseOf(map: ProjectedMap): LandUse {
  const near = boxOf(boxLoop(map.extent), BUILDING_MARGIN_M);
  const buildings = buildingsOf(map, near);
  const all = areasOf(map, boxOf(boxLoop(map.extent), AREA_MARGIN_M));
  const { places, aprons } = placesIn(map, near, all);
  const paved = new Set(places.map(([id]) => id));
  const areas = [...all.filter(([id]) => !paved.has(id)), ...aprons];
  const trees = treesOf(map, near);
  return {
    ...(buildings.length > 0
      ? { buildings: Object.fromEntries(buildings) }
      : { blocks: { fill: 'lots', outside: false } }),
    ...(areas.length > 0 && { areas: Object.fromEntries(areas) }),
    ...(places.length > 0 && { places: Object.fromEntries(places) }),
    ...(trees.length > 0 && { trees }),
    ...streetThingsOf(map, near, boxOf(boxLoop(map.extent), RIVER_MARGIN_M)),
  };
}

function buildingsOf(map: ProjectedMap, box: Box) {
  const isNear = ({ region }: OsmPolygon) => inBox(box, middleOf(boxOf(allCorners(region))));
  const shapes = withParts(shapesOf(map, isBuilding).filter(isNear), shapesOf(map, isBuildingPart).filter(isNear));
  const doors = new BoxIndex(addressNodesOf(map), ({ point }) => boxOf([point]));
  return flattened(shapes, ({ id, tags, region }) => {
    const inside = () => doors.within(boxOf(allCorners(region))).find(({ point }) => isInOrOn(region, point))?.address;
    const address = addressOf(tags) ?? inside();
    return entries(id, region, SMALLEST_BUILDING_M2, { ...buildingOf(tags), ...(address && { address }) });
  });
}

/** Many maps put an address on a node: a door in the wall, or a point inside. */
function addressNodesOf({ data, pointOf }: ProjectedMap): { point: Point; address: string }[] {
  const tagged = [...data.nodeTags].filter(([, tags]) => tags['addr:housenumber']).sort(([a], [b]) => a - b);
  return tagged.flatMap(([id, tags]) => {
    const [point, address] = [pointOf(id), addressOf(tags)];
    return point && address ? { point, address } : [];
  });
}

const isInOrOn = (region: Region, point: Point) =>
  contains(region, point) || allCorners(region).some((corner) => distance(corner, point) < 0.05);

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
