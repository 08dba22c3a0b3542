import { clamp } from '../../core/geometry/vector.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { ALL_TRAFFIC, type Road } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import { BASE_PROFILES } from './base-profiles.ts';
import type { StreetClass } from './classes.ts';
import { CENTRE_LANE_M, type CrossSection, crossSectionOf } from './cross-section.ts';
import { isDirectionKnown } from './direction.ts';
import { countOf, type LaneRow, type Lanes, lanesOf } from './lanes.ts';
import type { ProfileSet } from './profile-set.ts';
import { type Limit, limitOf, parseLimit, usualSpeedMps } from './speeds.ts';
import type { Tags } from './tag-values.ts';
import { firstValue, isSet, parseLengthM, parseWhole, type StreetSide } from './tag-values.ts';

/** Everything about a road except where it runs. */
export type TaggedStreet = Omit<Road, 'from' | 'to' | 'via'>;

interface StreetSetting {
  driveOn: StreetSide;
  /** The country's two-letter code. Its law sets the limits that tags do not. */
  country: string;
  /** Whether junctions and buildings lie thick round the street. */
  isBuiltUp: boolean;
  profiles: ProfileSet;
}

const TOWN_LIMIT_MPS = 16;
const COUNTRY_LIMIT_MPS = 21;
/** Room for a car, with its wheels on the road. */
const NARROWEST_LANE_M = 2.3;
/** A lone lane between curbs is wider than one of several. */
const LONE_LANE_M = 3.4;
const WIDEST_LANE_M = 12;
const WIDEST_ROAD_M = 100;
const MAX_LAYER = 20;
/** These pass under a roof at the level of the street. */
const AT_GRADE_TUNNELS = ['building_passage', 'avalanche_protector', 'covered', 'passage'];

export function structureOf(tags: Tags): Road['structure'] {
  if (isSet(tags.bridge) && firstValue(tags.bridge) !== 'low_water_crossing') return 'bridge';
  return isSet(tags.tunnel) && !AT_GRADE_TUNNELS.includes(firstValue(tags.tunnel)) ? 'tunnel' : undefined;
}

const oneLine = (text: string | undefined) =>
  text
    ?.normalize()
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim() || undefined;

export const nameOf = (tags: Tags) => oneLine(tags.name || tags.ref);

/** Streets on different levels cross without meeting. */
export const levelOf = (tags: Tags) =>
  parseWhole(tags.layer) || { bridge: 1, tunnel: -1, ground: 0 }[structureOf(tags) ?? 'ground'];

function looksLikeTown(tags: Tags, limit: Limit | undefined, isBuiltUp: boolean): boolean {
  if (limit?.isInTown !== undefined) return limit.isInTown;
  if (limit && limit.speedMps > COUNTRY_LIMIT_MPS) return false;
  return isBuiltUp || isSet(tags.lit) || (limit !== undefined && limit.speedMps < TOWN_LIMIT_MPS);
}

/** One key where all lanes agree, and else a list for each way that has a reserved lane. `usual` holds where no tag says. */
function accessKeys({ rows }: Lanes, usual: string | undefined): TaggedStreet {
  const all = new Set([...rows.forward.access, ...rows.backward.access]);
  if (all.size === 1) return { access: rows.forward.access[0] ?? usual };
  const listOf = ({ access }: LaneRow) =>
    usual || access.some(Boolean) ? access.map((own) => own ?? usual ?? ALL_TRAFFIC) : undefined;
  return { accessForward: listOf(rows.forward), accessBackward: listOf(rows.backward) };
}

function widthOf(tags: Tags, lanes: Lanes): number | undefined {
  const count = lanes.forward + lanes.backward;
  const leastM = count * NARROWEST_LANE_M + (lanes.hasCentreLane ? CENTRE_LANE_M : 0);
  const givenM = parseLengthM(tags['width:carriageway'] ?? tags.width);
  const isBelievable = givenM && givenM <= Math.min(count * WIDEST_LANE_M, WIDEST_ROAD_M);
  return isBelievable ? toCm(Math.max(givenM, leastM)) : undefined;
}

/** The tags that shape a road, and whose values are of no use. Such a road is built as if they were not there. */
export function unreadKeys(tags: Tags): string[] {
  const isRead = {
    lanes: countOf(tags.lanes) !== undefined,
    width: !tags.width || widthOf(tags, lanesOf(tags, 'right')) !== undefined,
    maxspeed:
      !tags.maxspeed ||
      parseLimit(tags.maxspeed, '') !== undefined ||
      /^(signals|variable|0)$/.test(firstValue(tags.maxspeed)),
    oneway: isDirectionKnown(tags),
  };
  return (Object.keys(isRead) as (keyof typeof isRead)[]).filter((key) => tags[key] && !isRead[key]);
}

/** Reads a street from OpenStreetMap tags. One that runs backward must have been turned round first. */
export function streetFromTags(
  tags: Tags,
  streetClass: StreetClass,
  { driveOn, country, isBuiltUp, profiles }: StreetSetting,
): TaggedStreet {
  const lanes = lanesOf(tags, driveOn);
  const limits = [
    limitOf(tags, 'forward', country),
    lanes.backward > 0 ? limitOf(tags, 'backward', country) : undefined,
  ];
  const isInTown = looksLikeTown(tags, limits[0] ?? limits[1], isBuiltUp);
  const [speedMps, speedBackwardMps] = limits.map((limit) =>
    toCm(limit?.speedMps ?? usualSpeedMps(tags, streetClass, isInTown, country)),
  );
  const structure = structureOf(tags);
  const layer = parseWhole(tags.layer);
  const section = crossSectionOf(tags, { streetClass, lanes, isInTown, isTunnel: structure === 'tunnel', driveOn });
  const street: TaggedStreet = {
    name: nameOf(tags),
    destination:
      streetClass.family === 'ramp' && lanes.backward === 0
        ? oneLine(tags.destination ?? tags['destination:street'] ?? tags['destination:ref'])
        : undefined,
    fit: 'traced',
    bends: speedMps >= FAST_MPS ? 'eased' : undefined,
    profile: profiles.nameOf(section),
    lanesForward: lanes.forward,
    lanesBackward: lanes.backward,
    widthM: widthOf(tags, lanes) ?? usualWidthM(section, lanes),
    speedMps,
    speedBackwardMps: lanes.backward > 0 && speedBackwardMps !== speedMps ? speedBackwardMps : undefined,
    ...accessKeys(lanes, streetClass.access),
    structure,
    layer: layer !== undefined && (layer !== 0 || structure) ? clamp(layer, -MAX_LAYER, MAX_LAYER) : undefined,
    priority: streetClass.priority,
    roundabout: (firstValue(tags.junction) === 'roundabout' && lanes.backward === 0) || undefined,
    turnsForward: lanes.rows.forward.turns,
    turnsBackward: lanes.rows.backward.turns,
  };
  return Object.fromEntries(Object.entries(street).filter(([, value]) => value !== undefined));
}

/** The lane width to use where the profile's own would be wrong. */
function usualWidthM(section: CrossSection, lanes: Lanes): number | undefined {
  const isBare = [section.cycle, section.parking].every(({ left, right }) => !left && !right);
  if (!isBare) return undefined;
  if (lanes.isSingleTrack) return 2 * NARROWEST_LANE_M;
  const isNarrow = BASE_PROFILES[section.base].laneWidthM < LONE_LANE_M;
  return isNarrow && lanes.forward + lanes.backward === 1 ? LONE_LANE_M : undefined;
}
