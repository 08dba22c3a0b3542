import { lerp } from '../../core/geometry/vector.ts';
import type { MeshPart, PaintLayer } from '../../world/built/mesh.ts';

/** A point on the road: where it is in paint space and in the world, and the road's normal there. */
export interface Corner {
  u: number;
  v: number;
  x: number;
  y: number;
  z: number;
  normalX: number;
  normalY: number;
  normalZ: number;
}

/** Nearer than this to an edge counts as on it, so that an edge along a seam of the road leaves no sliver. */
const ON_EDGE_M = 1e-4;

export function cornerAt({ positions, normals }: MeshPart, paint: PaintLayer, vertex: number): Corner {
  return {
    u: paint.uvs[vertex * 2],
    v: paint.uvs[vertex * 2 + 1],
    x: positions[vertex * 3],
    y: positions[vertex * 3 + 1],
    z: positions[vertex * 3 + 2],
    normalX: normals[vertex * 3],
    normalY: normals[vertex * 3 + 1],
    normalZ: normals[vertex * 3 + 2],
  };
}

/** Twice the area of an outline of u, v pairs; above zero if it turns from u toward v. */
export function signedArea(outline: number[]): number {
  let sum = 0;
  for (let i = 2; i + 2 < outline.length; i += 2) {
    sum +=
      (outline[i] - outline[0]) * (outline[i + 3] - outline[1]) -
      (outline[i + 2] - outline[0]) * (outline[i + 1] - outline[1]);
  }
  return sum;
}

/** The piece of a convex polygon that lies inside a convex outline, in the polygon's own winding. Empty if none does. */
export function clipToOutline(polygon: Corner[], outline: number[]): Corner[] {
  const winding = Math.sign(signedArea(outline));
  let piece = polygon;
  for (let i = 0; i < outline.length && piece.length > 0; i += 2) {
    const next = (i + 2) % outline.length;
    const du = outline[next] - outline[i];
    const dv = outline[next + 1] - outline[i + 1];
    const scale = winding / Math.sqrt(du * du + dv * dv);
    if (Number.isFinite(scale)) piece = clipToSide(piece, outline[i], outline[i + 1], -dv * scale, du * scale);
  }
  return piece;
}

/** Keeps what lies on the `inward` side of the line through (u, v). */
function clipToSide(polygon: Corner[], u: number, v: number, inwardU: number, inwardV: number): Corner[] {
  const kept: Corner[] = [];
  let inside = false;
  let from = polygon[polygon.length - 1];
  let fromM = (from.u - u) * inwardU + (from.v - v) * inwardV;
  for (const to of polygon) {
    const toM = (to.u - u) * inwardU + (to.v - v) * inwardV;
    const crosses = Math.min(fromM, toM) < -ON_EDGE_M && Math.max(fromM, toM) > ON_EDGE_M;
    if (crosses) kept.push(between(from, to, fromM / (fromM - toM)));
    if (toM >= -ON_EDGE_M) kept.push(to);
    inside ||= toM > ON_EDGE_M;
    from = to;
    fromM = toM;
  }
  return inside ? kept : [];
}

function between(a: Corner, b: Corner, t: number): Corner {
  return {
    u: lerp(a.u, b.u, t),
    v: lerp(a.v, b.v, t),
    x: lerp(a.x, b.x, t),
    y: lerp(a.y, b.y, t),
    z: lerp(a.z, b.z, t),
    normalX: lerp(a.normalX, b.normalX, t),
    normalY: lerp(a.normalY, b.normalY, t),
    normalZ: lerp(a.normalZ, b.normalZ, t),
  };
}
