import { NO_START_LINE, startNodeOf } from '../document/starting-grid.ts';
// A pit lane beside the start line of a circuit: a one-way road that leaves the track before the line and rejoins it after.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { nearestShare } from '../../core/geometry/polyline.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { aheadOf, distance, lerp, type Point, reversed, shifted, toDecimals } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, freeId, nodeOf, tidied, withRoads } from './entries.ts';
import { Cutter } from './join.ts';
import { armsAt, otherEnd } from './road-ends.ts';
import { shapesOf, toCentimetres } from './shapes.ts';

/** Where `addPitLane` lays the lane. */
export interface PitLaneOptions {
  /** The node with the start line; the first that has one by default. */
  start?: string;
  /** As the driver sees it. By default it is the side on which the lane can be longest. */
  side?: 'left' | 'right';
  /** How far before the start line it leaves the track, and how far after it rejoins. By default, as far as there is room. */
  beforeM?: number;
  afterM?: number;
}

const ID = 'pit-lane';
const USUAL_M = { before: 330, after: 250 };
const SHORTEST_M = 200;
/** The lane ends at least this far from the start line. */
const PAST_LINE_M = 30;
/** From the edge of the track to the axis of the pit lane, and on to the back of its garages. */
const ASIDE_M = { lane: 9, garages: 26 };
/** The length over which it draws away from the track. */
const PARTING_M = 85;
const GIVEN_HEIGHT_REACH_M = 60;
const STEP_M = 10;
/** It keeps out of bends that are tighter than this. */
const TIGHTEST_RADIUS_M = 130;

interface Stretch {
  road: string;
  axis: Path;
}

/** The roads that lead away from a node along a circuit, or back from it, until the next junction or bridge. */
function stretchesFrom(world: World, start: string, isAhead: boolean, shapes: Map<string, Path>): Stretch[] {
  const stretches: Stretch[] = [];
  for (let node = start; ; ) {
    const arms = armsAt(world, node);
    const arm = arms.find(({ end }) => (end === 'from') === isAhead);
    const axis = arm && shapes.get(arm.id);
    if (arms.length !== 2 || !axis || arm.road.structure || stretches.some(({ road }) => road === arm.id))
      return stretches;
    stretches.push({ road: arm.id, axis: isAhead ? axis : axis.reversed() });
    node = arm.road[otherEnd(arm.end)];
  }
}

/** The track to both sides of the start line, with distances from that. */
function trackAbout(world: World, start: string) {
  const shapes = shapesOf(world);
  const [behind, ahead] = [false, true].map((isAhead) => stretchesFrom(world, start, isAhead, shapes));
  const placeAt = (atM: number) => {
    let leftM = Math.abs(atM);
    for (const { road, axis } of atM < 0 ? behind : ahead) {
      if (leftM > axis.lengthM) leftM -= axis.lengthM;
      else {
        const pose = atM < 0 ? reversed(axis.at(leftM)) : axis.at(leftM);
        return { road, pose, curvature: axis.curvatureAt(leftM) };
      }
    }
    return undefined;
  };
  const widthsM = [...behind, ...ahead].flatMap(({ road }) => {
    const { widthM = 0, via = [] } = world.roads[road];
    const near = via.filter((point) => distance(point, world.nodes[start]) < USUAL_M.before);
    return [widthM || 12, ...near.map((point) => point.widthM ?? 0)];
  });
  const points = [...shapes.values()].flatMap((axis) =>
    subdivided([0, axis.lengthM], STEP_M).map((atM) => axis.at(atM)),
  );
  const index = new BoxIndex<Point>(points, (point) => boxOf([point]));
  const lapM = [...shapes.values()].reduce((sum, { lengthM }) => sum + lengthM, 0);
  const given = [...behind, ...ahead].flatMap(({ road }) => {
    const { from, via = [], to } = world.roads[road];
    return [world.nodes[from], ...via, world.nodes[to]].filter(({ y }) => y !== undefined);
  });
  // The height of the track, between the nearest given ones before and after a place on it.
  const givenYAt = (pose: Pose) => {
    const near = given.filter((point) => distance(point, pose) < GIVEN_HEIGHT_REACH_M);
    const [a, b] = [-1, 1].map(
      (way) =>
        near
          .filter((point) => way * aheadOf(pose, point) >= 0)
          .sort((p, q) => distance(p, pose) - distance(q, pose))[0],
    );
    return a && b ? toDecimals(lerp(a.y ?? 0, b.y ?? 0, nearestShare(a, b, pose)), 3) : undefined;
  };
  return { givenYAt, placeAt, halfWidthM: Math.max(0, ...widthsM) / 2, index, lapM };
}

