import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { DEG, distance, type Point } from '../../core/geometry/vector.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { byId } from '../plan/run-plan.ts';
import { alongArm, armPose, type Reach, type Run } from '../run.ts';
import { discAt } from './footprints.ts';
import { subdivided } from './stations.ts';

/** A short, convex piece of a road's footprint. */
export interface Quad extends Reach {
  /** Counts along the run. */
  index: number;
  /** Counter-clockwise seen from above. */
  corners: Point[];
  /** The id of the junction that has this part of the run. */
  junction: string | undefined;
}

export type QuadPair = readonly [Quad, Quad];

const LONGEST_M = 6;
/** Footprints that come this near count as touching. */
const TOUCH_M = 0.08;

export const indexQuads = (quads: readonly Quad[]) => new BoxIndex(quads, ({ corners }) => boxOf(corners));

/** All pairs of quads that touch, but for neighbours along a run. The first of a pair comes first in the network. */
export function overlappingQuads(index: BoxIndex<Quad>): QuadPair[] {
  const comesAfter = (b: Quad, a: Quad) => (byId(b.run, a.run) || b.index - a.index) > 0;
  return index.items.flatMap((a) =>
    index
      .within(
        boxOf(a.corners, TOUCH_M),
        (b) => comesAfter(b, a) && !areNeighbours(a, b) && !areApart(a, b.corners) && !areApart(b, a.corners),
      )
      .map((b): QuadPair => [a, b]),
  );
}

export function quadsOf(run: Run): Quad[] {
  const bordersM = [0, run.arms[0].setbackM, run.lengthM - run.arms[1].setbackM, run.lengthM];
  const owners = [run.arms[0].junction, undefined, run.arms[1].junction];
  const shapes = owners.flatMap((junction, part) => {
    if (bordersM[part + 1] - bordersM[part] < 1e-6) return [];
    const bendsM = run.path.stations(bordersM[part], bordersM[part + 1], TOUCH_M / 2, 5, 20 * DEG);
    const stationsM = subdivided(bendsM, LONGEST_M);
    const edges = stationsM.map((alongM) => [-1, 1].map((side) => run.poseAt(alongM, side * run.halfWidthAt(alongM))));
    return stationsM.slice(1).map((toM, i) => {
      return {
        fromM: stationsM[i],
        toM,
        junction,
        corners: [edges[i][0], edges[i][1], edges[i + 1][1], edges[i + 1][0]],
      };
    });
  });
  const [startBulb, endBulb] = run.arms.map((arm) => {
    const { junction } = arm;
    const atM = alongArm(arm, 0);
    if (junction === undefined || arm.node.degree > 1) return [];
    return [{ fromM: atM, toM: atM, junction, corners: discAt(armPose(arm, 0), bulbRadiusM(arm) + TOUCH_M, 20 * DEG) }];
  });
  return [...startBulb, ...shapes, ...endBulb].map(({ fromM, toM, junction, corners }, index) => ({
    fromM,
    toM,
    junction,
    corners,
    run,
    index,
  }));
}

function areNeighbours(a: Quad, b: Quad): boolean {
  if (a.run !== b.run) return false;
  const roundSeamM = a.run.isClosed ? a.fromM + a.run.lengthM - b.toM : Infinity;
  return (
    Math.min(b.fromM - a.toM, roundSeamM) < 3 ||
    (a.junction === b.junction &&
      a.run.arms.some(({ junction, node }) => node.degree === 1 && junction !== undefined && junction === a.junction))
  );
}

export const touches = (quad: Quad, point: Point) => !areApart(quad, [point]);

/** Whether an edge of a quad has all the points outside it. */
function areApart({ corners }: Quad, points: readonly Point[]): boolean {
  for (let i = 0, j = corners.length - 1; i < corners.length; j = i++) {
    const [from, to] = [corners[j], corners[i]];
    const leastM2 = TOUCH_M * distance(from, to);
    if (points.every(({ x, z }) => (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x) > leastM2))
      return true;
  }
  return false;
}
