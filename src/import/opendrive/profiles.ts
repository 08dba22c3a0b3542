import { listOf } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { clamp, toDecimals } from '../../core/geometry/vector.ts';
import { MIN_LANE_WIDTH_M } from '../../roads/profile/section.ts';
import type { Profile, Strip } from '../../world/document/schema/profile.ts';
import type { Road, SectionWidths } from '../../world/document/schema/road.ts';
import { ALL_TRAFFIC } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import { pavedKindOf } from './cross-section.ts';
import type { Look } from './looks.ts';
import type { DriveOn } from './source-lane.ts';
import type { Street } from './streets.ts';
import { bandWidthM } from './survey.ts';

const MOST_LANES = 12;
const LEAST_STRIP_M = 0.05;

/** The bands of a street that one of its roads has, and how that road stores them. */
export interface RoadBands {
  keys: Pick<Road, 'profile' | 'lanesForward' | 'lanesBackward' | 'accessForward' | 'accessBackward'>;
  /** The section at a station, as a list of numbers: the centre, the median, and the widths on the left and on the right. */
  valuesAt(station: number): number[];
  sectionOf(values: readonly number[]): SectionWidths;
  /** The road's `section`, where all its stations have these values and its profile alone would not give them. */
  evenSection(values: readonly number[]): SectionWidths | undefined;
}

/** The profiles of a world, one for each different cross-section. */
export class Profiles {
  readonly #names = new Map<string, string>();
  readonly #driveOn: DriveOn;

  constructor(driveOn: DriveOn) {
    this.#driveOn = driveOn;
  }

  toRecord(): Record<string, Profile> {
    return Object.fromEntries([...this.#names].map(([key, name]) => [name, JSON.parse(key)]));
  }

  /** For the road between two stations of a street. */
  bandsOf(street: Street, first: number, last: number, look: Look): RoadBands {
    const { bands, bordersM } = street;
    const indices = listOf(last - first + 1, (i) => first + i);
    const widestAt = bands.map((_, band) =>
      indices.reduce((a, b) => (bandWidthM(street, b, band) > bandWidthM(street, a, band) ? b : a)),
    );
    const widestM = (band: number) => toCm(Math.min(50, bandWidthM(street, widestAt[band], band)));
    const median = bands.findIndex(({ side }) => side === 0);
    const [left, right] = [-1, 1].map((side) => {
      const own = [...bands.keys()].filter((band) => bands[band].side === side && widestM(band) >= LEAST_STRIP_M);
      if (side < 0) own.reverse();
      // A lane's place is kept by a strip inside it only while that lane is there.
      const firstLane = own.findIndex((band) => bands[band].kind === 'lane');
      return own.slice(Math.max(0, firstLane));
    });
    const lanesOf = (own: number[]) => own.filter((band) => bands[band].kind === 'lane');
    // Lanes beyond a strip of another kind are strips of the profile.
    const countOf = (own: number[]) =>
      Math.min(
        MOST_LANES,
        [...own, median].findIndex((band) => bands[band].kind !== 'lane'),
      );
    const stripsOf = (own: number[], half: number): Strip[] => [
      ...own
        .slice(countOf(own))
        .map((band) => ({ kind: this.#kindOf(street, widestAt[band], band), widthM: widestM(band) })),
      ...look.roadsides[half].map(({ kind, widthM }) => ({ kind, widthM: toCm(widthM) })),
    ];
    const lanes = lanesOf([...left, ...right]);
    const laneWidthM = clamp(widestM(lanes[0]), MIN_LANE_WIDTH_M, 30);
    const hasMedian = street.ways.length > 1 && widestM(median) >= LEAST_STRIP_M;
    const key = JSON.stringify({
      laneWidthM,
      ...(hasMedian && {
        median: { kind: look.hasRaisedMedian ? 'raised-median' : 'divider', widthM: widestM(median) },
      }),
      left: stripsOf(left, 0),
      right: stripsOf(right, 1),
      crown: 0,
      ...look.lines,
    } satisfies Profile);
    const profile = this.#names.get(key) ?? `section-${this.#names.size + 1}`;
    this.#names.set(key, profile);

    const [forward, backward] = this.#driveOn === 'right' ? [right, left] : [left, right];
    const accessOf = (own: number[]) => {
      const list = lanesOf(own).map((band) => street.lanes[widestAt[band]][band]?.lane.access ?? ALL_TRAFFIC);
      return this.#driveOn === 'right' ? list : list.reverse();
    };
    const access = Object.entries({ accessForward: accessOf(forward), accessBackward: accessOf(backward) });
    const sectionOf = ([centreM, medianM, ...widthsM]: readonly number[]): SectionWidths => ({
      centreM,
      ...(hasMedian && { medianM }),
      ...(left.length > 0 && { leftM: widthsM.slice(0, left.length) }),
      ...(right.length > 0 && { rightM: widthsM.slice(left.length) }),
    });
    return {
      keys: {
        profile,
        lanesForward: countOf(forward),
        lanesBackward: countOf(backward),
        ...Object.fromEntries(access.filter(([, list]) => list.some((one) => one !== ALL_TRAFFIC))),
      },
      valuesAt(station) {
        const borders = bordersM[station];
        const innerOf = (own: number[], side: number) =>
          lanesOf(own).length > 0 ? borders[own[0] + (side < 0 ? 1 : 0)] : undefined;
        const [leftM, rightM] = [innerOf(left, -1), innerOf(right, 1)];
        const centreM = ((leftM ?? rightM ?? 0) + (rightM ?? leftM ?? 0)) / 2;
        const widthsM = [...left, ...right].map((band) => Math.min(50, bandWidthM(street, station, band)));
        return [centreM, hasMedian ? clamp((rightM ?? 0) - (leftM ?? 0), 0, 50) : 0, ...widthsM].map((value) =>
          toDecimals(value, 3),
        );
      },
      sectionOf,
      evenSection(values) {
        const [centreM, medianM, ...widthsM] = values;
        const usualM = [
          hasMedian ? widestM(median) : 0,
          ...[left, right].flatMap((own) => own.map((band, i) => (i < countOf(own) ? laneWidthM : widestM(band)))),
        ];
        if (!isSame([medianM, ...widthsM], usualM)) return sectionOf(values);
        const middleM = widthsM.reduce((sum, widthM, i) => sum + ((i < left.length ? -1 : 1) * widthM) / 2, centreM);
        return Math.abs(middleM) < 1e-6 ? undefined : { centreM };
      },
    };
  }

  /** A strip between two lanes is hatched, unless it is for bicycles or parking. */
  #kindOf({ stations, bands, bordersM }: Street, station: number, band: number): Strip['kind'] {
    const { kind } = bands[band];
    if (kind !== 'divider') return kind as Strip['kind'];
    const middleM = (bordersM[station][band] + bordersM[station][band + 1]) / 2;
    const strip = stations[station].strips.find(({ leftM, rightM }) => leftM <= middleM && middleM < rightM);
    return strip && pavedKindOf(strip) !== 'shoulder' ? pavedKindOf(strip) : kind;
  }
}
