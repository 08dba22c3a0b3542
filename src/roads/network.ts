import { DisjointSets } from '../core/collections/disjoint-sets.ts';
import { distance, type Point } from '../core/geometry/vector.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import type { ResolvedProfile } from '../world/document/presets.ts';
import { findProfile, roadsByUse } from '../world/document/resolve-profile.ts';
import type { WorldNode } from '../world/document/schema/node.ts';
import type { Road } from '../world/document/schema/road.ts';
import type { World } from '../world/document/schema/world.ts';
import type { PlanRoad } from './plan/run-plan.ts';
import { lanesOf, type Section, Sections } from './profile/section.ts';

/** A node, with the roads that end there. */
export interface NetworkNode extends Point {
  id: string;
  stored: WorldNode;
  ends: NetworkEnd[];
}

export interface NetworkRoad extends PlanRoad {
  section: Section;
  /** At `from`, and at `to`. */
  ends: [NetworkEnd, NetworkEnd];
}

export interface NetworkEnd {
  road: NetworkRoad;
  node: NetworkNode;
  atTo: boolean;
  /** How many lanes run toward the node, and away from it. */
  lanesIn: number;
  lanesOut: number;
}

export interface Network {
  world: World;
  driveOn: 'left' | 'right';
  nodes: NetworkNode[];
  roads: NetworkRoad[];
}

/** Points nearer than this are one place. */
export const SAME_PLACE_M = 0.01;

export const farEnd = (end: NetworkEnd) => end.road.ends[end.atTo ? 0 : 1];
export const portDegOf = (end: NetworkEnd) => (end.atTo ? end.road.stored.toPortDeg : end.road.stored.fromPortDeg);

/** The node, the via points and the far node, in that order, without repeats. */
export function guidePoints(end: NetworkEnd): Point[] {
  const via = end.road.stored.via ?? [];
  const far = farEnd(end).node;
  const points: Point[] = [end.node];
  for (const point of end.atTo ? via.toReversed() : via) {
    if (distance(point, points[points.length - 1]) >= SAME_PLACE_M) points.push(point);
  }
  if (points.length > 1 && distance(points[points.length - 1], far) < SAME_PLACE_M) points.pop();
  return [...points, far];
}

/** Whether the traffic of two roads simply runs on from each into the other. */
export function isJoint({ ends, stored }: NetworkNode): boolean {
  return (
    ends.length === 2 &&
    !stored.links?.length &&
    !stored.piece &&
    !stored.corner &&
    ends[0].lanesIn > 0 === ends[1].lanesOut > 0 &&
    ends[1].lanesIn > 0 === ends[0].lanesOut > 0 &&
    ends[0].road.isRing === ends[1].road.isRing
  );
}

export const otherEndAt = (end: NetworkEnd) => end.node.ends[end.node.ends[0] === end ? 1 : 0];

/** The world's roads for cars, or else its ways, as a graph in order of id. */
export function readNetwork(world: World, use: 'forCars' | 'ways' = 'forCars'): Network {
  const driveOn = world.driveOn ?? 'right';
  const roads = Object.entries(roadsByUse(world)[use]).sort(([a], [b]) => (a < b ? -1 : 1));
  const network: Network = { world, driveOn, nodes: [], roads: [] };
  const samePlace = new DisjointSets<string>();
  for (const [, road] of roads.filter(([, road]) => hasNoLength(world, road))) samePlace.join(road.from, road.to);
  const nodes = new Map<string, NetworkNode>();
  const nodeOf = (nodeId: string) => {
    const id = samePlace.find(nodeId);
    const stored = world.nodes[id];
    const node = nodes.get(id) ?? { id, stored, x: stored.x, z: stored.z, ends: [] };
    nodes.set(id, node);
    return node;
  };
  const sections = new Sections(driveOn);
  const profiles = new Map<string | undefined, ResolvedProfile | undefined>();
  for (const [id, road] of roads.filter(([, road]) => !hasNoLength(world, road))) {
    const profile = profiles.get(road.profile) ?? findProfile(world.profiles, road.profile);
    if (!profile) throw new RangeError(`Road "${id}" has an unknown profile; pass the world through checkWorld first`);
    profiles.set(road.profile, profile);
    const sides = { from: nodeOf(road.from), to: nodeOf(road.to) };
    network.roads.push(makeRoad(id, road, sections.of(road, profile), sides, driveOn));
  }
  network.nodes = [...nodes.values()];
  return network;
}

function makeRoad(
  id: string,
  stored: Road,
  section: Section,
  nodes: { from: NetworkNode; to: NetworkNode },
  driveOn: string,
): NetworkRoad {
  const { profile } = section;
  const road = {
    id,
    stored,
    profile,
    section,
    speedMps: stored.speedMps ?? profile.speedMps,
    maxGrade: stored.maxGrade ?? profile.maxGrade,
    layer: stored.layer ?? (stored.structure ? { bridge: 1, tunnel: -1 }[stored.structure] : 0),
    priority: stored.priority ?? profile.priority,
    isRing: stored.roundabout ?? false,
  } as NetworkRoad;
  const [left, right] = [lanesOf(section.left).length, lanesOf(section.right).length];
  const [forward, backward] = driveOn === 'right' ? [right, left] : [left, right];
  road.ends = [
    { road, node: nodes.from, atTo: false, lanesIn: backward, lanesOut: forward },
    { road, node: nodes.to, atTo: true, lanesIn: forward, lanesOut: backward },
  ];
  for (const end of road.ends) end.node.ends.push(end);
  return road;
}

function hasNoLength({ nodes }: Pick<World, 'nodes'>, road: Road): boolean {
  const from = nodes[road.from];
  const isAtStart = (point: Point) => distance(from, point) < SAME_PLACE_M;
  const isAimedLoop = road.from === road.to && (road.arcs ?? road.fromPortDeg ?? road.toPortDeg) !== undefined;
  return !isAimedLoop && isAtStart(nodes[road.to]) && (road.via ?? []).every(isAtStart);
}

/** An error for each road that the network leaves out, joining its two nodes into one. */
export function roadsOfNoLength(world: Pick<World, 'nodes' | 'roads'>): Diagnostic[] {
  const ids = Object.keys(world.roads).filter((id) => hasNoLength(world, world.roads[id]));
  return ids.sort().map((id) => {
    const { from, to } = world.roads[id];
    const { x, y = 0, z } = world.nodes[from];
    return {
      code: 'road-of-no-length',
      severity: 'error',
      message: `Road "${id}" starts and ends in the same place, so it was left out. Move its nodes apart, or remove it.`,
      at: [x, y, z],
      ids: [...new Set([id, from, to])],
    };
  });
}
