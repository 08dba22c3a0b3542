import earcut from 'earcut';
import { allCorners } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { TintedMeshBuilder } from '../../core/geometry/tinted-mesh-builder.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import type { Rgb } from '../../world/built/color.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';

/** Many parts of a tile in a town are about this large, and growing to it step by step is slow. */
const USUAL_VERTICES = 512;

/** Gathers the buildings of one tile into one part for each material: a city has too many to give each its own. */
export class TileMeshes {
  readonly #meshes = new Map<string, { mesh: TintedMeshBuilder; surface: Surface }>();

  /** The mesh of a material, set to a tint. */
  of(material: string, tint: Rgb, surface: Surface = 'building'): TintedMeshBuilder {
    let entry = this.#meshes.get(material);
    if (!entry) {
      entry = { mesh: new TintedMeshBuilder(), surface };
      entry.mesh.reserve(USUAL_VERTICES, USUAL_VERTICES / 2);
      this.#meshes.set(material, entry);
    }
    entry.mesh.tint = tint;
    return entry.mesh;
  }

  finish(id: string): MeshPart[] {
    return [...this.#meshes]
      .filter(([, { mesh }]) => mesh.indices.length > 0)
      .map(([material, { mesh, surface }]) => ({
        owner: { kind: 'building', id },
        surface,
        material,
        solid: surface === 'building',
        ...mesh.finish(),
      }));
  }
}

export const lifted = ({ x, z }: Point, y: number): Vec3 => [x, y, z];

/** Fills an outline and its holes, with each corner placed by `vertexAt`. */
export function fillRegion<P extends Point>(
  mesh: TintedMeshBuilder,
  region: P[][],
  facing: 'up' | 'down',
  vertexAt: (corner: P) => number,
): void {
  const corners = allCorners(region);
  const plan: number[] = [];
  for (const { x, z } of corners) plan.push(x - corners[0].x, corners[0].z - z);
  let count = 0;
  const holeStarts = region.slice(0, -1).map((loop) => {
    count += loop.length;
    return count;
  });
  const vertices = corners.map(vertexAt);
  // Whatever the input, the triangles come counter-clockwise.
  const triangles = earcut(plan, holeStarts);
  const [second, third] = facing === 'up' ? [1, 2] : [2, 1];
  for (let i = 0; i < triangles.length; i += 3) {
    mesh.triangle(vertices[triangles[i]], vertices[triangles[i + second]], vertices[triangles[i + third]]);
  }
}

export function fillLevel(mesh: TintedMeshBuilder, region: Region, y: number, facing: 'up' | 'down'): void {
  fillRegion(mesh, region, facing, ({ x, z }) => mesh.vertex(x, y, z));
}

/** Upright faces round a region, looking outward, between two heights. */
export function band(mesh: TintedMeshBuilder, region: Region, lowY: number, highY: number): void {
  for (const loop of region) {
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      mesh.face([lifted(loop[j], lowY), lifted(loop[i], lowY), lifted(loop[i], highY), lifted(loop[j], highY)]);
    }
  }
}

/** Sides and a top. */
export function block(mesh: TintedMeshBuilder, outline: Point[], lowY: number, highY: number): void {
  band(mesh, [outline], lowY, highY);
  mesh.face(outline.map((corner) => lifted(corner, highY)));
}
