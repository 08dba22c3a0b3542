import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshBuilder } from '../../src/core/geometry/mesh-builder.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';

/** A part made of separate triangles, three corners each. */
export function partOf(corners: Vec3[], more: Partial<MeshPart> = {}): MeshPart {
  const builder = new MeshBuilder();
  for (const corner of corners) builder.vertex(...corner);
  for (let i = 0; i < corners.length; i += 3) builder.triangle(i, i + 1, i + 2);
  // With its own indices, so that a triangle of no area is kept.
  const mesh = { ...builder.finish(), indices: Uint32Array.from(corners.keys()) };
  const owner = { kind: 'road', id: 'a' } as const;
  return { ...mesh, owner, surface: 'road', material: 'tint', solid: true, ...more };
}

/** The two triangles of a level rectangle that faces up. */
export const rectangle = (x0: number, z0: number, x1: number, z1: number, y = 0): Vec3[] =>
  [
    [x0, z0],
    [x0, z1],
    [x1, z1],
    [x0, z0],
    [x1, z1],
    [x1, z0],
  ].map(([x, z]) => [x, y, z]);

export const builtOf = (more: Partial<BuiltWorld>): BuiltWorld => ({
  world: { version: 1, nodes: {}, roads: {} },
  files: new Map(),
  parts: [],
  props: [],
  footprint: { rings: [], corridors: [] },
  diagnostics: [],
  timingsMs: {},
  driveOn: 'right',
  lanes: [],
  junctions: [],
  buildings: [],
  parking: [],
  ...more,
});

export const gltfIo = new WebIO().registerExtensions(ALL_EXTENSIONS);
