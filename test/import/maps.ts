import { readFileSync } from 'node:fs';
import { type LatLon, projectionAbout } from '../../src/core/geometry/projection.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { type ImportOptions, importWorld } from '../../src/import/import-world.ts';
import { buildWorld, type Lane, type World } from '../../src/index.ts';
import { casePath } from '../support/paths.ts';

export type Tags = Record<string, string>;

/** A made-up map, in metres east and south of its origin. */
export interface Sketch {
  origin?: LatLon;
  nodes: Record<number, [x: number, z: number, tags?: Tags]>;
  ways: Record<number, [nodes: number[], tags?: Tags]>;
  /** Members are written as "from w1" and "via n2". */
  relations?: Record<number, [members: string[], tags: Tags]>;
  /** Half the side of a square round the origin. */
  boundsM?: number;
}

export const MUNICH = { lat: 48.1, lon: 11.5 };

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
const tagsXml = (tags: Tags = {}) =>
  Object.entries(tags)
    .map(([k, v]) => `<tag k="${k}" v="${escaped(v)}"/>`)
    .join('');

/** As Overpass writes them in JSON. */
export function elementsOf({ origin = MUNICH, nodes, ways, relations = {} }: Sketch) {
  const { toEarth } = projectionAbout(origin);
  const member = (text: string) => {
    const [role, id] = text.split(' ');
    return { type: id[0] === 'w' ? 'way' : 'node', ref: Number(id.slice(1)), role };
  };
  return {
    nodes: Object.entries(nodes).map(([id, [x, z, tags]]) => {
      const { lat, lon } = toEarth(x, z);
      return { type: 'node', id: Number(id), lat: Number(lat.toFixed(7)), lon: Number(lon.toFixed(7)), tags };
    }),
    ways: Object.entries(ways).map(([id, [refs, tags]]) => ({
      type: 'way',
      id: Number(id),
      nodes: refs,
      tags: { highway: 'residential', ...tags },
    })),
    relations: Object.entries(relations).map(([id, [members, tags]]) => ({
      type: 'relation',
      id: Number(id),
      members: members.map(member),
      tags: { type: 'restriction', ...tags },
    })),
  };
}

export function boxAbout(halfM: number, origin: LatLon = MUNICH) {
  const { toEarth } = projectionAbout(origin);
  return {
    west: toEarth(-halfM, 0).lon,
    south: toEarth(0, halfM).lat,
    east: toEarth(halfM, 0).lon,
    north: toEarth(0, -halfM).lat,
  };
}

export function osmXml(sketch: Sketch): string {
  const { nodes, ways, relations } = elementsOf(sketch);
  const box = sketch.boundsM && boxAbout(sketch.boundsM, sketch.origin);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<osm version="0.6">',
    ...(box ? [`<bounds minlat="${box.south}" minlon="${box.west}" maxlat="${box.north}" maxlon="${box.east}"/>`] : []),
    ...nodes.map(({ id, lat, lon, tags }) => `<node id="${id}" lat="${lat}" lon="${lon}">${tagsXml(tags)}</node>`),
    ...ways.map(
      ({ id, nodes, tags }) =>
        `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join('')}${tagsXml(tags)}</way>`,
    ),
    ...relations.map(({ id, members, tags }) => {
      const parts = members.map(({ type, ref, role }) => `<member type="${type}" ref="${ref}" role="${role}"/>`);
      return `<relation id="${id}">${parts.join('')}${tagsXml(tags)}</relation>`;
    }),
    '</osm>',
  ].join('\n');
}

export const importFile = (file: string | Uint8Array, options?: ImportOptions) =>
  importWorld(typeof file === 'string' ? new TextEncoder().encode(file) : file, options);
export const importSketch = (sketch: Sketch, options?: ImportOptions) => importFile(osmXml(sketch), options);

/** The message of the refusal that a file must get. */
export async function refusalOf(file: string | Uint8Array, options?: ImportOptions): Promise<string> {
  const outcome = await importFile(file, options).catch((error: unknown) => error);
  if (outcome instanceof InputError) return outcome.message;
  throw outcome instanceof Error ? outcome : new Error('The file was not refused.');
}

/** Node 1 in the middle; ways 10, 20, 30 and 40 run to it from the west, north, east and south, by nodes 10 m out. */
export const crossroads = (): Sketch => ({
  nodes: {
    1: [0, 0],
    2: [-100, 0],
    3: [0, -100],
    4: [100, 0],
    5: [0, 100],
    12: [-10, 0],
    13: [0, -10],
    14: [10, 0],
    15: [0, 10],
  },
  ways: { 10: [[2, 12, 1]], 20: [[3, 13, 1]], 30: [[4, 14, 1]], 40: [[5, 15, 1]] },
});

/** A map with some of everything. */
export function village(): Sketch {
  const { nodes, ways } = crossroads();
  return {
    boundsM: 150,
    nodes: {
      ...nodes,
      1: [0, 0, { highway: 'traffic_signals' }],
      6: [300, 40],
      7: [20, 20],
      8: [30, 20],
      9: [30, 32],
      16: [20, 32],
    },
    ways: {
      ...ways,
      10: [[2, 12, 1], { highway: 'primary', name: 'Müllerstraße', lanes: '3', 'turn:lanes:forward': 'left|through' }],
      50: [[4, 6], { oneway: 'yes', bridge: 'yes', maxspeed: '30 mph', width: '5' }],
      60: [[7, 8, 9, 16, 7], { highway: 'no', building: 'house' }],
    },
    relations: { 7: [['from w10', 'via n1', 'to w40'], { restriction: 'no_right_turn' }] },
  };
}

export const importCase = (name: string, options?: ImportOptions) =>
  importFile(readFileSync(casePath(`maps/${name}`)), options);

/** One way from west to east. */
export const lone = (tags: Tags, origin?: LatLon): Sketch => ({
  origin,
  nodes: { 1: [0, 0], 2: [100, 0] },
  ways: { 5: [[1, 2], tags] },
});

/** The lanes of a road from the driver's left, as "all bus / all": forward, and then backward. */
export function laneAccess(world: World, road: string): string {
  const { lanes } = buildWorld(world);
  const row = (way: string) =>
    lanes.filter(({ id }) => id.startsWith(`${road}:${way}`)).map(({ access }) => access ?? 'all');
  return [row('f').join(' '), row('b').join(' ')].join(' / ').trim();
}

/** The roads that general traffic can reach from a road with no change of lanes. */
export function reachedFrom(lanes: readonly Lane[], road: string): string[] {
  const open = new Map(lanes.filter(({ access }) => !access).map((lane) => [lane.id, lane]));
  const reached = new Set([...open.values()].filter((lane) => lane.road === road));
  for (const lane of reached) for (const id of lane.next) if (open.has(id)) reached.add(open.get(id) as Lane);
  return [...new Set([...reached].flatMap((lane) => lane.road ?? []))].sort();
}
