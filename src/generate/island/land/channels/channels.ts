import { clamp, distance, lerp, ramp } from '../../../../core/geometry/vector.ts';
import { hashOf } from '../../../../core/random/random.ts';
import { mapOfCells } from '../cells/rasterize.ts';
import { fieldMap } from '../field-map.ts';
import type { Channel, ChannelPoint, Channels, NaturalIsland } from '../island.ts';
import { curveThrough, meander, shapeBanks } from './bends.ts';

const STEP_M = { least: 4, most: 16 };
/** How many map steps out from a lake its level is known, and its shore is held above that level. */
const LEVEL_REACH = 2;
const SHORE_REACH = 3;
const SHORE_M = 0.5;

/** The ground between the cells, and the lakes on it, each with a shore that holds it all round. */
function surfaceOf({ cells, rivers }: Pick<NaturalIsland, 'cells' | 'rivers'>): Pick<Channels, 'surface' | 'stillY'> {
  const side = Math.ceil(cells.sizeM / clamp(cells.spacingM / 3, STEP_M.least, STEP_M.most)) + 1;
  const surface = mapOfCells(cells, rivers.y, side);
  const stillY = fieldMap(cells.sizeM, side);
  const isLake = rivers.lake.map((lake) => Number(lake >= 0));
  const share = mapOfCells(cells, isLake, side).values;
  const shareOfLevel = mapOfCells(
    cells,
    rivers.surfaceY.map((y, cell) => y * isLake[cell]),
    side,
  ).values;
  const wet = new Map<number, number>();
  share.forEach((ofLake, at) => {
    if (ofLake < 0.05) return;
    const roughY = shareOfLevel[at] / ofLake;
    const { y } = rivers.lakes.reduce((a, b) => (Math.abs(a.y - roughY) <= Math.abs(b.y - roughY) ? a : b));
    if (surface.values[at] < y) wet.set(at, y);
  });
  for (const [at, y] of wet) {
    stillY.values[at] = y;
    for (let south = -SHORE_REACH; south <= SHORE_REACH; south++) {
      for (let east = -SHORE_REACH; east <= SHORE_REACH; east++) {
        const near = at + south * side + east;
        if (wet.has(near)) continue;
        surface.values[near] = Math.max(surface.values[near], y + SHORE_M);
        if (Math.max(Math.abs(east), Math.abs(south)) <= LEVEL_REACH) stillY.values[near] = y;
      }
    }
  }
  return { surface, stillY };
}

type Drained = Pick<NaturalIsland, 'settings' | 'cells' | 'land' | 'rivers'>;

/** Width goes with the root of the flow, as in real rivers, but is that of one with a hundred times the water. */
const WIDTH_PER_ROOT_FLOW = 52;
const WIDEST_M = 60;
const SPRING_WIDTH_M = 0.8;
/** A river widens to its mouth over this many of its widths, and by this much. */
const MOUTH = { widths: 9, widening: 0.9 };
/** The water lies this far under the ground that it runs on. */
const SUNK_M = 0.7;
/** The corners of the cells are rounded over about this length. */
const ROUNDING_M = 22;
/** A stream shorter than this gets no channel. */
const SHORTEST_M = 90;

const widthFor = (flowM3ps: number) => Math.min(WIDEST_M, WIDTH_PER_ROOT_FLOW * Math.sqrt(flowM3ps));
const depthFor = (widthM: number) => 0.4 * Math.sqrt(widthM);

/** The cells of each river, with main rivers before their tributaries. At a confluence the one with more water goes on. */
function coursesOf({ cells, rivers }: Drained): number[][] {
  const { order, downstream, flowM3ps, isRiver, lake } = rivers;
  const source = new Int32Array(cells.count).fill(-1);
  for (const cell of order) {
    const next = downstream[cell];
    if (!isRiver[cell] && lake[cell] < 0) continue;
    if (source[next] < 0 || flowM3ps[cell] > flowM3ps[source[next]]) source[next] = cell;
  }
  const courses: number[][] = [];
  const isDrawn = new Uint8Array(cells.count);
  for (let at = order.length - 1; at >= 0; at--) {
    const last = order[at];
    const end = downstream[last];
    if (!isRiver[last] || (isRiver[end] && (source[end] === last || !isDrawn[end]))) continue;
    const course = [end, last];
    for (let cell = last; isRiver[cell] && source[cell] >= 0; cell = source[cell]) course.push(source[cell]);
    const touchesLake = course.some((cell) => lake[cell] >= 0) && source[course[course.length - 1]] !== -1;
    if (!touchesLake && (course.length - 1) * cells.spacingM < SHORTEST_M) continue;
    for (const cell of course) isDrawn[cell] = 1;
    courses.push(course.reverse());
  }
  return courses;
}

