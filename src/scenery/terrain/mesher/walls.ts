import type { Box } from '../../../core/geometry/loops.ts';
import { type MeshArrays, MeshBuilder } from '../../../core/geometry/mesh-builder.ts';
import { clipped, distanceTo, lengthOf, mix, nearestFraction, type Segment } from '../../../core/geometry/segments.ts';
import { HEADROOM_M, SLAB_M } from '../../../world/built/footprint.ts';
import type { Earthworks } from './earthworks.ts';
import { ON_EDGE_M, type RingEdge } from './edges.ts';
import type { Worksite } from './site.ts';
import { roadYOn } from './spans.ts';
import { type TileSurface, UNDER_ROAD_M } from './surface.ts';

const NO_STEP_M = 1e-6;
/** Roads whose edges are this near touch, with no ground between them. */
const TOUCHING_M = 1;
const LEAST_STEP_BETWEEN_ROADS_M = 0.02;
/** A wall on a corridor's very outline is beside it, not in it. */
const OUTLINE_M = 0.15;

/** Heights at the two ends of a piece of wall. */
type Ends = readonly [number, number];

const edgeYAt = (edge: RingEdge, x: number, z: number) => mix(edge.ay, edge.by, nearestFraction(edge, x, z));
const endsOn = (edge: RingEdge, { ax, az, bx, bz }: Segment): Ends => [edgeYAt(edge, ax, az), edgeYAt(edge, bx, bz)];
const raised = ([a, b]: Ends, byM: number): Ends => [a + byM, b + byM];
const lower = (p: Ends, q: Ends): Ends => [Math.min(p[0], q[0]), Math.min(p[1], q[1])];
const higher = (p: Ends, q: Ends): Ends => [Math.max(p[0], q[0]), Math.max(p[1], q[1])];

class Walls {
  readonly mesh = new MeshBuilder();
  readonly #ground: Earthworks;

  constructor(ground: Earthworks) {
    this.#ground = ground;
  }

  /** Closes the step between a road's edge and what lies beside it: down from the road, or up from it. */
  close(edge: RingEdge, piece: Segment, besideY: Ends): void {
    const roadY = endsOn(edge, piece);
    const top = edge.kind === 'abutment' ? raised(roadY, -SLAB_M / 2) : roadY;
    const foot = edge.kind === 'portal' ? raised(roadY, HEADROOM_M) : roadY;
    this.#clearOfCorridors(piece, besideY, top, 'outward');
    this.#clearOfCorridors(piece, foot, besideY, 'inward');
  }

  #clearOfCorridors(piece: Segment, foot: Ends, top: Ends, facing: 'outward' | 'inward'): void {
    if (Math.max(top[0] - foot[0], top[1] - foot[1]) < NO_STEP_M) return;
    const { ax, az, bx, bz } = piece;
    const [x, z] = [(ax + bx) / 2, (az + bz) / 2];
    const openings = (this.#ground.spansOver(x, z) ?? [])
      .filter((span) => span.outline.every((side) => distanceTo(side, x, z) > OUTLINE_M))
      .map((span): Ends => [roadYOn(span, ax, az), roadYOn(span, bx, bz)])
      .sort((p, q) => p[0] - q[0]);
    let from = foot;
    for (const roadY of openings) {
      this.#face(piece, from, lower(top, raised(roadY, -UNDER_ROAD_M)), facing);
      from = higher(from, raised(roadY, HEADROOM_M));
    }
    this.#face(piece, from, top, facing);
  }

  /** Only where the top is above the foot: a four-sided face, a triangle, or nothing. */
  #face({ ax, az, bx, bz }: Segment, foot: Ends, top: Ends, facing: 'outward' | 'inward'): void {
    const [startM, endM] = [top[0] - foot[0], top[1] - foot[1]];
    if (Math.max(startM, endM) < NO_STEP_M) return;
    const crossing = startM / (startM - endM);
    const alongX = Math.abs(bx - ax) > Math.abs(bz - az);
    const corner = (t: number, [fromY, toY]: Ends) => {
      const [x, y, z] = [mix(ax, bx, t), mix(fromY, toY, t), mix(az, bz, t)];
      return this.mesh.vertex(x, y, z, alongX ? x : z, -y);
    };
    const [from, to] = [startM < 0 ? crossing : 0, endM < 0 ? crossing : 1];
    const [a, b, c, d] = [corner(from, foot), corner(to, foot), corner(to, top), corner(from, top)];
    if (facing === 'outward') this.mesh.quad(a, b, c, d);
    else this.mesh.quad(a, d, c, b);
  }
}

/** The edge that the piece lies along, if any. */
function edgeUnder(ground: Earthworks, { ax, az, bx, bz }: Segment): RingEdge | undefined {
  return ground
    .edgesNear(ax, az, ON_EDGE_M)
    .find(
      (edge) =>
        distanceTo(edge, bx, bz) <= ON_EDGE_M && (edge.bx - edge.ax) * (bx - ax) + (edge.bz - edge.az) * (bz - az) > 0,
    );
}

/** The height of the lowest road that touches this one here; of a portal, its ceiling's. */
function lowestBeside(ground: Earthworks, edge: RingEdge, x: number, z: number): number {
  let lowestY = edgeYAt(edge, x, z);
  for (const other of ground.edgesNear(x, z, TOUCHING_M)) {
    const opposed = (other.bx - other.ax) * (edge.bx - edge.ax) + (other.bz - other.az) * (edge.bz - edge.az) < 0;
    if (opposed) lowestY = Math.min(lowestY, edgeYAt(other, x, z) + (other.kind === 'portal' ? HEADROOM_M : 0));
  }
  return lowestY;
}

/** Retaining, wing and head walls: upright faces on the roads' edges, wherever the ground or the next road misses them. */
export function wallsOf(site: Worksite, box: Box, ground: Earthworks, surface: TileSurface): MeshArrays {
  const { positions: p, indices, onRoadEdge } = surface;
  const walls = new Walls(ground);
  const borderedM = new Map<RingEdge, number>();
  for (let i = 0; i < indices.length; i++) {
    // Ground lies to the right of a road's edge, so the triangle's side runs against it.
    const to = indices[i];
    const from = indices[i % 3 === 2 ? i - 2 : i + 1];
    if (!onRoadEdge[from] || !onRoadEdge[to]) continue;
    const piece = { ax: p[3 * from], az: p[3 * from + 2], bx: p[3 * to], bz: p[3 * to + 2] };
    const edge = edgeUnder(ground, piece);
    if (!edge) continue;
    walls.close(edge, piece, [p[3 * from + 1], p[3 * to + 1]]);
    borderedM.set(edge, (borderedM.get(edge) ?? 0) + lengthOf(piece));
  }
  for (const edge of site.edges.within(box)) {
    const piece = edge.kind === 'side' ? clipped(edge, box) : undefined;
    if (!piece || (borderedM.get(edge) ?? 0) > lengthOf(piece) - ON_EDGE_M) continue;
    const besideY: Ends = [
      lowestBeside(ground, edge, piece.ax, piece.az),
      lowestBeside(ground, edge, piece.bx, piece.bz),
    ];
    const [ay, by] = endsOn(edge, piece);
    const stepM = Math.max(ay - besideY[0], by - besideY[1]);
    if (stepM > LEAST_STEP_BETWEEN_ROADS_M) walls.close(edge, piece, [ay - stepM, by - stepM]);
  }
  return walls.mesh.finish();
}
