// A sidewalk goes round the corner of a junction as a connecting road of its own, which has no driving lane.

import { groupBy } from '../../core/collections/group-by.ts';
import { followCurve } from '../../core/geometry/curves/follow-curve.ts';
import { between, distancesAlong, nearestShare } from '../../core/geometry/polyline.ts';
import { bearing, clamp, distance, lerp, type Pose, shifted } from '../../core/geometry/vector.ts';
import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { type Arm, alongArm, armEdgeM, armPose } from '../../roads/run.ts';
import type { Edge } from '../../roads/surface/face.ts';
import { cubicElements, fitCubics } from './cubics.ts';
import { element, group } from './element.ts';
import { planView, profiles } from './geometry.ts';
import { centreLane, heightElement, LANE_TYPES, WIDTH_TOLERANCE_M } from './lanes.ts';
import { roadLink, ruleOf } from './roads.ts';
import type { Numbering } from './segments.ts';
import { type RoadSide, roadsideStrips, type Slot, slicesOf, slotsAtEnd } from './slices.ts';

/** Where an arm's own roadside ends on the edge of a junction. The edge leads in on one side of each arm, and out on the other. */
interface Stop {
  junction: PlannedJunction;
  arm: Arm;
  isInward: boolean;
  pose: Pose;
  /** Along the edge. */
  atM: number;
}

/** The edge of a junction from one arm to the next, with the carriageway on its left. */
export interface Corner {
  from: Stop;
  to: Stop;
  pointAt(atM: number): { x: number; y: number; z: number };
}

const ON_EDGE_M = 0.3;
const SHORTEST_M = 0.5;
const TOLERANCE_M = 0.05;
/** The heading of an edge is taken over this far on each side. */
const HEADING_REACH_M = 0.6;

/** The side of an arm's run on which a stop lies. */
const sideOf = ({ arm, isInward }: Stop): RoadSide => (arm.atEnd === isInward ? 1 : -1);
const roadsideOf = (stop: Stop) => stop.arm.run.roadsideAt(alongArm(stop.arm, stop.arm.setbackM), sideOf(stop));

/** The corners that have a sidewalk at either end. */
export function cornersOf({ carriageway }: WorldLayout): Map<PlannedJunction, Corner[]> {
  const corners = carriageway.faces
    .flatMap((face) => face.edges.flatMap((edge) => cornersAlong(edge, face.patch?.junctions ?? [])))
    .filter(({ from, to }) => [from, to].flatMap(roadsideOf).some(({ kind }) => kind === 'sidewalk'));
  return groupBy(corners, ({ from }) => from.junction);
}

function cornersAlong({ points }: Edge, junctions: readonly PlannedJunction[]): Corner[] {
  if (junctions.length === 0) return [];
  const alongM = distancesAlong(points);
  const steps = points.slice(1).map((b, i) => ({ a: points[i], b, fromM: alongM[i], toM: alongM[i + 1] }));
  const stopAt = (junction: PlannedJunction, arm: Arm, isInward: boolean): Stop[] => {
    const side = isInward ? -1 : 1;
    const pose = shifted(armPose(arm, arm.setbackM), 0, side * armEdgeM(arm, arm.setbackM, side));
    if (isInward) pose.headingRad += Math.PI;
    const places = steps.map(({ a, b, fromM, toM }) => {
      const share = nearestShare(a, b, pose);
      return { gapM: distance(between(a, b, share), pose), atM: lerp(fromM, toM, share) };
    });
    const { gapM, atM } = places.reduce((best, place) => (place.gapM < best.gapM ? place : best));
    return gapM < ON_EDGE_M ? [{ junction, arm, isInward, pose, atM }] : [];
  };
  const stops = junctions
    .flatMap((junction) => junction.arms.flatMap((arm) => [true, false].flatMap((way) => stopAt(junction, arm, way))))
    .sort((a, b) => a.atM - b.atM);
  const pointAt = (atM: number) => {
    const { a, b, fromM, toM } = covering(steps, atM);
    const share = clamp((atM - fromM) / (toM - fromM || 1), 0, 1);
    return { ...between(a, b, share), y: lerp(a.y, b.y, share) };
  };
  return stops
    .slice(1)
    .map((to, i) => ({ from: stops[i], to, pointAt }))
    .filter(({ from, to }) => from.isInward && !to.isInward && from.junction === to.junction)
    .filter(({ from, to }) => to.atM - from.atM > SHORTEST_M);
}

function pathOf({ from, to, pointAt }: Corner) {
  const poseAt = (atM: number): Pose => {
    if (atM === from.atM || atM === to.atM) return atM === from.atM ? from.pose : to.pose;
    const headingRad = bearing(pointAt(atM - HEADING_REACH_M), pointAt(atM + HEADING_REACH_M));
    return { ...pointAt(atM), headingRad };
  };
  return followCurve(poseAt, [from.atM, to.atM], TOLERANCE_M);
}

/** Its reference line is the edge of the asphalt, and the roadside of one arm blends into that of the next. */
export function cornerRoad(corner: Corner, layout: WorldLayout, numbering: Numbering) {
  const { from, to, pointAt } = corner;
  const [id, path] = [numbering.nextId(), pathOf(corner)];
  const strips = roadsideStrips(roadsideOf(from), roadsideOf(to));
  const ends = [from, to].map((stop, end) => {
    const segment = numbering.segmentAt(stop.arm);
    const slice = slicesOf(segment).at(stop.arm.atEnd ? -1 : 0);
    const own = strips.filter(({ widthsM }) => widthsM[end] > 0);
    // The strips of a roadside are the outermost lanes of their road.
    const slots: Slot[] =
      slice && own.length > 0 ? slotsAtEnd(slice, sideOf(stop), stop.arm.atEnd).slice(-own.length) : [];
    const name = end === 0 ? ('predecessor' as const) : ('successor' as const);
    const laneIds = new Map(own.map((strip, i) => [strip, slots[i]?.id]));
    return { name, id: segment.id, link: roadLink(name, segment, stop.arm.atEnd), laneIds };
  });
  const lanes = strips.map((strip, i) => {
    const widthAt = (alongM: number) => lerp(strip.widthsM[0], strip.widthsM[1], alongM / path.lengthM);
    const links = ends.map(({ name, laneIds }) =>
      laneIds.get(strip) ? element(name, { id: laneIds.get(strip) }) : '',
    );
    return element('lane', { id: -1 - i, type: LANE_TYPES[strip.kind], level: 'false' }, [
      group('link', links),
      ...cubicElements('width', fitCubics(widthAt, [0, path.lengthM], WIDTH_TOLERANCE_M), 0, 'sOffset'),
      heightElement(strip.heightsM),
    ]);
  });
  const seatAt = (alongM: number) => ({ y: pointAt(lerp(from.atM, to.atM, alongM / path.lengthM)).y, crossSlope: 0 });
  const attributes = { name: 'corner', length: path.lengthM, id, junction: numbering.idOf(from.junction) };
  const walk = strips.findIndex(({ kind }) => kind === 'sidewalk');
  return {
    id,
    laneId: -1 - walk,
    before: { id: ends[0].id, laneId: ends[0].laneIds.get(strips[walk]) ?? 0 },
    xml: element('road', { ...attributes, rule: ruleOf(layout) }, [
      element('link', {}, [ends[0].link, ends[1].link]),
      planView(path),
      ...profiles(seatAt, [0, path.lengthM]),
      element('lanes', {}, [element('laneSection', { s: 0 }, [centreLane(), element('right', {}, lanes)])]),
    ]),
  };
}
