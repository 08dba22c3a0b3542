import { isObject } from '../../world/document/rules/outline.ts';
import { isEmptyValue } from '../common/empty-value.ts';
import { classOf } from '../streets/classes.ts';
import type { Tags } from '../streets/tag-values.ts';
import type { GeoJsonFeature } from './features.ts';

const LONGEST_ID = 100;

/** Flags as databases and shapefiles write them. In `oneway`, Geofabrik has F for forward, T for backward, B for both. */
const FLAGS: Record<string, string> = { t: 'yes', y: 'yes', f: 'no', n: 'no' };
const DIRECTIONS: Record<string, string> = { f: 'yes', ft: 'yes', y: 'yes', t: '-1', tf: '-1', b: 'no', n: 'no' };

/** Lists as text: Python's and JSON's ['a', 'b'], R's c("a", "b"), GDAL's (2:a,b) and PostgreSQL's {a,b}. */
const LIST_AS_TEXT = /^(?:\[(.*)\]|c\((.*)\)|\(\d+:(.*)\)|\{([^:]*)\})$/s;

/** A property's values that are not empty. OSMnx gives a list where it has joined ways that differ. */
function valuesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [] : valuesOf(item)));
  const text = ['string', 'number', 'boolean'].includes(typeof value) ? String(value).trim() : '';
  const list = LIST_AS_TEXT.exec(text)?.slice(1).join('');
  const items = list === undefined ? [text] : (list.match(/'[^']*'|"[^"]*"|[^,\s][^,]*/g) ?? []);
  return items
    .map((item) => (list ? item.replace(/^(['"])(.*)\1$/s, '$2').trim() : item))
    .filter((item) => !isEmptyValue(item));
}

const textOf = (value: unknown) => valuesOf(value)[0] ?? '';

/** The greatest of several classes, so that a street is not lost because it was joined to a flight of steps. */
function greatestClass(value: unknown): string {
  const priorityOf = (highway: string) => classOf({ highway })?.priority ?? 0;
  return valuesOf(value).sort((a, b) => priorityOf(b) - priorityOf(a))[0] ?? '';
}

function tagValue(key: string, value: unknown): string {
  if (key === 'highway') return greatestClass(value);
  // The two directions of one street list its ways in any order.
  return key === 'osmid' ? valuesOf(value).sort().join(';') : textOf(value);
}

const translated = (value: string | undefined, words: Record<string, string>) =>
  value !== undefined && Object.hasOwn(words, value.toLowerCase()) ? words[value.toLowerCase()] : value;

/** A feature's properties as OpenStreetMap tags, wherever and in whichever letter case the tool put them. */
export function tagsOf({ properties }: GeoJsonFeature): Tags {
  const nested = isObject(properties.tags) ? Object.entries(properties.tags) : [];
  // GDAL packs the tags that have no column into one: "key"=>"value","key"=>"value".
  const packed = [
    ...(typeof properties.other_tags === 'string' ? properties.other_tags : '').matchAll(
      /"([^"]{1,255})"=>"((?:[^"\\]|\\.){0,255})"/g,
    ),
  ].map(([, key, value]) => [key, value.replace(/\\(.)/g, '$1')] as const);
  const tags: Tags = Object.fromEntries(
    [...packed, ...nested, ...Object.entries(properties)]
      .map(([key, value]) => [key.toLowerCase(), tagValue(key.toLowerCase(), value)])
      .filter(([, value]) => value !== ''),
  );
  return {
    ...tags,
    highway:
      tags.highway ??
      tags.fclass?.replace(/_grade\d$/, '') ??
      (classOf({ highway: tags.class }) && !tags.subtype ? tags.class : undefined),
    oneway: translated(tags.oneway, DIRECTIONS),
    bridge: translated(tags.bridge, FLAGS),
    tunnel: translated(tags.tunnel, FLAGS),
  };
}

/** The feature's own id where it has one, with OpenStreetMap's written as in an import from there. */
export function idOf(feature: GeoJsonFeature, tags: Tags, index: number): string {
  const own = textOf(feature.id) || (tags['@id'] ?? tags.id ?? tags.fid ?? '');
  const way = /^w(?:ay\/)?(-?\d+)$/.exec(own)?.[1] ?? tags.osm_id;
  const id = (way === undefined ? own : `w${way}`).replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, LONGEST_ID);
  return /^\p{L}/u.test(id) ? id : `line${id || index + 1}`;
}
