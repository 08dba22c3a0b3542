import type { Solids } from './world-faces.ts';

/** A copy of the triangles in memory that threads share, so that sending it to each costs nothing more. */
export function sharedSolids({ parts, props }: Solids): Solids {
  const total = (key: 'positions' | 'indices') => parts.reduce((sum, part) => sum + part[key].byteLength, 0);
  const allPositions = new Float64Array(new SharedArrayBuffer(total('positions')));
  const allIndices = new Uint32Array(new SharedArrayBuffer(total('indices')));
  let [positionsAt, indicesAt] = [0, 0];
  const copies = parts.map(({ positions, indices, surface, owner }) => {
    allPositions.set(positions, positionsAt);
    allIndices.set(indices, indicesAt);
    positionsAt += positions.length;
    indicesAt += indices.length;
    return {
      positions: allPositions.subarray(positionsAt - positions.length, positionsAt),
      indices: allIndices.subarray(indicesAt - indices.length, indicesAt),
      surface,
      owner,
    };
  });
  return { parts: copies, props };
}
