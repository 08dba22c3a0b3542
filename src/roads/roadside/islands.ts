import { fill } from '../../core/geometry/fill.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { signedArea, windingRound } from '../../core/geometry/polygons.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PartSet } from '../part-set.ts';
import { type RoadsideProfile, roadsideStrip } from '../profile/roadside-profile.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';
import { passesClear, type Room } from './room.ts';

/** Land with road all round it that is too small for a block, or is the centre of a roundabout. */
export interface Island {
  edges: Edge[];
  areaM2: number;
}

export const ISLAND_ROADSIDE: RoadsideProfile = [roadsideStrip({ kind: 'curb' })];

export const LARGEST_ISLAND_M2 = { plain: 260, roundabout: 4000 };
/** Smaller islands are paved. */
const SMALLEST_LAWN_M2 = 20;
/** An island between roads that differ more in height than this over their distance needs real ground. */
const STEEPEST = 0.35;

export function findIslands(faces: readonly Face[], room: Room): Island[] {
  const islands: Island[] = [];
  const seen = new Set<Edge>();
  for (const first of faces.flatMap((face) => face.edges)) {
    const edges: Edge[] = [];
    let edge: Edge | undefined = first;
    for (; edge && !seen.has(edge); edge = edge.next) {
      seen.add(edge);
      edges.push(edge);
    }
    if (edge !== first || edges.length === 0 || edges.some(({ face }) => face.level !== 'ground')) continue;
    // The infield of a small circuit keeps its run-off and its barriers.
    if (edges.some(({ points }) => points[0].roadside.some(({ kind }) => kind === 'run-off'))) continue;
    const loop = edges.flatMap(({ points }) => points.slice(1));
    const areaM2 = -signedArea(loop);
    if (areaM2 <= 0 || areaM2 > LARGEST_ISLAND_M2[edges.every(isOnRing) ? 'roundabout' : 'plain']) continue;
    const holdsRoad = room
      .within(boxOf(loop))
      .some(
        (other) =>
          !edges.includes(other.edge) &&
          !passesClear(first.face, loop[0].y, other) &&
          windingRound(loop, other.a) !== 0 &&
          loop.every((point) => distance(point, other.a) > 1e-6),
      );
    if (!holdsRoad && !isSteep(loop)) islands.push({ edges, areaM2 });
  }
  return islands;
}

const isOnRing = ({ face }: Edge) => face.reaches.some(({ run, fromM }) => run.spanAt(fromM).road.isRing);

const isSteep = (loop: SurfacePoint[]) =>
  loop.some((a) => loop.some((b) => a.y - b.y > 0.1 + STEEPEST * distance(a, b)));

/** The top of an island, within the outer corners of its curb. */
export function islandTop({ edges, areaM2 }: Island, rim: SurfacePoint[]): MeshPart[] {
  const parts = new PartSet(edges[0].face.part.owner);
  const mesh = areaM2 < SMALLEST_LAWN_M2 ? parts.mesh('sidewalk', 'paving') : parts.mesh('ground', 'grass');
  const loop = rim.toReversed();
  const { points, triangles } = fill([loop]);
  for (const [i, point] of points.entries()) {
    const { y } = loop[i] ?? loop.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
    mesh.vertex(point.x, y, point.z);
  }
  for (let i = 0; i < triangles.length; i += 3) mesh.triangle(triangles[i], triangles[i + 1], triangles[i + 2]);
  return parts.finish();
}
