import { MeshBuilder } from '../core/geometry/mesh-builder.ts';
import type { MeshPart, Surface } from '../world/built/mesh.ts';

/** Collects the solid triangles of one owner, in a part for each surface and material. */
export class PartSet {
  readonly #owner: MeshPart['owner'];
  readonly #meshes = new Map<string, { surface: Surface; material: string; mesh: MeshBuilder }>();

  constructor(owner: MeshPart['owner']) {
    this.#owner = owner;
  }

  mesh(surface: Surface, material: string): MeshBuilder {
    const key = `${surface} ${material}`;
    const entry = this.#meshes.get(key) ?? { surface, material, mesh: new MeshBuilder() };
    this.#meshes.set(key, entry);
    return entry.mesh;
  }

  finish(): MeshPart[] {
    return [...this.#meshes.values()]
      .map(({ surface, material, mesh }) => ({ owner: this.#owner, surface, material, solid: true, ...mesh.finish() }))
      .filter((part) => part.indices.length > 0);
  }
}
