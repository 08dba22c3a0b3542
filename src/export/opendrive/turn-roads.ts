import { distancesAlong } from '../../core/geometry/polyline.ts';
import { clamp, lerp, planOf } from '../../core/geometry/vector.ts';
import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import type { PlannedTurn } from '../../roads/junctions/turns.ts';
import { covering } from '../../roads/plan/ranges.ts';
import type { Seat } from '../../roads/plan/run-plan.ts';
import { lanesInto, lanesOutOf } from '../../roads/run.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { element, group } from './element.ts';
import { planView, profiles } from './geometry.ts';
import { accessElements, centreLane, speedElement } from './lanes.ts';
import { roadLink, ruleOf, typeElement } from './roads.ts';
import type { Numbering } from './segments.ts';
import { lanesAtEnd } from './slices.ts';

/** A lane at one end of a road. */
interface LaneEnd {
  id: number;
  atEnd: boolean;
  laneId: number;
}

/** A turn, or a length of one, as a road of one lane. */
export interface TurnRoad {
  id: number;
  junction: PlannedJunction;
  turn: PlannedTurn;
  lane: Lane;
  fromM: number;
  toM: number;
  laneId: number;
  before: LaneEnd;
  after: LaneEnd;
  /** Whether it is a connecting road, and not part of a loop outside the junction. */
  isInside: boolean;
  /** Whether its start, and its end, link to the junction as a whole. */
  meetsJunction: [boolean, boolean];
}

/** Where the way round a cul-de-sac is cut, as shares of its length. netconvert bends longer pieces out of shape. */
const BULB_CUTS = [0.15, 0.25, 0.37, 0.5, 0.63, 0.75, 0.85];

/**
 * A turn is one connecting road. But netconvert shrinks a junction of one arm to a point, so the way round a cul-de-sac
 * is a loop of ordinary roads, with a connecting road at each end.
 */
export function turnRoads(junction: PlannedJunction, turn: PlannedTurn, lane: Lane, numbering: Numbering): TurnRoad[] {
  const { from, to, path } = turn;
  const [entry, exit] = [numbering.segmentAt(from), numbering.segmentAt(to)];
  const inBulbM = junction.kind === 'cul-de-sac' ? BULB_CUTS.map((share) => share * path.lengthM) : [];
  const cutsM = [0, ...inBulbM, path.lengthM];
  const ids = cutsM.slice(1).map(() => numbering.nextId());
  const laneId = -from.run.forwardSide;
  const last = ids.length - 1;
  const first = {
    id: entry.id,
    atEnd: from.atEnd,
    laneId: lanesAtEnd(entry, from.atEnd, from.atEnd)[turn.fromLane].id,
  };
  const final = { id: exit.id, atEnd: to.atEnd, laneId: lanesAtEnd(exit, to.atEnd, !to.atEnd)[turn.toLane].id };
  return ids.map((id, i) => ({
    ...{ id, junction, turn, lane, laneId, fromM: cutsM[i], toM: cutsM[i + 1] },
    before: i === 0 ? first : { id: ids[i - 1], atEnd: true, laneId },
    after: i === last ? final : { id: ids[i + 1], atEnd: false, laneId },
    isInside: i === 0 || i === last,
    meetsJunction: [i === 1, i === last - 1],
  }));
}

/** Its reference line is the turn's own path, so the lane is offset to straddle that. */
export function turnRoadElement(road: TurnRoad, objects: string[], layout: WorldLayout, numbering: Numbering): string {
  const { id, turn, lane, laneId, fromM, toM, isInside } = road;
  const junction = numbering.idOf(road.junction);
  const startWidthM = lanesInto(turn.from)[turn.fromLane].widthM;
  const widening = (lanesOutOf(turn.to)[turn.toLane].widthM - startWidthM) / turn.path.lengthM;
  const width = (share: number) => ({ a: share * (startWidthM + widening * fromM), b: share * widening, c: 0, d: 0 });
  const ends = [
    { name: 'predecessor' as const, contact: road.before, isJunction: road.meetsJunction[0] },
    { name: 'successor' as const, contact: road.after, isJunction: road.meetsJunction[1] },
  ];
  const roadLinks = ends.map(({ name, contact, isJunction }) =>
    isJunction
      ? element(name, { elementType: 'junction', elementId: junction })
      : roadLink(name, contact, contact.atEnd),
  );
  const laneLinks = ends.map(({ name, contact, isJunction }) =>
    isJunction ? '' : element(name, { id: contact.laneId }),
  );
  const side = element(laneId < 0 ? 'right' : 'left', {}, [
    element('lane', { id: laneId, type: 'driving', level: 'false' }, [
      group('link', laneLinks),
      element('width', { sOffset: 0, ...width(1) }),
      speedElement(lane.speedMps, 0),
      ...accessElements(lane.access),
    ]),
  ]);
  const attributes = { name: lane.id, length: toM - fromM, id, junction: isInside ? junction : -1 };
  return element('road', { ...attributes, rule: ruleOf(layout) }, [
    element('link', {}, roadLinks),
    typeElement(0, lane.speedMps),
    planView(turn.path.slice(fromM, toM)),
    ...profiles(seatsAlong(lane, turn.path.lengthM), [fromM, toM]),
    element('lanes', {}, [
      element('laneOffset', { s: 0, ...width(-laneId / 2) }),
      element('laneSection', { s: 0 }, laneId < 0 ? [centreLane(), side] : [side, centreLane()]),
    ]),
    group('objects', objects),
    isInside ? '' : element('userData', { code: 'roadloom:cul-de-sac', value: junction }),
  ]);
}

function seatsAlong({ points, crossSlopes }: Lane, lengthM: number): (alongM: number) => Seat {
  const chordsM = distancesAlong(points.map(planOf));
  const stationsM = chordsM.map((atM) => (atM * lengthM) / chordsM[chordsM.length - 1]);
  const steps = stationsM.slice(1).map((toM, i) => ({ fromM: stationsM[i], toM, i }));
  return (alongM) => {
    const { fromM, toM, i } = covering(steps, alongM);
    const t = clamp((alongM - fromM) / (toM - fromM || 1), 0, 1);
    return { y: lerp(points[i][1], points[i + 1][1], t), crossSlope: lerp(crossSlopes[i], crossSlopes[i + 1], t) };
  };
}
