import type { InputFault } from '../../core/input/input-error.ts';
import { LIMITS } from './limits.ts';

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,:[]{}'].map(
  (sign) => sign.charCodeAt(0),
);

interface JsonMeasure {
  keys: number;
  /** The first limit that the text passes, and where. */
  excess?: InputFault & { offset: number };
}

/** The most entries in one list or object; `byKey` has lower limits for those directly under the root. */
export interface EntryLimits {
  most: number;
  byKey?: ReadonlyMap<string, number>;
}

const figure = (count: number) => count.toLocaleString('en-US');

/** One quick pass that builds nothing, so that a text which would fill the memory is refused before it is parsed. */
export function measureJson(text: string, { most, byKey }: EntryLimits): JsonMeasure {
  const commas = new Uint32Array(LIMITS.nesting + 1);
  let [rootKey, mostUnderRoot] = ['', most];
  let [depth, values, keys] = [0, 0, 0];
  const past = (offset: number, cause: string, cure: string) => ({ keys, excess: { offset, cause, cure } });
  for (let at = 0; at < text.length; at++) {
    const sign = text.charCodeAt(at);
    if (sign === QUOTE) {
      const start = at + 1;
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
      if (depth === 1) rootKey = text.slice(start, at);
    } else if (sign === COMMA) {
      values++;
      const limit = depth === 2 ? mostUnderRoot : most;
      if (++commas[depth] >= limit) {
        const what = limit < most ? rootKey : 'entries';
        return past(at, `This list or object is beyond the limit of ${figure(limit)} ${what}.`, 'Split the file.');
      }
    } else if (sign === COLON) {
      keys++;
    } else if (sign === OPEN_LIST || sign === OPEN_OBJECT) {
      values++;
      if (++depth > LIMITS.nesting) {
        return past(at, `Brackets nest past the limit of ${LIMITS.nesting}.`, 'Flatten the data.');
      }
      commas[depth] = 0;
      if (depth === 2) mostUnderRoot = byKey?.get(rootKey) ?? most;
    } else if ((sign === CLOSE_LIST || sign === CLOSE_OBJECT) && depth > 0) {
      depth--;
    }
    if (values > LIMITS.values) {
      return past(at, `The file is beyond the limit of ${figure(LIMITS.values)} values.`, 'Split it.');
    }
  }
  return { keys };
}

/** The keys of all the objects in a parsed value. Fewer than its text had means that one was given twice. */
export function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const isList = Array.isArray(value);
  const entries = isList ? value : Object.values(value);
  let keys = isList ? 0 : entries.length;
  for (const entry of entries) keys += countKeys(entry);
  return keys;
}
