import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { Divided } from '../../world/built/divided.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { DRIVABLE } from './drivable.ts';
import { type Fault, FaultLog } from './fault.ts';
import { countOf, inEqualSteps, runBetween, type Steps, stepsOf } from './steps.ts';
import { TestCar } from './test-car.ts';
import type { WorldFaces } from './world-faces.ts';

/** A joint is driven over this many points of each lane: enough to measure a bend right on it. */
const JOINT_POINTS = 12;
/** A lane shorter than this is a point in `lanes.json`, and has no direction. */
const SHORTEST_LANE_M = 0.0001;
const LANES_A_SHARE = 128;

interface LaneEnds {
  head: Steps;
  tail: Steps;
}

const headingAt = (steps: Steps, i: number) =>
  Math.atan2(steps[i * 3 + 3] - steps[i * 3], steps[i * 3 + 2] - steps[i * 3 + 5]);

function driveJoint(tail: Steps, head: Steps | undefined, car: TestCar, log: FaultLog): void {
  const [x, y, z] = tail.subarray(-3);
  const gapM = head ? Math.hypot(head[0] - x, head[1] - y, head[2] - z) : Infinity;
  if (!head || gapM > DRIVABLE.maxGapM) {
    log.add('gap', x, y, z, gapM);
    return;
  }
  const kinkDeg = Math.abs(wrapAngle(headingAt(head, 0) - headingAt(tail, countOf(tail) - 2))) / DEG;
  if (Math.min(runBetween(head, 0, 1), runBetween(tail, 0, 1)) < SHORTEST_LANE_M) log.add('kink', x, y, z);
  else if (kinkDeg > DRIVABLE.maxKinkDeg) log.add('kink', x, y, z, kinkDeg);
  const across = new Float64Array(tail.length + head.length - 3);
  across.set(head, tail.length - 3);
  across.set(tail);
  car.drive(inEqualSteps(across));
}

/** Drives each lane, and then each joint between a lane and a successor. */
export function divideDriving(lanes: readonly Lane[], faces: WorldFaces): Divided<Fault[], Fault[]> {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const ends = new Map<Lane, LaneEnds>();
  const batches = Math.ceil(lanes.length / LANES_A_SHARE);
  const stepsAlong = (lane: Lane) => {
    const steps = inEqualSteps(stepsOf(lane.points));
    ends.set(lane, { head: steps.slice(0, JOINT_POINTS * 3), tail: steps.slice(-JOINT_POINTS * 3) });
    return steps;
  };
  const endsOf = (lane: Lane): LaneEnds => {
    if (!ends.has(lane)) stepsAlong(lane);
    return ends.get(lane) as LaneEnds;
  };

  function drive(share: number): Fault[] {
    const log = new FaultLog();
    const car = new TestCar(faces, log);
    const first = (share % batches) * LANES_A_SHARE;
    for (const lane of lanes.slice(first, first + LANES_A_SHARE)) {
      log.lane = lane;
      if (share < batches) car.drive(stepsAlong(lane));
      else {
        for (const next of lane.next.map((id) => byId.get(id))) {
          driveJoint(endsOf(lane).tail, next && endsOf(next).head, car, log);
        }
      }
    }
    return log.faults;
  }
  return { count: 2 * batches, make: drive, join: (shares) => shares.flat() };
}
