import { smoothstepChords } from '../../core/geometry/vector.ts';
// A strip from here to there: what a road's `strips`, or its trackside, lays over a length of a run without splitting it.
// Those beside the carriageway change the roadside. Paved ones are in `paved-strips.ts`, and marks are only painted or stood up.

import { groupBy, listOf } from '../../core/collections/group-by.ts';
import { memoized, once } from '../../core/collections/memoized.ts';
import { lerp, smoothstep } from '../../core/geometry/vector.ts';
import type { RoadStrip } from '../../world/document/schema/road.ts';
import { MARK_KINDS, ROADSIDE_KINDS } from '../../world/document/strip-kinds.ts';
import type { Range } from '../plan/ranges.ts';
import { covering, without } from '../plan/ranges.ts';
import { blendRoadsides, type RoadsideKind, type RoadsideProfile, withStrip } from './roadside-profile.ts';
import { usualWidthM } from './section.ts';

/** What a strip is, without where it lies. */
export type StripLook = Omit<RoadStrip, 'side' | 'fromM' | 'toM' | 'taperM'>;

export interface LaidStrip extends Range {
  look: StripLook;
  /** Seen along the run. */
  side: -1 | 1;
  /** The lengths over which it grows at `fromM`, and shrinks at `toM`. Both lie within it. */
  tapersM: [number, number];
  /** Whether the road that lays it points against the run. */
  isReversed: boolean;
}

/** A taper is this many times as long as its strip is wide. */
const TAPER_PER_WIDTH = 3;
const LANE_TAPER_M = 50;
const SHORTEST_TAPER_M = 1;
/** A strip that takes another away tapers as one of this width does. */
const REMOVED_WIDTH_M = 2;
/** Strips that end and begin this near each other are one. */
export const JOINED_M = 0.05;
/** The outer edge of a taper is drawn to within this. */
const TAPER_STRAY_M = 0.15;

const isAmong = (kinds: readonly string[], { look }: LaidStrip) => kinds.includes(look.kind);
export const isRoadside = (strip: LaidStrip) => isAmong(ROADSIDE_KINDS, strip);
export const isMark = (strip: LaidStrip) => isAmong(MARK_KINDS, strip);

function widthOfM(look: StripLook): number {
  if (look.widthM !== undefined) return look.widthM || REMOVED_WIDTH_M;
  return look.points?.at(-1)?.[0] ?? usualWidthM(look.kind);
}

/** A strip over a length of a run, with the usual tapers unless they are given. */
export function laid(look: StripLook, side: -1 | 1, { fromM, toM }: Range, givenTaperM?: number): LaidStrip {
  const wishedM = givenTaperM ?? (look.kind === 'lane' ? LANE_TAPER_M : TAPER_PER_WIDTH * widthOfM(look));
  const taperM = Math.min(
    Math.max(look.kind === 'lane' ? LANE_TAPER_M / 4 : SHORTEST_TAPER_M, wishedM),
    (toM - fromM) / 2,
  );
  return { look, side, fromM, toM, tapersM: [taperM, taperM], isReversed: false };
}

/** A strip does not taper where it runs on into its like, or off the end of a run. */
export function joinedUp(strips: readonly LaidStrip[], lengthM: number, isClosed: boolean): LaidStrip[] {
  const alike = groupBy(strips, ({ look, side }) => JSON.stringify([side, Object.entries(look).sort()]));
  const meets = (aM: number, bM: number) =>
    Math.abs(aM - bM) < JOINED_M || (isClosed && Math.abs(Math.abs(aM - bM) - lengthM) < JOINED_M);
  const joined = new Map<LaidStrip, LaidStrip>();
  for (const group of alike.values()) {
    for (const strip of group) {
      const { fromM, toM, tapersM } = strip;
      const comesOn = (!isClosed && fromM < JOINED_M) || group.some((other) => meets(other.toM, fromM));
      const runsOn = (!isClosed && toM > lengthM - JOINED_M) || group.some((other) => meets(other.fromM, toM));
      joined.set(strip, {
        ...strip,
        fromM: fromM - (comesOn ? JOINED_M : 0),
        toM: toM + (runsOn ? JOINED_M : 0),
        tapersM: [comesOn ? 0 : tapersM[0], runsOn ? 0 : tapersM[1]],
      });
    }
  }
  return strips.map((strip) => joined.get(strip) as LaidStrip);
}

/** How much of a strip there is at a place, from 0 to 1. */
export function shareAt({ fromM, toM, tapersM }: LaidStrip, alongM: number): number {
  if (alongM < fromM || alongM > toM) return 0;
  const grown = (insideM: number, taperM: number) => (taperM > 0 ? smoothstep(insideM / taperM) : 1);
  return Math.min(grown(alongM - fromM, tapersM[0]), grown(toM - alongM, tapersM[1]));
}

/** Where a strip begins, is full, starts to shrink, and ends. */
export const taperEndsM = ({ fromM, toM, tapersM }: LaidStrip) => [fromM, fromM + tapersM[0], toM - tapersM[1], toM];

/** The places at which a strip's tapers begin, bend and end. */
export function taperStations({ look, fromM, toM, tapersM }: LaidStrip): number[] {
  const steps = Math.max(1, Math.round(smoothstepChords(widthOfM(look), TAPER_STRAY_M)));
  const tapers = [
    [fromM, fromM + tapersM[0]],
    [toM - tapersM[1], toM],
  ];
  return tapers.flatMap(([startM, endM]) =>
    endM > startM ? listOf(steps + 1, (i) => lerp(startM, endM, i / steps)) : [],
  );
}

/** Gives the roadside at a place on one side of a run, from that of the profile there. Later strips lie over earlier ones. */
export function roadsideWith(
  strips: readonly LaidStrip[],
): (plain: RoadsideProfile, alongM: number) => RoadsideProfile {
  const cutsM = strips.flatMap(taperEndsM);
  const zones = [...new Set([-Infinity, ...cutsM])]
    .sort((a, b) => a - b)
    .map((fromM, i, all) => {
      const own = once(() => strips.filter((strip) => strip.fromM <= fromM && strip.toM >= (all[i + 1] ?? Infinity)));
      const middleM = (fromM + all[i + 1]) / 2;
      // Where nothing tapers, every row shares one roadside, which is then laid out once.
      const evenly = memoized((plain: RoadsideProfile) => overlaid(plain, own(), middleM));
      return { fromM, own, middleM, evenly };
    });
  return (plain, alongM) => {
    const { own, middleM, evenly } = covering(zones, alongM);
    return own().every((strip) => shareAt(strip, middleM) === 1) ? evenly(plain) : overlaid(plain, own(), alongM);
  };
}

const overlaid = (plain: RoadsideProfile, strips: readonly LaidStrip[], alongM: number) =>
  strips.reduce((roadside, strip) => {
    const own = { ...strip.look, kind: strip.look.kind as RoadsideKind };
    return blendRoadsides(roadside, withStrip(roadside, own), shareAt(strip, alongM));
  }, plain);

/** The marks of a kind, less the lengths from which a later one with no width takes them away. */
export function marksOf(strips: readonly LaidStrip[], kind: (typeof MARK_KINDS)[number]): LaidStrip[] {
  const own = strips.filter(({ look }) => look.kind === kind);
  return own.flatMap((strip, i) => {
    if (strip.look.widthM === 0) return [];
    const later = own.slice(i + 1).filter(({ side }) => side === strip.side);
    return without(strip, later).map((range) => ({ ...strip, ...range }));
  });
}
