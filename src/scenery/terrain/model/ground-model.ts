import { flattened, listOf } from '../../../core/collections/group-by.ts';
import { once } from '../../../core/collections/memoized.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { TriangleGrid } from '../../../core/geometry/triangle-grid.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { fillVoids } from '../../../import/elevation/fill-voids.ts';
import { gridHeightAt, type HeightGrid } from '../../../import/elevation/height-grid.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import type { SceneMesh } from '../../../world/built/glb-scene.ts';
import { checkModelReach, joinedTriangles, sceneOrRefusal } from '../../../world/built/glb-scene.ts';
import type { Triangles } from '../../../world/built/mesh.ts';
import { LIMITS, MAX_COORDINATE_M } from '../../../world/document/limits.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import { bytesOf } from '../land/fields.ts';

/** The user's own ground. */
export interface GroundModel {
  meshes: SceneMesh[];
  bounds: Box;
  /** Of its highest face; undefined beside it. */
  topAt(x: number, z: number): number | undefined;
  /** The same, carried on over its holes and past its border. */
  heightAt(x: number, z: number): number;
  /** Those that may meet a box. */
  facesIn(box: Box): ModelFace[];
}

/** A triangle of the model, by the place of its first corner among a mesh's indices. */
export interface ModelFace {
  mesh: SceneMesh;
  first: number;
}

export const planOfFace = ({ mesh: { positions, indices }, first }: ModelFace): Point[] =>
  Array.from(indices.subarray(first, first + 3), (corner) => ({
    x: positions[3 * corner],
    z: positions[3 * corner + 2],
  }));

const OUTLINE_SAMPLES = 128;
const models = new WeakMap<Uint8Array, GroundModel>();

function* cornersOf({ positions }: Triangles) {
  for (let i = 0; i < positions.length; i += 3) yield { x: positions[i], z: positions[i + 2] };
}

function coarseCopy(top: TriangleGrid, { minX, minZ, maxX, maxZ }: Box): HeightGrid {
  const cellM = Math.max(maxX - minX, maxZ - minZ, 1) / (OUTLINE_SAMPLES - 1);
  const heights = new Float32Array(OUTLINE_SAMPLES ** 2).map(
    (_, i) => top.heightAt(minX + (i % OUTLINE_SAMPLES) * cellM, minZ + Math.floor(i / OUTLINE_SAMPLES) * cellM) ?? NaN,
  );
  const grid = { x: minX, z: minZ, cellM, columns: OUTLINE_SAMPLES, rows: OUTLINE_SAMPLES, heights };
  fillVoids(grid);
  return grid;
}

/** A copy of the bare triangles that may meet a box. */
export function trianglesIn(model: GroundModel, box: Box): Triangles {
  const faces = model.facesIn(box);
  const positions = new Float64Array(9 * faces.length).map((_, i) => {
    const { mesh, first } = faces[Math.floor(i / 9)];
    return mesh.positions[3 * mesh.indices[first + (Math.floor(i / 3) % 3)] + (i % 3)];
  });
  return { positions, indices: new Uint32Array(3 * faces.length).map((_, i) => i) };
}

export function groundModelOf(terrain: ModelTerrain, files: WorldFiles): GroundModel {
  const bytes = bytesOf(files, terrain.file);
  const scene = sceneOrRefusal(bytes, terrain.file, 'the terrain');
  checkModelReach(scene, 1, terrain.cut ? LIMITS.cutGroundReachM : MAX_COORDINATE_M, terrain.file);
  const earlier = models.get(bytes);
  if (earlier) return earlier;
  const { meshes } = scene;
  const triangles = joinedTriangles(meshes);
  const top = new TriangleGrid(triangles.positions, triangles.indices);
  const bounds = boxOf(cornersOf(triangles));
  const coarse = coarseCopy(top, bounds);
  const faces = once(() => {
    const all = flattened(meshes, (mesh) => listOf(mesh.indices.length / 3, (i) => ({ mesh, first: 3 * i })));
    return new BoxIndex(all, (face) => boxOf(planOfFace(face)));
  });
  const model: GroundModel = {
    meshes,
    bounds,
    topAt: (x, z) => top.heightAt(x, z),
    heightAt: (x, z) => top.heightAt(x, z) ?? (gridHeightAt(coarse, x, z) || 0),
    facesIn: (box) => faces().within(box),
  };
  models.set(bytes, model);
  return model;
}
