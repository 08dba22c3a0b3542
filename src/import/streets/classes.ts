import type { ImportOptions } from '../options.ts';
import type { Tags } from '../osm/data.ts';
import { firstValue } from './tag-values.ts';

export type Family = 'motorway' | 'ramp' | 'main' | 'minor' | 'service' | 'track' | 'race';

/** What a value of `highway` stands for, where the other tags are silent. */
export interface StreetClass {
  family: Family;
  priority: number;
  townKmh: number;
  countryKmh: number;
}

const row = (family: Family, priority: number, townKmh: number, countryKmh: number): StreetClass => ({
  family,
  priority,
  townKmh,
  countryKmh,
});

/** A link yields to the class that it leads onto. */
const CLASSES = new Map([
  ['motorway', row('motorway', 90, 100, 110)],
  ['motorway_link', row('ramp', 52, 60, 60)],
  ['trunk', row('main', 80, 60, 90)],
  ['trunk_link', row('ramp', 51, 50, 60)],
  ['primary', row('main', 70, 50, 80)],
  ['primary_link', row('main', 45, 40, 50)],
  ['secondary', row('main', 60, 50, 70)],
  ['secondary_link', row('main', 44, 40, 50)],
  ['tertiary', row('main', 50, 40, 60)],
  ['tertiary_link', row('main', 43, 30, 40)],
  ['unclassified', row('minor', 30, 40, 50)],
  ['road', row('minor', 30, 40, 50)],
  ['residential', row('minor', 20, 30, 30)],
  ['living_street', row('minor', 15, 15, 15)],
  ['busway', row('service', 12, 40, 50)],
  ['service', row('service', 10, 20, 20)],
  ['raceway', row('race', 10, 200, 200)],
  ['track', row('track', 5, 20, 20)],
]);

export const classOf = (tags: Tags) => CLASSES.get(firstValue(tags.highway));

/** Public streets always come in; the rest on request. */
export function isWanted(tags: Tags, { serviceRoads = false, tracks = false }: ImportOptions): boolean {
  const family = classOf(tags)?.family;
  if (!family || firstValue(tags.area) === 'yes') return false;
  if (family === 'track') return tracks;
  const access = tags.motorcar ?? tags.motor_vehicle ?? tags.vehicle ?? tags.access ?? '';
  const isClosed = /^(no|private)$/i.test(access.trim());
  return serviceRoads || !(isClosed || family === 'service' || family === 'race');
}
