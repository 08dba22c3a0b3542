import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { Span } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';
import { haveSameShape } from './section.ts';
import { type Band, bandsBetween, bordersOf, greatestShiftM, type Stretch } from './stretch.ts';

/** Roads in a row that share a section. `first` gives the section, and the node where they begin. */
interface Group {
  first: Span;
  section: Span['section'];
  fromM: number;
  toM: number;
}

interface Blend {
  bands: Band[];
  /** The room that it may take. */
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
  let groups = merged(
    run.spans.map((first) => ({ first, section: first.section, fromM: first.fromM, toM: first.toM })),
  );
  for (;;) {
    const blends = groups.slice(1).map((after, i): Blend => {
      const bands = bandsBetween(groups[i].section, after.section, after.first.entry?.stored.laneChangeSide);
      return {
        bands,
        earliestM: i === 0 ? freeFromM : shown(groups[i])[0] + shownM(groups[i]) / 2 + END_MARGIN_M,
        latestM: i === groups.length - 2 ? freeToM : shown(after)[0] + shownM(after) / 2 - END_MARGIN_M,
        // A smooth step of h over L bends at a radius of L² / 6h; this keeps that above 7 m.
        leastM: Math.max(2, Math.sqrt(42 * greatestShiftM(bands))),
      };
    });
    const isCramped = (blend?: Blend) => blend !== undefined && blend.latestM - blend.earliestM < blend.leastM;
    const [weakest] = groups
      .filter((group, i) => shownM(group) < SHORTEST_SECTION_M || isCramped(blends[i - 1]) || isCramped(blends[i]))
      .sort((a, b) => shownM(a) - shownM(b));
    if (!weakest || groups.length === 1) return stretchesOf(groups, blends);
    groups = merged(without(groups, groups.indexOf(weakest)));
    // A closed run must end as it begins.
    if (run.isClosed && !haveSameShape(groups[0].section, groups[groups.length - 1].section)) {
      const longest = groups.reduce((best, group) => (shownM(group) > shownM(best) ? group : best));
      groups = [{ ...longest, fromM: 0, toM: run.lengthM }];
    }
  }
}

function merged(groups: Group[]): Group[] {
  const kept: Group[] = [];
  for (const group of groups) {
    const last = kept.at(-1);
    if (last && haveSameShape(last.section, group.section)) last.toM = group.toM;
    else kept.push(group);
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

const evenly = weaklyMemoized((section: Span['section']) => {
  const bands = bandsBetween(section, section);
  return { bands, evenBordersM: bordersOf(bands, 0) };
});

function stretchesOf(groups: Group[], blends: Blend[]): Stretch[] {
  const stretches: Stretch[] = [];
  const keep = ({ section }: Group, toM: number) => {
    const fromM = stretches.at(-1)?.toM ?? 0;
    if (toM <= fromM) return;
    const { bands, evenBordersM } = evenly(section);
    stretches.push({ fromM, toM, from: section, to: section, bands, evenBordersM });
  };
  for (const [i, { bands, earliestM, latestM, leastM }] of blends.entries()) {
    const [before, after] = [groups[i], groups[i + 1]];
    const wishedM = after.first.entry?.stored.transitionM ?? fairLengthM(bands, before.first, after.first);
    const lengthM = clamp(wishedM, leastM, latestM - earliestM);
    const fromM = clamp(after.fromM - lengthM / 2, earliestM, latestM - lengthM);
    keep(before, fromM);
    const joint = after.first.entry?.id ?? after.first.road.id;
    stretches.push({ fromM, toM: fromM + lengthM, from: before.section, to: after.section, bands, joint });
  }
  keep(groups[groups.length - 1], groups[groups.length - 1].toM);
  return stretches;
}

/** Faster roads taper more gently. */
function fairLengthM(bands: Band[], before: Span, after: Span): number {
  const speedMps = Math.min(before.road.speedMps, after.road.speedMps);
  const changeM = Math.max(greatestShiftM(bands), ...bands.map((band) => Math.abs(band.toWidthM - band.fromWidthM)));
  return clamp(changeM * (3 + 0.6 * speedMps), 12, 120);
}
