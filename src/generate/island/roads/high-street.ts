import { advance } from '../../../core/geometry/curves/path.ts';
import { bearing, type Point, type Pose, shifted } from '../../../core/geometry/vector.ts';
import type { SettlementKind } from '../../../world/document/schema/settlement.ts';
import type { IslandGround } from '../land/ground/island-ground.ts';
import type { Settlement } from '../types.ts';
import { CLASS_LIMITS, type Limits, MOUNTAIN_LIMITS } from './classes.ts';
import type { Engineer } from './engineer.ts';
import type { LaidRoad } from './network.ts';
import { LEAD_M } from './ports.ts';

const LENGTHS_M: Record<SettlementKind, number> = { capital: 240, town: 190, village: 130 };
const SHORTEST_M = 70;
const USUAL_LIMITS = { ...CLASS_LIMITS.road, minRadiusM: CLASS_LIMITS.highway.minRadiusM };
const HEADINGS = 12;
const CURVATURES = [-1 / 450, 1 / 450];
const ASIDES_M = [0, -35, 35];
const STEP_M = 10;
/** The ground must suit the onward roads for this distance past each end of the street. */
const BEYOND_M = 2.5 * LEAD_M;
const TRIES = 6;

interface HighStreetArc {
  middle: Pose;
  curvature: number;
}

/** A penalty for steepness, for water, and for a heading across the way that the street's traffic goes. */
function flawOf(ground: IslandGround, { middle, curvature }: HighStreetArc, halfM: number, aims: Point[]): number {
  let [flaw, lastY] = [0, Number.NaN];
  for (let alongM = -halfM - BEYOND_M; alongM <= halfM + BEYOND_M; alongM += STEP_M) {
    const { x, z } = advance(middle, alongM, curvature);
    const y = ground.dryHeightAt(x, z);
    const isWet = ground.waterAt(x, z) !== undefined || ground.riverDistanceAt(x, z) < 15 || y < 1.6;
    flaw += (((y - lastY) / STEP_M / 0.05) ** 2 || 0) + (isWet ? 25 : 0);
    lastY = y;
  }
  return aims.reduce(
    (sum, aim) => sum + (14 * Math.abs(Math.sin(bearing(middle, aim) - middle.headingRad))) / aims.length,
    flaw,
  );
}

/** A settlement's first street, from whose ends the roads to `aims` can lead on. */
export const layHighStreet = (engineer: Engineer, place: Settlement, aims: Point[]): LaidRoad | undefined =>
  layStreet(engineer, place, aims, LENGTHS_M[place.kind] / 2, USUAL_LIMITS) ??
  layStreet(engineer, place, aims, SHORTEST_M / 2, MOUNTAIN_LIMITS);

function layStreet(
  engineer: Engineer,
  place: Point,
  aims: Point[],
  halfM: number,
  limits: Limits,
): LaidRoad | undefined {
  const courses = Array.from({ length: HEADINGS }, (_, n) => (Math.PI * n) / HEADINGS)
    .flatMap((headingRad) =>
      ASIDES_M.flatMap((asideM) =>
        CURVATURES.map((curvature) => {
          const course = { middle: shifted({ ...place, headingRad }, 0, asideM), curvature };
          return { ...course, flaw: flawOf(engineer.ground, course, halfM, aims) + Math.abs(asideM) / 5 };
        }),
      ),
    )
    .sort((a, b) => a.flaw - b.flaw);
  for (const { middle, curvature } of courses.slice(0, TRIES)) {
    const [from, to] = [-halfM, halfM].map((alongM) => advance(middle, alongM, curvature));

    const way = engineer.lay({ from, to: [to], roadClass: 'road', limits, longestM: 2.5 * halfM, attempts: 2 });
    if (way) return way;
  }
  return undefined;
}
