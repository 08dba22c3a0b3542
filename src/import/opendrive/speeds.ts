import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { PRESETS } from '../../world/document/presets.ts';
import { toCm } from '../common/place.ts';
import { UNLIMITED_MPS } from '../streets/speeds.ts';
import type { PlacedStrip } from './cross-section.ts';
import { inOrder } from './records.ts';
import type { SourceLane } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';
import { sectionAt } from './source-road.ts';
import type { Tag } from './tree.ts';

const MPS_PER_UNIT = new Map([
  ['m/s', 1],
  ['km/h', 1 / 3.6],
  ['mph', 0.44704],
]);
/** For roads whose type is all that is known. Town roads have the speed of the plain profile. */
const SPEEDS_OF_TYPES_MPS = new Map([
  ['motorway', PRESETS.highway.speedMps],
  ['rural', 22.2],
  ['lowSpeed', PRESETS.residential.speedMps],
]);

export function speedOf(tag: Tag | undefined, key = 'max', usualUnit = 'm/s'): number | undefined {
  if (tag?.word(key) === 'no limit') return toCm(UNLIMITED_MPS);
  if (!tag || ['', 'undefined'].includes(tag.word(key))) return undefined;
  const unit = MPS_PER_UNIT.get(tag.word('unit') || usualUnit);
  if (!unit) return tag.refuse('A speed has an unknown unit.', 'Use "m/s", "km/h" or "mph".');
  return tag.number(key) > 0 ? toCm(clamp(tag.number(key) * unit, 0.5, 150)) : undefined;
}

const typesOf = weaklyMemoized((road: SourceRoad) => inOrder(road.tag.all('type'), 's'));
const speedsOf = weaklyMemoized((lane: SourceLane) => inOrder(lane.tag.all('speed'), 'sOffset'));

export const typeAt = (road: SourceRoad, alongM: number): Tag | undefined => covering(typesOf(road), alongM)?.tag;

/** The highest limit of some lanes: each lane's own, or else its road's, that of a sign, or what suits the type of road. */
export function limitOf(
  lanes: readonly PlacedStrip[],
  signedAt: (lane: PlacedStrip) => number | undefined,
): number | undefined {
  const limitsMps = lanes.flatMap((strip) => {
    const { lane, road, alongM } = strip;
    const type = typeAt(road, alongM);
    const own = covering(speedsOf(lane), alongM - sectionAt(road, alongM).fromM)?.tag;
    const signedMps = signedAt(strip);
    return (
      speedOf(own) ??
      speedOf(type?.first('speed')) ??
      signedMps ??
      SPEEDS_OF_TYPES_MPS.get(type?.word('type') ?? '') ??
      []
    );
  });
  return limitsMps.length > 0 ? Math.max(...limitsMps) : undefined;
}
