// What lies beside a circuit by default: kerbs, and with `trackside` barriers, fences, trees and grandstands, and the
// run-off, tyre wall and boards that each bend's speed calls for.

import { clamp } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/ranges.ts';
import { without } from '../plan/ranges.ts';
import type { Span } from '../plan/run-plan.ts';
import { type LaidStrip, laid, type StripLook } from '../profile/laid-strips.ts';
import { usualWidthM } from '../profile/section.ts';
import type { Run } from '../run.ts';
import { bendsOf, type TrackBend } from './bends.ts';
import { startLinesOf } from './start-lines.ts';

/** Cars run wide for this far after a bend. */
const EXIT_M = 25;
/** Kerbs with less than this between them are one. */
const KERB_GAP_M = 12;
/** Run-off is as deep as a car needs to stop from the speed of its approach, at this rate, once it has lost half its energy. */
const RUN_OFF = { stoppingMps2: 30, leastM: 6, mostM: 32, beforeM: 15, afterS: 1.5 };
/** Beside a bend this fast the run-off is asphalt, since gravel would roll a car over. */
const ASPHALT_FROM_MPS = 36;
const FUNNEL_M = 40;
const TYRES_FROM_M = 12;
/** A bend gets braking boards if cars lose this much speed for it, after this long a straight. */
const BOARDS = { slowingMps: 18, straightM: 170 };
/** About how far from the asphalt the fence stands, and how many times that the barriers may end from an apex. */
const BARRIERS_ASIDE_M = 10;
const MOST_MITRE = 3;
const TREES: StripLook = { kind: 'trees' };
/** The grandstands at a grid reach this far behind the start line, and this far past it. */
const STANDS_M = { behind: 132, past: 60 };
export const BARRIERS: StripLook[] = [
  { kind: 'run-off', material: 'grass', widthM: 3.5 },
  { kind: 'guard-rail', heightM: 0.95 },
  { kind: 'fence', heightM: 3 },
];

export const tracksideOf = ({ road }: Pick<Span, 'road'>) => road.stored.trackside ?? road.profile.trackside;

/** The strips that the roads of a run ask for by their `kerbs` and their `trackside`. */
export function circuitStrips(run: Run): LaidStrip[] {
  const raced = run.spans.filter((span) => span.road.profile.kerbs || tracksideOf(span) === 'circuit');
  if (raced.length === 0) return [];
  const { scale } = raced[0].road.profile;
  const isBackward = run.arms[0].lanesOut === 0;
  const bends = bendsOf(run, isBackward, scale);
  // Bends count the way that cars go. On a loop a strip may run past the seam, and then comes round again.
  const alongRun = (strip: LaidStrip): LaidStrip[] => {
    const { fromM, toM, side, tapersM } = strip;
    const turned = { fromM: run.lengthM - toM, toM: run.lengthM - fromM, side: -side, tapersM: tapersM.toReversed() };
    const own = isBackward ? ({ ...strip, ...turned, isReversed: true } as LaidStrip) : strip;
    return (run.isClosed ? [-1, 0, 1] : [0])
      .map((lap) => ({ ...own, fromM: own.fromM + lap * run.lengthM, toM: own.toM + lap * run.lengthM }))
      .filter((copy) => copy.toM > 0 && copy.fromM < run.lengthM);
  };
  const dressed = run.spans.filter((span) => tracksideOf(span) === 'circuit');
  const kerbed = run.spans.filter(({ road }) => road.profile.kerbs);
  const allRound = dressed.flatMap((span) =>
    ([-1, 1] as const).flatMap((side) =>
      (scale < 1 ? BARRIERS : [...BARRIERS, TREES]).map((look) => laid(scaled(look, scale), side, span)),
    ),
  );
  const ofBends = bends.flatMap((bend, i) => {
    const [last, next] = [-1, 1].map((step) => {
      const laps = Math.floor((i + step) / bends.length);
      const other = bends[i + step - laps * bends.length];
      const byM = laps * run.lengthM;
      return laps === 0 || run.isClosed ? { ...other, toM: other.toM + byM, apexM: other.apexM + byM } : undefined;
    });
    // A model has no room for more than its barriers.
    return scale < 1 ? [] : outsideOf(bend, last, next);
  });
  const halfWidthM = raced[0].section.widthM / 2;
  const stands = startLinesOf(run).flatMap(({ node, alongM }) => {
    const lineM = isBackward ? run.lengthM - alongM : alongM;
    const range = { fromM: lineM - STANDS_M.behind, toM: lineM + STANDS_M.past };
    return node.gridSlots && scale === 1
      ? ([-1, 1] as const).map((side) => laid({ kind: 'grandstand' }, side, range))
      : [];
  });
  return [
    ...within(run, kerbsOf(bends, scale).flatMap(alongRun), kerbed),
    ...allRound,
    ...within(
      run,
      [...ofBends, ...(scale < 1 ? [] : bends.flatMap((bend) => insideOf(bend, halfWidthM))), ...stands].flatMap(
        alongRun,
      ),
      dressed,
    ),
    ...dressed.filter(({ road }) => road.stored.structure).flatMap(funnelsOf),
  ];
}

