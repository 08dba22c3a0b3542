import type { Point } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';

const TILE_M = 128;
/** Columns and rows lie within half of this, which covers every coordinate that a world file allows. */
const ROWS = 2 ** 20;

/** A square of the plan. Its origin is its middle, at height 0. */
export interface Tile extends Point {
  name: string;
}

/** A number for the tile that holds a place. Sorting by it orders tiles by column, then row. */
export const tileKeyAt = (x: number, z: number, tileM = TILE_M) => Math.floor(x / tileM) * ROWS + Math.floor(z / tileM);

export function tileOf(key: number, tileM = TILE_M): Tile {
  const column = Math.round(key / ROWS);
  const row = key - column * ROWS;
  return { name: `tile_${column}_${row}`, x: (column + 0.5) * tileM, z: (row + 0.5) * tileM };
}

/** Some triangles of a mesh. */
export interface TriangleSet<M extends Mesh = Mesh> {
  mesh: M;
  indices: Uint32Array;
}

/**
 * Deals a mesh's triangles out to the tiles that hold their middles, by tile key. None is cut, so tiles meet at the
 * mesh's own corners. One with a corner that is not finite is left out, since no glTF may hold it.
 */
export function splitByTile<M extends Mesh>(mesh: M, tileM = TILE_M): Map<number, TriangleSet<M>> {
  const { positions, indices } = mesh;
  const only = onlyTileOf(positions, tileM);
  if (only !== undefined && indices.length > 0) return new Map([[only, { mesh, indices }]]);
  const keys = new Float64Array(indices.length / 3);
  const counts = new Map<number, number>();
  for (let i = 0; i < keys.length; i++) {
    const a = indices[i * 3] * 3;
    const b = indices[i * 3 + 1] * 3;
    const c = indices[i * 3 + 2] * 3;
    const x = (positions[a] + positions[b] + positions[c]) / 3;
    const y = positions[a + 1] + positions[b + 1] + positions[c + 1];
    const z = (positions[a + 2] + positions[b + 2] + positions[c + 2]) / 3;
    keys[i] = Number.isFinite(x + y + z) ? tileKeyAt(x, z, tileM) : Number.NaN;
  }
  forEachRun(keys, (key, from, to) => counts.set(key, (counts.get(key) ?? 0) + (to - from) * 3));

  const pieces = new Map<number, TriangleSet<M>>();
  for (const [key, count] of counts) {
    if (count === indices.length) return pieces.set(key, { mesh, indices });
    pieces.set(key, { mesh, indices: new Uint32Array(count) });
  }
  const filled = new Map<number, number>();
  forEachRun(keys, (key, from, to) => {
    const at = filled.get(key) ?? 0;
    pieces.get(key)?.indices.set(indices.subarray(from * 3, to * 3), at);
    filled.set(key, at + (to - from) * 3);
  });
  return pieces;
}

/** The tile that holds every corner, if one does and all are finite. */
function onlyTileOf(positions: Float64Array, tileM: number): number | undefined {
  const west = Math.floor(positions[0] / tileM) * tileM;
  const north = Math.floor(positions[2] / tileM) * tileM;
  for (let i = 0; i < positions.length; i += 3) {
    const eastM = positions[i] - west;
    const southM = positions[i + 2] - north;
    if (!(eastM >= 0 && eastM < tileM && southM >= 0 && southM < tileM && Number.isFinite(positions[i + 1]))) return;
  }
  return tileKeyAt(west, north, tileM);
}

/** Visits runs of triangles that lie in one tile. Neighbours mostly do, so this saves most look-ups. */
function forEachRun(keys: Float64Array, visit: (key: number, from: number, to: number) => void): void {
  for (let from = 0, to = 1; from < keys.length; from = to++) {
    while (to < keys.length && keys[to] === keys[from]) to++;
    if (!Number.isNaN(keys[from])) visit(keys[from], from, to);
  }
}
