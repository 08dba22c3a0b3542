import { checkWorld } from './parse-world.ts';
import { isObject } from './rules/outline.ts';
import type { World } from './schema/world.ts';

const entriesOf = (object: object) => Object.entries(object).filter(([, value]) => value !== undefined);
const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** `levels` is how many levels, from this one down, may put each of their entries on a line of its own. */
function write(value: unknown, levels: number, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const entries = entriesOf(value);
  const isSpread = levels > 0 && entries.some(([, entry]) => isNested(entry));
  const items = entries.map(([key, entry]) => {
    const text = write(entry, isSpread ? levels - 1 : 0, inner);
    return isObject(value) ? `${JSON.stringify(key)}: ${text}` : text;
  });
  const [open, close] = isObject(value) ? '{}' : '[]';
  if (isSpread) return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  const pad = isObject(value) && items.length > 0 ? ' ' : '';
  return open + pad + items.join(', ') + pad + close;
}

/** The entries under these keys are few and rich, so their parts get lines too. */
const DETAILED_KEYS = new Set(['profiles', 'terrain']);

/**
 * The text of a world file: one line for each node and each road, ids in the world's order, and keys in the schema's.
 * Throws an `InputError` rather than write what `parseWorld` would refuse.
 *
 * @example
 * import { stringifyWorld } from 'roadloom';
 * console.log(stringifyWorld({ ...world, name: 'Three ways' }));
 */
export function stringifyWorld(world: World): string {
  const lines = entriesOf(checkWorld(world)).map(
    ([key, value]) => `  ${JSON.stringify(key)}: ${write(value, DETAILED_KEYS.has(key) ? 2 : 1, '  ')}`,
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}