const scaled = (look: StripLook, scale: number): StripLook =>
  scale === 1
    ? look
    : {
        ...look,
        widthM: (look.widthM ?? usualWidthM(look.kind)) * scale,
        heightM: look.heightM && look.heightM * scale,
      };

/** The parts of some strips that lie on some spans. */
function within(run: Run, strips: readonly LaidStrip[], spans: readonly Span[]): LaidStrip[] {
  const others = run.spans.filter((span) => !spans.includes(span));
  return strips.flatMap((strip) =>
    without(strip, others).map((range) => ({
      ...laid(strip.look, strip.side, range, strip.tapersM[0]),
      isReversed: strip.isReversed,
    })),
  );
}

/** The barriers draw in to meet the parapets of a bridge, or the walls of a tunnel. */
function funnelsOf({ fromM, toM }: Span): LaidStrip[] {
  const range = { fromM: fromM - FUNNEL_M, toM: toM + FUNNEL_M };
  return ([-1, 1] as const).flatMap((side) =>
    (['run-off', 'tyre-wall', 'verge'] as const).map((kind) => laid({ kind, widthM: 0 }, side, range, FUNNEL_M)),
  );
}

/** Kerbs line the inside of each bend, and the outside where cars leave it. */
function kerbsOf(bends: readonly TrackBend[], scale: number): LaidStrip[] {
  return ([-1, 1] as const).flatMap((side) => {
    const kept: Range[] = [];
    for (const { fromM, toM, turnRad } of bends) {
      const exitM = EXIT_M * scale;
      const own =
        turnRad * side > 0 ? { fromM, toM } : { fromM: toM - Math.min(exitM, (toM - fromM) / 2), toM: toM + exitM };
      const last = kept.at(-1);
      if (last && own.fromM - last.toM < KERB_GAP_M * scale) last.toM = Math.max(last.toM, own.toM);
      else kept.push(own);
    }
    return kept.map((range) => laid({ kind: 'kerb' }, side, range));
  });
}

/** Inside a tight bend, the barriers of the way in and of the way out meet well short of the apex. They end there. */
function insideOf({ apexM, radiusM, turnRad }: TrackBend, halfWidthM: number): LaidStrip[] {
  const lackM = halfWidthM + BARRIERS_ASIDE_M - radiusM;
  if (lackM <= 0) return [];
  const halfRad = Math.min(Math.abs(turnRad) / 2, Math.atan(MOST_MITRE));
  const halfM = radiusM * halfRad + lackM * Math.tan(halfRad);
  const range = { fromM: apexM - halfM, toM: apexM + halfM };
  return (['tyre-wall', 'guard-rail', 'fence'] as const).map((kind) =>
    laid({ kind, widthM: 0 }, turnRad > 0 ? 1 : -1, range, 1),
  );
}

function outsideOf(bend: TrackBend, last: TrackBend | undefined, next: TrackBend | undefined): LaidStrip[] {
  const { fromM, toM, turnRad, approachMps, apexMps } = bend;
  const straightM = fromM - (last?.toM ?? 0);
  const side = turnRad > 0 ? -1 : 1;
  const widthM = Math.round(clamp(approachMps ** 2 / (4 * RUN_OFF.stoppingMps2), RUN_OFF.leastM, RUN_OFF.mostM));
  const taperM = 1.6 * widthM;
  // In a chicane, it stops where its side becomes the inside of the other bend.
  const insideM = (other: TrackBend | undefined) => (other && other.turnRad * turnRad < 0 ? other.apexM : undefined);
  const range = {
    fromM: Math.max(fromM - RUN_OFF.beforeM - taperM, insideM(last) ?? -Infinity),
    toM: Math.min(toM + RUN_OFF.afterS * apexMps + taperM, insideM(next) ?? Infinity),
  };
  const material = apexMps >= ASPHALT_FROM_MPS ? 'asphalt' : 'gravel';
  const strips = [laid({ kind: 'run-off', material, widthM }, side, range, taperM)];
  if (widthM >= TYRES_FROM_M)
    strips.push(
      laid({ kind: 'tyre-wall' }, side, {
        fromM: Math.max(range.fromM, fromM - RUN_OFF.beforeM),
        toM: Math.max(toM, range.toM - taperM / 2),
      }),
    );
  if (approachMps - apexMps > BOARDS.slowingMps && straightM > BOARDS.straightM)
    strips.push(laid({ kind: 'braking-boards' }, side, { fromM: fromM - Math.min(straightM, 210), toM: fromM }));
  return strips;
}
