// Overture Maps' segments, as features with OpenStreetMap's tags. A rule may hold for a share of a segment only.

import { distancesAlong } from '../../core/geometry/polyline.ts';
import { DEG, lerp } from '../../core/geometry/vector.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import type { GeoJsonPosition } from '../common/to-earth.ts';
import type { GeoJsonFeature } from './features.ts';

type OvertureObject = Record<string, unknown>;
type OsmTags = Record<string, unknown>;

const SUBTYPES = ['road', 'rail', 'water'];
const ACCESS_KEYS: Record<string, string> = {
  vehicle: 'vehicle',
  motor_vehicle: 'motor_vehicle',
  car: 'motorcar',
  bus: 'bus',
};
const PURPOSES: Record<string, string> = {
  as_private: 'private',
  as_employee: 'private',
  as_permitted: 'permit',
  as_customer: 'customers',
  at_destination: 'destination',
  to_deliver: 'delivery',
  to_farm: 'agricultural',
  for_forestry: 'forestry',
};
const FLAGS: Record<string, OsmTags> = {
  is_bridge: { bridge: 'yes' },
  is_tunnel: { tunnel: 'yes' },
  is_link: { subclass: 'link' },
  is_under_construction: { class: 'construction' },
  is_abandoned: { class: 'abandoned' },
};
/** The most places in a segment at which its rules may change. No real segment has more. */
const MOST_CUTS = 200;

/** Reads a nested value, which GDAL writes as JSON in text. */
function nested(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const wordsOf = (value: unknown) => listOf(value).filter((item) => typeof item === 'string');
const objectOf = (value: unknown): OvertureObject => (isObject(value) ? value : {});
const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? value : '');

/** The end of a key for the rule's direction; undefined for a rule for some hours or some sizes of vehicle. */
function suffixOf({ when }: OvertureObject): string | undefined {
  const { heading, during, vehicle } = objectOf(when);
  return during || vehicle ? undefined : heading ? `:${textOf(heading)}` : '';
}

function accessTags(rule: OvertureObject): OsmTags {
  const [{ mode, using, recognized }, suffix] = [objectOf(rule.when), suffixOf(rule)];
  const [purpose] = [...wordsOf(using), ...wordsOf(recognized)];
  const isDenied = rule.access_type === 'denied';
  if (suffix === undefined || (isDenied && purpose)) return {};
  const keys = mode ? wordsOf(mode).flatMap((own) => ACCESS_KEYS[own] ?? []) : ['access'];
  const value = isDenied ? 'no' : purpose ? PURPOSES[purpose] : 'yes';
  // A rule for a direction, and for no one in particular, is what OpenStreetMap calls a one-way street.
  if (isDenied && !mode && suffix) return { oneway: suffix === ':backward' ? 'yes' : '-1' };
  return Object.fromEntries(keys.map((key) => [key + suffix, value]));
}

function speedTags(rule: OvertureObject): OsmTags {
  const [{ value, unit }, suffix] = [objectOf(rule.max_speed), suffixOf(rule)];
  const isForCars = suffix !== undefined && !objectOf(rule.when).mode && value;
  return isForCars ? { [`maxspeed${suffix}`]: `${textOf(value)} ${textOf(unit)}` } : {};
}

const RULES: Record<string, (rule: OvertureObject) => OsmTags> = {
  road_flags: ({ values }) => Object.assign({}, ...wordsOf(values).map((flag) => FLAGS[flag])),
  subclass_rules: ({ value }) => ({ subclass: value }),
  level_rules: ({ value }) => ({ layer: value }),
  road_surface: ({ value }) => ({ surface: value }),
  width_rules: ({ value }) => ({ width: value }),
  speed_limits: speedTags,
  access_restrictions: accessTags,
};

/** The part of a line between two shares of its length. */
function partOf(line: GeoJsonPosition[], from: number, to: number): GeoJsonPosition[] {
  const squeeze = Math.abs(line[0][1]) <= 90 ? Math.cos(line[0][1] * DEG) : 1;
  const along = distancesAlong(line.map(([x, z]) => ({ x: x * squeeze, z })));
  const shares = along.map((own) => own / (along[along.length - 1] || 1));
  const at = (share: number) => {
    const next = Math.max(
      1,
      shares.findIndex((own) => own >= share),
    );
    const t = (share - shares[next - 1]) / (shares[next] - shares[next - 1] || 1);
    return line[next - 1].map((value = 0, axis) => lerp(value, line[next][axis] ?? value, t)) as GeoJsonPosition;
  };
  return [at(from), ...line.filter((_, i) => shares[i] > from && shares[i] < to), at(to)];
}

function highwayOf({ subtype, class: kind, subclass }: OsmTags): string {
  if (subtype !== 'road') return `${textOf(subtype)}`;
  const isLink = subclass === 'link' && /^(motorway|trunk|primary|secondary|tertiary)$/.test(`${textOf(kind)}`);
  return kind === 'unknown' || !kind ? 'road' : `${textOf(kind)}${isLink ? '_link' : ''}`;
}

export const isSegment = ({ properties }: GeoJsonFeature) =>
  SUBTYPES.includes(properties.subtype as string) && properties.highway === undefined;

/** One feature for each stretch over which the rules stay the same. */
export function segmentParts(feature: GeoJsonFeature): GeoJsonFeature[] {
  const { properties, lines } = feature;
  const rules = Object.entries(RULES).flatMap(([key, tagsOf]) =>
    listOf(nested(properties[key]))
      .map(objectOf)
      .map((rule) => {
        const [from = 0, to = 1] = listOf(rule.between).filter((share) => typeof share === 'number');
        return { from, to, tags: tagsOf(rule) };
      }),
  );
  const inner = rules.flatMap(({ from, to }) => [from, to]).filter((share) => share > 0 && share < 1);
  const canCut = lines.length === 1 && lines[0].length > 1 && inner.length <= MOST_CUTS;
  const cuts = [0, ...new Set(canCut ? inner.sort((a, b) => a - b) : []), 1];
  return cuts.slice(1).map((to, i) => {
    const middle = (cuts[i] + to) / 2;
    const held = rules.filter((rule) => rule.from <= middle && middle <= rule.to).map(({ tags }) => tags);
    const { subtype, class: kind, subclass, id } = properties;
    const tags = Object.assign({ subtype, class: kind, subclass, id }, ...held);
    const name = objectOf(nested(properties.names)).primary ?? properties['names.primary'] ?? properties.name;
    return {
      ...feature,
      properties: { ...tags, name, highway: highwayOf(tags) },
      lines: cuts.length > 2 ? [partOf(lines[0], cuts[i], to)] : lines,
    };
  });
}
