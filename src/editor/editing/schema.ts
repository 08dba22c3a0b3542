import { z } from 'zod';
import { once } from '../../core/collections/memoized.ts';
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
  [/(?<=[a-z])M$|(?<=^[xyz])$|(?<=[a-z]Y)$/, 'm', 1],
  [/(?<=Grade|^crown|^along|^opacity|^wear)$/, '%', 100],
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
};

const BLANKS: Record<string, unknown> = { model: 'lamp', everyM: 20, toM: 10 };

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

/** The least that a shape accepts, for a new entry of a list. */
export function blankOf(shape: Shape): unknown {
  if (shape.properties)
    return Object.fromEntries(
      (shape.required ?? []).map((key) => [key, BLANKS[key] ?? blankOf(shape.properties?.[key] ?? {})]),
    );
  return shape.enum?.[0] ?? (shape.type === 'string' ? '' : Math.max(0, shape.minimum ?? 0));
}
