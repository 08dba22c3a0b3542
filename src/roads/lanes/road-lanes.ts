import { clamp, lerp, ramp, scratchPose, type Vec3 } from '../../core/geometry/vector.ts';
import type { Junction, JunctionArm, Lane } from '../../world/built/lanes.ts';
import { overlapM } from '../plan/ranges.ts';
import type { PlanRoad } from '../plan/run-plan.ts';
import { bandInUse, blendAt, bordersOf, changesLanes, type Stretch } from '../profile/stretch.ts';
import type { Arm, LaneSlot, Reach, Run } from '../run.ts';
import type { Carriageway } from '../surface/carriageway.ts';
import { crownStations } from '../surface/crown.ts';
import { subdivided, surfaceStations } from '../surface/stations.ts';
import { curvaturesOf } from './curvatures.ts';
import { accessAlong, densityAlong, speedAlong, withAccess } from './lane-rules.ts';

/** The lanes that end and begin at one cross-section, each from the driver's left to right. */
export interface Gate {
  incoming: Lane[];
  outgoing: Lane[];
}

export interface RunLanes {
  lanes: Lane[];
  /** Its transitions. */
  junctions: Junction[];
  /** At the run's two arms; `incoming` lanes run toward the node. */
  gates: Map<Arm, Gate>;
}

/** A lane, and which of the lanes at the cross-sections before and after it it is. */
interface Placed {
  lane: Lane;
  entry: number;
  exit: number;
}

/** A length of a run whose lanes are all in one piece: of one road, or of a transition where lanes come and go. */
interface Leg extends Reach {
  transition?: Stretch;
  /** The id of the junction that a transition is. */
  joint?: string;
}

const SHORTEST_LANE_M = 0.5;
/** Cars change lanes across a strip that is no wider than this. */
const WIDEST_CROSSED_M = 2;
/** A lane's drift across its road is measured over this far to each side. */
const SWERVE_STEP_M = 0.05;
/** Over a curved patch, points this close follow its triangles. */
export const PATCH_STEP_M = 1.3;

/** The lanes of a run between its setbacks, joined up. */
export function runLanes(run: Run, carriageway: Carriageway): RunLanes {
  // How many legs each road has had so far.
  const pieces = new Map<string, number>();
  const legs = legsOf(run);
  const [forward, backward] = [[], []] as Placed[][][];
  for (const leg of legs) {
    const stationsM = laneStations(leg, carriageway);
    const span = run.spanAt((leg.fromM + leg.toM) / 2);
    const { road, isReversed } = span;
    const piece = leg.transition ? 0 : (pieces.get(road.id) ?? 0);
    if (!leg.transition) pieces.set(road.id, piece + 1);
    for (const isForward of [true, false]) {
      const way = isForward === isReversed ? 'b' : 'f';
      const slots = slotsOf(leg, isForward);
      const inOrderM = isForward ? stationsM : stationsM.toReversed();
      const access = leg.transition ? [] : accessAlong(span, isForward, slots.length);
      const placed = slots.map(({ rightAt, widthM, turn, entry, exit }, i): Placed => {
        const owner = leg.joint;
        const lane: Lane = {
          id:
            owner === undefined
              ? `${road.id}:${way}${i}${piece > 0 ? `.${piece}` : ''}`
              : `${owner}:${road.id}:${way}${i}`,
          ...(owner === undefined
            ? { road: road.id, ...(road.stored.name && { name: road.stored.name }) }
            : { junction: owner, turn }),
          widthM,
          speedMps: speedAlong(span, isForward),
          ...withAccess(access[i]),
          ...densityAlong(span),
          ...lanePoints(run, inOrderM, isForward ? 1 : -1, rightAt, carriageway),
          ...(run.scaleAt &&
            !leg.transition && { widthsM: inOrderM.map((alongM) => widthAt(leg, alongM, isForward, i)) }),
          next: [],
        };
        return { lane, entry, exit };
      });
      if (!leg.transition)
        setNeighbours(
          placed.map(({ lane }) => lane),
          run.lanesAt((leg.fromM + leg.toM) / 2, isForward),
        );
      (isForward ? forward : backward).push(placed);
    }
  }
  for (const inOrder of [forward, backward.toReversed()]) {
    for (const [i, placed] of inOrder.entries()) {
      const after = inOrder[i + 1] ?? (run.isClosed ? inOrder[0] : []);
      for (const { lane, exit } of placed) {
        const onward = after.filter(({ entry }) => entry === exit).map((next) => next.lane);
        lane.next = onward.map(({ id }) => id);
        for (const next of onward) shareAccess(lane, next);
      }
    }
  }
  const lanesOf = (placed: Placed[]) => placed.map(({ lane }) => lane);
  const gateBefore = (i: number): Gate => ({ incoming: lanesOf(forward[i]), outgoing: lanesOf(backward[i]) });
  const gateAfter = (i: number): Gate => ({ incoming: lanesOf(backward[i]), outgoing: lanesOf(forward[i]) });
  const transitions = legs.flatMap((leg, i) => {
    const own = lanesOf([...forward[i], ...backward[i]]);
    return leg.transition ? [transitionOf(leg, own, gateBefore(i - 1), gateAfter(i + 1))] : [];
  });
  return {
    lanes: lanesOf([...forward, ...backward].flat()),
    junctions: transitions,
    gates: new Map([
      [run.arms[0], gateAfter(0)],
      [run.arms[1], gateBefore(legs.length - 1)],
    ]),
  };
}

