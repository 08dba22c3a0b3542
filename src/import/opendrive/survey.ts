// Follows each lane and paved strip from station to station, whatever its number in the file, so that all stations have the
// same bands. A band that is not there at a station has no width.

import { pairUp } from '../../roads/profile/pair-up.ts';
import { MIN_LANE_WIDTH_M } from '../../roads/profile/section.ts';
import type { Strip } from '../../world/document/schema/profile.ts';
import type { PlacedStrip } from './cross-section.ts';
import type { DriveOn, Way } from './source-lane.ts';
import type { Station } from './stations.ts';

export interface SurveyBand {
  kind: Strip['kind'] | 'median';
  /** -1 left of the centre line, 1 right of it, 0 the median. */
  side: -1 | 0 | 1;
}

export interface Survey {
  stations: Station[];
  /** From left to right. */
  bands: SurveyBand[];
  /** For each station, how far right of it the borders of the bands lie. */
  bordersM: number[][];
  /** For each station, the source of each band that is a lane there. */
  lanes: (PlacedStrip | undefined)[][];
}

/** Two lanes at stations in a row are one if their borders differ by less than this in all. */
const SAME_LANE_M = 2.2;
const MOST_PAVED_STRIPS = 8;
const NO_GAP_M = 0.03;

const apartM = (a: PlacedStrip, b: PlacedStrip) => Math.abs(a.leftM - b.leftM) + Math.abs(a.rightM - b.rightM);

/** For each station, the track of each of its lanes on one side; and all tracks in order, from the centre outward. */
function tracksOf(stations: readonly Station[], half: number): { order: number[]; tracks: number[][] } {
  const order: number[] = [];
  const tracks: number[][] = [];
  const outwardM = ({ leftM, rightM }: PlacedStrip) => (half > 0 ? 1 : -1) * (leftM + rightM);
  let [before, last]: [PlacedStrip[], number[]] = [[], []];
  for (const { halves } of stations) {
    const { lanes } = halves[half];
    const own = matched(before, lanes).map((index) => last[index] ?? -1);
    for (const [i, lane] of lanes.entries()) {
      if (own[i] >= 0) continue;
      const next = own.slice(i).find((track) => track >= 0);
      let at = i > 0 ? order.indexOf(own[i - 1]) + 1 : 0;
      const end = next === undefined ? order.length : order.indexOf(next);
      // It lies beyond the lanes that have just ended inside it, and takes the place of one that ended long ago.
      for (let k = at; k < end; k++)
        if (last.includes(order[k]) && outwardM(before[last.indexOf(order[k])]) < outwardM(lane)) at = k + 1;
      if (at === end || last.includes(order[at])) order.splice(at, 0, order.length);
      own[i] = order[at];
    }
    tracks.push(own);
    if (lanes.length > 0) [before, last] = [lanes, own];
  }
  return { order, tracks };
}

/** For each lane, the index of the one before that it continues, or -1. If none lines up, they all moved together. */
function matched(before: readonly PlacedStrip[], lanes: readonly PlacedStrip[]): number[] {
  let first = 0;
  const indices = lanes.map((lane) => {
    const rest = before.slice(first);
    const same = rest.find((other) => other.lane === lane.lane);
    const nearest = same ?? rest.sort((a, b) => apartM(a, lane) - apartM(b, lane))[0];
    const isOwn =
      same ||
      (nearest &&
        apartM(nearest, lane) < SAME_LANE_M &&
        lanes.every((other) => apartM(nearest, other) >= apartM(nearest, lane)));
    if (isOwn) first = before.indexOf(nearest) + 1;
    return isOwn ? first - 1 : -1;
  });
  return indices.some((index) => index >= 0) ? indices : lanes.map((_, i) => (i < before.length ? i : -1));
}

/** The kinds of paved strip beyond the lanes of one side, in an order that holds those of every station. */
function pavedKindsOf(stations: readonly Station[], half: number): Strip['kind'][] {
  const patterns = new Map(
    stations.map(({ halves }) => halves[half].paved.map(({ kind }) => kind)).map((kinds) => [kinds.join(), kinds]),
  );
  return [...patterns.values()]
    .reduce((all, kinds) => pairUp(all, kinds, String, () => 0).map(({ either }) => either))
    .slice(0, MOST_PAVED_STRIPS);
}

export function surveyOf(stations: Station[]): Survey {
  const sides = ([-1, 1] as const).map((side, half) => ({
    side,
    half,
    ...tracksOf(stations, half),
    paved: pavedKindsOf(stations, half),
  }));
  // Each side is worked out as distances outward from the line.
  const rows = stations.map(({ halves }, at) =>
    sides.map(({ side, half, order, tracks, paved }) => {
      const spanOf = ({ leftM, rightM }: PlacedStrip) => (side < 0 ? [-rightM, -leftM] : [leftM, rightM]);
      const { lanes } = halves[half];
      const facing = halves[1 - half].lanes[0];
      let outM = lanes[0] ? spanOf(lanes[0])[0] : facing ? spanOf(facing)[1] : 0;
      const outsM = [outM];
      const sources = order.flatMap((track, i) => {
        const lane = lanes[tracks[at].indexOf(track)];
        const [innerM, outerM] = lane ? spanOf(lane) : [outM, outM];
        if (i > 0) outsM.push(innerM - outM > NO_GAP_M ? innerM : outM);
        outM = Math.max(outM, outerM);
        outsM.push(outM);
        return i > 0 ? [undefined, lane] : [lane];
      });
      const strips = [...halves[half].paved];
      for (const kind of paved) {
        if (strips[0]?.kind === kind) outM += Math.min(50, strips.shift()?.widthM ?? 0);
        outsM.push(outM);
        sources.push(undefined);
      }
      return { bordersM: outsM.map((ownM) => side * ownM), sources };
    }),
  );
  const [left, right] = sides.map(({ side, order, paved }) =>
    [...order.flatMap((_, i) => (i > 0 ? (['divider', 'lane'] as const) : (['lane'] as const))), ...paved].map(
      (kind) => ({ kind, side }),
    ),
  );
  return {
    stations,
    bands: [...left.reverse(), { kind: 'median', side: 0 }, ...right],
    bordersM: rows.map(([own, other]) => [...own.bordersM.reverse(), ...other.bordersM]),
    lanes: rows.map(([own, other]) => [...own.sources.reverse(), undefined, ...other.sources]),
  };
}

export const bandWidthM = ({ bordersM }: Survey, station: number, band: number) =>
  bordersM[station][band + 1] - bordersM[station][band];

/** Whether a car fits in a band at a station. */
export const isOpen = (survey: Survey, station: number, band: number) =>
  survey.bands[band].kind === 'lane' && bandWidthM(survey, station, band) > MIN_LANE_WIDTH_M - 1e-6;

/** The bands that are lanes one way, from the driver's left to right. */
export function laneBands({ bands }: Survey, way: Way, driveOn: DriveOn): number[] {
  const side = driveOn === 'right' ? way : -way;
  const own = [...bands.keys()].filter((i) => bands[i].kind === 'lane' && bands[i].side === side);
  return way > 0 ? own : own.reverse();
}
