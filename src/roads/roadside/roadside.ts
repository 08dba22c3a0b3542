import type { BanksTerrain } from '../../document/schema/terrain.ts';
import type { MeshPart } from '../../model/mesh.ts';
import type { RoadLayout } from '../lay-out-roads.ts';
import { PartSet } from '../part-set.ts';
import { type Dress, dressWidthM, roadsideStrip } from '../section/dress.ts';
import type { Edge, EdgePoint, Face, SurfacePoint } from '../surface/face.ts';
import { findIslands, ISLAND_DRESS, islandTop } from './islands.ts';
import { buildMedian, medianReaches } from './medians.ts';
import { Room } from './room.ts';
import { BANK_RUN_PER_FALL, type Row, type RowRules, rowsAlong } from './rows.ts';
import { outFrom, type SweptStrip, stripsAlong } from './strips.ts';
import { sweepCorners, sweepShape } from './sweeps.ts';

/** What was swept along one edge. */
export interface DressedEdge {
  rows: Row[];
  strips: SweptStrip[];
  /** For each row, where the last strip ends. */
  outer: SurfacePoint[];
  isIsland: boolean;
}

export interface Roadside {
  parts: MeshPart[];
  along(edge: Edge): DressedEdge;
  room: Room;
}

const DEFAULT_BANK_DEPTH_M = 1.5;
/** Hides the hollow under a roadside that is cut short, or that nothing else meets. */
const SKIRT_M = 0.3;
/** What a parapet or a tunnel's wall stands on. */
export const LEDGE_M = 0.45;
const LEDGE = roadsideStrip({ kind: 'shape', widthM: LEDGE_M });
const EARTH_KINDS = new Set(['ditch', 'bank', 'guard-rail', 'verge']);

/** Sweeps gutters, curbs, sidewalks and banks along every edge, each as far out as there is room, and fills islands. */
export function buildRoadside({ world, runs, levels, carriageway }: RoadLayout): Roadside {
  const terrain = world.terrain ?? { kind: 'banks' };
  const banks = terrain.kind === 'banks' ? terrain : undefined;
  const room = new Room(carriageway.faces);
  const islands = findIslands(carriageway.faces, room);
  const islandEdges = new Set(islands.flatMap((island) => island.edges));
  const dressed = new Map<Edge, DressedEdge>();
  const roadside: Roadside = { parts: [], along: (edge) => dressed.get(edge) as DressedEdge, room };
  const structureDresses = new Map<Dress, Dress>();
  for (const face of carriageway.faces) {
    const parts = new PartSet(face.part.owner);
    const slopes = new PartSet(face.part.owner);
    for (const edge of face.edges) {
      const isIsland = islandEdges.has(edge);
      const rules = isIsland ? ISLAND_RULES : rulesOf(face, banks, structureDresses);
      const rows = rowsAlong(edge, room, rules);
      const strips = stripsAlong(rows);
      const outer = strips.at(-1)?.corners.map((corners) => corners[corners.length - 1]) ?? rows;
      dressed.set(edge, { rows, strips, outer, isIsland });
      for (const { strip, corners } of strips)
        sweepShape(parts.mesh(strip.surface, strip.material), corners, strip.points, strip.surface === 'ground');
      if (face.level !== 'ground' || isIsland) continue;
      const hasSkirt = (row: Row) => row.roomM < dressWidthM(row.dress) - 1e-6 || terrain.kind === 'none';
      if (rows.some(hasSkirt)) {
        const skirt = outer.map((top, i) => [top, { ...top, y: top.y - (hasSkirt(rows[i]) ? SKIRT_M : 0) }]);
        sweepCorners(parts.mesh('curb', 'concrete'), skirt, false);
      }
      if (banks)
        sweepCorners(
          slopes.mesh('ground', 'grass'),
          rows.map((row, i) => [outer[i], bankFoot(row, outer[i])]),
          true,
        );
    }
    roadside.parts.push(
      ...parts.finish(),
      ...slopes.finish().map((part) => (banks?.normals === 'up' ? litFromAbove(part) : part)),
    );
  }
  for (const island of islands) {
    const rim = island.edges.flatMap((edge) => roadside.along(edge).outer.slice(1));
    roadside.parts.push(...islandTop(island, rim));
  }
  for (const reach of runs.flatMap((run) => medianReaches(run, carriageway))) {
    roadside.parts.push(...buildMedian(reach, carriageway, levels));
  }
  return roadside;
}

const ISLAND_RULES: RowRules = { dressOf: () => ISLAND_DRESS, bankDepthAt: () => 0 };

function rulesOf({ level }: Face, banks: BanksTerrain | undefined, structureDresses: Map<Dress, Dress>): RowRules {
  if (level === 'ground') {
    const depthAt = ({ y }: EdgePoint) =>
      banks?.groundY === undefined ? (banks?.depthM ?? DEFAULT_BANK_DEPTH_M) : Math.max(0, y - banks.groundY);
    return {
      dressOf: (point) => point.dress,
      bankDepthAt: (point) => (banks && !point.isOverRoad ? depthAt(point) : 0),
    };
  }
  const dressOf = ({ dress }: EdgePoint) => {
    const own = structureDresses.get(dress) ?? [...dress.filter(({ kind }) => !EARTH_KINDS.has(kind)), LEDGE];
    structureDresses.set(dress, own);
    return own;
  };
  return { dressOf, bankDepthAt: () => 0 };
}

/** A bank falls from the outer edge of the dress to its depth below the road's edge, or until it meets another. */
function bankFoot(row: Row, top: SurfacePoint): SurfacePoint {
  const runM = row.bankRoomM - dressWidthM(row.dress);
  if (runM <= 0 || row.bankDepthM === 0) return top;
  const share = runM / (row.bankDepthM * BANK_RUN_PER_FALL);
  const topM = top.y - row.y;
  return outFrom(row, [row.bankRoomM, topM - share * (topM + row.bankDepthM)]);
}

function litFromAbove(part: MeshPart): MeshPart {
  return { ...part, normals: part.normals.map((_, i) => (i % 3 === 1 ? 1 : 0)) };
}
