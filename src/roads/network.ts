import { DisjointSets } from '../core/collections/disjoint-sets.ts';
import { distance, type Point } from '../core/geometry/vector.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import type { ResolvedProfile } from '../world/document/presets.ts';
import { findProfile } from '../world/document/resolve-profile.ts';
import type { WorldNode } from '../world/document/schema/node.ts';
import type { Road } from '../world/document/schema/road.ts';
import type { World } from '../world/document/schema/world.ts';
import { lanesOf, type Section, Sections } from './profile/section.ts';

/** A node, with the roads that end there. */
export interface Site extends Point {
  id: string;
  node: WorldNode;
  ends: LinkEnd[];
}

/** A road, with all that its profile leaves open settled. */
export interface Link {
  id: string;
  road: Road;
  profile: ResolvedProfile;
  section: Section;
  /** At `from`, and at `to`. */
  ends: [LinkEnd, LinkEnd];
  speedMps: number;
  maxGrade: number;
  layer: number;
  priority: number;
  /** Part of a roundabout. */
  isRing: boolean;
}

export interface LinkEnd {
  link: Link;
  site: Site;
  atTo: boolean;
  /** How many lanes run toward the node, and away from it. */
  lanesIn: number;
  lanesOut: number;
}

export interface Network {
  world: World;
  driveOn: 'left' | 'right';
  sites: Site[];
  links: Link[];
  diagnostics: Diagnostic[];
}

/** Points nearer than this are one place. */
export const SAME_PLACE_M = 0.01;

export const farEnd = (end: LinkEnd) => end.link.ends[end.atTo ? 0 : 1];
export const portDegOf = (end: LinkEnd) => (end.atTo ? end.link.road.toPortDeg : end.link.road.fromPortDeg);

/** The node, the via points and the far node, in that order, without repeats. */
export function guidePoints(end: LinkEnd): Point[] {
  const via = end.link.road.via ?? [];
  const far = farEnd(end).site;
  const points: Point[] = [end.site];
  for (const point of end.atTo ? via.toReversed() : via) {
    if (distance(point, points[points.length - 1]) >= SAME_PLACE_M) points.push(point);
  }
  if (points.length > 1 && distance(points[points.length - 1], far) < SAME_PLACE_M) points.pop();
  return [...points, far];
}

/** Whether the traffic of two roads simply runs on from each into the other. */
export function isJoint({ ends }: Site): boolean {
  return (
    ends.length === 2 &&
    ends[0].lanesIn > 0 === ends[1].lanesOut > 0 &&
    ends[1].lanesIn > 0 === ends[0].lanesOut > 0 &&
    ends[0].link.isRing === ends[1].link.isRing
  );
}

export const otherEndAt = (end: LinkEnd) => end.site.ends[end.site.ends[0] === end ? 1 : 0];

/** The world's nodes and roads as a graph, in order of id. */
export function readNetwork(world: World): Network {
  const driveOn = world.driveOn ?? 'right';
  const roads = Object.entries(world.roads).sort(([a], [b]) => (a < b ? -1 : 1));
  const network: Network = { world, driveOn, sites: [], links: [], diagnostics: [] };
  const samePlace = new DisjointSets<string>();
  for (const [id, road] of roads.filter(([, road]) => hasNoLength(world, road))) {
    samePlace.join(road.from, road.to);
    network.diagnostics.push(noLength(id, road, world.nodes[road.from]));
  }
  const sites = new Map<string, Site>();
  const siteOf = (nodeId: string) => {
    const id = samePlace.find(nodeId);
    const node = world.nodes[id];
    const site = sites.get(id) ?? { id, node, x: node.x, z: node.z, ends: [] };
    sites.set(id, site);
    return site;
  };
  const sections = new Sections(driveOn);
  const profiles = new Map<string | undefined, ResolvedProfile | undefined>();
  for (const [id, road] of roads.filter(([, road]) => !hasNoLength(world, road))) {
    const profile = profiles.get(road.profile) ?? findProfile(world.profiles, road.profile);
    if (!profile) throw new RangeError(`Road "${id}" has an unknown profile; pass the world through checkWorld first`);
    profiles.set(road.profile, profile);
    const sides = { from: siteOf(road.from), to: siteOf(road.to) };
    network.links.push(makeLink(id, road, sections.of(road, profile), sides, driveOn));
  }
  network.sites = [...sites.values()];
  return network;
}

function makeLink(id: string, road: Road, section: Section, sites: { from: Site; to: Site }, driveOn: string): Link {
  const { profile } = section;
  const link = {
    id,
    road,
    profile,
    section,
    speedMps: road.speedMps ?? profile.speedMps,
    maxGrade: road.maxGrade ?? profile.maxGrade,
    layer: road.layer ?? (road.structure ? { bridge: 1, tunnel: -1 }[road.structure] : 0),
    priority: road.priority ?? profile.priority,
    isRing: road.roundabout ?? false,
  } as Link;
  const [left, right] = [lanesOf(section.left).length, lanesOf(section.right).length];
  const [forward, backward] = driveOn === 'right' ? [right, left] : [left, right];
  link.ends = [
    { link, site: sites.from, atTo: false, lanesIn: backward, lanesOut: forward },
    { link, site: sites.to, atTo: true, lanesIn: forward, lanesOut: backward },
  ];
  for (const end of link.ends) end.site.ends.push(end);
  return link;
}

function hasNoLength(world: World, road: Road): boolean {
  const from = world.nodes[road.from];
  const isAimedLoop = road.from === road.to && (road.arcs ?? road.fromPortDeg ?? road.toPortDeg) !== undefined;
  return !isAimedLoop && [...(road.via ?? []), world.nodes[road.to]].every((p) => distance(from, p) < SAME_PLACE_M);
}

function noLength(id: string, road: Road, at: WorldNode): Diagnostic {
  return {
    code: 'road-of-no-length',
    severity: 'error',
    message: `Road "${id}" starts and ends in the same place, so it was left out. Move its nodes apart, or remove it.`,
    at: [at.x, at.y ?? 0, at.z],
    ids: [...new Set([id, road.from, road.to])],
  };
}
