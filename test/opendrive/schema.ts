// What the OpenDRIVE 1.7 schema asks of the elements that we write. The schema's own licence keeps it out of the repository.

import type { Tag } from '../../src/import/opendrive/tree.ts';

const NUMBER = /^-?\d+(\.\d+)?(e[-+]\d+)?$/;
const FROM_ZERO = /^\d+(\.\d+)?(e[-+]\d+)?$/;
const POSITIVE = /^(?!0$)\d+(\.\d+)?(e[-+]\d+)?$/;
const INTEGER = /^-?\d+$/;
const TEXT = /^/;
const oneOf = (words: string) => new RegExp(`^(${words.replaceAll(' ', '|')})$`);
const CUBIC = { a: NUMBER, b: NUMBER, c: NUMBER, d: NUMBER };
const END = oneOf('start end');
const ORIENTATION = oneOf('\\+ - none');
const ROAD_LINK = { elementId: TEXT, 'elementType?': oneOf('road junction'), 'contactPoint?': END };
const STRUCTURE = { s: FROM_ZERO, length: FROM_ZERO, id: TEXT };

/** By `parent/name` or by name: the children in order, and the attributes. Any element may end with `userData`. */
// biome-ignore format: a table
const ELEMENTS: Record<string, [children: string, attributes: Record<string, RegExp>]> = {
  OpenDRIVE: ['header road+ controller* junction*', {}],
  header: ['geoReference? offset?', { revMajor: /^1$/, revMinor: /^7$/, 'name?': TEXT, 'vendor?': TEXT }],
  geoReference: ['', {}],
  offset: ['', { x: NUMBER, y: NUMBER, z: NUMBER, hdg: NUMBER }],
  userData: ['', { code: TEXT, 'value?': TEXT }],
  road: ['link? type* planView elevationProfile? lateralProfile? lanes objects? signals?', { id: TEXT, junction: TEXT, length: POSITIVE, 'name?': TEXT, 'rule?': oneOf('RHT LHT') }],
  'road/link': ['predecessor? successor?', {}],
  'road/link/predecessor': ['', ROAD_LINK],
  'road/link/successor': ['', ROAD_LINK],
  type: ['speed?', { s: FROM_ZERO, type: oneOf('lowSpeed town rural motorway') }],
  'type/speed': ['', { max: FROM_ZERO, 'unit?': /^m\/s$/ }],
  planView: ['geometry+', {}],
  geometry: ['(line|arc|spiral)', { s: FROM_ZERO, x: NUMBER, y: NUMBER, hdg: NUMBER, length: POSITIVE }],
  line: ['', {}],
  arc: ['', { curvature: NUMBER }],
  spiral: ['', { curvStart: NUMBER, curvEnd: NUMBER }],
  elevationProfile: ['elevation*', {}],
  elevation: ['', { s: FROM_ZERO, ...CUBIC }],
  lateralProfile: ['superelevation*', {}],
  superelevation: ['', { s: FROM_ZERO, ...CUBIC }],
  lanes: ['laneOffset* laneSection+', {}],
  laneOffset: ['', { s: FROM_ZERO, ...CUBIC }],
  laneSection: ['left? center right?', { s: FROM_ZERO }],
  left: ['lane+', {}],
  center: ['lane', {}],
  right: ['lane+', {}],
  lane: ['link? width* roadMark* speed* access* height*', { id: INTEGER, type: oneOf('driving shoulder parking biking none median border curb sidewalk'), 'level?': oneOf('true false') }],
  'lane/link': ['predecessor* successor*', {}],
  'lane/link/predecessor': ['', { id: INTEGER }],
  'lane/link/successor': ['', { id: INTEGER }],
  width: ['', { sOffset: FROM_ZERO, ...CUBIC }],
  roadMark: ['', { sOffset: FROM_ZERO, type: /^(solid|broken|solid solid)$/, color: oneOf('white yellow'), 'weight?': oneOf('standard bold'), 'width?': FROM_ZERO, 'laneChange?': oneOf('both none') }],
  'lane/speed': ['', { sOffset: FROM_ZERO, max: FROM_ZERO, 'unit?': /^m\/s$/ }],
  access: ['', { sOffset: FROM_ZERO, restriction: oneOf('bus taxi throughTraffic'), 'rule?': oneOf('allow deny') }],
  height: ['', { sOffset: FROM_ZERO, inner: NUMBER, outer: NUMBER }],
  objects: ['object* tunnel* bridge*', {}],
  object: ['outline?', { id: TEXT, s: FROM_ZERO, t: NUMBER, zOffset: NUMBER, 'type?': /^crosswalk$/, 'name?': TEXT, 'hdg?': NUMBER, 'orientation?': ORIENTATION, 'length?': POSITIVE, 'width?': NUMBER }],
  outline: ['cornerLocal+', {}],
  cornerLocal: ['', { u: NUMBER, v: NUMBER, z: NUMBER, height: FROM_ZERO, 'id?': /^\d+$/ }],
  tunnel: ['', { ...STRUCTURE, type: oneOf('standard underpass') }],
  bridge: ['', { ...STRUCTURE, type: oneOf('concrete steel brick wood') }],
  signals: ['signal*', {}],
  signal: ['validity*', { id: TEXT, s: FROM_ZERO, t: NUMBER, zOffset: NUMBER, dynamic: oneOf('yes no'), orientation: ORIENTATION, type: TEXT, subtype: TEXT, 'name?': TEXT, 'country?': /^([A-Z]{2}|OpenDRIVE)$/, 'height?': FROM_ZERO, 'width?': FROM_ZERO }],
  validity: ['', { fromLane: INTEGER, toLane: INTEGER }],
  'OpenDRIVE/controller': ['control+', { id: TEXT, 'name?': TEXT, 'sequence?': /^\d+$/ }],
  control: ['', { signalId: TEXT }],
  junction: ['connection+ priority* controller*', { id: TEXT, 'name?': TEXT }],
  connection: ['laneLink*', { id: TEXT, 'incomingRoad?': TEXT, 'connectingRoad?': TEXT, 'contactPoint?': END }],
  laneLink: ['', { from: INTEGER, to: INTEGER }],
  priority: ['', { 'high?': TEXT, 'low?': TEXT }],
  'junction/controller': ['', { id: TEXT, 'sequence?': /^\d+$/ }],
};

