import { clamp, length2, lerp, type Point, shifted, smoothstep, wrapAngle } from '../../core/geometry/vector.ts';
import { PathPose } from '../../roads/conflicts/lane-paths.ts';
import { NONE } from './network/lists.ts';
import { knotAt, type LooseCar, type Manoeuvre, type Outline } from './state/manoeuvres.ts';
import { PATH_HISTORY, type Simulation } from './state/simulation.ts';
import { STANDING_MPS, VEHICLE_SIZES, type VehicleSize } from './vehicles.ts';

/**
 * Where each number of a car's pose lies, within its `stride` numbers. The place is the middle of the car, on the
 * road. Pitch is positive nose up, and roll right side down. `lane` is an index into the graph's lanes, `vehicle` one
 * into `VEHICLE_SIZES`; a car that is parked or loose has the lane -1. `braking` and `horn` are 0 or 1;
 * `indicator` is -1 for left, 1 for right, else 0.
 */
export const POSE = {
  x: 0,
  y: 1,
  z: 2,
  headingRad: 3,
  pitchRad: 4,
  rollRad: 5,
  speedMps: 6,
  id: 7,
  vehicle: 8,
  lane: 9,
  distanceM: 10,
  braking: 11,
  indicator: 12,
  horn: 13,
  stride: 14,
} as const;

/** A car of the traffic, as an object. `lane` is as in a pose. */
export interface NearCar extends Outline {
  id: number;
  lane: number;
  speedMps: number;
  size: Readonly<VehicleSize>;
}

export function carsNear(poses: Float64Array, point: Point, radiusM: number): NearCar[] {
  const near: NearCar[] = [];
  for (let at = 0; at < poses.length; at += POSE.stride) {
    if (length2(poses[at + POSE.x] - point.x, poses[at + POSE.z] - point.z) > radiusM) continue;
    const [x, y, z, headingRad, , , speedMps, id, vehicle, lane] = poses.subarray(at, at + POSE.stride);
    const size = VEHICLE_SIZES[vehicle];
    near.push({ id, lane, x, y, z, headingRad, speedMps, lengthM: size.lengthM, widthM: size.widthM, size });
  }
  return near;
}

const BRAKE_LIGHT_MPS2 = 0.7;
const INDICATE_M = 25;
const INDICATE_S = 2;
const INDICATED_M = 0.5;

const pose = new PathPose();
const oldLanePose = new PathPose();

/** Writes the poses as they were `lag` of a step ago, and returns how many there are. */
export function writePoses(sim: Simulation, lag: number, out: Float64Array): number {
  let count = 0;
  for (let car = 0; car < sim.capacity; car++) {
    if (sim.cars.link[car] !== NONE && !sim.cars.hidden[car]) writePose(sim, car, lag, out, POSE.stride * count++);
  }
  const { parked, loose } = sim.manoeuvres;
  for (const car of [...parked.values(), ...loose.values()]) {
    const at = POSE.stride * count++;
    out.fill(0, at, at + POSE.stride);
    for (const key of LOOSE_KEYS) out[at + POSE[key]] = car[key];
    out[at + POSE.lane] = NONE;
    if (!parked.has(car.id)) continue;
    // A parked car reverses in whole steps too.
    shifted(car, -lag * sim.stepS * car.speedMps, 0, pose);
    [out[at + POSE.x], out[at + POSE.z]] = [pose.x, pose.z];
  }
  return count;
}

const LOOSE_KEYS = ['id', 'vehicle', 'x', 'y', 'z', 'headingRad', 'pitchRad', 'rollRad', 'speedMps'] as const;

/** A car in a lane as it was `lag` of a step ago. */
export function looseCarOf(sim: Simulation, car: number, lag: number): LooseCar {
  const own = new Float64Array(POSE.stride);
  writePose(sim, car, lag, own, 0);
  return Object.fromEntries(LOOSE_KEYS.map((key) => [key, own[POSE[key]]])) as unknown as LooseCar;
}

