import { clamp } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/ranges.ts';
import { covering } from '../plan/ranges.ts';
import type { Span } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';
import { keyedStretches } from './keyed-stretches.ts';
import { haveSameShape, NO_WIDTH_M } from './section.ts';
import type { Blend } from './stretch.ts';
import { bandsBetween, changesLanes, evenStretch, greatestShiftM, type Stretch, sectionIn } from './stretch.ts';

/** Roads in a row that need no transition between them. `first` gives the node where they begin. */
interface Group extends Range {
  first: Span;
  /** One, unless via points give sections. The first and the last hold for as far as the group reaches. */
  stretches: Stretch[];
}

/** The room that the transition between two groups may take, and the least that it needs. */
interface Room {
  earliestM: number;
  latestM: number;
  leastM: number;
}

/** A section that would show for less than this is left out. */
const SHORTEST_SECTION_M = 3;
/** Every transition has a little plain road on each side. */
const END_MARGIN_M = 0.6;

/**
 * Lays out the sections of a run, and the transitions between them, within the length that its junctions leave free.
 * A section with no room for its transitions gives way to its neighbours.
 */
export function layStretches(run: Run): Stretch[] {
  const freeFromM = run.arms[0].setbackM + END_MARGIN_M;
  const freeToM = run.lengthM - run.arms[1].setbackM - END_MARGIN_M;
  const shown = (group: Group) => [Math.max(group.fromM, freeFromM), Math.min(group.toM, freeToM)];
  const shownM = (group: Group) => shown(group)[1] - shown(group)[0];
  const free = { fromM: freeFromM, toM: freeToM };
  let groups = merged(
    run.spans.map((first) => ({
      first,
      stretches: keyedStretches(first, free) ?? [evenStretch(first.section, first)],
      fromM: first.fromM,
      toM: first.toM,
    })),
  );
  for (;;) {
    const rooms = groups.slice(1).map((after, i): Room => {
      const before = groups[i];
      const earliestM = i === 0 ? freeFromM : shown(before)[0] + shownM(before) / 2 + END_MARGIN_M;
      const latestM = i === groups.length - 2 ? freeToM : shown(after)[0] + shownM(after) / 2 - END_MARGIN_M;
      return {
        earliestM: Math.max(earliestM, (before.stretches.findLast(changesLanes)?.toM ?? -Infinity) + END_MARGIN_M),
        latestM: Math.min(latestM, (after.stretches.find(changesLanes)?.fromM ?? Infinity) - END_MARGIN_M),
        // A smooth step of h over L bends at a radius of L² / 6h; this keeps that above 7 m.
        leastM: Math.max(2, Math.sqrt(42 * greatestShiftM(blendOf(before, after)))),
      };
    });
    const isCramped = (room?: Room) => room !== undefined && room.latestM - room.earliestM < room.leastM;
    const [weakest] = groups
      .filter((group, i) => shownM(group) < SHORTEST_SECTION_M || isCramped(rooms[i - 1]) || isCramped(rooms[i]))
      .sort((a, b) => shownM(a) - shownM(b));
    if (!weakest || groups.length === 1) return stretchesOf(groups, rooms);
    groups = merged(without(groups, groups.indexOf(weakest)));
    // A closed run must end as it begins.
    if (run.isClosed && !haveSameShape(sectionAt(groups[0], 0), sectionAt(groups[groups.length - 1], run.lengthM))) {
      const longest = groups.reduce((best, group) => (shownM(group) > shownM(best) ? group : best));
      groups = [
        {
          ...longest,
          stretches: [evenStretch(sectionAt(longest, longest.fromM), longest)],
          fromM: 0,
          toM: run.lengthM,
        },
      ];
    }
  }
}

const sectionAt = ({ stretches }: Group, alongM: number) => sectionIn(covering(stretches, alongM), alongM);

function blendOf(before: Group, after: Group, fromM = before.toM, toM = after.fromM): Blend {
  const [from, to] = [sectionAt(before, fromM), sectionAt(after, toM)];
  return { from, to, bands: bandsBetween(from, to, after.first.entry?.stored.laneChangeSide) };
}

function merged(groups: Group[]): Group[] {
  const kept: Group[] = [];
  for (const group of groups) {
    const last = kept.at(-1);
    if (!last || !haveSameShape(sectionAt(last, last.toM), sectionAt(group, group.fromM))) {
      kept.push(group);
      continue;
    }
    const runsOn = last.stretches.at(-1)?.evenBordersM && group.stretches[0].evenBordersM;
    last.stretches.push(...group.stretches.slice(runsOn ? 1 : 0));
    last.toM = group.toM;
  }
  return kept;
}

function without(groups: Group[], index: number): Group[] {
  const [before, gone, after] = [groups[index - 1], groups[index], groups[index + 1]];
  const meetM = before && after ? (gone.fromM + gone.toM) / 2 : before ? gone.toM : gone.fromM;
  if (before) before.toM = meetM;
  if (after) after.fromM = meetM;
  return groups.toSpliced(index, 1);
}

function stretchesOf(groups: Group[], rooms: Room[]): Stretch[] {
  const stretches: Stretch[] = [];
  const keep = (group: Group, endM: number) => {
    for (const [i, own] of group.stretches.entries()) {
      const reachedM = stretches.at(-1)?.toM ?? 0;
      const nextM = Math.min(endM, group.stretches[i + 1]?.fromM ?? endM);
      // A taper keeps its own length, and plain road fills what the group has gained beside it.
      const [fromM, toM] = changesLanes(own) ? [own.fromM, own.toM] : [reachedM, nextM];
      if (fromM > reachedM + NO_WIDTH_M) stretches.push(evenStretch(own.from, { fromM: reachedM, toM: fromM }));
      if (toM > reachedM) stretches.push({ ...own, fromM: stretches.at(-1)?.toM ?? 0, toM });
      if (nextM > toM + NO_WIDTH_M) stretches.push(evenStretch(own.to, { fromM: toM, toM: nextM }));
    }
  };
  for (const [i, { earliestM, latestM, leastM }] of rooms.entries()) {
    const [before, after] = [groups[i], groups[i + 1]];
    const wishedM =
      after.first.entry?.stored.transitionM ?? fairLengthM(blendOf(before, after), before.first, after.first);
    const lengthM = clamp(wishedM, leastM, latestM - earliestM);
    const fromM = clamp(after.fromM - lengthM / 2, earliestM, latestM - lengthM);
    keep(before, fromM);
    const joint = after.first.entry?.id ?? after.first.road.id;
    stretches.push({ fromM, toM: fromM + lengthM, ...blendOf(before, after, fromM, fromM + lengthM), joint });
  }
  keep(groups[groups.length - 1], groups[groups.length - 1].toM);
  return stretches;
}

/** Faster roads taper more gently. */
function fairLengthM(blend: Blend, before: Span, after: Span): number {
  const speedMps = Math.min(before.road.speedMps, after.road.speedMps);
  const changeM = Math.max(
    greatestShiftM(blend),
    ...blend.bands.map((band) => Math.abs(band.toWidthM - band.fromWidthM)),
  );
  return taperLengthM(changeM, speedMps);
}

/** The length over which a lane or an edge moves sideways by `changeM`. */
export const taperLengthM = (changeM: number, speedMps: number) => clamp(changeM * (3 + 0.6 * speedMps), 12, 120);
