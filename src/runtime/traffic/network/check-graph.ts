import { weaklyMemoized } from '../../../core/collections/memoized.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { hashInt, hashText } from '../../../core/random/random.ts';
import type { Junction, Lane, LaneGraph } from '../../../world/built/lanes.ts';
import type { Walk } from '../../../world/built/walks.ts';

/** A built world, or a parsed `lanes.json`. Without `junctions` there are no signals or stop signs. */
export type TrafficGraph = Pick<LaneGraph, 'lanes'> & Partial<LaneGraph>;

const REBUILD = 'Pass a built world, or the lanes.json that `roadloom build` wrote.';
/** Coordinates beyond this are refused. No road is so long in one piece, and such a lane would take all memory. */
const MAX_EXTENT_M = 1e8;

export const noLanes = () =>
  new InputError({ cause: 'The world has no lanes, so there is nowhere to drive.', cure: 'Add a road to it.' });

function hashLine(points: readonly number[][], seed: number): number {
  let hash = hashInt(seed, points.length);
  for (let i = 0; i < points.length; i++)
    for (let axis = 0; axis < 3; axis++) hash = hashInt(hash, Math.round(points[i][axis] * 1000));
  return hash;
}

const hashIds = (ids: readonly (string | undefined)[] | undefined, seed: number) =>
  ids?.reduce((hash: number, id) => hashText(id ?? '', hash), seed) ?? seed;

/** A hash of where a lane runs, to the millimetre, and of what it leads to. */
const shapeOf = ({ points, next }: Lane) => hashIds(next, hashLine(points, 0));

/** NaN for one that is no walk. Walks are many, and are taken not to change in place. */
const shapeOfWalk = weaklyMemoized(({ id, kind, points, joins, junction, road, building, isMarked }: Walk) =>
  Array.isArray(joins) && isLine(points)
    ? hashIds([id, kind, junction, road, building, ...joins], hashLine(points, Number(isMarked === true)))
    : Number.NaN,
);

function hashLane(lane: Lane, shape: number): number {
  const { id, road, junction, name, access, left, right, turn, widthM, speedMps, density = 1, crossSlopes = [] } = lane;
  let hash = hashIds(lane.yieldsTo, hashIds([id, road, junction, name, access, left, right, turn], shape));
  for (const value of [widthM, speedMps, density, lane.conflicts?.length ?? 0, ...crossSlopes])
    hash = hashInt(hash, Math.round(value * 1000));
  return hash;
}

function hashJunction({ id, kind, control, arms, signals }: Junction, seed: number): number {
  const words = arms.flatMap(({ road, sign, priority, incoming }) => [road, sign, `${priority}`, ...incoming]);
  return hashIds([id, kind, control, JSON.stringify(signals), ...words], seed);
}

/** A checked graph, with hashes of all that traffic reads. A caller may change a graph in place, so identity proves nothing. */
export interface ReadGraph {
  source: LaneGraph;
  /** Equal for equal graphs. */
  digest: number;
  laneShapes: Int32Array;
  walkShapes: Int32Array;
}

export function readGraph(graph: TrafficGraph): ReadGraph {
  const source = checkGraph(graph);
  const laneShapes = Int32Array.from(source.lanes.map(shapeOf));
  const walkShapes = Int32Array.from(source.walks?.map((walk) => shapeOfWalk(walk)) ?? []);
  let digest = walkShapes.reduce((hash, shape) => hashInt(hash, shape), hashText(source.driveOn));
  for (const [i, lane] of source.lanes.entries()) digest = hashInt(digest, hashLane(lane, laneShapes[i]));
  for (const junction of source.junctions) digest = hashJunction(junction, digest);
  return { source, digest, laneShapes, walkShapes };
}

export function checkGraph(graph: TrafficGraph): LaneGraph {
  if (!Array.isArray(graph?.lanes))
    throw new InputError({ cause: 'This is not a lane graph: it has no list of lanes.', cure: REBUILD });
  const seen = new Set<string>();
  graph.lanes.forEach((lane, index) => {
    const cause = faultOf(lane, seen);
    if (cause) throw new InputError({ place: `lanes[${index}]`, cause, cure: REBUILD });
    seen.add(lane.id);
  });
  const { driveOn = 'right', lanes, junctions = [], walks } = graph;
  const bad = walks?.findIndex((walk) => !walk?.points || Number.isNaN(shapeOfWalk(walk))) ?? -1;
  if (bad >= 0) {
    const cause = 'The walk has no list of joins, or its points are no line.';
    throw new InputError({ place: `walks[${bad}]`, cause, cure: REBUILD });
  }
  return { driveOn, lanes, junctions, ...(walks && { walks }) };
}

const isUsable = (value: number) => Number.isFinite(value) && Math.abs(value) < MAX_EXTENT_M;
const isPoint = (point: number[]) =>
  point?.length === 3 && isUsable(point[0]) && isUsable(point[1]) && isUsable(point[2]);
const isLine = (points: number[][]) =>
  Array.isArray(points) && points.every(isPoint) && points.some(([x, , z]) => x !== points[0][0] || z !== points[0][2]);

function faultOf(lane: Lane, seen: Set<string>): string | undefined {
  if (typeof lane?.id !== 'string') return 'The lane has no id.';
  if (seen.has(lane.id)) return `Two lanes have the id ${JSON.stringify(lane.id)}.`;
  if (!Array.isArray(lane.next)) return 'The lane has no list of next lanes.';
  if (!Array.isArray(lane.points) || lane.points.length === 0) return 'The lane has no points.';
  return lane.points.every(isPoint) ? undefined : 'A point of the lane is not three numbers of a usable size.';
}
