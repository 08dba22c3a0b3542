import { groupBy } from '../../core/collections/group-by.ts';
import type { TileDetails } from '../../world/built/details.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { linkLevels } from './lod.ts';
import { pieceDetails } from './piece-details.ts';
import { addPrimitive, colliderOf, type Output, type Primitive } from './primitives.ts';
import type { Tile, TriangleSet } from './tiles.ts';
import type { VertexSpace } from './vertex-buffer.ts';

/** The pieces of one tile that have the same surface and material. */
interface SurfaceBatch {
  name: string;
  pieces: TriangleSet<MeshPart>[];
  space: VertexSpace;
  /** Takes the details of the batch's pieces. */
  details: TileDetails;
}

/** The roads, junctions, ribbons and buildings that have triangles here. */
function idsOf(pieces: readonly TriangleSet<MeshPart>[]): string[] | undefined {
  const ids = new Set<string>();
  for (const { mesh } of pieces) if (mesh.owner.kind !== 'terrain') ids.add(mesh.owner.id);
  return ids.size > 0 ? [...ids].sort() : undefined;
}

function addBatch(output: Output, { name, pieces, space, details }: SurfaceBatch, hasCollider: boolean): number[] {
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
  const { primitive, buffer, ordered } = addPrimitive(output, inOrder, material, space, surface);
  details.push(inOrder.map(({ mesh }, i) => pieceDetails(mesh, ordered[i].indices)));
  const standsForCollider = output.engine?.wantsColliders === false && solid.length > 0;
  const drawn = node(name, primitive, {
    surface,
    ids: idsOf(pieces),
    ...(standsForCollider && { solid: true, material }),
  });
  const coarser = (simplifier?.levelsOf(buffer, surface) ?? []).map(({ indices, errorM }, i) =>
    node(
      `${name}_lod${i + 1}`,
      { ...primitive, indices: output.encoder.addTriangles(glb, indices, buffer.count) },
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
export function addSurfaces(
  output: Output,
  all: readonly TriangleSet<MeshPart>[],
  space: VertexSpace & { origin: Tile },
  isRoadWelded: boolean,
): { roots: number[]; details: TileDetails } {
  const details: TileDetails = [];
  const addBatches = (pieces: readonly TriangleSet<MeshPart>[], prefix: string) =>
    [...groupBy(pieces, ({ mesh }) => `${mesh.surface}_${mesh.material}`)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([kind, own]) => {
        const hasCollider = !(isRoadWelded && own[0].mesh.surface === 'road');
        return addBatch(output, { name: `${prefix}_${kind}`, pieces: own, space, details }, hasCollider);
      });
  const roots = [...groupBy(all, ({ mesh }) => (mesh.isOneBuilding ? mesh.owner.id : undefined))].flatMap(
    ([id, pieces]) =>
      id === undefined
        ? addBatches(pieces, space.origin.name)
        : output.glb.add('nodes', {
            name: id,
            children: addBatches(pieces, id),
            extras: { building: { id, solid: true } },
          }),
  );
  return { roots, details };
}
