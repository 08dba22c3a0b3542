// Takes the faces of a layout, and sweeps each edge's roadside profile along it.
// 1. An edge gets a row at each of its corners. A row reaches no farther than the medial axis between two roads.
// 2. Small loops of edges are traffic islands, and get only a curb.
// 3. Strips are swept from row to row. Their outer corners are the footprint that terrain is cut to.

import { groupBy } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import type { RoadLayout } from '../lay-out-roads.ts';
import { PartSet } from '../part-set.ts';
import type { RoadsideStrip } from '../profile/roadside-profile.ts';
import { cornerOf, type RoadsideProfile, roadsideStrip } from '../profile/roadside-profile.ts';
import type { Edge, EdgePoint, Face } from '../surface/face.ts';
import { addBank, addEndWall, addSkirt, litFromAbove } from './banks.ts';
import type { Entrance } from './entrances.ts';
import { boxOfEntrance } from './entrances.ts';
import { addFences, FENCE_HEIGHT_M } from './fences.ts';
import { findIslands, ISLAND_ROADSIDE, type Island, islandTop } from './islands.ts';
import { type CornerUvs, sweepPaving } from './paving.ts';
import { addRails, feetOf, RAIL_HEIGHT_M } from './rails.ts';
import { Room } from './room.ts';
import type { SweptEdge } from './rows.ts';
import { type Row, type RowRules, rowsAlong } from './rows.ts';
import { type SweptStrip, stripsAlong } from './strips.ts';
import { sweepCorners, sweepShape } from './sweeps.ts';

/** The edges of a layout. Each is swept when it is first asked for. */
export interface Roadside {
  along(edge: Edge): SweptEdge;
  /** An edge's strips. They are handed out once, since keeping them would take a fifth of a build's memory. */
  takeStrips(edge: Edge): SweptStrip[];
  room: Room;
  entrances: readonly Entrance[];
  /** By the first face that lies round each. */
  islands: Map<Face, Island[]>;
}

const DEFAULT_BANK_DEPTH_M = 1.5;
/** What a parapet or a tunnel's wall stands on. */
export const LEDGE_M = 0.45;
const LEDGE = roadsideStrip({ kind: 'shape', widthM: LEDGE_M });
const EARTH_KINDS = new Set(['ditch', 'bank', 'guard-rail', 'verge', 'run-off', 'tyre-wall', 'barrier', 'fence']);
const ISLAND_RULES: RowRules = { roadsideOf: () => ISLAND_ROADSIDE, bankDepthAt: () => 0 };

const banksOf = ({ terrain = { kind: 'banks' } }: Settings) => (terrain.kind === 'banks' ? terrain : undefined);

/** Whether terrain makes ground beside the roads. */
export const hasGround = (settings: Settings) => !banksOf(settings) && settings.terrain?.kind !== 'none';

/** How far the banks of a road at this height fall. */
export function bankDepthM(settings: Settings, y: number): number {
  const banks = banksOf(settings);
  if (!banks) return 0;
  return banks.groundY === undefined ? (banks.depthM ?? DEFAULT_BANK_DEPTH_M) : Math.max(0, y - banks.groundY);
}

export function roadsideOf({ settings, carriageway }: RoadLayout, entrances: readonly Entrance[] = []): Roadside {
  const room = new Room(carriageway.faces);
  const islands = findIslands(carriageway.faces, room);
  const islandEdges = new Set(islands.flatMap((island) => island.edges));
  return {
    ...sweepEdges(room, islandEdges, groundRules(settings, entrances)),
    room,
    entrances,
    islands: groupBy(islands, ({ edges }) => edges[0].face),
  };
}

/** The gutters, curbs, sidewalks, rails and banks along a face, each as far out as there is room, and its islands. */
export function buildRoadside(face: Face, { along, takeStrips, islands }: Roadside, settings: Settings) {
  const banks = banksOf(settings);
  const [parts, slopes] = [new PartSet(face.part.owner), new PartSet(face.part.owner)];
  const posts: { model: string; instance: PropInstance }[] = [];
  for (const edge of face.edges) {
    addStrips(parts, along(edge).rows, takeStrips(edge), settings.cornerUvs ?? 'polar');
    if (face.level !== 'ground' || along(edge).isIsland) continue;
    for (const instance of addRails(() => parts.mesh('structure', 'metal'), edge, along))
      posts.push({ model: 'rail-post', instance });
    for (const instance of addFences(() => parts.mesh('structure', 'wire-mesh'), along(edge).fenceFeet))
      posts.push({ model: 'fence-post', instance });
    addSkirt(parts, along(edge), settings.terrain?.kind === 'none');
    if (banks) addBank(slopes, along(edge));
    // Terrain that has ground closes the ends itself.
    if (!hasGround(settings) && edge.next?.face.level !== 'ground') addEndWall(parts, edge, along);
  }
  const rimOf = ({ edges }: Island) => edges.flatMap((edge) => along(edge).outer.slice(1));
  return {
    parts: [
      ...parts.finish(),
      ...slopes.finish().map((part) => (banks?.normals === 'up' ? litFromAbove(part) : part)),
      ...(islands.get(face) ?? []).flatMap((island) => islandTop(island, rimOf(island))),
    ],
    posts,
  };
}

