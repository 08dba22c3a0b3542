// A copy of the user's ground that keeps its materials and its texture coordinates, whole or cut up.

import { listOf } from '../../../core/collections/group-by.ts';
import { signedArea } from '../../../core/geometry/polygons.ts';
import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { SceneMesh } from '../../../world/built/glb-scene.ts';
import { joinedTriangles } from '../../../world/built/glb-scene.ts';
import type { Mesh, MeshPart } from '../../../world/built/mesh.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import { modelMaterialName } from '../../materials/model-materials.ts';
import { dress } from '../mesher/dress.ts';
import { groundPainter } from '../painter.ts';
import type { ModelFace } from './ground-model.ts';
import { planOfFace } from './ground-model.ts';

/** A corner of a piece of a face, and how far the earthworks lift it. */
export interface CopiedCorner extends Point {
  riseM: number;
}

/** Collects faces of the model, and pieces of them, in a mesh for each of its own. */
export class ModelCopy {
  readonly #copies = new Map<SceneMesh, { numbers: Map<string, number>; corners: number[][]; indices: number[] }>();

  addFace({ mesh, first }: ModelFace): void {
    for (let k = 0; k < 3; k++)
      this.#addCorner(
        { mesh, first },
        [0, 1, 2].map((own) => Number(own === k)),
        0,
      );
  }

  /** A convex piece of a face that is not upright, counter-clockwise in plan. */
  addPiece(face: ModelFace, corners: readonly CopiedCorner[]): void {
    const [a, b, c] = planOfFace(face);
    for (let i = 2; i < corners.length; i++) {
      for (const corner of [corners[0], corners[i - 1], corners[i]]) {
        const shares = [signedArea([corner, b, c]), signedArea([a, corner, c]), signedArea([a, b, corner])];
        this.#addCorner(
          face,
          shares.map((share) => share / signedArea([a, b, c])),
          corner.riseM,
          corner,
        );
      }
    }
  }

  /** Each mesh, with the one that it is a copy of. Where the ground has moved, its faces give it new normals. */
  finish(): [SceneMesh, Mesh][] {
    return Array.from(this.#copies, ([source, { corners, indices }]) => {
      const mesh = new TintedMeshBuilder();
      for (const [x, y, z, u, v, red, green, blue, normalX, normalY, normalZ] of corners) {
        mesh.tint = [red, green, blue];
        const vertex = mesh.vertex(x, y, z, u, v);
        if (normalY !== undefined) mesh.aim(vertex, normalX, normalY, normalZ);
      }
      for (let i = 0; i < indices.length; i += 3) mesh.triangle(indices[i], indices[i + 1], indices[i + 2]);
      const { colors, ...arrays } = mesh.finish();
      return [source, source.colors ? { ...arrays, colors } : arrays];
    });
  }

  /** `shares` are those of the face's three corners. `at` is the place in plan, where that is known more exactly. */
  #addCorner({ mesh, first }: ModelFace, shares: number[], riseM: number, at?: Point): void {
    const copy = this.#copies.get(mesh) ?? { numbers: new Map(), corners: [] as number[][], indices: [] as number[] };
    this.#copies.set(mesh, copy);
    const blend = (values: Float64Array | undefined, width: number) =>
      values &&
      listOf(width, (axis) =>
        shares.reduce((sum, share, k) => sum + share * values[width * mesh.indices[first + k] + axis], 0),
      );
    const [ownX, y, ownZ] = blend(mesh.positions, 3) as number[];
    const { x, z } = at ?? { x: ownX, z: ownZ };
    const normal = riseM === 0 ? blend(mesh.normals, 3) : undefined;
    const corner = [
      x,
      y + riseM,
      z,
      ...(blend(mesh.uvs, 2) ?? [x, z]),
      ...(blend(mesh.colors, 3) ?? [1, 1, 1]),
      ...(normal ?? []),
    ];
    const key = corner.map((value) => Math.round(value * 1e5)).join();
    if (!copy.numbers.has(key)) copy.numbers.set(key, copy.corners.push(corner) - 1);
    copy.indices.push(copy.numbers.get(key));
  }
}

/** The copies as parts. Those with no material get ours, and so do all where the terrain gives `colors`. */
export function partsOfCopies(copies: readonly [SceneMesh, Mesh][], terrain: ModelTerrain, id: string): MeshPart[] {
  const partOf = ([material, mesh]: [string, Mesh]): MeshPart => ({
    owner: { kind: 'terrain', id },
    surface: 'ground',
    material,
    solid: true,
    ...mesh,
  });
  const own = copies.flatMap(([{ material }, mesh]) =>
    material && !terrain.colors ? partOf([modelMaterialName(terrain.file, material.index), mesh]) : [],
  );
  const bare = copies.filter(([{ material }]) => !material || terrain.colors).map(([, mesh]) => mesh);
  const dressed =
    bare.length > 0 ? dress(joinedTriangles(bare), { land: {}, painter: groundPainter(terrain.colors) }) : [];
  return [...own, ...Array.from(dressed, partOf)].filter(({ indices }) => indices.length > 0);
}
