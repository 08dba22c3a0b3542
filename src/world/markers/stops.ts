// Finds where a car stops for each building, and the street that the building is numbered along.

import { lastAtOrBefore } from '../../core/collections/bisect.ts';
import { flattened } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { between, distancesAlong, distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { aheadOf, bearing, clamp, distance, length2, lerp, planOf, rightOf } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../built/built-world.ts';
import type { Lane } from '../built/lanes.ts';
import type { BuiltBuilding } from '../built/level.ts';
import { FAST_MPS } from '../document/presets.ts';

/** A place on a lane. */
export interface LaneStop {
  lane: string;
  /** From the lane's start, in plan. */
  distanceM: number;
  at: Vec3;
}

/** A building with its stop, before it has a number. */
export interface StoppedAt extends Omit<BuiltBuilding, 'plot'> {
  stop?: LaneStop;
  /** The road that it is numbered along. */
  street?: string;
}

interface LaneChord {
  lane: Lane;
  from: Point;
  to: Point;
  /** The number of the point at which it ends, and how far along the lane it starts. */
  end: number;
  fromM: number;
}

/** A building that lies farther than this from every lane has no stop. */
const FARTHEST_M = 100;
/** Any stop within this walk of the door is better than one beyond it. */
const SHORT_WALK_M = 59;
const FIRST_SEARCH_M = 25;
/** What a driver would walk to avoid stopping in each of these places. */
const DETOURS_M = { junction: 25, fast: 60, closed: 10, behind: 12, acrossTraffic: 2, innerLane: 10, aMetreUp: 3 };
/** A street with a name lends it to a building that lies this much nearer to one without. */
const NAMELESS_M = 40;
/** A stop keeps this far from the ends of its lane, so that the whole car is on it. */
const HALF_CAR_M = 2.5;

function chordsOf(lane: Lane): LaneChord[] {
  const points = lane.points.map(planOf);
  const alongM = distancesAlong(points);
  return points.slice(1).map((to, i) => ({ lane, from: points[i], to, end: i + 1, fromM: alongM[i] }));
}

function stopOn(lane: Lane, nearM: number): LaneStop {
  const alongM = distancesAlong(lane.points.map(planOf));
  const lengthM = alongM[alongM.length - 1];
  const clearM = Math.min(HALF_CAR_M, lengthM / 2);
  const distanceM = clamp(nearM, clearM, lengthM - clearM);
  const i = lastAtOrBefore(alongM, distanceM, 0, alongM.length - 2);
  const t = (distanceM - alongM[i]) / (alongM[i + 1] - alongM[i] || 1);
  return {
    lane: lane.id,
    distanceM,
    at: lane.points[i].map((value, axis) => lerp(value, lane.points[i + 1][axis], t)) as Vec3,
  };
}

/** Only the lanes within reach of the buildings need be given. */
export function findStops({ world, lanes, buildings }: Pick<BuiltWorld, 'world' | 'lanes' | 'buildings'>): StoppedAt[] {
  if (buildings.length === 0) return [];
  const kerbSide = world.driveOn === 'left' ? -1 : 1;
  const roadOf = ({ road }: Lane) => (road === undefined ? undefined : world.roads[road]);
  const open = lanes.filter((lane) => roadOf(lane)?.structure !== 'tunnel');
  const index = new BoxIndex(flattened(open, chordsOf), ({ from, to }) => boxOf([from, to]));

  function measure({ lane, from, to, end, fromM }: LaneChord, { door, headingRad }: BuiltBuilding) {
    const [point, road] = [planOf(door), roadOf(lane)];
    const t = nearestShare(from, to, point);
    const { x, z } = between(from, to, t);
    const pose = { x, z, headingRad: bearing(from, to) };
    const [awayM, side] = [distance(pose, point), Math.sign(rightOf(pose, point))];
    const upM = Math.abs(lerp(lane.points[end - 1][1], lane.points[end][1], t) - door[1]);
    const costM =
      awayM +
      DETOURS_M.aMetreUp * upM +
      (length2(awayM, upM) > SHORT_WALK_M ? FARTHEST_M : 0) +
      (road ? 0 : DETOURS_M.junction) +
      (lane.speedMps >= FAST_MPS ? DETOURS_M.fast : 0) +
      ([undefined, 'service', 'player'].includes(lane.access) ? 0 : DETOURS_M.closed) +
      (aheadOf({ x: point.x, z: point.z, headingRad }, pose) < 0 ? DETOURS_M.behind : 0) +
      (side === kerbSide ? 0 : DETOURS_M.acrossTraffic) +
      ((side < 0 ? lane.left : lane.right) === undefined ? 0 : DETOURS_M.innerLane);
    const stopM = awayM <= FARTHEST_M ? costM : Infinity;
    const streetM = road ? stopM + (road.name ? 0 : NAMELESS_M) : Infinity;
    return { lane, nearM: fromM + t * distance(from, to), stopM, streetM };
  }

  return buildings.map(({ plot: _, ...building }) => {
    type Measured = ReturnType<typeof measure>;
    let [stop, street]: (Measured | undefined)[] = [];
    // A lane beyond the search costs more than its reach, so the search widens until the best costs less.
    for (let searchM = FIRST_SEARCH_M; ; searchM = Math.min(FARTHEST_M, street?.streetM ?? 2 * searchM)) {
      for (const chord of index.near(building.door[0], building.door[2], searchM)) {
        if (distanceToSegment(chord.from, chord.to, planOf(building.door)) >= (street?.streetM ?? Infinity)) continue;
        const own = measure(chord, building);
        if (own.stopM < (stop?.stopM ?? Infinity)) stop = own;
        if (own.streetM < (street?.streetM ?? Infinity)) street = own;
      }
      if (searchM >= FARTHEST_M || (street && street.streetM <= searchM)) break;
    }
    return { ...building, stop: stop && stopOn(stop.lane, stop.nearM), street: street?.lane.road };
  });
}
