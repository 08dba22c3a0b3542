import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxesMeet, boxOf, boxOfBoxes } from '../../core/geometry/loops.ts';
import { DEG, length2, type Point, shifted } from '../../core/geometry/vector.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { byId } from '../plan/run-plan.ts';
import type { Arm } from '../run.ts';
import { alongArm, armPose, type Reach, type Run } from '../run.ts';
import { discAt } from './footprints.ts';
import { subdivided } from './stations.ts';

/** A short, convex piece of a road's footprint. */
export interface Quad extends Reach {
  /** Counts along the run. */
  index: number;
  /** Counter-clockwise seen from above. */
  corners: Point[];
  box: Box;
  /** The id of the junction that has this part of the run. */
  junction: string | undefined;
}

export type QuadPair = readonly [Quad, Quad];

const LONGEST_M = 6;
const QUADS_A_GROUP = 8;
/** Footprints that come this near count as touching. */
const TOUCH_M = 0.08;

/** All pairs of quads that touch, but for neighbours along a run. The first of a pair comes first in the network. */
export function overlappingQuads(quads: readonly Quad[]): QuadPair[] {
  // A few quads in a row are sought as one.
  const groups: { quads: Quad[]; box: Box }[] = [];
  for (let first = 0, end = 1; end <= quads.length; end++) {
    if (end - first < QUADS_A_GROUP && quads[end]?.run === quads[first].run) continue;
    const own = quads.slice(first, end);
    groups.push({ quads: own, box: boxOfBoxes(own.map(({ box }) => box)) });
    first = end;
  }
  const index = new BoxIndex(groups, ({ box }) => box);
  const pairs: QuadPair[] = [];
  for (const group of groups) {
    const { run } = group.quads[0];
    const near = index.within(grown(group.box, TOUCH_M), (other) => byId(other.quads[0].run, run) >= 0);
    for (const a of group.quads) {
      const reach = grown(a.box, TOUCH_M);
      for (const other of near) {
        if (!boxesMeet(reach, other.box)) continue;
        for (const b of other.quads) {
          if ((b.run === run && b.index <= a.index) || !boxesMeet(reach, b.box) || areNeighbours(a, b)) continue;
          if (!areApart(a, b.corners) && !areApart(b, a.corners)) pairs.push([a, b]);
        }
      }
    }
  }
  return pairs;
}

export function quadsOf(run: Run): Quad[] {
  const quads: Quad[] = [];
  const add = (fromM: number, toM: number, junction: string | undefined, corners: Point[]) =>
    quads.push({ fromM, toM, junction, corners, box: boxOf(corners), run, index: quads.length });
  const addBulb = (arm: Arm) => {
    if (arm.junction === undefined || arm.node.degree > 1) return;
    const disc = discAt(armPose(arm, 0), bulbRadiusM(arm) + TOUCH_M, 20 * DEG);
    add(alongArm(arm, 0), alongArm(arm, 0), arm.junction, disc);
  };
  const addAlong = (fromM: number, toM: number, junction: string | undefined) => {
    if (toM - fromM < 1e-6) return;
    const stationsM = subdivided(run.path.stations(fromM, toM, TOUCH_M / 2, 5, 20 * DEG), LONGEST_M);
    let last: Point[] | undefined;
    for (let i = 0; i < stationsM.length; i++) {
      const pose = run.path.at(stationsM[i]);
      const halfWidthM = run.halfWidthAt(stationsM[i]);
      const section = [shifted(pose, 0, -halfWidthM), shifted(pose, 0, halfWidthM)];
      if (last) add(stationsM[i - 1], stationsM[i], junction, [last[0], last[1], section[1], section[0]]);
      last = section;
    }
  };
  const [start, end] = run.arms;
  addBulb(start);
  addAlong(0, start.setbackM, start.junction);
  addAlong(start.setbackM, run.lengthM - end.setbackM, undefined);
  addAlong(run.lengthM - end.setbackM, run.lengthM, end.junction);
  addBulb(end);
  return quads;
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
    const from = corners[j];
    const dx = corners[i].x - from.x;
    const dz = corners[i].z - from.z;
    const leastM2 = TOUCH_M * length2(dx, dz);
    let k = 0;
    while (k < points.length && dx * (points[k].z - from.z) - dz * (points[k].x - from.x) > leastM2) k++;
    if (k === points.length) return true;
  }
  return false;
}