function sweepEdges(room: Room, islandEdges: ReadonlySet<Edge>, onGround: RowRules) {
  const onStructure = structureRules();
  const swept = new Map<Edge, SweptEdge>();
  const unswept = new Map<Edge, SweptStrip[]>();
  const roadside = (edge: Edge): SweptEdge => {
    const isIsland = islandEdges.has(edge);
    const rows = rowsAlong(edge, room, isIsland ? ISLAND_RULES : edge.face.level === 'ground' ? onGround : onStructure);
    const strips = stripsAlong(rows);
    const outer = strips.at(-1)?.corners.map((corners) => corners[corners.length - 1]) ?? rows;
    const ends = [0, rows.length - 1].map((i) => [rows[i], ...strips.flatMap(({ corners }) => corners[i].slice(1))]);
    unswept.set(edge, strips);
    return {
      rows,
      ends,
      railFeet: feetOf(rows, strips, 'guard-rail', RAIL_HEIGHT_M),
      fenceFeet: feetOf(rows, strips, 'fence', FENCE_HEIGHT_M),
      outer,
      isIsland,
    };
  };
  const along = (edge: Edge) => {
    const own = swept.get(edge) ?? roadside(edge);
    swept.set(edge, own);
    return own;
  };
  const takeStrips = (edge: Edge) => {
    along(edge);
    const strips = unswept.get(edge) as SweptStrip[];
    unswept.delete(edge);
    return strips;
  };
  return { along, takeStrips };
}

function addStrips(parts: PartSet, rows: Row[], strips: SweptStrip[], cornerUvs: CornerUvs): void {
  for (const { strip, looks, corners } of strips) {
    // The flare beside an entrance's ramp looks like the roadside, at either end of it.
    const lookAfter = (row: number) => (looks[row].surface === 'road' ? looks[row + 1] : looks[row]);
    const isAlike = (a: RoadsideStrip, b: RoadsideStrip) =>
      a.kind === b.kind && a.material === b.material && a.surface === b.surface;
    for (let first = 0, last = 1; last < rows.length; last++) {
      const look = lookAfter(first);
      if (last + 1 < rows.length && isAlike(lookAfter(last), look)) continue;
      const [mesh, own] = [parts.mesh(look.surface, look.material), corners.slice(first, last + 1)];
      const shape = strip.points.map((_, i) => cornerOf(look, i));
      if (look.surface === 'sidewalk' && shape.length === 1)
        sweepPaving(mesh, rows.slice(first, last + 1), own, cornerUvs);
      // A curb's edge is rounded, which also spares a vertex in each row.
      else if (look.kind === 'curb' && look.surface === 'curb') sweepCorners(mesh, own, false);
      else sweepShape(mesh, own, shape, look.surface === 'ground' || look.surface === 'road');
      first = last;
    }
  }
}

const groundRules = (settings: Settings, entrances: readonly Entrance[]): RowRules => ({
  entrances: new BoxIndex(entrances, boxOfEntrance),
  roadsideOf: (point) => point.roadside,
  bankDepthAt: (point) => (point.isOverRoad ? 0 : bankDepthM(settings, point.y)),
});

/** A deck or a tunnel carries no earth, and has a ledge for its parapet or wall. */
function structureRules(): RowRules {
  const known = new Map<RoadsideProfile, RoadsideProfile>();
  const roadsideOf = ({ roadside }: EdgePoint) => {
    const own = known.get(roadside) ?? [...roadside.filter(({ kind }) => !EARTH_KINDS.has(kind)), LEDGE];
    known.set(roadside, own);
    return own;
  };
  return { roadsideOf, bankDepthAt: () => 0 };
}
