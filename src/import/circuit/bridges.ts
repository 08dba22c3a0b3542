import { bearing, lerp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_CIRCUIT_CROSSINGS } from '../common/limits.ts';
import { SegmentIndex, type SegmentPoint } from '../network/segments.ts';
import type { Lap, TrackPoint } from './lap.ts';

export interface Bridge {
  fromM: number;
  toM: number;
  layer: number;
}

/** A span clears this much beside the asphalt below: its verge, and room to run off before the abutment. */
const CLEAR_SIDE_M = 9;
/** The sine of a crossing's angle counts as at least this, which bounds the span of a very shallow crossing. */
const LEAST_SINE = 0.15;
/** A line that crosses itself within this length has a drawing error, and not a loop. */
const SHORTEST_LOOP_M = 60;
/** No stretch of ground shorter than this is left between two bridges, or at the start line. */
const SHORTEST_GAP_M = 15;
const MAX_LAYER = 20;

function spanOver(lap: Lap, spots: SegmentPoint<Lap, TrackPoint>[]): { overM: number; underM: number; halfM: number } {
  const [earlierM, laterM] = spots.map(({ segment: { index }, share }) =>
    lerp(lap.alongM[index], lap.alongM[index + 1], share),
  );
  const [underM, overM] = (lap.at(earlierM).y ?? 0) > (lap.at(laterM).y ?? 0) ? [laterM, earlierM] : [earlierM, laterM];
  const [firstRad, secondRad] = spots.map(({ segment }) => bearing(segment.a, segment.b));
  const sine = Math.max(Math.abs(Math.sin(firstRad - secondRad)), LEAST_SINE);
  const sideM = (atM: number) => (lap.at(atM).widthM ?? 0) / 2 + CLEAR_SIDE_M;
  return { overM, underM, halfM: (sideM(underM) + sideM(overM) * Math.sqrt(1 - sine * sine)) / sine };
}

/** Where a lap passes over itself, in order. With no heights to tell, the later pass goes over the earlier. */
export function bridgesOf(lap: Lap): Bridge[] {
  const spans = new SegmentIndex<TrackPoint, Lap>([lap])
    .crossings()
    .map((spots) => spanOver(lap, spots))
    .filter(({ overM, underM }) => lap.apartM(overM, underM) > SHORTEST_LOOP_M)
    .sort((a, b) => a.overM - b.overM);
  if (spans.length > MAX_CIRCUIT_CROSSINGS) {
    const cause = `The circuit crosses itself ${spans.length} times, beyond the limit of ${MAX_CIRCUIT_CROSSINGS}.`;
    throw new InputError({ cause, cure: 'Give one lap, with its points in order.' });
  }
  const bridges: Bridge[] = [];
  for (const { overM, underM, halfM } of spans) {
    const below = bridges.filter(({ fromM, toM }) => underM >= fromM && underM <= toM);
    const layer = Math.min(Math.max(0, ...below.map((bridge) => bridge.layer)) + 1, MAX_LAYER);
    // A span over the start line is two, one at each end of the lap.
    for (const shiftM of lap.isClosed ? [-lap.lengthM, 0, lap.lengthM] : [0]) {
      const [fromM, toM] = [overM - halfM + shiftM, overM + halfM + shiftM];
      if (toM < SHORTEST_GAP_M || fromM > lap.lengthM - SHORTEST_GAP_M) continue;
      bridges.push({
        fromM: fromM < SHORTEST_GAP_M ? 0 : fromM,
        toM: toM > lap.lengthM - SHORTEST_GAP_M ? lap.lengthM : toM,
        layer,
      });
    }
  }
  return merged(bridges);
}

function merged(bridges: Bridge[]): Bridge[] {
  const apart: Bridge[] = [];
  for (const bridge of bridges.sort((a, b) => a.fromM - b.fromM)) {
    const last = apart.at(-1);
    if (!last || bridge.fromM > last.toM + SHORTEST_GAP_M) apart.push(bridge);
    else Object.assign(last, { toM: Math.max(last.toM, bridge.toM), layer: Math.max(last.layer, bridge.layer) });
  }
  return apart;
}
