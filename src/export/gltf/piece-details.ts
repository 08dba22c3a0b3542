import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { length2 } from '../../core/geometry/vector.ts';
import { paintBounds } from '../../roads/paint/drape-paint.ts';
import { PAINT_STEPS_PER_M, type PieceDetails } from '../../world/built/details.ts';
import type { MeshPart, PaintLayer, SignPost } from '../../world/built/mesh.ts';

/** A piece keeps the markings that lie this near, which a far pixel may cover. */
const PAINT_MARGIN_M = 4;

const inSteps = (valueM: number) => Math.round(valueM * PAINT_STEPS_PER_M);

function paintOf(paint: PaintLayer, vertices: readonly number[]): PieceDetails['paint'] {
  const uvs = vertices.flatMap((vertex) => [paint.uvs[2 * vertex], paint.uvs[2 * vertex + 1]]);
  const [[, fromV, , toV], [, wholeFromV, , wholeToV]] = [paintBounds(uvs), paintBounds(paint.uvs)];
  const near = paint.markings.filter(({ corners }) => {
    const [, minV, , maxV] = paintBounds(corners);
    return maxV > fromV - PAINT_MARGIN_M && minV < toV + PAINT_MARGIN_M;
  });
  return {
    space: paint.space,
    uvs: uvs.map(inSteps),
    markings: near.map(({ kind, color, corners }) => ({ kind, color, corners: corners.map(inSteps) })),
    laneOffsetsM: paint.laneOffsetsM,
    wholeV: paint.wholeV ?? [wholeFromV, wholeToV],
  };
}

/** For each vertex of a part that holds several buildings, the number of its own. */
const buildingOfVertex = weaklyMemoized(({ positions, indices, buildings }: MeshPart) => {
  const [numbers, firsts] = [new Uint32Array(positions.length / 3), buildings?.firsts ?? []];
  firsts.forEach((first, i) => {
    for (const vertex of indices.subarray(first, firsts[i + 1])) numbers[vertex] = i;
  });
  return numbers;
});

function buildingsOf(part: MeshPart, ids: readonly string[], indices: Uint32Array): MeshPart['buildings'] {
  const [numbers, runs]: [Uint32Array, Required<MeshPart>['buildings']] = [
    buildingOfVertex(part),
    { ids: [], firsts: [] },
  ];
  for (let i = 0; i < indices.length; i += 3) {
    const id = ids[numbers[indices[i]]];
    if (id !== runs.ids.at(-1)) runs.firsts[runs.ids.push(id) - 1] = i;
  }
  return runs;
}

/** `indices` are some of the part's triangles, in the order in which they are written. */
export function pieceDetails(part: MeshPart, indices: Uint32Array): PieceDetails {
  const { owner, solid, paint, posts, buildings, positions: p } = part;
  // Vertices are numbered as they are first used.
  const vertices = paint || posts ? [...new Set(indices)] : [];
  const isHere = ({ at, radiusM, reachM = 2 * radiusM }: SignPost) =>
    vertices.some((vertex) => length2(p[3 * vertex] - at[0], p[3 * vertex + 2] - at[2]) < reachM);
  return {
    owner,
    solid,
    indexCount: indices.length,
    buildings: buildings && buildingsOf(part, buildings.ids, indices),
    paint: paint && paintOf(paint, vertices),
    posts: posts?.filter(isHere),
  };
}