/** A lane of a transition is for general traffic only if the lanes before and after it are. */
function shareAccess(before: Lane, after: Lane): void {
  if (after.junction !== undefined) Object.assign(after, withAccess(before.access));
  else if (before.junction !== undefined) Object.assign(before, withAccess(before.access ?? after.access));
}

function legsOf(run: Run): Leg[] {
  const legs: Leg[] = [];
  const addRoads = (toM: number) => {
    let fromM = legs.at(-1)?.toM ?? run.arms[0].setbackM;
    for (const span of run.spans) {
      if (span.toM < fromM + SHORTEST_LANE_M || span.toM > toM - SHORTEST_LANE_M) continue;
      legs.push({ run, fromM, toM: span.toM });
      fromM = span.toM;
    }
    legs.push({ run, fromM, toM });
  };
  for (const transition of run.stretches.filter(changesLanes)) {
    addRoads(transition.fromM);
    const { fromM, toM } = transition;
    const span = run.spanAt((fromM + toM) / 2);
    // Given widths may open or close a lane where there is no taper, and so no joint to name it after.
    const joint = transition.joint ?? `${span.road.id}@${Math.round(fromM - span.fromM)}`;
    legs.push({ run, fromM, toM, transition, joint });
  }
  addRoads(run.lengthM - run.arms[1].setbackM);
  return legs;
}

function laneStations(leg: Leg, carriageway: Carriageway): number[] {
  const portions = carriageway.portionsOf(leg.run).filter((portion) => overlapM(portion, leg) > 0);
  const keptM = portions.flatMap((portion) => {
    if (!portion.patch) return [portion.fromM, ...crownStations(portion)];
    const { fromM, toM } = portion;
    return carriageway.surfaceOf(portion.patch)?.isPlanar ? [fromM] : subdivided([fromM, toM], PATCH_STEP_M);
  });
  // A merging lane swings wider than any border of the road, whose stations would be too few for it.
  const { transition } = leg;
  if (transition) keptM.push(...subdivided([leg.fromM, leg.toM], (leg.toM - leg.fromM) / 19.5));
  return surfaceStations(leg, keptM);
}

/** The lanes one way over a leg, from the driver's left to right. */
function slotsOf({ run, fromM, toM, transition }: Leg, isForward: boolean) {
  const way = isForward ? 1 : -1;
  if (!transition) {
    const middleM = (fromM + toM) / 2;
    const middle = run.stretchAt(middleM);
    return run.lanesAt(middleM, isForward).map(({ rightM, widthM }, i) => {
      const rightAt = (alongM: number) => {
        const withinM = clamp(alongM, fromM + 1e-9, toM - 1e-9);
        const isAsInMiddle = run.stretchAt(withinM) === middle && run.keepsWidths(middle);
        return isAsInMiddle ? rightM : run.lanesAt(withinM, isForward)[i].rightM;
      };
      return { rightAt, widthM, turn: undefined, entry: i, exit: i };
    });
  }
  const { bands } = transition;
  const own = [...bands.keys()].filter((i) => bands[i].kind === 'lane' && bands[i].side === way * run.forwardSide);
  if (!isForward) own.reverse();
  const [entering, leaving] = isForward ? (['fromWidthM', 'toWidthM'] as const) : (['toWidthM', 'fromWidthM'] as const);
  const placeAt = (band: number, end: typeof entering) =>
    own.filter((i) => bands[i][end] > 0).indexOf(bandInUse(bands, band, end));
  return own.map((band) => {
    const [startM, endM] = (['fromWidthM', 'toWidthM'] as const).map((end, blend) => {
      const [bordersM, used] = [bordersOf(transition, blend), bandInUse(bands, band, end)];
      return (way * (bordersM[used] + bordersM[used + 1])) / 2;
    });
    const turn: Lane['turn'] =
      bands[band][leaving] === 0 ? 'merge' : bands[band][entering] === 0 ? 'split' : 'straight';
    return {
      rightAt: transition.keys
        ? keyedOffset(run, transition, band, way)
        : (alongM: number) => lerp(startM, endM, blendAt(transition, alongM)) * (run.scaleAt?.(alongM) ?? 1),
      widthM: Math.max(bands[band].fromWidthM, bands[band].toWidthM),
      turn,
      entry: placeAt(band, entering),
      exit: placeAt(band, leaving),
    };
  });
}

