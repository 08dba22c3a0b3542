import earcut from 'earcut';
import { allCorners } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import { TintedMeshBuilder } from '../../core/geometry/tinted-mesh-builder.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { length2 } from '../../core/geometry/vector.ts';
import type { Rgb } from '../../world/built/color.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import { outwardOf } from './roofs/outset.ts';

/** Gathers the buildings of one tile into one part for each material: a city has too many to give each its own. */
export class TileMeshes {
  readonly #meshes = new Map<string, { mesh: TintedMeshBuilder; surface: Surface } & Required<MeshPart>['buildings']>();
  /** The building that is being raised, if its triangles are to be known by its id. */
  building: string | undefined;

  /** The mesh of a material, set to a tint. */
  of(material: string, tint: Rgb, surface: Surface = 'building'): TintedMeshBuilder {
    let entry = this.#meshes.get(material);
    if (!entry) {
      entry = { mesh: new TintedMeshBuilder(), surface, ids: [], firsts: [] };
      this.#meshes.set(material, entry);
    }
    if (this.building !== undefined && entry.ids.at(-1) !== this.building) {
      entry.ids.push(this.building);
      entry.firsts.push(entry.mesh.indexCount);
    }
    entry.mesh.tint = tint;
    return entry.mesh;
  }

  finish(id: string): MeshPart[] {
    const owner = { kind: 'building', id } as const;
    const parts = Array.from(this.#meshes, ([material, { mesh, surface, ids, firsts }]): MeshPart => {
      const { colors, ...arrays } = mesh.finish();
      const solid = surface === 'building' || surface === 'structure';
      const part = {
        owner,
        surface,
        material,
        solid,
        ...arrays,
        ...(ids.length > 0 && { buildings: { ids, firsts } }),
      };
      return mesh.isWhite ? part : Object.assign(part, { colors });
    });
    return parts.filter(({ indices }) => indices.length > 0);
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
  const vertices = corners.map(vertexAt);
  const second = facing === 'up' ? 1 : 2;
  if (region.length === 1 && isConvex(corners)) {
    for (let i = 0; i < corners.length - 2; i++)
      mesh.triangle(vertices[0], vertices[i + second], vertices[i + 3 - second]);
    return;
  }
  const plan: number[] = [];
  for (const { x, z } of corners) plan.push(x - corners[0].x, corners[0].z - z);
  let count = 0;
  const holeStarts = region.slice(0, -1).map((loop) => {
    count += loop.length;
    return count;
  });
  // Whatever the input, the triangles come counter-clockwise.
  const triangles = earcut(plan, holeStarts);
  for (let i = 0; i < triangles.length; i += 3) {
    mesh.triangle(vertices[triangles[i]], vertices[triangles[i + second]], vertices[triangles[i + 3 - second]]);
  }
}

/** Whether a loop that does not cross itself turns left at every corner. */
function isConvex(loop: readonly Point[]): boolean {
  if (loop.length < 3) return false;
  let a = loop[loop.length - 2];
  let b = loop[loop.length - 1];
  for (const c of loop) {
    if ((b.z - a.z) * (c.x - a.x) <= (b.x - a.x) * (c.z - a.z)) return false;
    a = b;
    b = c;
  }
  return true;
}

export function fillLevel(mesh: TintedMeshBuilder, region: Region, y: number, facing: 'up' | 'down'): void {
  fillRegion(mesh, region, facing, ({ x, z }) => mesh.vertex(x, y, z));
}

/** Upright faces round a region, looking outward, between two heights. */
export function band(mesh: TintedMeshBuilder, region: Region, lowY: number, highY: number): void {
  for (const loop of region) {
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      const a = loop[j];
      const b = loop[i];
      const first = mesh.vertex(a.x, lowY, a.z);
      mesh.quad(first, mesh.vertex(b.x, lowY, b.z), mesh.vertex(b.x, highY, b.z), mesh.vertex(a.x, highY, a.z));
    }
  }
}

/** A normal, as its share outward from a loop and its share upward. */
export type Leaning = readonly [outward: number, upward: number];

/**
 * A vertex at each corner of a loop, for the faces on both sides of it. Trim is so narrow that it may be shaded as if
 * it were rounded, which takes under half the vertices. Returns the first.
 */
export function ring(
  mesh: TintedMeshBuilder,
  loop: Loop,
  heightAt: (corner: Point) => number,
  leaning: Leaning,
): number {
  const first = mesh.vertexCount;
  for (let i = 0; i < loop.length; i++) {
    const corner = loop[i];
    const { x, z } = outwardOf(loop, i);
    const scale = leaning[0] / (length2(x, z) || 1);
    mesh.aim(mesh.vertex(corner.x, heightAt(corner), corner.z), x * scale, leaning[1], z * scale);
  }
  return first;
}

/** Faces between two rings of `count` corners. They look outward where the second is above, and up where it is inside. */
export function joinRings(mesh: TintedMeshBuilder, first: number, second: number, count: number): void {
  for (let i = 0, j = count - 1; i < count; j = i++) mesh.quad(first + j, first + i, second + i, second + j);
}

/** Sides and a top. */
export function block(mesh: TintedMeshBuilder, outline: Point[], lowY: number, highY: number): void {
  band(mesh, [outline], lowY, highY);
  mesh.face(outline.map((corner) => lifted(corner, highY)));
}
