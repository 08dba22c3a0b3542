// The paths through a piece: its own lanes where it has them, and else the usual turns. All take their heights from its mesh.

import { biarc } from '../../core/geometry/curves/biarc.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { turnAt } from '../../core/geometry/polyline.ts';
import type { Point, Pose, Vec3 } from '../../core/geometry/vector.ts';
import { bearing, distance, evenSteps, planOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { placedPositions } from '../../world/built/things.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../alignment/radius.ts';
import { fairCurve } from '../junctions/fair-curves.ts';
import { lanePose, STUB_M } from '../junctions/given-junctions.ts';
import { chooseLanes } from '../junctions/lane-choice.ts';
import type { Route } from '../junctions/routes.ts';
import type { Seat } from '../plan/run-plan.ts';
import { layStretches } from '../profile/transitions.ts';
import type { Arm } from '../run.ts';
import { armPose, lanesInto, lanesOutOf } from '../run.ts';
import { Floor, pieceAt } from './piece-model.ts';

/** The piece's own lane belongs to the lanes whose ends lie within this of its own. */
const FARTHEST_LANE_M = 4;
/** Its points this near a mouth give way to the lane's own end. */
const AT_MOUTH_M = 0.75;
export const SEAT_STEP_M = 1;
const HALF_TRACK_M = 0.75;

interface Way {
  from: Arm;
  fromLane: number;
  to: Arm;
  toLane: number;
  through: Point[];
}

function nearestLane(arms: readonly Arm[], isInto: boolean, point: Point) {
  return arms
    .flatMap((arm) =>
      (isInto ? lanesInto(arm) : lanesOutOf(arm)).map((_, lane) => ({
        arm,
        lane,
        awayM: distance(lanePose(arm, isInto, lane) as Pose, point),
      })),
    )
    .filter(({ awayM }) => awayM < FARTHEST_LANE_M)
    .sort((a, b) => a.awayM - b.awayM)[0];
}

/** A lane that starts or ends at a port with no road is left out. */
function ownWays(arms: readonly Arm[], lanes: readonly Point[][]): Way[] {
  return lanes.flatMap((through) => {
    const [entry, exit] = [nearestLane(arms, true, through[0]), nearestLane(arms, false, through[through.length - 1])];
    return entry && exit ? { from: entry.arm, fromLane: entry.lane, to: exit.arm, toLane: exit.lane, through } : [];
  });
}

function usualWays(arms: readonly Arm[]): Way[] {
  const routes = arms.flatMap((from) => {
    const bans = from.node.restrictions.filter((ban) => ban.from === from.road.id && !ban.through?.length);
    const exits = arms.filter((to) => to.lanesOut > 0 && to !== from);
    const legal = exits.filter((to) => bans.every((ban) => (ban.kind === 'only') === (ban.to === to.road.id)));
    const chosen = [legal, exits, from.lanesOut > 0 ? [from] : []].find(({ length }) => length > 0) ?? [];
    return (from.lanesIn > 0 ? chosen : []).map((to): Route => {
      const turnRad = wrapAngle(
        armPose(to, to.setbackM).headingRad - armPose(from, from.setbackM).headingRad - Math.PI,
      );
      return { from, through: [], to, turnRad: to === from ? -from.run.forwardSide * Math.PI : turnRad };
    });
  });
  return chooseLanes(routes).map(({ from, fromLane, to, toLane }) => ({ from, fromLane, to, toLane, through: [] }));
}

/** Through each point, on the heading of the circle through it and its neighbours. */
function pathOf({ from, fromLane, to, toLane, through }: Way): Path {
  const [start, end] = [lanePose(from, true, fromLane) as Pose, lanePose(to, false, toLane) as Pose];
  const inner = through
    .slice(1, -1)
    .filter((point) => Math.min(distance(point, start), distance(point, end)) > AT_MOUTH_M);
  const points = [start, ...inner, end];
  const poses = inner.map((point, i): Pose => {
    const [before, after] = [points[i], points[i + 2]];
    const share = distance(before, point) / (distance(before, point) + distance(point, after));
    return { ...point, headingRad: bearing(before, point) + share * turnAt(before, point, after) };
  });
  const all = [start, ...poses, end];
  const between = (a: Pose, b: Pose) =>
    (inner.length > 0 ? biarc(a, b) : fairCurve(a, b)) ?? dubins(a, b, TIGHTEST_LANE_RADIUS_M);
  return Path.join(all.slice(1).map((pose, i) => between(all[i], pose)));
}

/** Each is sought near the last, so that a lane keeps to its own level. Where there is no road, the check will say so. */
function seatsAlong(path: Path, startY: number, floor: Floor): Seat[] {
  let y = startY;
  return evenSteps(path.lengthM, Math.max(2, Math.ceil(path.lengthM / SEAT_STEP_M))).map((alongM) => {
    const pose = path.at(alongM);
    y = floor.heightAt(pose, y) ?? y;
    const [leftY, rightY] = [-1, 1].map((side) => floor.heightAt(shifted(pose, 0, side * HALF_TRACK_M), y) ?? y);
    return { y, crossSlope: (rightY - leftY) / (2 * HALF_TRACK_M) };
  });
}

/** Gives their links to the arms that meet the ports of one piece. Each run then reaches a stub's length into it. */
export function linkPiece(all: readonly Arm[], context: BuildContext): void {
  const arms = all.filter(({ port }) => port);
  for (const arm of arms) {
    arm.run.lengthen(arm, STUB_M);
    arm.setbackM = arm.cornerM = STUB_M;
    arm.run.stretches = layStretches(arm.run);
  }
  const { model, placement } = pieceAt(all[0].node.stored, context);
  const floor = new Floor({ ...model.road, positions: placedPositions(model.road.positions, placement) });
  const lanes = model.lanes.map((points) =>
    points.map((point) => planOf([...placedPositions(Float64Array.from(point), placement)] as Vec3)),
  );
  const own = ownWays(arms, lanes);
  const isLed = ({ from, fromLane }: Way) => own.some((way) => way.from === from && way.fromLane === fromLane);
  const ways = [...own, ...usualWays(arms).filter((way) => !isLed(way))];
  for (const arm of arms) {
    arm.links = ways
      .filter(({ from }) => from === arm)
      .map((way) => {
        const [{ fromLane, to, toLane }, path] = [way, pathOf(way)];
        const seats = seatsAlong(path, arm.port?.y ?? 0, floor);
        return { fromLane, to: to.road.id, toLane, path: { ...path }, risesM: undefined, seats };
      });
  }
}
