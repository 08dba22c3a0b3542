import { grown } from '../../../../core/geometry/box-index.ts';
import { boxesMeet, boxOf } from '../../../../core/geometry/loops.ts';
import { between, distanceToSegment, simplify as simplified } from '../../../../core/geometry/polyline.ts';
import { distance, lerp } from '../../../../core/geometry/vector.ts';
import type { Reshaping } from '../../../routing/reshape.ts';
import { defineNode, setting } from '../../define-node.ts';
import type { GraphSplinePoint, Splines } from '../../ports.ts';
import { routesOf } from '../../routing/routes.ts';

const ROUNDINGS = 3;

function toward(from: GraphSplinePoint, to: GraphSplinePoint, byM: number): GraphSplinePoint {
  const share = Math.min(0.25, byM / distance(from, to));
  const y = from.y === undefined || to.y === undefined ? undefined : lerp(from.y, to.y, share);
  return { ...from, ...between(from, to, share), y };
}

/** Cuts each corner again and again, by less each time. */
function rounded(first: GraphSplinePoint[], toleranceM: number): GraphSplinePoint[] {
  let points = first;
  for (let round = 1; round <= ROUNDINGS; round++) {
    const byM = toleranceM / 2 ** round;
    points = points.flatMap((point, i, all) =>
      i === 0 || i === all.length - 1 ? point : [toward(point, all[i - 1], byM), toward(point, all[i + 1], byM)],
    );
  }
  return points;
}

/** Splines with routes are reshaped by the pathfinder, which keeps their limits. Others have none to keep. */
function reshaped(
  splines: Splines,
  reshaping: Reshaping,
  change: (points: GraphSplinePoint[]) => GraphSplinePoint[],
): Splines {
  return (
    routesOf(splines)?.reshaped(reshaping).toSplines() ?? {
      ...splines,
      within: (box) =>
        splines
          .within(grown(box, reshaping.toleranceM))
          .map((spline) => ({ ...spline, points: change(spline.points) }))
          .filter(({ points }) => boxesMeet(boxOf(points), box)),
    }
  );
}

const ports = { inputs: { splines: 'splines' }, outputs: { splines: 'splines' } } as const;
const tolerance = (usualM: number) => setting.number(usualM, 0, 200).describe('The farthest that a spline may move.');

export const simplify = defineNode({
  type: 'simplify',
  summary: 'Takes out the small wiggles. A found path still keeps all its limits.',
  ...ports,
  settings: { toleranceM: tolerance(5) },
  create: ({ splines }, { toleranceM }) => ({
    splines: reshaped(splines, { toward: 'simple', toleranceM }, (points) =>
      simplified(points, toleranceM, distanceToSegment),
    ),
  }),
});

export const smooth = defineNode({
  type: 'smooth',
  summary: 'Widens the bends. A found path still keeps all its limits.',
  ...ports,
  settings: { toleranceM: tolerance(15) },
  create: ({ splines }, { toleranceM }) => ({
    splines: reshaped(splines, { toward: 'smooth', toleranceM }, (points) => rounded(points, toleranceM)),
  }),
});
