import { Scratch } from '../../../core/collections/scratch.ts';
import { type MeshArrays, MeshBuilder } from '../../../core/geometry/mesh-builder.ts';
import { clipped, distanceTo, lengthOf, mix, type Segment } from '../../../core/geometry/segments.ts';
import { length2 } from '../../../core/geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../../world/built/footprint.ts';
import type { Earthworks } from './earthworks.ts';
import { EDGE_SIZE, type EdgeKind, type Edges, LENGTH, ON_EDGE_M } from './edges.ts';
import type { Worksite } from './site.ts';
import { roadYOn } from './spans.ts';
import { type TileSurface, UNDER_ROAD_M } from './surface.ts';

const NO_STEP_M = 1e-6;
/** Roads whose edges are this near touch, with no ground between them. */
const TOUCHING_M = 1;
const LEAST_STEP_BETWEEN_ROADS_M = 0.02;
/** A wall on a corridor's very outline is beside it, not in it. */
const OUTLINE_M = 0.15;

const latestScratch = /* @__PURE__ */ new Scratch(Int32Array);
const earlierScratch = /* @__PURE__ */ new Scratch(Int32Array);

/** Heights at the two ends of a piece of wall. */
type Ends = readonly [number, number];

const endsOn = (edges: Edges, edge: number, { ax, az, bx, bz }: Segment): Ends => [
  edges.yNear(edge, ax, az),
  edges.yNear(edge, bx, bz),
];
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
  close(kind: EdgeKind, piece: Segment, roadY: Ends, besideY: Ends): void {
    const top = kind === 'abutment' ? raised(roadY, -SLAB_M / 2) : roadY;
    const foot = kind === 'portal' ? raised(roadY, HEADROOM_M) : roadY;
    this.#clearOfCorridors(piece, besideY, top, 'outward');
    this.#clearOfCorridors(piece, foot, besideY, 'inward');
  }

  #clearOfCorridors(piece: Segment, foot: Ends, top: Ends, facing: 'outward' | 'inward'): void {
    if (Math.max(top[0] - foot[0], top[1] - foot[1]) < NO_STEP_M) return;
    const { ax, az, bx, bz } = piece;
    const [x, z] = [(ax + bx) / 2, (az + bz) / 2];
    const openings = this.#ground
      .spansOver(x, z)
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

/** The height of the lowest road that touches this one here; of a portal, its ceiling's. */
function lowestBeside(ground: Earthworks, edges: Edges, edge: number, piece: Segment, t: 0 | 1): number {
  const x = t ? piece.bx : piece.ax;
  const z = t ? piece.bz : piece.az;
  let lowestY = edges.yNear(edge, x, z);
  for (const other of ground.edgesNear(x, z, TOUCHING_M)) {
    if (edges.along(other, piece.bx - piece.ax, piece.bz - piece.az) >= 0) continue;
    lowestY = Math.min(lowestY, edges.yNear(other, x, z) + (edges.kinds[other] === 'portal' ? HEADROOM_M : 0));
  }
  return lowestY;
}

/** Retaining, wing and head walls: upright faces on the roads' edges, wherever the ground or the next road misses them. */
export function wallsOf({ box, edges }: Worksite, ground: Earthworks, surface: TileSurface): MeshArrays {
  const { positions: p, indices, onRoadEdge } = surface;
  const walls = new Walls(ground);
  const borderedM = new Float64Array(edges.count);
  for (const side of openSides(indices, onRoadEdge)) {
    // Ground lies to the right of a road's edge, so the triangle's side runs against it.
    const b = 3 * indices[side];
    const a = 3 * indices[nextOf(side)];
    const edge = ground.edgeThrough(p[a], p[a + 2], p[b], p[b + 2]);
    if (edge < 0) continue;
    borderedM[edge] += length2(p[b] - p[a], p[b + 2] - p[a + 2]);
    const fromY = edges.yNear(edge, p[a], p[a + 2]);
    const toY = edges.yNear(edge, p[b], p[b + 2]);
    if (Math.abs(fromY - p[a + 1]) < NO_STEP_M && Math.abs(toY - p[b + 1]) < NO_STEP_M) continue;
    const piece = { ax: p[a], az: p[a + 2], bx: p[b], bz: p[b + 2] };
    walls.close(edges.kinds[edge], piece, [fromY, toY], [p[a + 1], p[b + 1]]);
  }
  for (let edge = 0; edge < edges.count; edge++) {
    const isBordered = borderedM[edge] > edges.numbers[edge * EDGE_SIZE + LENGTH] - ON_EDGE_M;
    if (isBordered || edges.kinds[edge] !== 'side' || !edges.meets(edge, box)) continue;
    const piece = clipped(edges.at(edge), box);
    if (!piece || borderedM[edge] > lengthOf(piece) - ON_EDGE_M) continue;
    const roadY = endsOn(edges, edge, piece);
    const stepM = Math.max(
      roadY[0] - lowestBeside(ground, edges, edge, piece, 0),
      roadY[1] - lowestBeside(ground, edges, edge, piece, 1),
    );
    if (stepM > LEAST_STEP_BETWEEN_ROADS_M) walls.close('side', piece, roadY, raised(roadY, -stepM));
  }
  return walls.mesh.finish();
}

const nextOf = (side: number) => (side % 3 === 2 ? side - 2 : side + 1);

/** The sides of triangles that join two marked corners, and that no other triangle shares. */
function openSides(indices: Uint32Array, marked: Uint8Array): number[] {
  const latest = latestScratch.filled(marked.length, -1);
  const earlier = earlierScratch.of(indices.length);
  const sides: number[] = [];
  for (let side = 0; side < indices.length; side++) {
    if (!marked[indices[side]] || !marked[indices[nextOf(side)]]) continue;
    earlier[side] = latest[indices[side]];
    latest[indices[side]] = side;
    sides.push(side);
  }
  return sides.filter((side) => {
    let twin = latest[indices[nextOf(side)]];
    while (twin >= 0 && indices[nextOf(twin)] !== indices[side]) twin = earlier[twin];
    return twin < 0;
  });
}
