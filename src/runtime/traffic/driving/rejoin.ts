import { aheadOf, rightOf, wrapAngle } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { PARKING_RUN_M } from '../network/curb-bays.ts';
import { linkAt } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import type { Population } from '../population.ts';
import type { LooseCar } from '../state/manoeuvres.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2 } from '../vehicles.ts';

/** How far from the middle of a lane a car may take it up: from a parking bay, and otherwise, when it is nearly in it. */
const REACH_M = { parked: 4.5, loose: 0.7 };
const ASKEW_RAD = 0.2;
const JOIN_S = 1.5;

const pose = new PathPose();

/**
 * Puts a car back into the nearest lane that runs its way, if there is a gap, and lets it ease into the middle. `lagS`
 * is how far the steps have run ahead of its pose.
 */
export function rejoin(
  sim: Simulation,
  population: Population,
  car: LooseCar,
  { isParked, lagS }: { isParked: boolean; lagS: number },
): boolean {
  const { links, paths, locator } = sim.net;
  const near = locator.within(car.x, car.z, REACH_M[isParked ? 'parked' : 'loose'], car.y);
  const speedMps = Math.max(0, car.speedMps);
  const runM = Math.max(PARKING_RUN_M, JOIN_S * speedMps);
  for (const { lane, distanceM } of near.sort((a, b) => a.apartM - b.apartM)) {
    const askewRad = wrapAngle(car.headingRad - paths.poseAt(lane, distanceM, pose).headingRad);
    if (Math.abs(askewRad) > ASKEW_RAD || Math.abs(pose.y - car.y) > 1) continue;
    const link = linkAt(links, lane, distanceM);
    const [rightM, atM] = [rightOf(pose, car), distanceM + aheadOf(pose, car) - links.offsetM[link] + lagS * speedMps];
    if (atM + speedMps ** 2 / (2 * COMFORT_MPS2) > links.bayToM[link]) continue;
    const slot = population.readmit(car, link, atM, isParked);
    if (slot === NONE) return false;
    const odoM = sim.cars.odoM[slot] - lagS * speedMps;
    sim.manoeuvres.byCar.set(car.id, {
      kind: 'join',
      knots: [
        [odoM, rightM, Math.tan(askewRad)],
        [odoM + runM, 0, 0],
      ],
    });
    return true;
  }
  return false;
}
