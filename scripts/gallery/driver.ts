import { Line3, Vector3 } from 'three/webgpu';
import { bearing, wrapAngle } from '../../src/core/geometry/vector.ts';
import type { Lane } from '../../src/world/built/lanes.ts';

/** A lane that runs a radian off the asked heading counts as this much farther away. */
const HEADING_COST_M = 30;
const TURN_COST_M = 3;
/** Bounds the walk along the graph. */
const MOST_LANES = 12;

const straightest = (lanes: Lane[]) => lanes.find(({ turn }) => !turn || turn === 'straight') ?? lanes.at(0);
const pointsOf = (lane: Lane) => lane.points.map((point) => new Vector3(...point));

/** Where a car stands `backM` before the point of a lane that is nearest to `place`, and a point `aheadM` on. */
export function driverPose(
  lanes: Lane[],
  place: Vector3,
  headingRad: number | undefined,
  backM: number,
  aheadM: number,
) {
  const nearest = nearestLane(lanes, place, headingRad);
  const points = pointsOf(nearest.lane);
  const before = follow(nearest.lane, ({ id }) => lanes.filter(({ next }) => next.includes(id)));
  const after = follow(nearest.lane, ({ next }) => lanes.filter(({ id }) => next.includes(id)));
  const behind = [...before.reverse().flatMap(pointsOf), ...points.slice(0, nearest.index), nearest.at];
  const path = [...behind, ...points.slice(nearest.index), ...after.flatMap(pointsOf)];
  const atM = Math.max(0, lengthOf(behind) - backM);
  return { at: along(path, atM), ahead: along(path, atM + aheadM) };
}

function nearestLane(lanes: Lane[], place: Vector3, headingRad: number | undefined) {
  let best: { lane: Lane; index: number; at: Vector3; costM: number } | undefined;
  for (const lane of lanes) {
    const points = pointsOf(lane);
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const at = new Line3(from, to).closestPointToPoint(place, true, new Vector3());
      const offRad = headingRad === undefined ? 0 : Math.abs(wrapAngle(bearing(from, to) - headingRad));
      const turnM = lane.turn && lane.turn !== 'straight' ? TURN_COST_M : 0;
      const costM = at.distanceTo(place) + offRad * HEADING_COST_M + turnM;
      if (costM < (best?.costM ?? Infinity)) best = { lane, index, at, costM };
    }
  }
  if (!best) throw new Error('A view from the driver\'s seat needs a lane. Try "orbit pitch=6 distance=12".');
  return best;
}

function follow(start: Lane, neighbours: (lane: Lane) => Lane[]): Lane[] {
  const chain: Lane[] = [];
  for (
    let lane = straightest(neighbours(start));
    lane && chain.length < MOST_LANES;
    lane = straightest(neighbours(lane))
  ) {
    chain.push(lane);
  }
  return chain;
}

const lengthOf = (path: Vector3[]) =>
  path.reduce((sum, point, i) => sum + point.distanceTo(path[Math.max(0, i - 1)]), 0);

/** Past the end, it goes straight on. */
function along(path: Vector3[], distanceM: number): Vector3 {
  let leftM = distanceM;
  for (let i = 1; ; i++) {
    const stepM = path[i].distanceTo(path[i - 1]);
    if (leftM < stepM || i === path.length - 1) return path[i - 1].clone().lerp(path[i], leftM / (stepM || 1));
    leftM -= stepM;
  }
}
