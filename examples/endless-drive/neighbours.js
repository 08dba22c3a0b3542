// What the player's car meets in traffic.
import { POSE, VEHICLE_SIZES } from 'roadloom/query';

const SAME_LEVEL_M = 3;
/** Paint may touch before it is a crash. */
const GRACE_M = 0.15;
const BESIDE_M = 8;
const NOTICED_M = 70;

/** Whether two rectangles overlap: the player's about the origin, and another, turned by `turnRad`. */
function overlaps(own, size, aheadM, rightM, turnRad) {
  const [cos, sin] = [Math.cos(turnRad), Math.sin(turnRad)];
  const reachM = ({ lengthM, widthM }, along, across) => (lengthM * Math.abs(along) + widthM * Math.abs(across)) / 2;
  const axes = [
    [1, 0],
    [0, 1],
    [cos, sin],
    [-sin, cos],
  ];
  return axes.every(([a, r]) => {
    const roomM = reachM(own, a, r) + reachM(size, a * cos + r * sin, r * cos - a * sin);
    return Math.abs(aheadM * a + rightM * r) < roomM - GRACE_M;
  });
}

/** The cars near the player's, as it sees them. */
export function neighboursOf(car, headingRad, poses) {
  const { position, forward, right, spec } = car;
  const near = [];
  for (let at = 0; at < poses.length; at += POSE.stride) {
    const [dx, dz] = [poses[at + POSE.x] - position.x, poses[at + POSE.z] - position.z];
    if (Math.hypot(dx, dz) > NOTICED_M) continue;
    const [aheadM, rightM] = [dx * forward.x + dz * forward.z, dx * right.x + dz * right.z];
    const turnRad = poses[at + POSE.headingRad] - headingRad;
    const isLevel = Math.abs(poses[at + POSE.y] - position.y) < SAME_LEVEL_M;
    near.push({
      id: poses[at + POSE.id],
      aheadM,
      rightM,
      speedMps: poses[at + POSE.speedMps],
      goesOurWay: Math.cos(turnRad) > 0.7,
      isBeside: Math.abs(rightM) < BESIDE_M,
      isHit: isLevel && overlaps(spec, VEHICLE_SIZES[poses[at + POSE.vehicle]], aheadM, rightM, turnRad),
    });
  }
  return near;
}
