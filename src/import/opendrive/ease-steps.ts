// A file may add a lane, move one or end a shoulder from one metre to the next. A car needs a taper, and an edge looks better with one.

import { clamp, lerp, ramp } from '../../core/geometry/vector.ts';
import type { Station } from './stations.ts';
import type { Survey } from './survey.ts';
import { bandWidthM, isOpen } from './survey.ts';

/** Borders that move sideways by more than this for each metre are a step: those of lanes, and the others. */
const STEEPEST = { lane: 0.2, other: 0.7 };
const LEAST_JUMP_M = 0.03;
const TAPER_M = 20;
/** A smooth step of h over L bends at a radius of L² / 6h. This is six times the radius that a lane keeps. */
const SHIFT_M = 90;
/** Tapers keep this far from the ends of a street. */
const END_MARGIN_M = 2;
/** The most that the grade may change for each metre. */
const MOST_VERTICAL_CURVATURE = 0.04;
const MOST_PASSES = 300;

/** Spreads each step in a survey's borders over a length. A lane keeps all the length that it had, and its taper lies beyond that. */
export function easeSteps(survey: Survey): void {
  const { stations, bands, bordersM } = survey;
  const lanes = [...bands.keys()].filter((band) => bands[band].kind === 'lane');
  const jumpsM = (first: number, last: number) => {
    const movesM = bordersM[first].map((atM, k) => Math.abs(bordersM[last][k] - atM));
    const shown = lanes.filter((band) => bandWidthM(survey, first, band) + bandWidthM(survey, last, band) > 0);
    return { lane: Math.max(0, ...shown.flatMap((band) => movesM.slice(band, band + 2))), other: Math.max(...movesM) };
  };
  const isSteep = (i: number) => {
    const [jumps, stepM] = [jumpsM(i, i + 1), stations[i + 1].atM - stations[i].atM];
    return (
      jumps.lane > Math.max(LEAST_JUMP_M, STEEPEST.lane * stepM) ||
      jumps.other > Math.max(LEAST_JUMP_M, STEEPEST.other * stepM)
    );
  };
  const steep = stations.slice(1).map((_, i) => isSteep(i));
  for (let first = steep.indexOf(true), last = 0; first >= 0; first = steep.indexOf(true, last)) {
    for (last = first; steep[last]; ) last++;
    const changes = lanes.map((band) => Number(isOpen(survey, last, band)) - Number(isOpen(survey, first, band)));
    const [opens, closes] = [changes.includes(1), changes.includes(-1)];
    const jumps = jumpsM(first, last);
    const lengthM =
      opens || closes
        ? TAPER_M * Math.max(1, jumps.lane / 5)
        : Math.max(Math.sqrt(SHIFT_M * jumps.lane), 2 + 2.5 * jumps.other);
    const widthAt = (station: number) => bordersM[station][bands.length] - bordersM[station][0];
    // Without a lane to go by, the ramp lies where the road is narrower.
    const grows = opens !== closes ? opens : jumps.lane < LEAST_JUMP_M ? widthAt(last) > widthAt(first) : undefined;
    spread(survey, first, last, lengthM, grows === undefined ? 0.5 : Number(grows));
  }
}

/** `before` is the share of the added length that lies before the step. */
function spread({ stations, bordersM }: Survey, first: number, last: number, wishedM: number, before: number): void {
  const [startM, endM] = [stations[first].atM, stations[last].atM];
  const [leastM, mostM] = [stations[0].atM + END_MARGIN_M, stations[stations.length - 1].atM - END_MARGIN_M];
  if (wishedM <= endM - startM) return;
  const lengthM = Math.min(wishedM, mostM - leastM);
  const fromM = Math.min(startM, clamp(startM - before * (lengthM - endM + startM), leastM, mostM - lengthM));
  const toM = Math.max(endM, fromM + lengthM);
  const [from, to] = [bordersM[first], bordersM[last]];
  let i = first;
  while (i > 0 && stations[i - 1].atM > fromM) i--;
  for (; i < stations.length && stations[i].atM < toM; i++) {
    const [early, late] = [i < first ? bordersM[i] : from, i > last ? bordersM[i] : to];
    const share = ramp(stations[i].atM, fromM, toM);
    bordersM[i] = early.map((atM, k) => lerp(atM, late[k], share));
  }
}

/** Rounds off the steps and the sharp breaks of grade in a line's heights, and leaves all else as it is. */
export function easeHeights(stations: readonly Station[]): void {
  let open = [...stations.keys()];
  for (let pass = 0; pass < MOST_PASSES && open.length > 0; pass++) {
    const moved = new Set<number>();
    for (const i of open.filter((at) => at > 0 && at < stations.length - 1)) {
      const [a, b, c] = stations.slice(i - 1, i + 2);
      const offM = b.y - lerp(a.y, c.y, (b.atM - a.atM) / (c.atM - a.atM));
      const mostM = (MOST_VERTICAL_CURVATURE * (b.atM - a.atM) * (c.atM - b.atM)) / 2;
      if (Math.abs(offM) <= 1.05 * mostM) continue;
      b.y -= offM - Math.sign(offM) * mostM;
      moved.add(i - 1).add(i + 1);
    }
    open = [...moved];
  }
}
