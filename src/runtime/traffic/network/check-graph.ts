import { InputError } from '../../../core/input/input-error.ts';
import { hashInt, hashText } from '../../../core/random/random.ts';
import type { Lane, LaneGraph } from '../../../world/built/lanes.ts';

/** A built world, or a parsed `lanes.json`. Without `junctions` there are no signals or stop signs. */
export type TrafficGraph = Pick<LaneGraph, 'lanes'> & Partial<LaneGraph>;

const REBUILD = 'Pass a built world, or the lanes.json that `roadloom build` wrote.';
/** Coordinates beyond this are refused. No road is so long in one piece, and such a lane would take all memory. */
const MAX_EXTENT_M = 1e8;

export const noLanes = () =>
  new InputError({ cause: 'The world has no lanes, so there is nowhere to drive.', cure: 'Add a road to it.' });

/** A hash of plain data, to the millimetre, whatever the order of its keys. */
function hashData(value: unknown, seed: number): number {
  if (typeof value === 'number') return hashInt(seed, Math.round(value * 1000));
  if (Array.isArray(value)) {
    let hash = hashInt(seed, value.length);
    for (let i = 0; i < value.length; i++) {
      const item = value[i];
      // Nearly all are coordinates, and a call for each would box it.
      hash = typeof item === 'number' ? hashInt(hash, Math.round(item * 1000)) : hashData(item, hash);
    }
    return hash;
  }
  if (typeof value !== 'object' || value === null) return hashText(String(value), seed);
  let sum = 0;
  for (const key of Object.keys(value) as (keyof object)[])
    if (value[key] !== undefined) sum += hashData(value[key], hashText(key));
  return hashInt(seed, sum);
}

/** A hash that is equal for equal graphs. A caller may change a graph in place, so the object's identity proves nothing. */
export const digestOf = ({ driveOn, lanes, junctions, walks = [] }: LaneGraph) =>
  hashData([driveOn, lanes, junctions, walks], 0);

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
  const bad = walks?.findIndex((walk) => !Array.isArray(walk?.joins) || !isLine(walk.points)) ?? -1;
  if (bad >= 0) {
    const cause = 'The walk has no list of joins, or its points are no line.';
    throw new InputError({ place: `walks[${bad}]`, cause, cure: REBUILD });
  }
  return { driveOn, lanes, junctions, ...(walks && { walks }) };
}

const isPoint = (point: number[]) =>
  point?.length === 3 && point.every((value) => Number.isFinite(value) && Math.abs(value) < MAX_EXTENT_M);
const isLine = (points: number[][]) =>
  Array.isArray(points) && points.every(isPoint) && points.some(([x, , z]) => x !== points[0][0] || z !== points[0][2]);

function faultOf(lane: Lane, seen: Set<string>): string | undefined {
  if (typeof lane?.id !== 'string') return 'The lane has no id.';
  if (seen.has(lane.id)) return `Two lanes have the id ${JSON.stringify(lane.id)}.`;
  if (!Array.isArray(lane.next)) return 'The lane has no list of next lanes.';
  if (!Array.isArray(lane.points) || lane.points.length === 0) return 'The lane has no points.';
  return lane.points.every(isPoint) ? undefined : 'A point of the lane is not three numbers of a usable size.';
}
