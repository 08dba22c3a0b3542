import { z } from 'zod';
import { once } from '../../core/collections/memoized.ts';
import { clamp, type Point } from '../../core/geometry/vector.ts';
import type { KeyPath } from '../../core/input/fault.ts';
import { worldSchema } from '../../world/document/schema/world.ts';

/** As much of JSON Schema as the forms read. */
export interface Shape {
  type?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  minItems?: number;
  prefixItems?: Shape[];
  pattern?: string;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

/** How a key's ending is shown: its unit, and how many of that make one of the file's. */
const UNITS: [ending: RegExp, unit: string, scale: number][] = [
  [/Mps$/, 'km/h', 3.6],
  [/Mm$/, 'mm', 1],
  [/(?<=[a-z])C$/, '°C', 1],
  [/Deg$/, '°', 1],
  [/Kg$/, 'kg', 1],
  [/(?<=[a-z])W$/, 'kW', 0.001],
  [/(?<=[a-z])S$/, 's', 1],
  [/(?<=[a-z])M$|(?<=^[xyz])$|(?<=[a-z]Y)$/, 'm', 1],
  [/(?<=[Gg]rade|Share|^crown|^along|^opacity|^wear)$/, '%', 100],
];
const LABELS: Record<string, string> = {
  x: 'East (x)',
  y: 'Height (y)',
  z: 'South (z)',
  control: 'Junction control',
  minRadiusM: 'Minimum radius',
  maxGrade: 'Steepest grade',
  end: 'Dead end',
  radiusM: 'Cul-de-sac radius',
  rightM: 'Right of the axis',
  waterY: 'Sea level',
  windDeg: 'Wind from',
  baseY: 'Base level',
  outside: 'Along outer roads',
  kerbs: 'Racing kerbs',
  median: 'Divider',
  crossings: 'Pedestrian crossings',
  corner: 'Street corner',
  via: 'Via points',
  arcs: 'Exact plan',
  links: 'Lane links',
  go: 'Green for',
  geo: 'Place on Earth',
  lat: 'Latitude',
  lon: 'Longitude',
  cornerUvs: 'Textures at corners',
  ormFile: 'Roughness file',
  jitterM: 'Strays by',
  jitterDeg: 'Twists by',
  data: 'Data, as JSON',
};

const BLANKS: Record<string, unknown> = {
  model: 'lamp',
  plants: 'tree',
  everyM: 20,
  toM: 10,
  lengthM: 10,
  greenS: 20,
  sectorsM: 500,
  leftM: 3,
  rightM: 3,
};
/** The corners of a new outline, from its middle. */
const SQUARE_M = [
  [-4, -4],
  [4, -4],
  [4, 4],
  [-4, 4],
];

/** What a form knows of its place in the world. */
export interface Scope {
  /** The path of its key in the schema, with `*` for any id or index. */
  place?: string;
  /** The keys that take one of some names. */
  choices?: Record<string, readonly string[]>;
  /** Where new points start. */
  near?: Point;
}

const worldShape = once(() => z.toJSONSchema(worldSchema) as Shape);

/** The schema of a place in the world file. Of a union it gives the first choice that has the next key. */
export function shapeAt(path: KeyPath): Shape {
  return path.reduce((shape: Shape, key) => {
    const children = (shape.oneOf ?? shape.anyOf ?? [shape]).map(
      (own) => own.properties?.[key] ?? own.items ?? own.additionalProperties,
    );
    return children.find((child) => typeof child === 'object') ?? {};
  }, worldShape());
}

/** The schema of one kind of terrain. */
export const terrainShape = (kind: string): Shape =>
  shapeAt(['terrain']).oneOf?.find(({ properties }) => properties?.kind.const === kind) ?? {};

export function unitOf(key: string): { label: string; unit: string; scale: number } {
  const [ending = /$/, unit = '', scale = 1] = UNITS.find(([pattern]) => pattern.test(key)) ?? [];
  const words = key.replace(ending, '').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return { label: LABELS[key] ?? words[0].toUpperCase() + words.slice(1), unit, scale };
}

/** Every key that the schema has, at any depth. */
export const schemaKeys = once(() => {
  const keys = new Set<string>();
  JSON.stringify(worldShape(), (key, value) => {
    if (key === 'properties') for (const own of Object.keys(value)) keys.add(own);
    return value;
  });
  return keys;
});

/** The least that a key accepts, for a new entry. `index` is its place in a list. */
export function blankOf(key: string, given: Shape, scope: Scope = {}, index = 0): unknown {
  const [shape = given] = given.anyOf ?? [];
  const { choices = {}, near = { x: 0, z: 0 } } = scope;
  const {
    properties,
    prefixItems,
    items,
    required = [],
    minItems = 0,
    minimum,
    maximum = Infinity,
    exclusiveMinimum,
  } = shape;
  if (properties) return Object.fromEntries(required.map((own) => [own, blankOf(own, properties[own], scope, index)]));
  if (prefixItems)
    return prefixItems.map((own, axis) => blankOf((own.minimum ?? 0) < -1000 ? 'xz'[axis] : '', own, scope, index));
  if (items) return Array.from({ length: minItems }, (_, i) => blankOf(key, items, scope, i));
  const names = shape.enum ?? choices[key];
  if (names) return names.find((name) => name === BLANKS[key]) ?? names[key === 'to' ? 1 : 0] ?? names[0];
  if (shape.type === 'string') return BLANKS[key] ?? (key.startsWith('access') ? 'all' : '');
  if (key === 'x' || key === 'z') return Math.round(near[key]) + SQUARE_M[index % SQUARE_M.length]['xz'.indexOf(key)];
  return clamp(Number(BLANKS[key] ?? 0), minimum ?? (exclusiveMinimum ?? -Infinity) + 1, maximum);
}
