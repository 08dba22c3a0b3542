import type { MeshPart } from '../../world/built/mesh.ts';
import { CornerRounding } from './corner-rounding.ts';
import { linkLevels } from './lod.ts';
import { addIndices, addPrimitive, colliderOf, type Output, type Primitive } from './primitives.ts';
import { splitByTile, type TileGrouping, type TriangleSet, tileOf } from './tiles.ts';

/** The pieces of one tile that have the same surface and material. */
export interface SurfaceBatch {
  tileKey: number;
  name: string;
  pieces: TriangleSet<MeshPart>[];
  /** One rounding serves the whole world, so that tiles meet even from different files. */
  grid: CornerRounding;
}

/** A node, and the key of the tile that it belongs under. */
export type TileChild = [tileKey: number, node: number];

export function batchesOf(parts: readonly MeshPart[], grouping: TileGrouping): SurfaceBatch[] {
  const grid = new CornerRounding();
  const batches = new Map<string, SurfaceBatch>();
  for (const part of parts) {
    for (const [key, piece] of splitByTile(part)) {
      const tileKey = grouping(key);
      const tile = tileOf(tileKey);
      const name = `${tile.name}_${part.surface}_${part.material}`;
      grid.admit(piece, tile);
      const batch = batches.get(name);
      if (batch) batch.pieces.push(piece);
      else batches.set(name, { tileKey, name, pieces: [piece], grid });
    }
  }
  return [...batches.values()].sort((a, b) => a.tileKey - b.tileKey || (a.name < b.name ? -1 : 1));
}

/** The roads, junctions, ribbons and buildings that have triangles here. */
function idsOf(pieces: readonly TriangleSet<MeshPart>[]): string[] | undefined {
  const ids = new Set<string>();
  for (const { mesh } of pieces) if (mesh.owner.kind !== 'terrain') ids.add(mesh.owner.id);
  return ids.size > 0 ? [...ids].sort() : undefined;
}

function addBatch(output: Output, { tileKey, name, pieces, grid }: SurfaceBatch, hasCollider: boolean): number[] {
  const { glb, simplifier } = output;
  const { surface, material } = pieces[0].mesh;
  // Only an engine makes an asset of each mesh, and in a city their names would weigh a megabyte.
  const namesMeshes = output.engine !== undefined;
  const node = (name: string, primitive: Primitive, extras: Record<string, unknown>) =>
    glb.add('nodes', {
      name,
      mesh: glb.add('meshes', { name: namesMeshes ? name : undefined, primitives: [primitive] }),
      extras,
    });

  const solid = pieces.filter(({ mesh }) => mesh.solid);
  const inOrder = [...solid, ...pieces.filter(({ mesh }) => !mesh.solid)];
  const { primitive, buffer } = addPrimitive(output, inOrder, material, { origin: tileOf(tileKey), grid }, surface);
  const standsForCollider = output.engine?.wantsColliders === false && solid.length > 0;
  const drawn = node(name, primitive, {
    surface,
    ids: idsOf(pieces),
    ...(standsForCollider && { solid: true, material }),
  });
  const coarser = (simplifier?.levelsOf(buffer, surface) ?? []).map(({ indices, errorM }, i) =>
    node(
      `${name}_lod${i + 1}`,
      { ...primitive, indices: addIndices(output, indices) },
      { surface, lod: i + 1, errorM },
    ),
  );
  linkLevels(glb, drawn, coarser);

  const solidIndices = solid.reduce((sum, piece) => sum + piece.indices.length, 0);
  if (solidIndices === 0 || standsForCollider || !hasCollider) return [drawn];
  const collider = colliderOf(output, primitive, solidIndices);
  return [drawn, node(`${name}_collider`, collider, { surface, collider: true, material })];
}

/** Writes a node for each batch, and beside it a collider for what is solid, unless the road has one of its own. */
export function addSurfaces(output: Output, batches: readonly SurfaceBatch[], isRoadWelded: boolean): TileChild[] {
  return batches.flatMap((batch) => {
    const hasCollider = !(isRoadWelded && batch.pieces[0].mesh.surface === 'road');
    return addBatch(output, batch, hasCollider).map((node): TileChild => [batch.tileKey, node]);
  });
}
