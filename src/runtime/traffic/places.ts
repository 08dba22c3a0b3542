import { clamp } from '../../core/geometry/vector.ts';
import { checkPoint, requireNumber } from '../../core/input/require-number.ts';
import { PathPose } from '../../roads/conflicts/lane-paths.ts';
import { noLanes } from './network/check-graph.ts';
import { linkAt } from './network/links.ts';
import type { TrafficNetwork } from './network/network.ts';
import type { Simulation } from './state/simulation.ts';

/** A place on the lane graph. */
export interface LanePlace {
  lane: string;
  /** From the lane's start. */
  distanceM: number;
}

/** The place on a lane that is nearest to a point. */
export interface NearestLane extends LanePlace {
  x: number;
  y: number;
  z: number;
  headingRad: number;
  /** How far the point is from there. */
  apartM: number;
}

/** The quickest way from one place to another. */
export interface LaneRoute {
  /** The lanes in order. Each follows the last, or lies beside it where the route changes lanes. */
  lanes: string[];
  lengthM: number;
  /** The time that it takes on empty roads. */
  timeS: number;
}

export function nearestLane(net: TrafficNetwork, point: { x: number; y?: number; z: number }): NearestLane {
  checkPoint(point);
  const found = net.locator.nearest(point.x, point.z, point.y);
  if (!found) throw noLanes();
  const { x, y, z, headingRad } = net.paths.poseAt(found.lane, found.distanceM, new PathPose());
  return {
    lane: net.graph.lanes[found.lane].id,
    distanceM: found.distanceM,
    x,
    y,
    z,
    headingRad,
    apartM: found.apartM,
  };
}

export function linkPlaceOf(net: TrafficNetwork, place: LanePlace): { link: number; atM: number } {
  const lane = net.laneNamed(place.lane);
  requireNumber('distanceM', place.distanceM ?? Number.NaN);
  const link = linkAt(net.links, lane, place.distanceM);
  return { link, atM: clamp(place.distanceM - net.links.offsetM[link], 0, net.links.lengthM[link]) };
}

export function routeBetween({ net, router }: Simulation, from: LanePlace, to: LanePlace): LaneRoute | undefined {
  const [start, end] = [linkPlaceOf(net, from), linkPlaceOf(net, to)];
  const links = router.route(start.link, end.link, router.isAbreast(start.link, end.link) && end.atM < start.atM);
  if (!links) return undefined;
  const route: LaneRoute = { lanes: [], lengthM: 0, timeS: 0 };
  links.forEach((link, i) => {
    const { id } = net.graph.lanes[net.links.lane[link]];
    if (route.lanes.at(-1) !== id) route.lanes.push(id);
    const changesOn = links[i + 1] === net.roles.left[link] || links[i + 1] === net.roles.right[link];
    const toM = i === links.length - 1 ? end.atM : changesOn ? 0 : net.links.lengthM[link];
    const drivenM = toM - (i === 0 ? start.atM : 0);
    route.lengthM += drivenM;
    route.timeS += drivenM / net.speeds.meanMps[link];
  });
  return route;
}
