import { biarc, cornerArc } from '../../core/geometry/curves/biarc.ts';
import { keepsRadius } from '../../core/geometry/curves/connect.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import type { Bend } from '../../core/geometry/curves/spiral.ts';
import { bearing, distance, type Point, type Pose, shifted } from '../../core/geometry/vector.ts';
import {
  crowdsItself,
  fitHeights,
  isAllowed,
  lineAlong,
  type PricingContext,
  priceLine,
  type RouteLine,
} from './line.ts';

/** How a line is to be improved. */
export interface Refinement {
  /** What each further line or arc costs, in metres of road. */
  pieceCost: number;
  /** Whether the first and the last heading may change. */
  isFree: readonly [start: boolean, end: boolean];
  /** Whether the line may pass through a place. */
  mayReach?(place: Point): boolean;
}

/** How many stations each pass replaces at once. Long spans find the sweep of a road, and short ones its detail. */
const SPANS = [8, 14, 24, 40, 64, 30, 18, 11, 6, 48, 26, 16, 9, 90, 36, 21, 13, 7, 56, 32, 19];
/** How far the middle of a span is tried to either side, as a share of its length. */
const NUDGES = [0.05, 0.015];
const LEAST_GAIN = 0.05;

/**
 * Replaces spans of a line by fewer and wider arcs wherever that is cheaper. Each replacement keeps the radius and the
 * grade, and stays off forbidden ground, so the line is as sound after every pass as it was before.
 */
export function refine(site: PricingContext, first: RouteLine, refinement: Refinement): RouteLine {
  let line = first;
  SPANS.forEach((span, pass) => {
    const stride = Math.ceil(span / 2);
    for (let from = -((pass * 3) % stride) - stride + 1; from < line.length - 3; from += stride) {
      const [start, end] = [Math.max(0, from), Math.min(line.length - 1, from + span)];
      if (end - start > 1) line = improve(site, line, start, end, refinement, NUDGES[pass % NUDGES.length]);
    }
  });
  return line;
}

function improve(
  site: PricingContext,
  line: RouteLine,
  start: number,
  end: number,
  refinement: Refinement,
  nudge: number,
): RouteLine {
  const { rules, survey } = site;
  const former = line.slice(start, end + 1);
  const piecesCost = (span: RouteLine) =>
    refinement.pieceCost * countJoints([line[start - 1], ...span.slice(0, -1), line[end]]);
  const isFree = [start === 0 && refinement.isFree[0], end === line.length - 1 && refinement.isFree[1]];
  const formerCost = priceLine(site, former) + piecesCost(former);
  const offers = [...shapesFor(former, isFree, nudge)]
    .filter((paths) => paths.every((path) => path && keepsRadius(path, rules.minRadiusM) && path.lengthM < formerCost))
    .flatMap((paths) => {
      const bends = paths.flatMap((path) => (path as Path).pieces);
      if (bends.reduce((sumM, bend) => sumM + bend.lengthM, 0) > 3 * survey.cellM * former.length) return [];
      const span = lineAlong((paths[0] as Path).start, bends, survey.cellM);
      return { span, cost: fitHeights(site, span, line[start].y, line[end].y, former) + piecesCost(span) };
    })
    .filter(({ cost }) => cost < formerCost - LEAST_GAIN);
  for (const { span } of offers.sort((a, b) => a.cost - b.cost)) {
    if (!span.every((piece) => (refinement.mayReach?.(piece) ?? true) && isAllowed(rules, piece))) continue;
    const rest = end === line.length - 1 ? span.slice(-1) : line.slice(end);
    const changed = [...line.slice(0, start), ...span.slice(0, -1), ...rest];
    if (!crowdsItself(rules, changed, start, start + span.length - 1)) return changed;
  }
  return line;
}

function* shapesFor(former: RouteLine, isFree: readonly boolean[], nudge: number): Generator<(Path | undefined)[]> {
  const [from, to] = [former[0], former[former.length - 1]];
  const chordRad = bearing(from, to);
  const aimed = (pose: Pose, headingRad: number) => ({ x: pose.x, z: pose.z, headingRad });
  yield [biarc(from, to)];
  yield [cornerArc(from, to)];
  if (isFree[0]) yield [biarc(aimed(from, 2 * chordRad - to.headingRad), to)];
  if (isFree[1]) yield [biarc(from, aimed(to, 2 * chordRad - from.headingRad))];
  if (isFree[0] && isFree[1]) yield [biarc(aimed(from, chordRad), aimed(to, chordRad))];
  for (const side of [-1, 1]) {
    const middle = shifted(former[former.length >> 1], 0, side * nudge * distance(from, to));
    yield [biarc(from, middle), biarc(middle, to)];
  }
}

function countJoints(bends: readonly (Bend | undefined)[]): number {
  let joints = 0;
  for (let i = 1; i < bends.length; i++) {
    const [before, after] = [bends[i - 1], bends[i]];
    if (before && after?.lengthM && Math.abs(before.curvature - after.curvature) > 1e-9) joints++;
  }
  return joints;
}
