import type { TravelDirection } from './access.ts';
import type { StreetClass } from './classes.ts';
import { isOneWay, isRing } from './direction.ts';
import { type SpeedLaw, speedLawOf } from './speed-laws.ts';
import type { Tags } from './tag-values.ts';
import { firstValue, isSet, KMH, parseSpeedMps } from './tag-values.ts';

/** A street's limit as its tags give it. A named one, such as "DE:urban", also tells town from country. */
export interface Limit {
  speedMps: number;
  isInTown?: boolean;
}

const SLOWEST_MPS = 1;
const FASTEST_MPS = 100;
/** The speed on roads with no limit, which is the one that Germany advises. */
export const UNLIMITED_MPS = 130 * KMH;
const WALKING_MPS = 7 * KMH;
const CYCLE_STREET_MPS = 30 * KMH;
/** These name the law that sets the limit. */
const TYPE_KEYS = ['maxspeed:type', 'source:maxspeed', 'zone:maxspeed', 'zone:traffic'];

function namedLimit(name: string, law: SpeedLaw): Limit | undefined {
  const zone = /^(?:zone:?)?(\d+)$/.exec(name)?.[1];
  if (zone) return { speedMps: Number(zone) * law.unit };
  if (/urban|restricted/.test(name)) return { speedMps: law.urban, isInTown: true };
  if (/rural|nsl_single/.test(name)) return { speedMps: law.rural, isInTown: false };
  if (/trunk|nsl_dual|expressway|motorroad/.test(name)) return { speedMps: law.dual };
  if (/motorway/.test(name)) return { speedMps: law.motorway };
  if (/living_street/.test(name)) return { speedMps: law.livingStreet };
  if (/bicycle_road|cyclestreet/.test(name)) return { speedMps: CYCLE_STREET_MPS };
  if (name === 'walk') return { speedMps: WALKING_MPS };
  return name === 'none' ? { speedMps: UNLIMITED_MPS } : undefined;
}

/** Reads "50", "30 mph", "none" and "DE:urban". A name with no country is of the map's own. */
export function parseLimit(tag: string | undefined, country: string): Limit | undefined {
  const [, code = country, name = ''] = /^(?:([a-z]{2}(?:-[a-z0-9]+)?):)?(.*)$/s.exec(firstValue(tag)) ?? [];
  const speedMps = parseSpeedMps(tag);
  const limit = speedMps === undefined ? namedLimit(name, speedLawOf(code.toUpperCase())) : { speedMps };
  return limit && limit.speedMps >= SLOWEST_MPS && limit.speedMps <= FASTEST_MPS ? limit : undefined;
}

export function limitOf(tags: Tags, way: TravelDirection, country: string): Limit | undefined {
  const keys = ['maxspeed:motorcar', 'maxspeed', ...TYPE_KEYS].flatMap((key) => [`${key}:${way}`, key]);
  return keys.flatMap((key) => (tags[key] && parseLimit(tags[key], country)) || []).at(0);
}

/**
 * The speed where the tags give no limit. Main roads have the law's, and lesser ones are driven more slowly than it
 * allows.
 */
export function usualSpeedMps(tags: Tags, streetClass: StreetClass, isInTown: boolean, country: string): number {
  const law = speedLawOf(country);
  const { family, townKmh, countryKmh } = streetClass;
  const isDual = isSet(tags.motorroad) || (firstValue(tags.highway) === 'trunk' && isOneWay(tags));
  const lawMps = family === 'motorway' ? law.motorway : isInTown ? law.urban : isDual ? law.dual : law.rural;
  if (firstValue(tags.highway) === 'living_street') return law.livingStreet;
  const usualMps = ((isInTown ? townKmh : countryKmh) ?? Infinity) * KMH;
  if (family === 'race' || family === 'ramp') return usualMps;
  return Math.min(usualMps, isRing(tags) ? law.urban : lawMps);
}
