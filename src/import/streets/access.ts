// Who may drive where, by OpenStreetMap's hierarchy of access keys: the most specific key with a value decides.
import { memoized } from '../../core/collections/memoized.ts';
import type { Tags } from './tag-values.ts';
import { firstValue, valuesOf } from './tag-values.ts';

export type TravelDirection = 'forward' | 'backward';

export const CAR_KEYS = ['motorcar', 'motor_vehicle', 'vehicle', 'access'];
export const OPEN = ['yes', 'designated', 'permissive', 'official', 'public', 'discouraged'];
/** The values that limit access, from the one that admits most drivers to the one that admits none. */
const LIMITED = [
  'destination',
  'customers',
  'delivery',
  'residents',
  'permit',
  'agricultural',
  'forestry',
  'military',
  'emergency',
  'psv',
  'bus',
  'private',
  'no',
];
/** Who else may be let in where cars are not, by key, and the `access` that such a lane gets. */
const EXCEPTIONS = { bus: 'bus', psv: 'bus', taxi: 'taxi', hov: 'hov' };

/** The value of a key, for the place in question. */
export type Lookup = (key: string) => string | undefined;

/** A name that is put together anew is slow to look up. */
const formsOf = memoized((key: string) => ({
  forward: `${key}:forward`,
  backward: `${key}:backward`,
  access: `access:${key}`,
}));

export const lookupAlong =
  (tags: Tags, way: TravelDirection): Lookup =>
  (key) => {
    const forms = formsOf(key);
    return tags[forms[way]] ?? tags[key] ?? tags[forms.access];
  };

/** The rule for cars: "yes", one of the limits, or undefined if no tag says. Of several values the most generous counts. */
export function carRule(lookup: Lookup): string | undefined {
  for (const key of CAR_KEYS) {
    const values = valuesOf(lookup(key));
    if (values.length === 0) continue;
    const rule = values.some((value) => OPEN.includes(value)) ? 'yes' : LIMITED.find((limit) => values.includes(limit));
    if (rule) return rule;
  }
  return undefined;
}

export const exceptionOf = (lookup: Lookup, values = OPEN) =>
  Object.entries(EXCEPTIONS).find(([key]) => values.includes(firstValue(lookup(key))))?.[1];

/** A lane's `access`: undefined for general traffic, and "private" where no kind of traffic is let in. */
export function accessOf(lookup: Lookup): string | undefined {
  const rule = carRule(lookup);
  if (rule === 'no' || rule === 'private') return exceptionOf(lookup) ?? 'private';
  return rule === 'yes' ? undefined : rule === 'psv' ? 'bus' : rule;
}
