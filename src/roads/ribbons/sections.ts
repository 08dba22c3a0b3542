import { dot, length3, minus, plus } from '../../core/geometry/vec3.ts';
import { clamp, type Vec3 } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { RibbonShape, RibbonStretch } from './ribbon-shape.ts';
import type { Spline } from './spline.ts';
import type { SplineSample } from './spline-sample.ts';

/** One straight line across a ribbon. */
export interface RibbonSection {
  /** The distance along the spline. It keeps rising along a run, even across the start of a closed spline. */
  atM: number;
  sample: SplineSample;
  leftM: number;
  rightM: number;
}

interface SectionSpacing {
  stepM: number;
  toleranceM: number;
  /** How many quads lie side by side. */
  columns: number;
}

const MOST_SECTIONS = 500_000;
const SHORTEST_STEP_M = 0.01;
const MOST_COLUMNS = 8;
/** The most that the grade may differ between the two triangles of a twisted quad. */
const MAX_GRADE_CHANGE = 0.02;
const LEAST_RUN = 0.05;
const TWIST_PROBES_PER_SPAN = 4;
const PROBES = [0.5, 0.2, 0.8];
/** The probes may miss the worst place by a little. */
const PROBE_SAFETY = 0.9;

function sectionAt(shape: RibbonShape, atM: number): RibbonSection {
  const sample = shape.spline.sampleAt(atM);
  return { atM, sample, leftM: shape.leftM(sample.widthM), rightM: shape.rightM(sample.widthM) };
}

export const pointOn = (s: SplineSample, lateralM: number, upM: number): Vec3 => [
  s.x + s.rightX * lateralM + s.normalX * upM,
  s.y + s.rightY * lateralM + s.normalY * upM,
  s.z + s.rightZ * lateralM + s.normalZ * upM,
];

/** The ends of a run and the spline's points within it. Between two of these the ribbon is smooth. */
function breaksOf({ pointsM, lengthM }: Spline, { fromM, toM }: RibbonStretch): number[] {
  const within = (atM: number) => atM > fromM + SHORTEST_STEP_M && atM < toM - SHORTEST_STEP_M;
  const nextLap = toM > lengthM ? pointsM.map((atM) => atM + lengthM) : [];
  return [fromM, ...new Set([...pointsM.filter(within), ...nextLap.filter(within)]), toM];
}

/** How much the grade differs across a section. It counts for more inside a bend, where the same rise has less run. */
function twistOf({ sample: { rollRadPerM, turnRadPerM }, leftM, rightM }: RibbonSection): number {
  const run = Math.min(1 - leftM * turnRadPerM, 1 - rightM * turnRadPerM);
  return (Math.abs(rollRadPerM) * (rightM - leftM)) / Math.max(LEAST_RUN, run);
}

/** A twisted surface needs several quads across, or it drives like a washboard. */
export function columnsOf(shape: RibbonShape): number {
  let gradeChange = 0;
  for (const run of shape.runs) {
    const breaksM = breaksOf(shape.spline, run);
    for (let i = 1; i < breaksM.length; i++) {
      for (let probe = 0; probe < TWIST_PROBES_PER_SPAN; probe++) {
        const atM = breaksM[i - 1] + ((breaksM[i] - breaksM[i - 1]) * probe) / TWIST_PROBES_PER_SPAN;
        gradeChange = Math.max(gradeChange, twistOf(sectionAt(shape, atM)));
      }
    }
  }
  return clamp(Math.ceil(gradeChange / MAX_GRADE_CHANGE), 1, MOST_COLUMNS);
}

/** Sections no farther apart than the step, and close enough that triangles between them keep to the tolerance. */
export function sectionsOf(
  shape: RibbonShape,
  run: RibbonStretch,
  { stepM, toleranceM, columns }: SectionSpacing,
): RibbonSection[] {
  checkCount((run.toM - run.fromM) / stepM);
  const refines = Number.isFinite(toleranceM);
  const sections = [sectionAt(shape, run.fromM)];
  const reach = (to: RibbonSection) => {
    const from = sections[sections.length - 1];
    const divisible = refines && to.atM - from.atM > 2 * SHORTEST_STEP_M;
    if (divisible && strayM(shape, from, to, columns) > toleranceM * PROBE_SAFETY) {
      reach(sectionAt(shape, (from.atM + to.atM) / 2));
      reach(to);
    } else checkCount(sections.push(to));
  };
  const breaksM = refines ? breaksOf(shape.spline, run) : [run.fromM, run.toM];
  for (let i = 1; i < breaksM.length; i++) {
    const spanM = breaksM[i] - breaksM[i - 1];
    const steps = Math.max(1, Math.ceil(spanM / stepM - 1e-9));
    for (let step = 1; step < steps; step++) reach(sectionAt(shape, breaksM[i - 1] + (spanM * step) / steps));
    reach(sectionAt(shape, breaksM[i]));
  }
  return sections;
}

function checkCount(sections: number): void {
  if (sections <= MOST_SECTIONS) return;
  const cause = `The ribbon needs more than ${MOST_SECTIONS} cross-sections.`;
  throw new InputError({ cause, cure: 'Raise stepM or toleranceM, or build it in stretches.' });
}

/** How far flat triangles between two sections lie from the surface: the sag of the edges, and the fold of a twist. */
function strayM(shape: RibbonShape, from: RibbonSection, to: RibbonSection, columns: number): number {
  const lengthM = to.atM - from.atM;
  let sagM = 0;
  let twistM = 0;
  for (const share of PROBES) {
    const probe = sectionAt(shape, from.atM + share * lengthM);
    twistM = Math.max(twistM, (twistOf(probe) * lengthM) / columns);
    for (const edge of ['leftM', 'rightM'] as const) {
      const [start, here, end] = [from, probe, to].map((s) => pointOn(s.sample, s[edge], shape.liftM));
      const chord = minus(end, start);
      const offset = minus(here, start);
      const along = clamp(dot(offset, chord) / (dot(chord, chord) || 1), 0, 1);
      sagM = Math.max(sagM, length3(plus(offset, chord, -along)));
    }
  }
  return sagM + twistM / 4;
}

/** Leaves a sliver between sections that would otherwise meet in a point. */
const PINCH_SHARE = 0.98;

/**
 * In a bend that is tighter than the ribbon is wide, sections cross, and what lies beyond would face down. This cuts
 * them short of that; the legs of the bend cover the same ground. Returns the first section that it cut, if any.
 */
export function pinchFolds(sections: readonly RibbonSection[]): RibbonSection | undefined {
  let first: RibbonSection | undefined;
  const limit = (section: RibbonSection, { sample: other }: RibbonSection) => {
    const { sample } = section;
    const aheadM =
      (sample.x - other.x) * other.tangentX +
      (sample.y - other.y) * other.tangentY +
      (sample.z - other.z) * other.tangentZ;
    const lean = sample.rightX * other.tangentX + sample.rightY * other.tangentY + sample.rightZ * other.tangentZ;
    const crossingM = (-aheadM / lean) * PINCH_SHARE;
    if (crossingM > 0 && section.rightM > crossingM) {
      section.rightM = crossingM;
      section.leftM = Math.min(section.leftM, crossingM);
      first ??= section;
    } else if (crossingM < 0 && section.leftM < crossingM) {
      section.leftM = crossingM;
      section.rightM = Math.max(section.rightM, crossingM);
      first ??= section;
    }
  };
  for (let i = 1; i < sections.length; i++) {
    limit(sections[i - 1], sections[i]);
    limit(sections[i], sections[i - 1]);
  }
  return first;
}
