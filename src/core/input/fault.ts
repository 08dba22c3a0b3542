import { distance } from 'fastest-levenshtein';
import { InputError } from './input-error.ts';

export type KeyPath = readonly (string | number)[];

/** Something wrong at one value of a document. */
export interface Fault {
  path: KeyPath;
  cause: string;
  cure: string;
}

const LONGEST_QUOTE = 60;
const MOST_LISTED = 24;

/** A value as it would stand in the file, cut short if long. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}

/** Writes a path as `roads.high-street.via[2].x`. */
export function formatPath(path: KeyPath): string {
  const step = (key: string | number) =>
    typeof key === 'string' && /^[\w$-]{1,200}$/.test(key) ? `.${key}` : `[${quote(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

/** The known name that `name` is most likely a misspelling of, if any is near. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = name.slice(0, 200).toLowerCase();
  let nearest: string | undefined;
  let fewestEdits = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3)) + 1;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    // A key without its unit, such as `width` for `widthM`, counts as one edit.
    const edits =
      candidate.replace(/(M|Deg|Mps)$/, '').toLowerCase() === wanted && lower !== wanted ? 1 : distance(wanted, lower);
    if (edits < fewestEdits && edits < wanted.length) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** The cure for an unknown name: the nearest known one, else `otherwise`, else a list of those there are. */
export function suggest(name: string, known: readonly string[], otherwise?: string): string {
  const nearest = nearestName(name, known);
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  const listed = known.slice(0, MOST_LISTED).map(quote).join(', ');
  return otherwise ?? `Use one of ${listed}${known.length > MOST_LISTED ? ', …' : ''}.`;
}

/** Refuses a name that is not one of a few. `noun` says what it should name. */
export function requireKnown(place: string, noun: string, name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const cure = suggest(String(name), known, `Use one of ${known.join(', ')}.`);
  throw new InputError({ place, cause: `There is no ${noun} ${quote(name)}.`, cure });
}
