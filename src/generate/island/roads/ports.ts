import {
  bearing,
  clamp,
  DEG,
  distance,
  type Point,
  type Pose,
  shifted,
  wrapAngle,
} from '../../../core/geometry/vector.ts';
import { routeHeightAt } from '../../routing/alignment.ts';
import type { IslandGround } from '../land/ground/island-ground.ts';
import type { LaidNetwork, RoadStation } from './network.ts';

/** Where a new road can leave the network, and on what heading. */
export interface RoadExit extends Pose {
  station: RoadStation;
  y: number;
  /** The grade of the straight lead. */
  grade: number;
  /** The penalty for using this exit, in metres of road. */
  flawM: number;
}

/** A new road runs straight for this far, which takes it clear of the one that it leaves. */
export const LEAD_M = 24;
export const CLEARANCE_M = 15;
const JUNCTIONS_APART_M = 48;
const FROM_STRUCTURE_M = 26;
const LEAST_RADIUS_M = 35;
const STEEPEST = { road: 0.085, lead: 0.04 };
const MOST_EARTHWORKS_M = 5;
const ARMS_APART_RAD = 65 * DEG;
/** The penalty for each kind of exit. A dead end is best, then a crossroads, and then a new junction. */
const FLAWS_M = { deadEnd: 0, crossroads: 90, junction: 120, aboutTurn: 220, perGrade: 900, perEarthworks: 14 };

const gradeAt = ({ way, alongM }: RoadStation) => {
  const [fromM, toM] = [Math.max(0, alongM - 12), Math.min(way.path.lengthM, alongM + 12)];
  return (routeHeightAt(way, toM) - routeHeightAt(way, fromM)) / (toM - fromM);
};

/** Whether a junction at a place would lie on the ground, on a gentle stretch. */
export function liesWell(station: RoadStation): boolean {
  const { way, alongM } = station;
  if (way.structures.some(({ fromM, toM }) => alongM > fromM - FROM_STRUCTURE_M && alongM < toM + FROM_STRUCTURE_M))
    return false;
  if (Math.abs(gradeAt(station)) > STEEPEST.road) return false;
  return way.path.sharpestCurvature(alongM - 15, alongM + 15) <= 1 / LEAST_RADIUS_M;
}

function suitsJunction(network: LaidNetwork, station: RoadStation): boolean {
  if (!liesWell(station)) return false;
  return network
    .near(station, JUNCTIONS_APART_M)
    .every((other) => other.way.stops.every(({ node }) => distance(node, station) > JUNCTIONS_APART_M));
}

function portsAt(network: LaidNetwork, ground: IslandGround, station: RoadStation, isAtNode: boolean): RoadExit[] {
  const { way, alongM } = station;
  const pose = way.path.at(alongM);
  const y = routeHeightAt(way, alongM);
  const armsRad = isAtNode ? network.junctionAt(station).armsRad : [];
  const isDeadEnd = armsRad.length === 1;
  const headingsRad = isDeadEnd
    ? [armsRad[0] + Math.PI]
    : [-1, 1]
        .map((side) => pose.headingRad + (side * Math.PI) / 2)
        .filter((headingRad) => armsRad.every((armRad) => Math.abs(wrapAngle(armRad - headingRad)) > ARMS_APART_RAD));
  return headingsRad.flatMap((headingRad) => {
    const [middle, tip, beyond] = [0.5, 1, 1.4].map((share) => shifted({ ...pose, headingRad }, share * LEAD_M, 0));
    if ([pose, middle, tip, beyond].some(({ x, z }) => ground.waterToCrossAt(x, z) !== undefined)) return [];
    if ([tip, beyond].some(({ x, z }) => network.distanceAt(x, z, LEAD_M) < CLEARANCE_M + 5)) return [];
    const riseM = ground.dryHeightAt(tip.x, tip.z) - y;
    const grade = clamp(riseM / LEAD_M, -STEEPEST.lead, STEEPEST.lead);
    const earthworksM = Math.max(Math.abs(riseM - grade * LEAD_M), Math.abs(ground.dryHeightAt(pose.x, pose.z) - y));
    if (earthworksM > MOST_EARTHWORKS_M) return [];
    const slopeM = isDeadEnd ? 0 : FLAWS_M.perGrade * Math.abs(gradeAt(station));
    const kindM = isDeadEnd ? FLAWS_M.deadEnd : armsRad.length > 2 ? FLAWS_M.crossroads : FLAWS_M.junction;
    return { ...pose, headingRad, station, y, grade, flawM: kindM + slopeM + FLAWS_M.perEarthworks * earthworksM };
  });
}

/** The exits near a station, on the roads that are joined to its own. The best for a road toward `aim` comes first. */
export function portsNear(
  network: LaidNetwork,
  ground: IslandGround,
  near: RoadStation,
  withinM: number,
  aim: Point,
): RoadExit[] {
  const stations = network.near(near, withinM).filter(({ way }) => network.areJoined(way, near.way));
  const atNodes = new Map(
    [...new Set(stations.map(({ way }) => way))].flatMap((way) =>
      way.stops
        .filter(({ node }) => distance(node, near) < withinM)
        .map(({ node, alongM }) => [node, { x: node.x, z: node.z, way, alongM }]),
    ),
  );
  const ports = [
    ...[...atNodes].flatMap(([{ armsRad }, station]) =>
      armsRad.length % 2 ? portsAt(network, ground, station, true) : [],
    ),
    ...stations
      .filter((station, i) => i % 3 === 0 && suitsJunction(network, station))
      .flatMap((station) => portsAt(network, ground, station, false)),
  ];
  for (const port of ports)
    port.flawM += FLAWS_M.aboutTurn * Math.max(0, -Math.cos(bearing(port, aim) - port.headingRad));
  const costOf = (port: RoadExit) =>
    port.flawM + distance(shifted(port, 2.5 * LEAD_M, 0), aim) + 0.3 * distance(port, near);
  const best: RoadExit[] = [];
  // Only exits that differ enough to be worth a separate try are kept.
  for (const port of ports.sort((a, b) => costOf(a) - costOf(b))) {
    const isAlike = (other: RoadExit) =>
      distance(other, port) < 40 && Math.abs(wrapAngle(other.headingRad - port.headingRad)) < 1;
    if (!best.some(isAlike)) best.push(port);
  }
  return best;
}
