import { isObject } from '../../document/rules/outline.ts';
import type { Tags } from '../osm/data.ts';
import type { Feature } from './features.ts';

const LONGEST_ID = 100;

/** Flags as databases and shapefiles write them. In `oneway`, Geofabrik has F for forward, T for backward, B for both. */
const FLAGS: Record<string, string> = { t: 'yes', y: 'yes', f: 'no', n: 'no' };
const DIRECTIONS: Record<string, string> = { f: 'yes', ft: 'yes', y: 'yes', t: '-1', tf: '-1', b: 'no', n: 'no' };

const textOf = (value: unknown) => (['string', 'number', 'boolean'].includes(typeof value) ? String(value).trim() : '');
const translated = (value: string | undefined, words: Record<string, string>) =>
  value !== undefined && Object.hasOwn(words, value.toLowerCase()) ? words[value.toLowerCase()] : value;

/** A feature's properties as OpenStreetMap tags, wherever and in whichever letter case the tool put them. */
export function tagsOf({ properties }: Feature): Tags {
  const nested = isObject(properties.tags) ? Object.entries(properties.tags) : [];
  // GDAL packs the tags that have no column into one: "key"=>"value","key"=>"value".
  const packed = [...textOf(properties.other_tags).matchAll(/"([^"]{1,255})"=>"((?:[^"\\]|\\.){0,255})"/g)].map(
    ([, key, value]) => [key, value.replace(/\\(.)/g, '$1')] as const,
  );
  const tags: Tags = Object.fromEntries(
    [...packed, ...nested, ...Object.entries(properties)]
      .map(([key, value]) => [key.toLowerCase(), textOf(value)])
      .filter(([, value]) => value !== ''),
  );
  return {
    ...tags,
    highway: tags.highway ?? tags.fclass?.replace(/_grade\d$/, ''),
    oneway: translated(tags.oneway, DIRECTIONS),
    bridge: translated(tags.bridge, FLAGS),
    tunnel: translated(tags.tunnel, FLAGS),
  };
}

/** The feature's own id where it has one, with OpenStreetMap's written as in an import from there. */
export function idOf(feature: Feature, tags: Tags, index: number): string {
  const own = textOf(feature.id) || (tags['@id'] ?? tags.id ?? tags.fid ?? '');
  const way = /^w(?:ay\/)?(-?\d+)$/.exec(own)?.[1] ?? tags.osm_id;
  const id = (way === undefined ? own : `w${way}`).replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, LONGEST_ID);
  return /^\p{L}/u.test(id) ? id : `line${id || index + 1}`;
}
