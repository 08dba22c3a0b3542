import type { MeshPart, PropInstance } from '../../world/built/mesh.ts';
import type { BanksTerrain } from '../../world/document/schema/terrain.ts';
import type { RoadLayout } from '../lay-out-roads.ts';
import { PartSet } from '../part-set.ts';
import { cornerOf, type RoadsideProfile, roadsideStrip } from '../profile/roadside-profile.ts';
import type { Edge, EdgePoint, SurfacePoint } from '../surface/face.ts';
import { addBank, addEndWall, addSkirt, litFromAbove } from './banks.ts';
import { findIslands, ISLAND_ROADSIDE, type Island, islandTop } from './islands.ts';
import { buildMedian, medianReaches } from './medians.ts';
import { type CornerUvs, sweepPaving } from './paving.ts';
import { addRails, type RailFeet, railFeetOf } from './rails.ts';
import { Room } from './room.ts';
import { type Row, type RowRules, rowsAlong } from './rows.ts';
import { type SweptStrip, stripsAlong } from './strips.ts';
import { sweepShape } from './sweeps.ts';

/** What was swept along one edge. */
export interface SweptEdge {
  rows: Row[];
  /** The cross-sections of the first row and the last, from the road outward. */
  ends: SurfacePoint[][];
  railFeet: RailFeet;
  /** For each row, where the last strip ends. */
  outer: SurfacePoint[];
  isIsland: boolean;
}

export interface Roadside {
  parts: MeshPart[];
  railPosts: { instance: PropInstance; owner: MeshPart['owner'] }[];
  along(edge: Edge): SweptEdge;
  room: Room;
  islands: Island[];
  islandEdges: ReadonlySet<Edge>;
}

export const DEFAULT_BANK_DEPTH_M = 1.5;
/** What a parapet or a tunnel's wall stands on. */
export const LEDGE_M = 0.45;
const LEDGE = roadsideStrip({ kind: 'shape', widthM: LEDGE_M });
const EARTH_KINDS = new Set(['ditch', 'bank', 'guard-rail', 'verge']);
const ISLAND_RULES: RowRules = { roadsideOf: () => ISLAND_ROADSIDE, bankDepthAt: () => 0 };

/** Sweeps gutters, curbs, sidewalks and banks along every edge, each as far out as there is room, and fills islands. */
export function buildRoadside({ world, runs, levels, carriageway, isWanted }: RoadLayout): Roadside {
  const terrain = world.terrain ?? { kind: 'banks' };
  const banks = terrain.kind === 'banks' ? terrain : undefined;
  const room = new Room(carriageway.faces);
  const islands = findIslands(carriageway.faces, room);
  const islandEdges = new Set(islands.flatMap((island) => island.edges));
  const { along, takeStrips } = sweepEdges(room, islandEdges, banks);
  const roadside: Roadside = { parts: [], railPosts: [], along, room, islands, islandEdges };
  for (const face of carriageway.faces.filter(({ part }) => isWanted(part.owner))) {
    const [parts, slopes] = [new PartSet(face.part.owner), new PartSet(face.part.owner)];
    for (const edge of face.edges) {
      addStrips(parts, along(edge).rows, takeStrips(edge), world.cornerUvs ?? 'polar');
      if (face.level !== 'ground' || along(edge).isIsland) continue;
      const posts = addRails(() => parts.mesh('structure', 'metal'), edge, along);
      for (const instance of posts) roadside.railPosts.push({ instance, owner: face.part.owner });
      addSkirt(parts, along(edge), terrain.kind === 'none');
      if (banks) addBank(slopes, along(edge));
      // Terrain that has ground closes the ends itself.
      if ((banks || terrain.kind === 'none') && edge.next?.face.level !== 'ground') addEndWall(parts, edge, along);
    }
    roadside.parts.push(
      ...parts.finish(),
      ...slopes.finish().map((part) => (banks?.normals === 'up' ? litFromAbove(part) : part)),
    );
  }
  for (const island of islands) {
    roadside.parts.push(
      ...islandTop(
        island,
        island.edges.flatMap((edge) => along(edge).outer.slice(1)),
      ),
    );
  }
  for (const reach of runs.flatMap((run) => medianReaches(run, carriageway))) {
    roadside.parts.push(...buildMedian(reach, carriageway, levels));
  }
  return roadside;
}

/** Dresses each edge when it is first asked for. Its strips are handed out once: kept, they are a fifth of a build's memory. */
function sweepEdges(room: Room, islandEdges: ReadonlySet<Edge>, banks?: BanksTerrain) {
  const [onGround, onStructure] = [groundRules(banks), structureRules()];
  const swept = new Map<Edge, SweptEdge>();
  const unswept = new Map<Edge, SweptStrip[]>();
  const roadside = (edge: Edge): SweptEdge => {
    const isIsland = islandEdges.has(edge);
    const rows = rowsAlong(edge, room, isIsland ? ISLAND_RULES : edge.face.level === 'ground' ? onGround : onStructure);
    const strips = stripsAlong(rows);
    const outer = strips.at(-1)?.corners.map((corners) => corners[corners.length - 1]) ?? rows;
    const ends = [0, rows.length - 1].map((i) => [rows[i], ...strips.flatMap(({ corners }) => corners[i].slice(1))]);
    unswept.set(edge, strips);
    return { rows, ends, railFeet: railFeetOf(rows, strips), outer, isIsland };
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
    for (let first = 0, last = 1; last < rows.length; last++) {
      const look = looks[first];
      if (last + 1 < rows.length && looks[last].kind === look.kind && looks[last].material === look.material) continue;
      const [mesh, own] = [parts.mesh(look.surface, look.material), corners.slice(first, last + 1)];
      const shape = strip.points.map((_, i) => cornerOf(look, i));
      if (look.kind === 'sidewalk' && shape.length === 1)
        sweepPaving(mesh, rows.slice(first, last + 1), own, cornerUvs);
      else sweepShape(mesh, own, shape, look.surface === 'ground');
      first = last;
    }
  }
}

function groundRules(banks: BanksTerrain | undefined): RowRules {
  const depthAt = ({ y }: EdgePoint) =>
    banks?.groundY === undefined ? (banks?.depthM ?? DEFAULT_BANK_DEPTH_M) : Math.max(0, y - banks.groundY);
  return {
    roadsideOf: (point) => point.roadside,
    bankDepthAt: (point) => (banks && !point.isOverRoad ? depthAt(point) : 0),
  };
}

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
