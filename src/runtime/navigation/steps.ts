// Tells a way turn by turn.

import { rightOf, type Vec3, wrapAngle } from '../../core/geometry/vector.ts';
import type { Placement } from '../motion/placement.ts';
import type { Stretch } from './find-way.ts';
import type { RoadMap } from './road-map.ts';

/** One thing to do. */
export interface RouteStep {
  turn: 'left' | 'right' | 'keep-left' | 'keep-right' | 'straight' | 'u-turn' | 'roundabout' | 'arrive';
  /** The name of the street that it leads onto, where that has one. */
  street?: string;
  /** Of a roundabout: which exit, from 1. */
  exit?: number;
  /** Of `arrive`: the side that the destination is on. */
  side?: 'left' | 'right';
  /** The same in English. */
  text: string;
  at: Vec3;
  /** How far along the route's line it lies. */
  distanceM: number;
}

/** A stretch, with how far along the route's line it ends. */
export interface DrivenStretch extends Stretch {
  endM: number;
}

const TURN_RAD = { least: 0.6, round: 2.6 };
/** The way must end this far beside the destination for it to have a side. */
const BESIDE_M = 1.5;
const LONGEST_RING_M = 150;
const VERBS = {
  left: 'Turn left',
  right: 'Turn right',
  'keep-left': 'Keep left',
  'keep-right': 'Keep right',
  straight: 'Continue',
  'u-turn': 'Turn round',
};

function textOf({ turn, street, exit, side }: Omit<RouteStep, 'text'>): string {
  if (turn === 'arrive') return side ? `Arrive on the ${side}` : 'Arrive';
  const verb = turn === 'roundabout' ? `At the roundabout, take exit ${exit}` : VERBS[turn];
  return street && turn !== 'u-turn' ? `${verb} onto ${street}` : verb;
}

const isRoundabout = (map: RoadMap, leg: number) => map.junctions.get(map.junctionAfter(leg))?.control === 'roundabout';
const isRing = (map: RoadMap, leg: number) =>
  isRoundabout(map, leg) && isRoundabout(map, leg ^ 1) && map.lengthM(leg) < LONGEST_RING_M;

/** The exits of one junction of a roundabout that are passed between two roads, the one that is taken included. */
function exitsPassed(map: RoadMap, from: number, to: number): number {
  const clockwise = map.junctions.get(map.junctionAfter(from))?.arms ?? [];
  const arms = map.graph.driveOn === 'right' ? clockwise.toReversed() : clockwise;
  const first = arms.findIndex(({ incoming }) => incoming.includes(map.laneOf(from).id));
  let exits = 0;
  for (const { outgoing } of [...arms.slice(first + 1), ...arms.slice(0, first + 1)]) {
    const lane = map.topology.indexOf.get(outgoing[0]);
    if (lane !== undefined && !isRing(map, 2 * lane)) exits++;
    if (outgoing.includes(map.laneOf(to).id)) break;
  }
  return exits;
}

/** Where another road goes nearly straight on too, the side to keep to. */
function forkOf(map: RoadMap, from: number, to: number): RouteStep['turn'] | undefined {
  const [end, road] = [map.poseAt(from, map.lengthM(from)), map.laneOf(to).road];
  const arms = map.junctions.get(map.junctionAfter(from))?.arms ?? [];
  const other = arms.find(
    (arm) =>
      arm.road !== road &&
      arm.outgoing.length > 0 &&
      Math.abs(wrapAngle(arm.headingRad - end.headingRad)) < TURN_RAD.least,
  );
  if (!other) return undefined;
  return rightOf(map.poseAt(to, 0), { x: other.at[0], z: other.at[2] }) > 0 ? 'keep-left' : 'keep-right';
}

function turnBetween(map: RoadMap, from: number, to: number): RouteStep['turn'] | undefined {
  const junction = map.junctions.get(map.junctionAfter(from));
  const turnRad = wrapAngle(map.poseAt(to, 0).headingRad - map.poseAt(from, map.lengthM(from)).headingRad);
  if (Math.abs(turnRad) > TURN_RAD.round) return 'u-turn';
  const isChoice = junction ? junction.kind === 'junction' : map.onward(from).length > 1;
  if (isChoice && Math.abs(turnRad) > TURN_RAD.least) return turnRad < 0 ? 'left' : 'right';
  const { name } = map.laneOf(to);
  return (isChoice && forkOf(map, from, to)) || (name && name !== map.laneOf(from).name ? 'straight' : undefined);
}

/** `door` is what the route is to, which may lie beside its end. */
export function stepsOf(map: RoadMap, way: readonly DrivenStretch[], from: Placement, door: Placement): RouteStep[] {
  const steps: Omit<RouteStep, 'text'>[] = [];
  const endOf = ({ leg, toM, endM }: DrivenStretch) => {
    const { x, y, z } = map.poseAt(leg, toM);
    return { at: [x, y, z] as Vec3, distanceM: endM };
  };
  const [first, last] = [way[0], way[way.length - 1]];
  if (Math.cos(map.poseAt(first.leg, first.fromM).headingRad - (from.headingRad ?? Number.NaN)) < -0.5)
    steps.push({ turn: 'u-turn', ...endOf({ ...first, toM: first.fromM, endM: 0 }) });
  const roads = way.filter(({ leg }) => map.laneOf(leg).road !== undefined);
  let roundabout: (typeof steps)[number] | undefined;
  for (const [i, own] of roads.slice(0, -1).entries()) {
    const { leg } = roads[i + 1];
    // A change of lanes needs no telling.
    if (map.beside(own.leg).includes(leg)) continue;
    const street = map.laneOf(leg).name;
    if (isRoundabout(map, own.leg)) {
      roundabout ??= { turn: 'roundabout', exit: 0, ...endOf(own) };
      if (steps.at(-1) !== roundabout) steps.push(roundabout);
      Object.assign(roundabout, { street, exit: (roundabout.exit ?? 0) + exitsPassed(map, own.leg, leg) });
      if (!isRing(map, leg)) roundabout = undefined;
      continue;
    }
    const turn = turnBetween(map, own.leg, leg);
    if (turn) steps.push({ turn, street, ...endOf(own) });
  }
  const asideM = rightOf(map.poseAt(last.leg, last.toM), door);
  const side = Math.abs(asideM) < BESIDE_M ? undefined : asideM < 0 ? 'left' : 'right';
  steps.push({ turn: 'arrive', side, street: map.laneOf(last.leg).name, ...endOf(last) });
  return steps.filter(({ exit }) => exit !== 0).map((step) => ({ ...step, text: textOf(step) }));
}
