import type { Tags } from '../osm/data.ts';
import { firstValue } from './tag-values.ts';

const OPPOSITES: Record<string, string> = { forward: 'backward', backward: 'forward', left: 'right', right: 'left' };
const TWO_WAY = ['no', 'false', '0', 'alternating'];
/** A reversible road keeps the direction that it is drawn in. */
const ONE_WAY = ['yes', 'true', '1', 'reversible'];
const BACKWARD = ['-1', 'reverse'];

export const isDirectionKnown = (tags: Tags) => [...TWO_WAY, ...ONE_WAY, ...BACKWARD].includes(firstValue(tags.oneway));

/** Whether traffic runs only against the direction in which the way is drawn. */
export const runsBackward = (tags: Tags) => BACKWARD.includes(firstValue(tags.oneway));

export const isRing = (tags: Tags) => ['roundabout', 'circular'].includes(firstValue(tags.junction));

export function isOneWay(tags: Tags): boolean {
  const value = firstValue(tags.oneway);
  if (TWO_WAY.includes(value)) return false;
  if (ONE_WAY.includes(value) || runsBackward(tags)) return true;
  return isRing(tags) || firstValue(tags.highway) === 'motorway';
}

/** The tags of a way that runs backward, as they would be had it been drawn the other way. */
export function turnedRound(tags: Tags): Tags {
  const opposite = (text: string) => text.replace(/\b(forward|backward|left|right)\b/g, (word) => OPPOSITES[word]);
  const turned = Object.fromEntries(Object.entries(tags).map(([key, value]) => [opposite(key), value]));
  return { ...turned, oneway: 'yes', sidewalk: tags.sidewalk && opposite(tags.sidewalk) };
}
