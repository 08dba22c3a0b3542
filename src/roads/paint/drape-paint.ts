import Flatbush from 'flatbush';
import { flattened } from '../../core/collections/group-by.ts';
import type { Marking, MeshPart, PaintLayer } from '../../world/built/mesh.ts';
import { type Corner, clipToOutline, cornerAt, signedArea } from './drape-clip.ts';
import { mergePieces } from './drape-merge.ts';

/** Enough not to flicker, and unseen from a car. Colours differ, since one may be painted over another. */
export const PAINT_LIFT_M: Record<Marking['color'], number> = { red: 0.006, yellow: 0.01, white: 0.014 };
const RECENT_CORNERS = 8;
const SAME_M = 1e-6;
const COLORS = ['red', 'yellow', 'white'] as const;

/** Every road part's markings as geometry that lies on its triangles: one `paint` part for each colour it has. */
export function drapePaint(parts: readonly MeshPart[]): MeshPart[] {
  return parts.flatMap((part) => {
    const { paint } = part;
    if (!paint || paint.markings.length === 0 || part.indices.length === 0) return [];
    const triangles = indexTriangles(part.indices, paint.uvs);
    return COLORS.flatMap((color) => {
      const markings = paint.markings.filter((marking) => marking.color === color && hasArea(marking));
      const polygons = flattened(markings, (marking) => mergePieces(piecesOf(marking, part, paint, triangles)));
      return polygons.length > 0 ? [paintPart(part, color, polygons)] : [];
    });
  });
}

export const hasArea = ({ corners }: Marking) => Math.abs(signedArea(corners)) > 0;

/** The box round u, v pairs. */
export function paintBounds(uvs: ArrayLike<number>): [minU: number, minV: number, maxU: number, maxV: number] {
  let [minU, minV, maxU, maxV] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < uvs.length; i += 2) {
    minU = Math.min(minU, uvs[i]);
    maxU = Math.max(maxU, uvs[i]);
    minV = Math.min(minV, uvs[i + 1]);
    maxV = Math.max(maxV, uvs[i + 1]);
  }
  return [minU, minV, maxU, maxV];
}

function indexTriangles(indices: Uint32Array, uvs: Float32Array): Flatbush {
  const index = new Flatbush(indices.length / 3);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 2;
    const b = indices[i + 1] * 2;
    const c = indices[i + 2] * 2;
    index.add(
      Math.min(uvs[a], uvs[b], uvs[c]),
      Math.min(uvs[a + 1], uvs[b + 1], uvs[c + 1]),
      Math.max(uvs[a], uvs[b], uvs[c]),
      Math.max(uvs[a + 1], uvs[b + 1], uvs[c + 1]),
    );
  }
  index.finish();
  return index;
}

/** What the marking covers of each triangle, in order of v. */
function piecesOf({ corners }: Marking, part: MeshPart, paint: PaintLayer, triangles: Flatbush): Corner[][] {
  const pieces: { corners: Corner[]; middleV: number }[] = [];
  for (const triangle of triangles.search(...paintBounds(corners))) {
    const corner = (i: number) => cornerAt(part, paint, part.indices[triangle * 3 + i]);
    const piece = clipToOutline([corner(0), corner(1), corner(2)], corners);
    if (piece.length < 3) continue;
    pieces.push({ corners: piece, middleV: piece.reduce((sum, { v }) => sum + v, 0) / piece.length });
  }
  return pieces.sort((a, b) => a.middleV - b.middleV).map((piece) => piece.corners);
}

function paintPart({ owner }: MeshPart, color: Marking['color'], polygons: Corner[][]): MeshPart {
  const corners: Corner[] = [];
  const triangles: number[] = [];
  for (const polygon of polygons) {
    const earlier = corners.length;
    // The pieces of a line come in order, and share the corners where they meet.
    const vertices = polygon.map((corner) => {
      for (let i = earlier - 1; i >= Math.max(0, earlier - RECENT_CORNERS); i--) {
        if (Math.abs(corners[i].u - corner.u) + Math.abs(corners[i].v - corner.v) < SAME_M) return i;
      }
      return corners.push(corner) - 1;
    });
    for (let i = 2; i < vertices.length; i++) triangles.push(vertices[0], vertices[i - 1], vertices[i]);
  }
  const positions = new Float64Array(corners.length * 3);
  const normals = new Float32Array(corners.length * 3);
  const uvs = new Float64Array(corners.length * 2);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const { x, y, z, normalX, normalY, normalZ } = corners[vertex];
    const scale = 1 / Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
    const lift = PAINT_LIFT_M[color] * scale;
    positions[vertex * 3] = x + normalX * lift;
    positions[vertex * 3 + 1] = y + normalY * lift;
    positions[vertex * 3 + 2] = z + normalZ * lift;
    normals[vertex * 3] = normalX * scale;
    normals[vertex * 3 + 1] = normalY * scale;
    normals[vertex * 3 + 2] = normalZ * scale;
    uvs[vertex * 2] = x;
    uvs[vertex * 2 + 1] = z;
  }
  const indices = new Uint32Array(triangles);
  return { owner, surface: 'paint', material: `paint-${color}`, solid: false, positions, normals, uvs, indices };
}
