import type { Corner } from './drape-clip.ts';

/** How far merged paint may stray from where the road's own triangles would put it. */
export const DRAPE_TOLERANCE_M = 0.003;
const SAME_M = 1e-3;
/** Pieces arrive in order along the road, so a piece's neighbours are among the last few. */
const RECENT = 8;
/** Bounds the work of checking one polygon. */
const MAX_DROPPED = 64;

/** A convex polygon, and the corners that merging took out of it, which it must stay near. */
interface PaintPolygon {
  corners: Corner[];
  dropped: Corner[];
}

/** Joins the pieces of one marking wherever the road between them is flat enough, which saves most triangles. */
export function mergePieces(pieces: Corner[][]): Corner[][] {
  const patches: PaintPolygon[] = [];
  for (const corners of pieces) {
    let patch: PaintPolygon = { corners, dropped: [] };
    for (let i = patches.length - 1; i >= Math.max(0, patches.length - RECENT); i--) {
      const joined = join(patches[i], patch);
      if (!joined) continue;
      patch = joined;
      patches.splice(i, 1);
      i = patches.length;
    }
    patches.push(patch);
  }
  return patches.map(({ corners }) => corners);
}

function join(a: PaintPolygon, b: PaintPolygon): PaintPolygon | undefined {
  if (a.dropped.length + b.dropped.length > MAX_DROPPED) return undefined;
  const corners = loopRound(a.corners, b.corners);
  if (!corners) return undefined;
  const dropped = [...a.dropped, ...b.dropped];
  const before = corners.length;
  for (let i = corners.length - 1; i >= 0 && corners.length > 3; i--) {
    const previous = corners[(i + corners.length - 1) % corners.length];
    const next = corners[(i + 1) % corners.length];
    if (liesBetween(corners[i], previous, next)) dropped.push(...corners.splice(i, 1));
  }
  const fits = corners.length < before && isConvex(corners) && isFlat(corners, dropped);
  return fits ? { corners, dropped } : undefined;
}

const same = (a: Corner, b: Corner) => Math.abs(a.u - b.u) < SAME_M && Math.abs(a.v - b.v) < SAME_M;

/** The outline of two polygons that share an edge. */
function loopRound(a: Corner[], b: Corner[]): Corner[] | undefined {
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      if (!same(a[i], b[(j + 1) % b.length]) || !same(a[(i + 1) % a.length], b[j])) continue;
      const loop: Corner[] = [];
      for (let k = 1; k < a.length; k++) loop.push(a[(i + k) % a.length]);
      for (let k = 1; k < b.length; k++) loop.push(b[(j + k) % b.length]);
      return loop;
    }
  }
  return undefined;
}

/** Twice the area of a triangle in paint space, with the sign of its winding. */
const turn = (a: Corner, b: Corner, c: Corner) => (b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v);

/** Whether `corner` adds nothing to the edge from `a` to `b`, in paint space and in the world. */
function liesBetween(corner: Corner, a: Corner, b: Corner): boolean {
  if (turn(a, corner, b) ** 2 > SAME_M ** 2 * ((b.u - a.u) ** 2 + (b.v - a.v) ** 2)) return false;
  const edgeX = b.x - a.x;
  const edgeY = b.y - a.y;
  const edgeZ = b.z - a.z;
  const x = corner.x - a.x;
  const y = corner.y - a.y;
  const z = corner.z - a.z;
  const t = (x * edgeX + y * edgeY + z * edgeZ) / (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ);
  return (x - t * edgeX) ** 2 + (y - t * edgeY) ** 2 + (z - t * edgeZ) ** 2 < DRAPE_TOLERANCE_M ** 2;
}

function isConvex(corners: Corner[]): boolean {
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < corners.length; i++) {
    const own = turn(corners[i], corners[(i + 1) % corners.length], corners[(i + 2) % corners.length]);
    least = Math.min(least, own);
    most = Math.max(most, own);
  }
  return least * most > -(SAME_M ** 3);
}

/** Whether all lie in one slab, as thin as the tolerance. */
function isFlat(corners: Corner[], dropped: Corner[]): boolean {
  const [origin] = corners;
  let normalX = 0;
  let normalY = 0;
  let normalZ = 0;
  for (let i = 2; i < corners.length; i++) {
    const a = corners[i - 1];
    const b = corners[i];
    normalX += (a.y - origin.y) * (b.z - origin.z) - (a.z - origin.z) * (b.y - origin.y);
    normalY += (a.z - origin.z) * (b.x - origin.x) - (a.x - origin.x) * (b.z - origin.z);
    normalZ += (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
  }
  let least = 0;
  let most = 0;
  for (const { x, y, z } of corners.concat(dropped)) {
    const height = (x - origin.x) * normalX + (y - origin.y) * normalY + (z - origin.z) * normalZ;
    least = Math.min(least, height);
    most = Math.max(most, height);
  }
  return most - least < DRAPE_TOLERANCE_M * Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
}
