import type { BaseName } from './base-profiles.ts';
import type { StreetClass } from './classes.ts';
import type { Lanes } from './lanes.ts';
import type { Tags } from './tag-values.ts';
import { firstValue, isSet, parseLengthM, type StreetSide } from './tag-values.ts';

export type Sides = Record<StreetSide, boolean>;

/** What a street has, from side to side. */
export interface CrossSection {
  base: BaseName;
  sidewalk: Sides;
  cycle: Sides;
  parking: Sides;
  hasCentreLane: boolean;
  isUnmarked: boolean;
  material?: string;
}

interface StreetContext {
  streetClass: StreetClass;
  lanes: Lanes;
  isInTown: boolean;
  isTunnel: boolean;
  driveOn: StreetSide;
}

export const CYCLE_LANE_M = 1.4;
export const PARKING_M = 2;
export const CENTRE_LANE_M = 3;
/** Under this, a given width has no room for cycle lanes or parking. */
const ROOMY_LANE_M = 2.6;

const MATERIALS: [surface: RegExp, material: string][] = [
  [/^(asphalt|paved|chipseal)$/, 'asphalt'],
  [/^concrete/, 'concrete'],
  [/paving_stones|brick/, 'paving'],
  [/sett|cobblestone/, 'cobbles'],
  [/gravel|compacted|pebblestone|unpaved/, 'gravel'],
  [/^(dirt|earth|ground|mud|sand|clay|grass)$/, 'dirt'],
];
const NEITHER: Sides = { left: false, right: false };

const eachSide = (has: (side: StreetSide) => boolean): Sides => ({ left: has('left'), right: has('right') });
const sideTag = (tags: Tags, key: string, side: StreetSide) => tags[`${key}:${side}`] ?? tags[`${key}:both`];
const countOf = ({ left, right }: Sides) => Number(left) + Number(right);

/** Which sides have a sidewalk, or undefined if the tags do not say. One mapped as a separate way counts too. */
function taggedSidewalk(tags: Tags, side: StreetSide): boolean | undefined {
  const own = sideTag(tags, 'sidewalk', side);
  if (own !== undefined) return isSet(own);
  if (tags.sidewalk === undefined) return undefined;
  return [side, 'both', 'yes', 'separate'].includes(firstValue(tags.sidewalk));
}

function sidewalksOf(tags: Tags, { streetClass, isInTown, isTunnel, driveOn }: StreetContext): Sides {
  const isStreet = streetClass.family === 'main' || streetClass.family === 'minor';
  const hasOuterOnly = firstValue(tags.junction) === 'roundabout' || isSet(tags.dual_carriageway);
  const isUsual = isStreet && isInTown && !isTunnel && firstValue(tags.foot) !== 'no';
  return eachSide((side) => taggedSidewalk(tags, side) ?? (isUsual && (side === driveOn || !hasOuterOnly)));
}

function cycleLanesOf(tags: Tags, { lanes, driveOn }: StreetContext): Sides {
  const plain = (side: StreetSide) => (lanes.backward > 0 || side === driveOn ? tags.cycleway : undefined);
  return eachSide((side) =>
    /^(opposite_)?(lane|track)$/.test(firstValue(sideTag(tags, 'cycleway', side) ?? plain(side))),
  );
}

function parkingOf(tags: Tags): Sides {
  const inTheStreet = /^(lane|yes|street_side|half_on_kerb|parallel|diagonal|perpendicular|marked)$/;
  return eachSide((side) =>
    inTheStreet.test(firstValue(sideTag(tags, 'parking', side) ?? sideTag(tags, 'parking:lane', side))),
  );
}

function baseOf(
  tags: Tags,
  { streetClass, lanes, isInTown }: StreetContext,
  hasSidewalk: boolean,
  isLoose: boolean,
): BaseName {
  const { family } = streetClass;
  if (family === 'track') return 'farm-track';
  if (family === 'race') return 'raceway';
  if (family === 'service') return 'service-road';
  if (family === 'motorway') return 'motorway';
  if (family === 'ramp' && !hasSidewalk) return 'ramp';
  const isDividedTrunk = firstValue(tags.highway) === 'trunk' && lanes.backward === 0 && !tags.junction;
  if (isDividedTrunk && !isInTown && !hasSidewalk) return 'motorway';
  const isMain = !isLoose && (family !== 'minor' || Math.max(lanes.forward, lanes.backward) > 1);
  if (hasSidewalk || (isInTown && !isLoose)) return isMain ? 'main-street' : 'side-street';
  return isMain ? 'country-road' : 'country-lane';
}

export const materialOf = ({ surface }: Tags) => MATERIALS.find(([name]) => name.test(firstValue(surface)))?.[1];

export function crossSectionOf(tags: Tags, setting: StreetContext): CrossSection {
  const { lanes } = setting;
  const material = materialOf(tags);
  const isLoose = material === 'gravel' || material === 'dirt';
  const sidewalk = sidewalksOf(tags, { ...setting, isInTown: setting.isInTown && !isLoose });
  const [cycle, parking] = [cycleLanesOf(tags, setting), parkingOf(tags)];

  const widthM = parseLengthM(tags['width:carriageway'] ?? tags.width) ?? Infinity;
  const spareM = widthM - (lanes.forward + lanes.backward) * ROOMY_LANE_M - (lanes.hasCentreLane ? CENTRE_LANE_M : 0);
  const cycleM = countOf(cycle) * CYCLE_LANE_M;
  return {
    base: baseOf(tags, setting, countOf(sidewalk) > 0, isLoose),
    sidewalk,
    cycle: spareM >= cycleM ? cycle : NEITHER,
    parking: spareM >= cycleM + countOf(parking) * PARKING_M ? parking : NEITHER,
    hasCentreLane: lanes.hasCentreLane,
    isUnmarked: lanes.isSingleTrack || firstValue(tags.lane_markings) === 'no',
    material,
  };
}