/** Where keys give the widths, a lane keeps to its own middle, but for its taper, where it swings over to its neighbour's. */
function keyedOffset(run: Run, stretch: Stretch, index: number, way: number): (alongM: number) => number {
  const { fromWidthM, taper } = stretch.bands[index];
  const neighbour = bandInUse(stretch.bands, index, fromWidthM === 0 ? 'fromWidthM' : 'toWidthM');
  return (alongM) => {
    const bordersM = run.bordersAt(alongM, stretch);
    const [ownM, besideM] = [index, neighbour].map((i) => (way * (bordersM[i] + bordersM[i + 1])) / 2);
    if (!taper) return ownM;
    const share = ramp(alongM, taper.fromM, taper.toM);
    return lerp(besideM, ownM, fromWidthM === 0 ? share : 1 - share);
  };
}

function lanePoints(
  run: Run,
  stationsM: number[],
  way: number,
  rightAt: (alongM: number) => number,
  carriageway: Carriageway,
) {
  const points: Vec3[] = [];
  const crossSlopes: number[] = [];
  const headingsRad: number[] = [];
  const place = scratchPose();
  const [leastM, mostM] =
    way > 0 ? [stationsM[0], stationsM[stationsM.length - 1]] : [stationsM[stationsM.length - 1], stationsM[0]];
  for (const alongM of stationsM) {
    const rightM = way * rightAt(alongM);
    const { x, z, headingRad } = run.poseAt(alongM, rightM, place);
    const [beforeM, afterM] = [Math.max(leastM, alongM - SWERVE_STEP_M), Math.min(mostM, alongM + SWERVE_STEP_M)];
    const swerveM = way * (rightAt(afterM) - rightAt(beforeM));
    const swerveRad = swerveM && Math.atan2(swerveM, (afterM - beforeM) * (1 - rightM * run.path.curvatureAt(alongM)));
    headingsRad.push(headingRad + swerveRad);
    const { y, crossSlope } = carriageway.seatOnRun(run, alongM, rightM);
    points.push([x, y, z]);
    crossSlopes.push(way * crossSlope);
  }
  return { points, crossSlopes, ...curvaturesOf(points, headingsRad) };
}

const widthAt = ({ run, fromM, toM }: Leg, alongM: number, isForward: boolean, lane: number) =>
  run.lanesAt(clamp(alongM, fromM + 1e-9, toM - 1e-9), isForward)[lane].widthM;

function setNeighbours(lanes: Lane[], slots: readonly LaneSlot[]): void {
  for (let i = 1; i < lanes.length; i++) {
    const [left, right] = [slots[i - 1], slots[i]];
    if (right.rightM - left.rightM - (left.widthM + right.widthM) / 2 > WIDEST_CROSSED_M) continue;
    lanes[i - 1].right = lanes[i].id;
    lanes[i].left = lanes[i - 1].id;
  }
}

export function junctionArm(run: Run, alongM: number, isForward: boolean, road: PlanRoad, gate: Gate): JunctionArm {
  const shiftM = run.shiftAt(alongM);
  const { x, z, headingRad } = run.poseAt(alongM, shiftM);
  return {
    road: road.id,
    at: [x, run.verticalProfile.heightAt(alongM, shiftM), z],
    headingRad: headingRad + (isForward ? 0 : Math.PI),
    incoming: gate.incoming.map((lane) => lane.id),
    outgoing: gate.outgoing.map((lane) => lane.id),
    priority: road.priority,
  };
}

function transitionOf({ run, fromM, toM, joint: id = '' }: Leg, lanes: Lane[], before: Gate, after: Gate): Junction {
  const middleM = (fromM + toM) / 2;
  const { x, z } = run.path.at(middleM);
  return {
    id,
    nodes: [id],
    kind: 'transition',
    control: 'none',
    at: [x, run.verticalProfile.heightAt(middleM), z],
    arms: [
      junctionArm(run, fromM, false, run.spanAt(fromM - SHORTEST_LANE_M).road, before),
      junctionArm(run, toM, true, run.spanAt(toM + SHORTEST_LANE_M).road, after),
    ],
    lanes: lanes.map((lane) => lane.id),
  };
}
