import { between, nearestShare, turnAt } from '../../core/geometry/polyline.ts';
import { bearing, clamp, distance, lerp } from '../../core/geometry/vector.ts';
import { SegmentIndex } from '../network/segments.ts';
import type { Lap, TrackPoint } from './lap.ts';

export const USUAL_WIDTH_M = 12;
const LEAST_WIDTH_M = 6;
const SAMPLE_M = 5;
/** The gap that is kept between two stretches that run side by side. */
const DIVIDE_M = 2;
/** Nearer than this along the lap, a stretch is the same bend, not a neighbour. */
const SAME_BEND_M = 30;
/** Two stretches at more than this sine to each other cross; they do not run side by side. */
const CROSSING_SINE = 0.5;
const BEND_REACH_M = 8;
const INNER_RADIUS_M = 3;
/** Metres of width gained per metre driven. */
const TAPER = 0.06;

function roomAt(lap: Lap, index: SegmentIndex<TrackPoint, Lap>, atM: number): number {
  const [behind, here, ahead] = [-BEND_REACH_M, 0, BEND_REACH_M].map((byM) => lap.at(atM + byM));
  const isAtEnd = !lap.isClosed && (atM < BEND_REACH_M || atM > lap.lengthM - BEND_REACH_M);
  let roomM = isAtEnd ? Infinity : 2 * (BEND_REACH_M / Math.abs(turnAt(behind, here, ahead)) - INNER_RADIUS_M);
  for (const { a, b, index: i } of index.near(here, USUAL_WIDTH_M + DIVIDE_M)) {
    const share = nearestShare(a, b, here);
    const isNeighbour = lap.apartM(atM, lerp(lap.alongM[i], lap.alongM[i + 1], share)) > SAME_BEND_M;
    const isAlongside = Math.abs(Math.sin(bearing(a, b) - bearing(behind, ahead))) < CROSSING_SINE;
    if (isNeighbour && isAlongside) roomM = Math.min(roomM, distance(here, between(a, b, share)) - DIVIDE_M);
  }
  return clamp(roomM, LEAST_WIDTH_M, USUAL_WIDTH_M);
}

/** For a line with no widths: the usual width of a circuit, tapering in hairpins and where two stretches run close. */
export function withGuessedWidths(lap: Lap): Lap {
  const index = new SegmentIndex<TrackPoint, Lap>([lap]);
  const stationsM = lap.alongM.slice(1).flatMap((toM, i) => {
    const count = Math.ceil((toM - lap.alongM[i]) / SAMPLE_M);
    return Array.from({ length: count }, (_, n) => lerp(lap.alongM[i], toM, n / count));
  });
  stationsM.push(lap.lengthM);
  const widthsM = stationsM.map((atM) => roomAt(lap, index, atM));
  const last = widthsM.length - 1;
  const taper = (i: number, from: number) => {
    widthsM[i] = Math.min(widthsM[i], widthsM[from] + TAPER * lap.apartM(stationsM[i], stationsM[from]));
  };
  // It goes round twice, so that a taper carries across the start line.
  for (let round = 0; round < 2; round++) {
    for (let i = 1; i <= last; i++) taper(i, i - 1);
    if (lap.isClosed) taper(0, last);
    for (let i = last - 1; i >= 0; i--) taper(i, i + 1);
    if (lap.isClosed) taper(last, 0);
  }
  return lap.through(stationsM, (point, _, i) => ({ ...point, widthM: widthsM[i] }));
}
