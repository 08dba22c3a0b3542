import type { ImportOptions } from '../common/options.ts';
import type { Reason } from '../common/warnings.ts';
import { accessOf, lookupAlong } from './access.ts';
import { waysOf } from './direction.ts';
import type { Tags } from './tag-values.ts';
import { firstValue } from './tag-values.ts';

type Family = 'motorway' | 'ramp' | 'main' | 'minor' | 'service' | 'track' | 'race';

/** What a value of `highway` stands for, where the other tags are silent. */
export interface StreetClass {
  family: Family;
  priority: number;
  /** The usual speed in town. It is left out where the law alone sets the speed. */
  townKmh?: number;
  countryKmh?: number;
  /** Whom it is for, where that is not general traffic. */
  access?: string;
}

const row = (family: Family, priority: number, townKmh?: number, countryKmh?: number): StreetClass => ({
  family,
  priority,
  townKmh,
  countryKmh,
});

/** The classes by their value of `highway`. A link road yields to the class that it leads onto. */
const CLASSES = new Map([
  ['motorway', row('motorway', 90)],
  ['motorway_link', row('ramp', 52, 60, 60)],
  ['trunk', row('main', 80)],
  ['trunk_link', row('ramp', 51, 50, 60)],
  ['primary', row('main', 70)],
  ['primary_link', row('main', 45, 40, 50)],
  ['secondary', row('main', 60)],
  ['secondary_link', row('main', 44, 40, 50)],
  ['tertiary', row('main', 50)],
  ['tertiary_link', row('main', 43, 30, 40)],
  ['unclassified', row('minor', 30, 40, 50)],
  ['road', row('minor', 30, 40, 50)],
  ['residential', row('minor', 20, 30, 30)],
  ['living_street', row('minor', 15)],
  ['busway', { ...row('service', 12, 40, 50), access: 'bus' }],
  ['service', { ...row('service', 10, 20, 20), access: 'service' }],
  ['raceway', row('race', 10, 200, 200)],
  ['track', row('track', 5, 20, 20)],
]);

export const classOf = (tags: Tags) => CLASSES.get(firstValue(tags.highway));

const UNBUILT = /^(construction|proposed|planned|abandoned|disused|razed|no)$/;
const NOT_FOR_CARS =
  /^(footway|path|steps|pedestrian|cycleway|bridleway|corridor|platform|elevator|via_ferrata|bus_stop|bus_guideway|escape|services|rest_area|sidewalk|crosswalk|crossing|emergency_bay|traffic_island|rail|water)$/;

/** Whether a closed line is the outline of a paved area. */
export const isSquare = (tags: Tags) => firstValue(tags.area) === 'yes';

/** Why a way is left out, or undefined if it is imported. Streets and service roads are by default, and the rest on request. */
export function whyLeftOut(tags: Tags, { serviceRoads, tracks = false }: ImportOptions): Reason | undefined {
  const [family, name] = [classOf(tags)?.family, firstValue(tags.highway)];
  if (!family)
    return !name ? 'unclassed' : UNBUILT.test(name) ? 'unbuilt' : NOT_FOR_CARS.test(name) ? 'path' : 'unknown';
  if (family === 'track') return tracks ? undefined : 'track';
  if (serviceRoads) return undefined;
  if (family === 'service') return serviceRoads === false ? 'service' : undefined;
  if (family === 'race') return 'closed';
  return waysOf(tags).every((way) => accessOf(lookupAlong(tags, way)) === 'private') ? 'closed' : undefined;
}
