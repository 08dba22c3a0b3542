import { listOf } from '../../core/collections/group-by.ts';
import { distance, type Pose } from '../../core/geometry/vector.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import type { Reach, Run } from '../run.ts';

export interface Place {
  run: Run;
  alongM: number;
  pose: Pose;
}

/** Two places in one patch that lie side by side, and so must agree in height and slope. */
export type Tie = readonly [Place, Place];

/** A junction is one sloped plane this far from its node. */
export const PLANE_REACH_M = 13;

const STEP_M = 5;
/** Corners and noses pave over a gap this wide between two roads. */
const PAVED_GAP_M = 4;

/** Ties each few metres of a patch's roads to the nearest place on every road beside them. */
export function tiesOf(reaches: readonly Reach[], junctions: readonly PlannedJunction[]): Tie[] {
  const isOnePlane = junctions.length === 1 && junctions[0].nodes.size === 1;
  if (isOnePlane && reaches.every((reach) => junctions[0].arms.some((arm) => isOnPlane(reach, arm)))) return [];
  const places = reaches.map(({ run, fromM, toM }) => {
    const steps = Math.ceil((toM - fromM) / STEP_M);
    return listOf(steps + 1, (step) => {
      const alongM = fromM + ((toM - fromM) * step) / Math.max(1, steps);
      return { run, alongM, pose: run.path.at(alongM), halfWidthM: run.farEdgeAt(alongM) };
    });
  });
  const ties: Tie[] = [];
  for (const [i, own] of places.entries()) {
    for (const place of own) {
      for (const others of places.slice(i)) {
        let nearest: Place | undefined;
        let leastM = PAVED_GAP_M;
        for (const other of others) {
          const apartM = distance(place.pose, other.pose);
          // A road lies beside itself only where it has come round in a loop.
          if (others === own && other.alongM - place.alongM < 2 * apartM + STEP_M) continue;
          const gapM = apartM - place.halfWidthM - other.halfWidthM;
          if (!(gapM < leastM)) continue;
          nearest = other;
          leastM = gapM;
        }
        if (nearest) ties.push([place, nearest]);
      }
    }
  }
  return ties;
}

const isOnPlane = ({ run, fromM, toM }: Reach, arm: PlannedJunction['arms'][number]) =>
  arm.run === run && arm.cornerM <= PLANE_REACH_M && toM - fromM <= arm.setbackM + 1e-6;
