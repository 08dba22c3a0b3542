import type { MeshPart } from '../model/mesh.ts';
import { PlanGrid } from './plan-grid.ts';
import { addPrimitive, colliderOf, type Output, type Primitive } from './primitives.ts';
import { type Piece, splitByTile, type Tile, tileOf } from './tiles.ts';

/** The pieces of one tile that have the same surface and material. */
interface Batch {
  tileKey: number;
  name: string;
  pieces: Piece<MeshPart>[];
}

/** A node, and the key of the tile that it belongs under. */
export type TileChild = [tileKey: number, node: number];

function batchesOf(parts: readonly MeshPart[], grid: PlanGrid): Batch[] {
  const batches = new Map<string, Batch>();
  for (const part of parts) {
    for (const [tileKey, piece] of splitByTile(part)) {
      const tile = tileOf(tileKey);
      const name = `${tile.name}_${part.surface}_${part.material}`;
      grid.admit(piece, tile);
      const batch = batches.get(name);
      if (batch) batch.pieces.push(piece);
      else batches.set(name, { tileKey, name, pieces: [piece] });
    }
  }
  return [...batches.values()].sort((a, b) => a.tileKey - b.tileKey || (a.name < b.name ? -1 : 1));
}

function addBatch(output: Output, { name, pieces }: Batch, origin: Tile, grid: PlanGrid): number[] {
  const { glb } = output;
  const { surface, material } = pieces[0].mesh;
  const node = (name: string, primitive: Primitive, extras: Record<string, unknown>) =>
    glb.add('nodes', { name, mesh: glb.add('meshes', { name, primitives: [primitive] }), extras });

  const solid = pieces.filter(({ mesh }) => mesh.solid);
  const drawn = addPrimitive(output, [...solid, ...pieces.filter(({ mesh }) => !mesh.solid)], material, {
    origin,
    grid,
  });
  const nodes = [node(name, drawn, { surface })];
  const solidIndices = solid.reduce((sum, piece) => sum + piece.indices.length, 0);
  if (solidIndices === 0) return nodes;
  const collider = colliderOf(output, drawn, solidIndices);
  return [...nodes, node(`${name}_collider`, collider, { surface, collider: true, material })];
}

/** Writes a node for each surface and material of each tile, and beside it a collider for what is solid. */
export function addSurfaces(output: Output, parts: readonly MeshPart[]): TileChild[] {
  const grid = new PlanGrid();
  return batchesOf(parts, grid).flatMap((batch) =>
    addBatch(output, batch, tileOf(batch.tileKey), grid).map((node): TileChild => [batch.tileKey, node]),
  );
}
