import { CAR_KEYS, carRule, lookupAlong, type TravelDirection } from './access.ts';
import type { Tags } from './tag-values.ts';
import { firstValue } from './tag-values.ts';

const OPPOSITES: Record<string, string> = { forward: 'backward', backward: 'forward', left: 'right', right: 'left' };
const TWO_WAY = ['no', 'false', '0', 'alternating'];
/** A reversible road keeps the direction that it is drawn in. */
const ONE_WAY = ['yes', 'true', '1', 'reversible'];
const BACKWARD = ['-1', 'reverse'];
const BOTH_WAYS: TravelDirection[] = ['forward', 'backward'];

export const isDirectionKnown = (tags: Tags) => [...TWO_WAY, ...ONE_WAY, ...BACKWARD].includes(firstValue(tags.oneway));

export const isRing = (tags: Tags) => ['roundabout', 'circular'].includes(firstValue(tags.junction));

/** The ways in which cars run along a line, by `oneway`, its variants for cars, and access one way. */
export function waysOf(tags: Tags): TravelDirection[] {
  const value = firstValue(CAR_KEYS.map((key) => tags[`oneway:${key}`]).find(Boolean) ?? tags.oneway);
  if (BACKWARD.includes(value)) return ['backward'];
  const isImplied = isRing(tags) || firstValue(tags.highway) === 'motorway';
  if (ONE_WAY.includes(value) || (isImplied && !TWO_WAY.includes(value))) return ['forward'];
  const open = BOTH_WAYS.filter((way) => carRule(lookupAlong(tags, way)) !== 'no');
  return open.length === 1 ? open : BOTH_WAYS;
}

export const isOneWay = (tags: Tags) => waysOf(tags).length === 1;

/** Whether traffic runs only against the direction in which the way is drawn. */
export const runsBackward = (tags: Tags) => !waysOf(tags).includes('forward');

/** The tags of a way that runs backward, as they would be had it been drawn the other way. */
export function turnedRound(tags: Tags): Tags {
  const opposite = (text: string) => text.replace(/\b(forward|backward|left|right)\b/g, (word) => OPPOSITES[word]);
  const turned = Object.fromEntries(Object.entries(tags).map(([key, value]) => [opposite(key), value]));
  return { ...turned, 'oneway:motorcar': 'yes', sidewalk: tags.sidewalk && opposite(tags.sidewalk) };
}
