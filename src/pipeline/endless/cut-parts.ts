import { splitByTile, tileOf } from '../../export/gltf/tiles.ts';
import { paintBounds } from '../../roads/paint/drape-paint.ts';
import type { MeshPart, PaintLayer } from '../../world/built/mesh.ts';
import { CHUNK_M, type ChunkPlace, chunkAt } from './grid.ts';

/** A far pixel is long, and is painted by markings this far from it. */
const MARKING_MARGIN_M = 8;

/** Deals a part's triangles out to the chunks that hold their middles. None is cut, so chunks share its corners. */
export function cutPart(part: MeshPart): { place: ChunkPlace; part: MeshPart }[] {
  return [...splitByTile(part, CHUNK_M)].map(([key, { indices }]) => {
    const { x, z } = tileOf(key, CHUNK_M);
    return { place: chunkAt(x, z), part: indices === part.indices ? part : partOf(part, indices) };
  });
}

function partOf(part: MeshPart, corners: Uint32Array): MeshPart {
  const vertices = [...new Set(corners)];
  const places = new Map(vertices.map((vertex, place) => [vertex, place]));
  const picked = <Values extends Float32Array | Float64Array>(values: Values, size: number) => {
    const own = values.slice(0, vertices.length * size) as Values;
    for (let i = 0; i < own.length; i++) own[i] = values[vertices[Math.floor(i / size)] * size + (i % size)];
    return own;
  };
  return {
    ...part,
    positions: picked(part.positions, 3),
    normals: picked(part.normals, 3),
    uvs: picked(part.uvs, 2),
    indices: corners.map((corner) => places.get(corner) as number),
    ...(part.colors && { colors: picked(part.colors, 3) }),
    ...(part.paint && { paint: paintAt(part.paint, picked(part.paint.uvs, 2)) }),
  };
}

function paintAt(paint: PaintLayer, uvs: Float32Array): PaintLayer {
  const [[, fromV, , toV], [, wholeFromV, , wholeToV]] = [paintBounds(uvs), paintBounds(paint.uvs)];
  const markings = paint.markings.filter(({ corners }) => {
    const [, minV, , maxV] = paintBounds(corners);
    return maxV > fromV - MARKING_MARGIN_M && minV < toV + MARKING_MARGIN_M;
  });
  return { ...paint, uvs, markings, wholeV: [wholeFromV, wholeToV] };
}
