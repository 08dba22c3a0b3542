import { distance, lerp, type Point, toDecimals } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { wayProfileOf } from '../document/resolve-profile.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { addNode, connectNodes, type RoadSettings } from './add.ts';
import { crossingsOf, type RoadIntersection } from './crossings.ts';
import { nodeOf, tidied, withNodes } from './entries.ts';
import { followsTerrain } from './ground.ts';
import { Cutter } from './join.ts';
import { armsAt } from './road-ends.ts';
import { shapesOf } from './shapes.ts';

/** Where a new road starts or ends: at a node, perhaps by a port; on a road, nearest to a point; or at a new node. */
export type RoadEnd =
  { node: string; portDeg?: number } | { road: string; x: number; z: number } | { x: number; y?: number; z: number };

/** How a road is laid. */
export interface LayOptions {
  /** With a `layer` or a `structure`, it passes over or under all that it crosses. */
  road?: RoadSettings;
  /** How high a road of the world lies at a point, if a build has told. Else the `y` of its nodes is used. */
  heightOf?(road: string, at: Point): number | undefined;
  /** How high the ground lies at a point. A free end is held there when the other end is given a height; 0 by default. */
  groundY?(at: Point): number;
}

/** A laid road: its pieces in order, and its last node. */
export interface Laid {
  world: World;
  roads: string[];
  node: string;
}

/** Roads that cross with less than this between them are meant to meet. */
export const SAME_LEVEL_M = 3.5;
const SHORTEST_M = 1;

export const layerOf = ({ layer, structure }: RoadSettings) =>
  layer ?? (structure ? { bridge: 1, tunnel: -1 }[structure] : 0);
export const portOf = (end: RoadEnd) => ('node' in end ? end.portDeg : undefined);

export function nodeFor(cutter: Cutter, end: RoadEnd): string {
  if ('node' in end) return nodeOf(cutter.world, end.node) && end.node;
  if ('road' in end) return cutter.nodeOn(end.road, end);
  const added = addNode(cutter.world, end);
  cutter.world = added.world;
  return added.node;
}

export function roadHeight(world: World, road: string, at: Point, { heightOf }: LayOptions = {}): number | undefined {
  const [from, to] = [world.nodes[world.roads[road].from], world.nodes[world.roads[road].to]];
  const [fromY, toY] = [from.y ?? to.y, to.y ?? from.y];
  const share = distance(from, at) / (distance(from, at) + distance(at, to) || 1);
  return heightOf?.(road, at) ?? (fromY === undefined || toY === undefined ? undefined : lerp(fromY, toY, share));
}

function endHeight(world: World, end: RoadEnd, options: LayOptions): number | undefined {
  if ('road' in end) return roadHeight(world, end.road, end, options);
  if (!('node' in end)) return end.y;
  const [node, arm] = [world.nodes[end.node], armsAt(world, end.node).at(0)];
  return node.y ?? (arm && roadHeight(world, arm.id, node, options));
}

/**
 * Lays a road between two places. An end on a road makes a junction there. So does each road that it crosses at its
 * own level; it passes over or under the others.
 *
 * @example
 * import { layRoad } from 'roadloom';
 * const { world: crossed, roads } = layRoad(world, { x: 50, z: -80 }, { x: 50, z: 80 });
 */
export function layRoad(world: World, from: RoadEnd, to: RoadEnd, options: LayOptions = {}): Laid {
  const cutter = new Cutter(world);
  const ends = [from, to].map((end) => nodeFor(cutter, end));
  if (distance(cutter.world.nodes[ends[0]], cutter.world.nodes[ends[1]]) < SHORTEST_M && portOf(to) === undefined) {
    throw new InputError({ cause: 'The road would end where it starts.', cure: 'End it further away.' });
  }
  const heights = [from, to].map((end) => endHeight(world, end, options));
  const isRaised = [from, to].some((end) => 'y' in end && end.y !== undefined);
  if (isRaised && !followsTerrain(world)) {
    // The free end is held too. Otherwise it, and all the roads beyond it, would rise to the given height.
    const held = ends.map((id, i) => {
      const node = cutter.world.nodes[id];
      return [id, { y: toDecimals(heights[i] ?? options.groundY?.(node) ?? 0, 2), ...node }];
    });
    cutter.world = withNodes(cutter.world, Object.fromEntries(held));
  }
  const settings = (i: number, last: number): RoadSettings =>
    tidied({
      ...options.road,
      fromPortDeg: i === 0 ? portOf(from) : undefined,
      toPortDeg: i === last ? portOf(to) : undefined,
    });
  const trial = connectNodes(cutter.world, ends[0], ends[1], { road: settings(0, 0) });
  const lengthM = shapesOf(trial.world, [trial.road]).get(trial.road)?.lengthM ?? 1;
  const hasOwnHeight = isRaised || ends.some((id) => cutter.world.nodes[id].y !== undefined);

  const isWay = (road: Road) => wayProfileOf(world, road) !== undefined;
  const meets = (crossed: RoadIntersection) => {
    const other: Road = trial.world.roads[crossed.road];
    if (isWay(other) !== isWay(trial.world.roads[trial.road])) return false;
    if (layerOf(other) !== layerOf(options.road ?? {})) return false;
    if (followsTerrain(world) && !hasOwnHeight) return true;
    const [fromY, toY] = [heights[0] ?? heights[1], heights[1] ?? heights[0]];
    const otherY = roadHeight(trial.world, crossed.road, crossed, options) ?? 0;
    return (
      fromY === undefined ||
      toY === undefined ||
      Math.abs(lerp(fromY, toY, crossed.alongM / lengthM) - otherY) < SAME_LEVEL_M
    );
  };
  const junctions = crossingsOf(trial.world, trial.road).filter(meets);
  const met = junctions.map((crossed) => cutter.nodeOn(crossed.road, crossed)).filter((node) => !ends.includes(node));
  const stops = [ends[0], ...new Set(met), ends[1]];
  const roads = stops.slice(1).map((stop, i) => {
    const piece = connectNodes(cutter.world, stops[i], stop, { road: settings(i, stops.length - 2) });
    cutter.world = piece.world;
    return piece.road;
  });
  return { world: cutter.world, roads, node: ends[1] };
}
