import { clamp, lerp, type Pose, shifted, smoothstep, wrapAngle } from '../../core/geometry/vector.ts';
import { crossSectionAt, type LaneLayout } from './cross-section.ts';
import { isDriven, type SourceRoad } from './source-road.ts';

/** A length over which a road keeps one cross-section. */
export interface Plateau {
  fromM: number;
  toM: number;
  section: LaneLayout;
}

/** Where one plateau blends into the next. */
export interface Change {
  atM: number;
  lengthM: number;
  side: 'inner' | 'outer';
}

/** A road as a world holds it: cross-sections, the changes between them, and an axis down the middle. */
export interface RoadSurvey {
  road: SourceRoad;
  plateaus: Plateau[];
  changes: Change[];
  /** Whether its width never settles, and so must be given point by point. */
  isUneven: boolean;
  poseAt(alongM: number): Pose;
  heightAt(alongM: number): number;
}

const STEP_M = 1;
const LEAST_PLATEAU_M = 6;
const RESTLESS_SHARE = 0.6;
const STEADY_M = 0.01;
/** Widths nearer than this make no transition. */
const SAME_WIDTH_M = 0.25;
/** Lanes that appear at once are given this taper. */
const LEAST_CHANGE_M = 20;
const SMOOTHING_PASSES = 3;
/** Keeps the last sample inside a last lane section, and out of one of no length. */
const INSET_M = 1e-4;

const hasLanes = ({ left, right }: LaneLayout) => left.lanes.length + right.lanes.length > 0;
const areAlike = (a: LaneLayout, b: LaneLayout, withinM: number) =>
  a.pattern === b.pattern &&
  Math.abs(a.left.pavedM - b.left.pavedM) < withinM &&
  Math.abs(a.right.pavedM - b.right.pavedM) < withinM;

/** Finds a road's cross-sections and the changes between them. It is undefined for a road with no lane to drive on. */
export function survey(road: SourceRoad): RoadSurvey | undefined {
  const steps = Math.ceil(road.lengthM / STEP_M);
  const stepM = road.lengthM / steps;
  const samples = Array.from({ length: steps + 1 }, (_, i) =>
    crossSectionAt(road, Math.min(i * stepM, road.lengthM - INSET_M)),
  );
  if (!samples.some(hasLanes)) return undefined;
  const steady = steadyLengths(samples, stepM).filter(({ section }) => hasLanes(section));
  const plateaus = plateausOf(steady, road.lengthM);
  const changes = plateaus.slice(1).map((after, i) => changeBetween(plateaus[i], after, samples, stepM));
  const leftsM = axisOffsets(samples, changes, stepM);
  const leftAt = (alongM: number) => {
    const i = clamp(Math.floor(alongM / stepM), 0, steps - 1);
    return lerp(leftsM[i], leftsM[i + 1], alongM / stepM - i);
  };
  const isUneven = changes.length === 0 && samples.some((one) => !areAlike(one, plateaus[0].section, SAME_WIDTH_M));
  return {
    ...{ road, plateaus, changes, isUneven },
    poseAt: (alongM) => poseBeside(road, leftAt, alongM),
    heightAt: (alongM) => road.heightAt(alongM) + leftAt(alongM) * Math.tan(road.rollAt(alongM)),
  };
}

function steadyLengths(samples: LaneLayout[], stepM: number): Plateau[] {
  const lengths: Plateau[] = [];
  for (const [i, section] of samples.entries()) {
    const last = lengths.at(-1);
    if (last && areAlike(last.section, section, STEADY_M)) last.toM = i * stepM;
    else lengths.push({ fromM: i * stepM, toM: i * stepM, section });
  }
  // Each cross-section is taken at the middle of its stretch, which is clear of the tapers at the ends.
  return lengths.map((one) => ({ ...one, section: samples[Math.round((one.fromM + one.toM) / 2 / stepM)] }));
}

function plateausOf(steady: Plateau[], lengthM: number): Plateau[] {
  const long = steady.filter(({ fromM, toM }) => toM - fromM >= LEAST_PLATEAU_M);
  // A road that keeps its lanes but seldom its width, as a surveyed circuit does, is one plateau with given widths.
  const isRestless =
    long.reduce((sumM, { fromM, toM }) => sumM + toM - fromM, 0) < RESTLESS_SHARE * lengthM &&
    steady.every(({ section }) => section.pattern === steady[0].section.pattern);
  const inner = long.length > 0 && !isRestless ? long : [steady[steady.length >> 1]];
  // A taper may run right up to a junction, whose lanes must still be there.
  const [first, last] = [steady[0], steady[steady.length - 1]];
  const isOwn = (end: Plateau, next: Plateau) =>
    lengthM > 2 * LEAST_PLATEAU_M && end.section.pattern !== next.section.pattern;
  const found = [
    ...(isOwn(first, inner[0]) ? [first] : []),
    ...inner,
    ...(isOwn(last, inner[inner.length - 1]) ? [last] : []),
  ];
  const plateaus: Plateau[] = [];
  for (const plateau of found) {
    const before = plateaus.at(-1);
    if (before && areAlike(before.section, plateau.section, SAME_WIDTH_M)) before.toM = plateau.toM;
    else plateaus.push({ ...plateau });
  }
  return plateaus;
}

function changeBetween(before: Plateau, after: Plateau, samples: LaneLayout[], stepM: number): Change {
  const tapering = samples.slice(Math.round(before.toM / stepM), Math.round(after.fromM / stepM) + 1);
  const isInner = tapering.some(({ left, right }) => [...left.inner, ...right.inner].some(isDriven));
  return {
    atM: (before.toM + after.fromM) / 2,
    lengthM: Math.max(LEAST_CHANGE_M, after.fromM - before.toM),
    side: isInner ? 'inner' : 'outer',
  };
}

/**
 * The axis's offsets, smoothed. The middle of the carriageway jumps where a lane appears at once, and the axis must
 * not.
 */
function axisOffsets(samples: LaneLayout[], changes: Change[], stepM: number): number[] {
  let leftsM = samples.map((section) => section.axisLeftM);
  const last = leftsM.length - 1;
  for (const { atM, lengthM } of changes) {
    const [from, to] = [-1, 1].map((way) => clamp(Math.round((atM + (way * lengthM) / 2) / stepM), 0, last));
    for (let i = from + 1; i < to; i++)
      leftsM[i] = lerp(leftsM[from], leftsM[to], smoothstep((i - from) / (to - from)));
  }
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    leftsM = leftsM.map((own, i, all) => (i === 0 || i === last ? own : (all[i - 1] + own + all[i + 1]) / 3));
  }
  return leftsM;
}

function poseBeside(road: SourceRoad, leftAt: (alongM: number) => number, alongM: number): Pose {
  const [fromM, toM] = [Math.max(0, alongM - STEP_M), Math.min(road.lengthM, alongM + STEP_M)];
  const pose = shifted(road.poseAt(alongM), 0, -leftAt(alongM));
  const driftM = leftAt(toM) - leftAt(fromM);
  if (driftM === 0) return pose;
  const turnRad = wrapAngle(road.poseAt(toM).headingRad - road.poseAt(fromM).headingRad);
  const aheadM = Math.max(toM - fromM + turnRad * leftAt(alongM), (toM - fromM) / 4);
  return { ...pose, headingRad: pose.headingRad - Math.atan2(driftM, aheadM) };
}
