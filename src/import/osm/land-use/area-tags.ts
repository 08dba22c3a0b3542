import type { AreaKind } from '../../../world/document/schema/land-use.ts';
import type { Tags } from '../../streets/tag-values.ts';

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

export function areaKindOf(tags: Tags): AreaKind | undefined {
  if (tags.building || (tags.highway && tags.area !== 'yes' && tags.type !== 'multipolygon')) return undefined;
  if (OFF_THE_GROUND.includes(tags.location ?? tags.parking ?? '') || (tags.tunnel ?? 'no') !== 'no') return undefined;
  if (tags.natural === 'water' && (tags.intermittent === 'yes' || tags.amenity === 'fountain')) return undefined;
  return TAGS_OF_KINDS.find(([, values]) =>
    Object.keys(values).some((key) => values[key].includes(tags[key] ?? '')),
  )?.[0];
}