/** Where ids must be unique, and the attributes that must name one of them. */
const KEYS: Record<string, string[]> = {
  road: ['junction/connection@incomingRoad', 'junction/connection@connectingRoad', 'junction/priority@high'],
  junction: [],
  controller: ['junction/controller@id'],
  'road/signals/signal': ['controller/control@signalId'],
  'road/objects/object': [],
};

function faultsOf(tag: Tag, parents: string[]): string[] {
  const path = [...parents, tag.name];
  const rule = [3, 2, 1].map((count) => ELEMENTS[path.slice(-count).join('/')]).find(Boolean);
  const place = `line ${tag.line}: <${tag.name}>`;
  if (!rule) return [`${place} is unknown`];
  const [children, attributes] = rule;
  const order = new RegExp(`^${children.replace(/\w+/g, '(?:$&,)').replaceAll(' ', '')}(?:userData,)*$`);
  const required = Object.keys(attributes).filter((key) => !key.endsWith('?'));
  return [
    ...(order.test(tag.children.map(({ name }) => `${name},`).join('')) ? [] : [`${place} has the wrong children`]),
    ...required.filter((key) => !(key in tag.attributes)).map((key) => `${place} lacks ${key}`),
    ...Object.entries(tag.attributes)
      .filter(([key, value]) => !(attributes[key] ?? attributes[`${key}?`])?.test(value))
      .map(([key, value]) => `${place} has ${key}="${value}"`),
    ...tag.children.flatMap((child) => faultsOf(child, path)),
  ];
}

/** One line for each rule that a file breaks. */
export function schemaFaults(root: Tag): string[] {
  const valuesAt = (path: string, key: string) => root.all(...path.split('/')).map((tag) => tag.word(key));
  const ofKeys = Object.entries(KEYS).flatMap(([path, references]) => {
    const all = valuesAt(path, 'id');
    const ids = new Set(all);
    const unknown = references.flatMap((own) => valuesAt(...own.split('@'))).filter((id) => !ids.has(id));
    return [...(ids.size < all.length ? [`${path} repeats an id`] : []), ...unknown.map((id) => `no ${path} is ${id}`)];
  });
  return [...faultsOf(root, []), ...ofKeys];
}