function writePose(sim: Simulation, car: number, lag: number, out: Float64Array, at: number): void {
  const { cars } = sim;
  const { links, paths } = sim.net;
  const speedMps = cars.speedMps[car];
  const backM = lag * speedMps * sim.stepS;
  let link = cars.link[car];
  let atM = cars.atM[car] - backM;
  for (let mark = cars.pathAt[car]; atM < 0 && mark > Math.max(0, cars.pathAt[car] - PATH_HISTORY); ) {
    link = sim.linkAtMark(car, --mark);
    atM += links.lengthM[link];
  }
  paths.poseAt(links.lane[link], links.offsetM[link] + atM, pose);
  if (sim.isChanging(car)) blendWithOldLane(sim, car, backM);
  const { byCar, hornUntilS } = sim.manoeuvres;
  const manoeuvre = byCar.size > 0 ? byCar.get(cars.id[car]) : undefined;
  if (manoeuvre) moveAside(manoeuvre, cars.odoM[car] - backM);
  out[at + POSE.x] = pose.x;
  out[at + POSE.y] = pose.y;
  out[at + POSE.z] = pose.z;
  out[at + POSE.headingRad] = wrapAngle(pose.headingRad);
  out[at + POSE.pitchRad] = Math.atan(pose.grade);
  out[at + POSE.rollRad] = -Math.atan(pose.crossSlope);
  out[at + POSE.speedMps] = lerp(speedMps, cars.lastSpeedMps[car], lag);
  out[at + POSE.id] = cars.id[car];
  out[at + POSE.vehicle] = cars.vehicle[car];
  out[at + POSE.lane] = sim.net.sourceIndex[links.lane[link]];
  out[at + POSE.distanceM] = links.offsetM[link] + atM;
  out[at + POSE.braking] =
    speedMps < STANDING_MPS || cars.lastSpeedMps[car] - speedMps > BRAKE_LIGHT_MPS2 * sim.stepS ? 1 : 0;
  out[at + POSE.indicator] = manoeuvre ? sideOf(manoeuvre, cars.odoM[car]) : indicatorOf(sim, car);
  out[at + POSE.horn] = hornUntilS.size > 0 && (hornUntilS.get(cars.id[car]) ?? 0) > sim.totals.timeS ? 1 : 0;
}

function moveAside({ knots }: Manoeuvre, odoM: number): void {
  const [, rightM, slope] = knotAt(knots, odoM);
  shifted(pose, 0, rightM, pose);
  pose.y += rightM * pose.crossSlope;
  pose.headingRad += Math.atan(slope);
}

/** The side that a car is about to move to. Nobody indicates a swerve. */
function sideOf({ kind, knots }: Manoeuvre, odoM: number): number {
  const [, rightM] = knotAt(knots, odoM);
  const next = knots.find((knot) => knot[0] > odoM && Math.abs(knot[1] - rightM) > INDICATED_M);
  return next && kind !== 'swerve' ? Math.sign(next[1] - rightM) : 0;
}

function blendWithOldLane(sim: Simulation, car: number, backM: number): void {
  const { cars } = sim;
  const { links, paths } = sim.net;
  const ghost = car + sim.capacity;
  const link = cars.link[ghost];
  const old = paths.poseAt(
    links.lane[link],
    links.offsetM[link] + cars.atM[ghost] - backM * cars.ghostPace[car],
    oldLanePose,
  );
  const progress = clamp((cars.odoM[car] - backM - cars.changeFromOdoM[car]) / cars.changeLengthM[car], 0, 1);
  const share = smoothstep(progress);
  const sidewaysPerM =
    (6 * progress * (1 - progress) * length2(pose.x - old.x, pose.z - old.z)) / cars.changeLengthM[car];
  pose.headingRad =
    old.headingRad +
    share * wrapAngle(pose.headingRad - old.headingRad) +
    cars.changeSide[car] * Math.atan(sidewaysPerM);
  pose.x = lerp(old.x, pose.x, share);
  pose.y = lerp(old.y, pose.y, share);
  pose.z = lerp(old.z, pose.z, share);
  pose.grade = lerp(old.grade, pose.grade, share);
  pose.crossSlope = lerp(old.crossSlope, pose.crossSlope, share);
}

function indicatorOf(sim: Simulation, car: number): number {
  const { cars } = sim;
  if (cars.changeSide[car] !== 0) return cars.changeSide[car];
  const { links, roles } = sim.net;
  const last = Math.max(cars.pathGranted[car], cars.pathPlanned[car]);
  const sightM = INDICATE_M + INDICATE_S * cars.speedMps[car];
  let startM = -cars.atM[car];
  for (let mark = cars.pathAt[car]; mark <= last && startM < sightM; mark++) {
    const link = sim.linkAtMark(car, mark);
    if (roles.indicator[link] !== 0) return roles.indicator[link];
    startM += links.lengthM[link];
  }
  return 0;
}
