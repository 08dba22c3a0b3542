import type { Fault } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What must be refused before the schema sees it: the schema would be slow on it, or drop it without a word. */
export function* outlineFaults(stored: Record<string, unknown>): Generator<Fault> {
  for (const [key, entries] of Object.entries(stored)) {
    if (!isObject(entries)) continue;
    if (Object.hasOwn(entries, '__proto__')) {
      yield { path: [key, '__proto__'], cause: 'JavaScript reserves the name "__proto__".', cure: 'Choose another.' };
    }
    if (key !== 'nodes' && key !== 'roads') continue;
    const count = Object.keys(entries).length;
    if (count <= LIMITS[key]) continue;
    const cause = `There are ${count} ${key}, beyond the limit of ${LIMITS[key]}.`;
    yield { path: [key], cause, cure: 'Split the world into several.' };
  }
}
