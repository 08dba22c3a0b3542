import type { Building, BuildingKind, RoofShape } from '../../../world/document/schema/land-use.ts';
import type { Tags } from '../../streets/tag-values.ts';

const STOREY_M = 3;
const FOOT_M = 0.3048;

/** A table from each word in a list to that list's key. */
const lookUp = <K extends string>(lists: Record<K, string>) =>
  new Map((Object.keys(lists) as K[]).flatMap((key) => lists[key].split(' ').map((word) => [word, key] as const)));

const KINDS = lookUp<BuildingKind>({
  house: 'house detached semidetached_house terrace bungalow cabin farm villa static_caravan',
  apartments: 'apartments flats dormitory hotel',
  shops: 'retail supermarket kiosk',
  office: 'office commercial hospital university school college government',
  industrial: 'industrial warehouse hangar factory manufacture barn farm_auxiliary parking sports_hall stadium',
  hall: 'church chapel cathedral mosque synagogue temple civic public train_station palace castle',
  shed: 'shed garage garages hut service greenhouse toilets transformer_tower',
  canopy: 'roof carport',
});

const ROOFS = lookUp<RoofShape>({
  flat: 'flat',
  gabled: 'gabled gabled_row gambrel saltbox round pitched',
  hipped: 'hipped half-hipped pyramidal mansard dome cone onion',
  skillion: 'skillion shed lean_to',
});

/** What mappers mean by a colour's name: paint and stone, not the pure colour of a screen. */
// biome-ignore format: a table
const COLORS = new Map(Object.entries({
  white: '#f0eee8', ivory: '#efe8d4', cream: '#ebdfc0', beige: '#dccdae', tan: '#c9ad85', yellow: '#e5cc7e',
  orange: '#d9925a', pink: '#e0b0a6', salmon: '#dc9d84', red: '#a8503e', darkred: '#7a352c', maroon: '#6e342f',
  brown: '#80604a', green: '#6f8f6c', darkgreen: '#415c48', blue: '#7090b0', lightblue: '#aec6d6', silver: '#bfc2c4',
  lightgrey: '#c8c8c6', grey: '#949494', darkgrey: '#5a5c5e', black: '#38393b',
}));

const isSet = (value: string | undefined) => value !== undefined && value !== 'no';
const isAboveGround = (tags: Tags) =>
  tags.location !== 'underground' &&
  tags.parking !== 'underground' &&
  !(Number(tags.layer) < 0 && !tags.height && !tags['building:levels']);

export const isBuilding = (tags: Tags) => isSet(tags.building) && isAboveGround(tags);
export const isBuildingPart = (tags: Tags) =>
  isSet(tags['building:part']) && !isSet(tags.building) && isAboveGround(tags);

/** Reads "12", "12,5 m", "40 ft" or 7'6". From a list it takes the first. */
function metres(text = ''): number | undefined {
  const match = /^\s*(\d+(?:[.,]\d+)?)\s*(?:(ft|feet|')\s*(?:(\d+)\s*(?:"|in))?|m|metres?|meters?)?\s*(?:;|$)/i.exec(
    text,
  );
  if (!match) return undefined;
  const amount = Number(match[1].replace(',', '.'));
  return Math.round(100 * (match[2] ? (amount + Number(match[3] ?? 0) / 12) * FOOT_M : amount)) / 100;
}

function color(text = ''): string | undefined {
  const name = text
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace('gray', 'grey');
  if (/^#[0-9a-f]{3}$/.test(name)) return name.replace(/\w/g, '$&$&');
  return /^#?[0-9a-f]{6}$/.test(name) ? `#${name.slice(-6)}` : COLORS.get(name);
}

const within = (value: number | undefined, low: number, high: number) =>
  value !== undefined && value >= low && value <= high ? value : undefined;

const count = (text = '') => Number.parseFloat(text.replace(',', '.'));

function kindOf(tags: Tags): BuildingKind | undefined {
  const kind = KINDS.get(tags['building:part'] ?? '') ?? KINDS.get(tags.building ?? '');
  if (kind) return kind;
  if (tags.amenity === 'place_of_worship') return 'hall';
  if (tags.shop) return 'shops';
  // The French land registry marks porches and lean-tos with `wall=no`.
  return tags.wall === 'no' ? 'shed' : undefined;
}

/** All that a building's tags say of it. A value that cannot be right is left for the builder to choose. */
export function buildingOf(tags: Tags): Omit<Building, 'outline'> {
  const heightM = within(metres(tags.height ?? tags['building:height']), 1, 1000);
  const baseM = metres(tags.min_height) ?? count(tags['building:min_level']) * STOREY_M;
  const building = {
    name: tags.name,
    kind: kindOf(tags),
    heightM,
    levels: within(Math.round(count(tags['building:levels'])), 1, 250),
    baseM: within(baseM, 0.1, (heightM ?? 1000) - 0.1),
    roof: ROOFS.get(tags['roof:shape'] ?? tags['building:roof:shape'] ?? ''),
    roofHeightM: within(metres(tags['roof:height']) ?? count(tags['roof:levels']) * STOREY_M, 0.1, 200),
    color: color(tags['building:colour']),
    roofColor: color(tags['roof:colour']),
  };
  return Object.fromEntries(Object.entries(building).filter(([, value]) => value !== undefined));
}

const LONGEST_ADDRESS = 300;

/** As "12 Rue Grimaldi". A number without a street is no address. */
export function addressOf(tags: Tags): string | undefined {
  const [number, street] = [
    tags['addr:housenumber'] ?? tags['addr:housename'],
    tags['addr:street'] ?? tags['addr:place'],
  ];
  return number && street ? `${number} ${street}`.normalize().slice(0, LONGEST_ADDRESS) : undefined;
}
