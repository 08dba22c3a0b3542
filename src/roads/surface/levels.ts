import type { Ground } from '../../world/built/footprint.ts';
import type { GradeSeparation } from '../heights/grade-separations.ts';
import { CLEARANCE_M } from '../heights/meeting-rows.ts';
import { covering, overlapM } from '../plan/ranges.ts';
import type { Level, LevelRange, RunLevels } from '../plan/run-plan.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import { middleOf, type Reach, type Run } from '../run.ts';

const PROBE_STEP_M = 4;
/** The ground alone makes no bridge or tunnel shorter than this, and leaves no shorter gap between two. */
const SHORTEST_STRUCTURE_M = 16;
const SHORTEST_GAP_M = 6;
/** A deck reaches past the road below by this for each metre of height, to leave room for the slope. */
const SPAN_PER_RISE = 1.3;

/** Which parts of each run lie on the ground, on a deck, or in a tunnel. */
export function solveLevels(
  runs: readonly Run[],
  separations: readonly GradeSeparation[],
  ground?: Ground,
): RunLevels[] {
  for (const run of runs) {
    for (const range of ground ? structuresFromGround(run, ground) : []) setLevel(run, range);
    for (const { road, fromM, toM } of run.spans) {
      const { structure } = road.stored;
      if (structure) setLevel(run, { fromM, toM, level: structure === 'bridge' ? 'deck' : 'tunnel' });
    }
  }
  const isTunnel = (reach: Reach) => shareOf([reach], 'tunnel') > 0;
  const needed = separations.map(({ upper, lower }) => {
    const isBored = isTunnel(upper) || (isTunnel(lower) && shareOf([upper], 'deck') < 0.5);
    const [own, other] = isBored ? [lower, upper] : [upper, lower];
    const besideM = Math.max(
      ...([-1, 1] as const).map((side) => roadsideWidthM(other.run.roadsideAt(middleOf(other), side))),
    );
    const marginM = besideM + (isBored ? 1 : SPAN_PER_RISE * CLEARANCE_M);
    upper.run.levels.overRoads.push({ fromM: upper.fromM, toM: upper.toM });
    return { level: isBored ? ('tunnel' as const) : ('deck' as const), marginM, ...own };
  });
  for (const { run, fromM, toM, level, marginM } of needed) {
    // A deck that is tagged already ends where the map says.
    const byM = shareOf([{ run, fromM, toM }], level) > 0.5 ? 1 : marginM;
    setLevel(run, { fromM: fromM - byM, toM: toM + byM, level });
    run.levels.needs.push({ fromM, toM, level });
  }
  return runs.map(({ levels }) => ({ ...levels, ranges: withoutShortGaps(levels.ranges) }));
}

export const levelAt = (run: Run, alongM: number) => covering(run.levels.ranges, alongM).level;

/** A shared surface is on one level: the one that a crossing needs, or else that of most of it. */
export function levelOfPatch(reaches: readonly Reach[]): Level {
  const structures = ['tunnel', 'deck'] as const;
  const isNeeded = (level: Level) =>
    reaches.some((reach) => reach.run.levels.needs.some((need) => need.level === level && overlapM(need, reach) > 0));
  return structures.find(isNeeded) ?? structures.find((level) => shareOf(reaches, level) > 0.6) ?? 'ground';
}

function shareOf(reaches: readonly Reach[], level: Level): number {
  let [ownM, allM] = [0, 0];
  for (const reach of reaches) {
    const wide = { fromM: reach.fromM - 0.01, toM: reach.toM + 0.01 };
    for (const range of reach.run.levels.ranges) {
      allM += overlapM(range, wide);
      if (range.level === level) ownM += overlapM(range, wide);
    }
  }
  return ownM / allM;
}

function setLevel({ levels, lengthM }: Run, { fromM, toM, level }: LevelRange): void {
  const ranges = [
    ...levels.ranges.map((range) => ({ ...range, toM: Math.min(range.toM, fromM) })),
    { fromM: Math.max(0, fromM), toM: Math.min(lengthM, toM), level },
    ...levels.ranges.map((range) => ({ ...range, fromM: Math.max(range.fromM, toM) })),
  ];
  levels.ranges = merged(ranges.filter((range) => range.toM > range.fromM));
}

function merged(ranges: readonly LevelRange[], gapM = 1e-9): LevelRange[] {
  const kept: LevelRange[] = [];
  for (const range of ranges) {
    const last = kept.at(-1);
    if (last?.level === range.level && range.fromM - last.toM < gapM) last.toM = range.toM;
    else kept.push({ ...range });
  }
  return kept;
}

function withoutShortGaps(ranges: LevelRange[]): LevelRange[] {
  const isShortGap = ({ level, fromM, toM }: LevelRange, i: number) =>
    level === 'ground' && toM - fromM < SHORTEST_GAP_M && i > 0 && ranges[i - 1].level === ranges[i + 1]?.level;
  return merged(ranges.map((range, i) => (isShortGap(range, i) ? { ...range, level: ranges[i - 1].level } : range)));
}

function structuresFromGround(run: Run, ground: Ground): LevelRange[] {
  const [deep, wet]: LevelRange[][] = [[], []];
  for (let alongM = 0; alongM < run.lengthM + PROBE_STEP_M; alongM += PROBE_STEP_M) {
    const withinM = Math.min(alongM, run.lengthM);
    const { x, z } = run.path.at(withinM);
    const fillM = run.verticalProfile.heightAt(withinM) - ground.heightAt(x, z);
    const range = { fromM: withinM - PROBE_STEP_M, toM: withinM + PROBE_STEP_M };
    if (-fillM > ground.maxCutM) deep.push({ level: 'tunnel', ...range });
    else if (ground.waterAt?.(x, z) !== undefined) wet.push({ level: 'deck', ...range });
    else if (fillM > ground.maxFillM) deep.push({ level: 'deck', ...range });
  }
  const isLong = ({ fromM, toM }: LevelRange) => toM - fromM > SHORTEST_STRUCTURE_M || (fromM < 0 && toM > run.lengthM);
  return [...merged(deep, SHORTEST_STRUCTURE_M).filter(isLong), ...merged(wet, SHORTEST_STRUCTURE_M)];
}
