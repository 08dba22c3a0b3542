import { followingReachM, type LaneContact } from '../../../roads/conflicts/contacts.ts';
import { type Fleet, QUEUE_GAP_M } from '../vehicles.ts';

/** A stretch of a lane where the centre of a car may stand for as long as it likes: it is in nobody's way there. */
export interface Bay {
  fromM: number;
  toM: number;
}

/** Kept between a bay and the nearest contact. */
export const BAY_MARGIN_M = 0.3;
/** The distance from the bumper of a waiting car to the end of its lane. */
const STOP_SHORT_M = 0.5;

/** The bays of each lane, in order. Lanes marked `keepClear` get none. */
export function baysOf(
  lengthM: Float64Array,
  next: readonly number[][],
  contacts: readonly LaneContact[],
  keepClear: readonly boolean[],
  { largest }: Fleet,
): Bay[][] {
  const taken = next.map((): Bay[] => []);
  for (const contact of contacts) {
    taken[contact.lane].push({ fromM: contact.fromM, toM: contact.toM });
    taken[contact.other].push({ fromM: contact.otherFromM, toM: contact.otherToM });
  }
  const spacingM = largest.lengthM + QUEUE_GAP_M;
  const endInsetM = largest.lengthM / 2 + STOP_SHORT_M;
  const pastForkM = clearOfForks(lengthM, next, followingReachM(largest) + BAY_MARGIN_M);
  return taken.map((stretches, lane) => {
    if (keepClear[lane]) return [];
    const whole = { fromM: Math.max(spacingM - endInsetM, pastForkM[lane]), toM: lengthM[lane] - endInsetM };
    return gapsBetween(stretches, whole, spacingM);
  });
}

/** How far into each lane a car must be, so that it does not hold up those who take another branch behind it. */
function clearOfForks(lengthM: Float64Array, next: readonly number[][], reachM: number): Float64Array {
  const clearM = new Float64Array(next.length);
  const visit = (lane: number, leftM: number) => {
    if (leftM <= clearM[lane]) return;
    clearM[lane] = leftM;
    for (const to of next[lane]) visit(to, leftM - lengthM[lane]);
  };
  for (const branches of next) if (branches.length > 1) for (const lane of branches) visit(lane, reachM);
  return clearM;
}

/** Bays are `spacingM` apart at least, so that a car at the start of one leaves the end of the last free. */
function gapsBetween(taken: Bay[], whole: Bay, spacingM: number): Bay[] {
  const bays: Bay[] = [];
  let fromM = whole.fromM;
  for (const stretch of [...taken.sort((a, b) => a.fromM - b.fromM), { fromM: Infinity, toM: Infinity }]) {
    const toM = Math.min(whole.toM, stretch.fromM - BAY_MARGIN_M);
    if (toM >= fromM) {
      bays.push({ fromM, toM });
      fromM = toM + spacingM;
    }
    fromM = Math.max(fromM, stretch.toM + BAY_MARGIN_M);
  }
  return bays;
}
