import type { Rgb } from '../../world/built/color.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { MeshSelection } from '../geometry.ts';

/** Cells are numbered from the first vertex, and lie within half of this many of it. */
const CELLS_A_SIDE = 2 ** 17;

type Tinted = MeshSelection & { tint?: Rgb };

/**
 * Joins meshes into a lighter one: every vertex moves to the first that lies in its cell of a grid, and triangles that
 * this flattens are left out. Meshes that shared a corner still do, and each vertex keeps its shade and colour.
 */
export function coarsen(selections: readonly Tinted[], cellM: number): Mesh {
  const [x, y, z] = selections[0].part.positions.subarray(3 * selections[0].vertices[0]);
  const anchorOfCell = new Map<number, number>();
  const anchors: number[] = [];
  const [positions, normals, uvs, colors, indices]: number[][] = [[], [], [], [], []];

  function anchorOf(from: Float64Array, at: number): number {
    const column = Math.round((from[at] - x) / cellM);
    const row = Math.round((from[at + 2] - z) / cellM);
    const cell = (Math.round((from[at + 1] - y) / cellM) * CELLS_A_SIDE + row) * CELLS_A_SIDE + column;
    const known = anchorOfCell.get(cell);
    if (known !== undefined) return known;
    anchorOfCell.set(cell, anchors.length);
    return anchors.push(from[at], from[at + 1], from[at + 2]) - 3;
  }

  for (const { part, vertices, indices: corners, tint = [1, 1, 1] } of selections) {
    const anchored = vertices.map((vertex) => anchorOf(part.positions, vertex * 3));
    const places = new Int32Array(vertices.length).fill(-1);
    const place = (corner: number) => {
      if (places[corner] >= 0) return places[corner];
      const vertex = vertices[corner];
      for (let axis = 0; axis < 3; axis++) {
        positions.push(anchors[anchored[corner] + axis]);
        normals.push(part.normals[vertex * 3 + axis]);
        colors.push(tint[axis] * (part.colors ? part.colors[vertex * 3 + axis] : 1));
      }
      places[corner] = uvs.push(part.uvs[vertex * 2], part.uvs[vertex * 2 + 1]) / 2 - 1;
      return places[corner];
    };
    for (let i = 0; i < corners.length; i += 3) {
      const a = anchored[corners[i]];
      const b = anchored[corners[i + 1]];
      const c = anchored[corners[i + 2]];
      if (a !== b && b !== c && c !== a) indices.push(place(corners[i]), place(corners[i + 1]), place(corners[i + 2]));
    }
  }
  return {
    positions: new Float64Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float64Array(uvs),
    colors: new Float32Array(colors),
    indices: new Uint32Array(indices),
  };
}
