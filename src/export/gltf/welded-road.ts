import { groupBy } from '../../core/collections/group-by.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Output } from './primitives.ts';

const NAME = 'road_collider';
/** Corners that round to the same step of about a millimetre become one. */
const STEPS_PER_M = 1024;

/** Numbers corners by their place as float32 holds it. */
class WeldedVertices {
  readonly positions: number[] = [];
  readonly #indexOf = new Map<string, number>();

  of(positions: Float64Array, vertex: number): number {
    const place = Array.from(positions.subarray(vertex * 3, vertex * 3 + 3), (valueM) =>
      Math.fround(Math.round(valueM * STEPS_PER_M) / STEPS_PER_M),
    );
    const key = place.join();
    const index = this.#indexOf.get(key) ?? this.positions.push(...place) / 3 - 1;
    this.#indexOf.set(key, index);
    return index;
  }
}

function weld(parts: readonly MeshPart[], corners: WeldedVertices): Uint32Array {
  const welded: number[] = [];
  for (const { positions, indices } of parts) {
    const isSound = (vertex: number) => positions.subarray(vertex * 3, vertex * 3 + 3).every(Number.isFinite);
    const known: number[] = [];
    const cornerOf = (vertex: number) => (known[vertex] ??= isSound(vertex) ? corners.of(positions, vertex) : -1);
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [cornerOf(indices[i]), cornerOf(indices[i + 1]), cornerOf(indices[i + 2])];
      if (a !== b && b !== c && c !== a && Math.min(a, b, c) >= 0) welded.push(a, b, c);
    }
  }
  return Uint32Array.from(welded);
}

/** One collider for all of the road, with a primitive for each grip, the commonest first. Returns its node, if any. */
export function addWeldedRoad(output: Output, parts: readonly MeshPart[]): number[] {
  const { glb, materials, encoder } = output;
  const corners = new WeldedVertices();
  const road = parts.filter(({ surface, solid }) => surface === 'road' && solid);
  const grips = [...groupBy(road, ({ material }) => material)]
    .map(([material, own]) => ({ material, indices: weld(own, corners) }))
    .filter(({ indices }) => indices.length > 0)
    .sort((a, b) => b.indices.length - a.indices.length);
  if (grips.length === 0) return [];

  const POSITION = encoder.addPositions(glb, Float32Array.from(corners.positions), 'road');
  const primitives = grips.map(({ material, indices }) => ({
    attributes: { POSITION },
    indices: encoder.addTriangles(glb, indices, corners.positions.length / 3),
    material: materials.unseen(),
    extras: { material },
  }));
  const extras = { surface: 'road', collider: true, material: grips[0].material };
  return [glb.add('nodes', { name: NAME, mesh: glb.add('meshes', { name: NAME, primitives }), extras })];
}
