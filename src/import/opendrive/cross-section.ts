import { clamp } from '../../core/geometry/vector.ts';
import type { Strip } from '../../world/document/schema/profile.ts';
import { isDriven, type SourceLane, type SourceRoad, sectionAt } from './source-road.ts';

/** A lane with its width in plan at one place. */
interface MeasuredLane {
  lane: SourceLane;
  type: string;
  widthM: number;
}

/** One side of a road, each list from the centre outward. */
export interface Half {
  /** The strips before the first lane, which are part of a median. */
  inner: MeasuredLane[];
  lanes: MeasuredLane[];
  /** Strips between two lanes, for which a profile has no place. */
  between: MeasuredLane[];
  strips: Required<Pick<Strip, 'kind' | 'widthM'>>[];
  /** The distance from the centre lane to the edge of the carriageway. */
  pavedM: number;
}

export interface LaneLayout {
  left: Half;
  right: Half;
  /** A key that is equal where the same lanes and strips lie in the same order. */
  pattern: string;
  pavedM: number;
  /** How far left of the reference line the middle of the carriageway lies. */
  axisLeftM: number;
}

/** A lane narrower than this is a taper, and does not count yet. */
const LEAST_LANE_M = 1.9;
const LEAST_STRIP_M = 0.05;
const NO_WIDTH_M = 1e-4;
const MOST_STRIP_M = 8;
const MOST_STRIPS = 12;
const MOST_CURB_M = 0.6;
const CURB_M = 0.15;

const PAVED: ReadonlyMap<string, Strip['kind']> = new Map([
  ['shoulder', 'shoulder'],
  ['stop', 'shoulder'],
  ['restricted', 'shoulder'],
  ['roadworks', 'shoulder'],
  ['bidirectional', 'shoulder'],
  ['parking', 'parking'],
  ['biking', 'cycle'],
]);

export const totalM = (strips: readonly { widthM: number }[]) => strips.reduce((sum, { widthM }) => sum + widthM, 0);
const isLane = (placed: MeasuredLane) => isDriven(placed) && placed.widthM >= LEAST_LANE_M;
const isWalk = ({ type }: MeasuredLane) => type === 'sidewalk' || type === 'walking';

export function crossSectionAt(road: SourceRoad, alongM: number): LaneLayout {
  const section = sectionAt(road, alongM);
  const inPlan = Math.cos(road.rollAt(alongM));
  const sides = [section.left, section.right].map((lanes) =>
    lanes
      .map((lane) => ({ lane, type: lane.type, widthM: lane.widthAt(alongM) * inPlan }))
      .filter((placed) => placed.widthM >= (isDriven(placed) ? NO_WIDTH_M : LEAST_STRIP_M)),
  );
  // A lane for both ways is a turning lane where there are others, and else the road's only lane.
  if (!sides.flat().some(isLane)) {
    for (const placed of sides.flat()) if (placed.type === 'bidirectional') placed.type = 'driving';
  }
  const [left, right] = sides.map(halfOf);
  const patternOf = ({ inner, lanes, strips }: Half) =>
    [inner.some((placed) => !isDriven(placed)), lanes.length, ...strips.map(({ kind }) => kind)].join();
  return {
    left,
    right,
    pattern: `${patternOf(left)}|${patternOf(right)}`,
    pavedM: left.pavedM + right.pavedM,
    axisLeftM: road.offsetAt(alongM) * inPlan + (left.pavedM - right.pavedM) / 2,
  };
}

function halfOf(all: MeasuredLane[]): Half {
  const [first, afterLast] = [Math.max(0, all.findIndex(isLane)), all.findLastIndex(isLane) + 1];
  const outer = all.slice(afterLast);
  const curbAt = outer.findIndex((placed) => isWalk(placed) || placed.type === 'curb');
  const pavedCount =
    outer.slice(0, curbAt < 0 ? undefined : curbAt).findLastIndex((one) => isDriven(one) || PAVED.has(one.type)) + 1;
  const paved = outer
    .slice(0, pavedCount)
    .filter((placed) => !isDriven(placed))
    .map(({ type, widthM }) => ({ kind: PAVED.get(type) ?? 'shoulder', widthM }));
  const span = all.slice(first, afterLast);
  return {
    inner: all.slice(0, first),
    lanes: span.filter(isLane),
    between: span.filter((placed) => !isLane(placed)),
    strips: [...paved, ...roadsideOf(outer.slice(pavedCount))]
      .slice(0, MOST_STRIPS)
      .map(({ kind, widthM }) => ({ kind, widthM: clamp(widthM, LEAST_STRIP_M, MOST_STRIP_M) })),
    pavedM: totalM(all.slice(0, afterLast + pavedCount)),
  };
}

/** The strips up to the last sidewalk or curb, or one verge where there is neither. What lies beyond is terrain. */
function roadsideOf(all: MeasuredLane[]): Half['strips'] {
  const kept = all.slice(0, all.findLastIndex((placed) => isWalk(placed) || placed.type === 'curb') + 1);
  if (kept.length === 0) return all.slice(0, 1).map(({ widthM }) => ({ kind: 'verge', widthM }));
  const curbAt = kept.findIndex(({ type }) => type === 'curb');
  const strips = kept.map((placed, i): Half['strips'][number] => {
    const { type, widthM } = placed;
    if (isWalk(placed) || type === 'biking') return { kind: 'sidewalk', widthM };
    if (i < curbAt) return { kind: 'gutter', widthM };
    return { kind: i === Math.max(0, curbAt) && widthM <= MOST_CURB_M ? 'curb' : 'verge', widthM };
  });
  return strips.some(({ kind }) => kind === 'curb') ? strips : [{ kind: 'curb', widthM: CURB_M }, ...strips];
}
