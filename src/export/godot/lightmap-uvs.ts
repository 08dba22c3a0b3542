import type { MeshSurface, Vertices } from './array-mesh.ts';
import { areaM2Of } from './triangles.ts';

const TEXELS_PER_M = 2;
/** A larger surface gets fewer texels for each metre, so that its charts cover about this square. */
const MOST_TEXELS = 1400;
const PADDING_TEXELS = 2;

export type Unwrap = (surface: MeshSurface) => { surface: MeshSurface; size: number[] };

/** The same attributes, for vertices that are each a copy of one of these. */
function copied({ indices, levels, ...vertices }: MeshSurface, sources: readonly number[]): Vertices {
  const count = vertices.positions.length / 3;
  const columns = Object.entries(vertices).flatMap(([name, values]) => {
    if (!ArrayBuffer.isView(values)) return [];
    const width = values.length / count;
    const copy = new (values instanceof Uint8Array ? Uint8Array : Float32Array)(width * sources.length);
    for (const [to, from] of sources.entries()) copy.set(values.subarray(from * width, (from + 1) * width), to * width);
    return [[name, copy]];
  });
  return Object.fromEntries(columns);
}

/** Gives surfaces texture coordinates in which no two triangles overlap, by xatlas, as Godot's own importer does. */
export async function loadUnwrap(): Promise<Unwrap> {
  const { Atlas, Initialize } = await import('watlas');
  await Initialize();
  return (surface) => {
    const { positions, indices } = surface;
    const atlas = new Atlas();
    try {
      atlas.addMesh({
        ...{ vertexPositionData: positions, vertexCount: positions.length / 3, vertexPositionStride: 12 },
        ...{ indexData: indices, indexCount: indices.length },
      });
      const texelsPerUnit = Math.min(TEXELS_PER_M, MOST_TEXELS / Math.sqrt(areaM2Of(surface)));
      atlas.generate({}, { texelsPerUnit, padding: PADDING_TEXELS, blockAlign: true });
      const [mesh, size] = [atlas.getMesh(0), [atlas.width, atlas.height].map((texels) => Math.max(1, texels))];
      const vertices = Array.from({ length: mesh.vertexCount }, (_, i) => mesh.getVertex(i));
      const lightmapUvs = Float32Array.from(vertices.flatMap(({ uv }) => [uv[0] / size[0], uv[1] / size[1]]));
      const own = new Uint32Array(mesh.indexCount);
      mesh.getIndexArray(own);
      const sources = vertices.map(({ xref }) => xref);
      return { surface: { ...copied(surface, sources), lightmapUvs, indices: own }, size };
    } finally {
      atlas.delete();
    }
  };
}