/** One point for each cell, with the water's level, which is that of a lake or the sea from the last cell before it. */
function knotsOf({ cells, land, rivers }: Drained, course: number[], joint: ChannelPoint | undefined): ChannelPoint[] {
  const { surfaceY, flowM3ps, lake } = rivers;
  const isStill = (cell: number) => land.isSea[cell] === 1 || lake[cell] >= 0;
  const last = course.length - 1;
  const endY = joint?.y ?? surfaceY[course[last]];
  const knots = course.map((cell, i) => {
    const flow = flowM3ps[course[Math.min(i, last - 1)]];
    const isLevel = i >= last - (joint ? 0 : 1);
    const y = isLevel ? endY : Math.max(endY, surfaceY[cell] - SUNK_M);
    const [x, z] = [cells.x[cell], cells.z[cell]];
    const banks = { leftBankM: 0, rightBankM: 0, banked: Number(!isStill(cell)) };
    return { x, y, z, widthM: widthFor(flow), depthM: 0, flowM3ps: flow, ...banks };
  });
  if (joint) Object.assign(knots[last], { x: joint.x, z: joint.z });
  if (isStill(course[0])) for (const knot of knots.slice(0, Math.min(2, last))) knot.y = surfaceY[course[0]];
  return knots;
}

/** Smooths each inner knot with its neighbours. Widths that grew downstream still do. */
function round(knots: ChannelPoint[], passes: number): void {
  for (const key of ['x', 'z', 'widthM'] as const) {
    for (let pass = 0; pass < passes; pass++) {
      const old = knots.map((knot) => knot[key]);
      for (let i = 1; i < knots.length - 1; i++) knots[i][key] = (old[i - 1] + 2 * old[i] + old[i + 1]) / 4;
    }
  }
}

/** Narrows a river to its spring, and opens it to its mouth. */
function shapeEnds(knots: ChannelPoint[], endsIn: Channel['endsIn']): void {
  const [first, last] = [knots[0], knots[knots.length - 1]];
  const mouthM = MOUTH.widths * last.widthM;
  for (const knot of knots) {
    if (first.banked) knot.widthM = lerp(SPRING_WIDTH_M, knot.widthM, ramp(distance(first, knot), 0, SHORTEST_M));
    knot.depthM = depthFor(knot.widthM);
    const opening = Math.max(0, 1 - distance(knot, last) / mouthM);
    if (endsIn !== 'river') knot.widthM *= 1 + MOUTH.widening * opening * opening;
  }
}

export function makeChannels(island: Drained): Channels {
  const { settings, cells, land, rivers } = island;
  const seed = hashOf(settings.seed, 'channels');
  const passes = Math.max(2, Math.round((2 * ROUNDING_M * ROUNDING_M) / (cells.spacingM * cells.spacingM)));
  const still = surfaceOf(island);
  const knotAt = new Map<number, ChannelPoint>();
  const channels = coursesOf(island).map((course): Channel => {
    const end = course[course.length - 1];
    const endsIn = land.isSea[end] ? 'sea' : rivers.lake[end] >= 0 ? 'lake' : 'river';
    const knots = knotsOf(island, course, knotAt.get(end));
    round(knots, passes);
    meander(knots, seed, still.surface);
    shapeEnds(knots, endsIn);
    for (let i = 0; i < course.length - 1; i++) if (rivers.isRiver[course[i]]) knotAt.set(course[i], knots[i]);
    shapeBanks(knots, seed);
    return { points: curveThrough(knots), endsIn };
  });
  return { seed, rivers: channels, ...still };
}