/** How far from the start line one way the track runs straight enough, with no other road where the pits would stand. */
function roomM(
  { placeAt, halfWidthM, index, lapM }: ReturnType<typeof trackAbout>,
  way: number,
  side: number,
  mostM: number,
): number {
  const [asideM, clearM] = [2 * halfWidthM + ASIDE_M.garages / 2 + 1, halfWidthM + ASIDE_M.garages / 2];
  for (let outM = 0; outM <= Math.min(mostM, lapM / 4); outM += STEP_M) {
    const place = placeAt(way * (outM + STEP_M));
    const middle = place && shifted(place.pose, 0, side * asideM);
    const isTaken = middle && index.near(middle.x, middle.z, clearM).some((point) => distance(point, middle) < clearM);
    if (!place || isTaken || Math.abs(place.curvature) > 1 / TIGHTEST_RADIUS_M) return outM;
  }
  return Math.min(mostM, Math.floor(lapM / 4));
}

/**
 * Adds a pit lane to a circuit, with a node where it leaves the track and one where it rejoins. The track keeps its shape.
 *
 * @example
 * import { addPitLane, parseWorld } from 'roadloom';
 * const nodes = { start: { x: 0, z: 0, headingDeg: 90, startLine: true } };
 * const via = [[400, 0], [500, 100], [400, 200], [-400, 200], [-500, 100], [-400, 0]].map(([x, z]) => ({ x, z }));
 * const lap = { from: 'start', to: 'start', profile: 'race', fit: 'traced', via };
 * const circuit = parseWorld(JSON.stringify({ version: 1, nodes, roads: { lap } }));
 * const { world: withPits, road } = addPitLane(circuit, { side: 'left' });
 */
export function addPitLane(world: World, options: PitLaneOptions = {}): { world: World; road: string } {
  for (const key of ['beforeM', 'afterM'] as const) requireNumber(key, options[key], PAST_LINE_M);
  const start = options.start ?? startNodeOf(world);
  if (start === undefined) throw new InputError(NO_START_LINE);
  nodeOf(world, start);
  const track = trackAbout(world, start);
  const [{ side, beforeM, afterM }] = (options.side ? [options.side === 'left' ? -1 : 1] : [1, -1])
    .map((side) => ({
      side,
      beforeM: options.beforeM ?? roomM(track, -1, side, USUAL_M.before),
      afterM: options.afterM ?? roomM(track, 1, side, USUAL_M.after),
    }))
    .sort((a, b) => b.beforeM + b.afterM - a.beforeM - a.afterM);
  const [entry, exit] = [-beforeM, afterM].map(track.placeAt);
  if (!entry || !exit || beforeM + afterM < SHORTEST_M || Math.min(beforeM, afterM) < PAST_LINE_M) {
    throw new InputError({
      cause: `There is no room for a pit lane at node ${quote(start)}. It needs ${SHORTEST_M} m of one-way track round the start line, with no tight bend, junction or bridge, and with no road beside it.`,
      cure: 'Move the start line to a straight, or draw a road with the profile "pit" yourself.',
    });
  }

  const via = subdivided([-beforeM, afterM], STEP_M)
    .slice(1, -1)
    .map((atM, i) => {
      const share = Math.min(1, Math.min(atM + beforeM, afterM - atM) / PARTING_M);
      // It parts at an angle and then runs parallel, so that it shares little asphalt with the track.
      const asideM = (track.halfWidthM + ASIDE_M.lane) * Math.sin((share * Math.PI) / 2);
      const pose = track.placeAt(atM)?.pose ?? entry.pose;
      const y = share === 1 && i % 2 === 0 ? track.givenYAt(pose) : undefined;
      return tidied({ ...toCentimetres(shifted(pose, 0, side * asideM)), y });
    });
  const cutter = new Cutter(world);
  const [from, to] = [entry, exit].map(({ road, pose }) => cutter.nodeOn(road, pose));
  const road = Object.hasOwn(world.roads, ID) ? freeId(cutter.world.roads, ID) : ID;
  const lane = { from, to, profile: 'pit', access: 'pit', fit: 'traced', bends: 'eased', via } as const;
  return { world: checkedAround(withRoads(cutter.world, { [road]: lane }), [from, to]), road };
}
