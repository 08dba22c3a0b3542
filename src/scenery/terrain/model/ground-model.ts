import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { TriangleGrid } from '../../../core/geometry/triangle-grid.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { fillVoids } from '../../../import/elevation/fill-voids.ts';
import { gridHeightAt, type HeightGrid } from '../../../import/elevation/height-grid.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import type { Triangles } from '../../../world/built/mesh.ts';
import { glbTriangles } from '../../../world/built/model-triangles.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import { bytesOf } from '../land/fields.ts';

/** The user's own ground. */
export interface GroundModel {
  triangles: Triangles;
  bounds: Box;
  /** Of its highest face; undefined beside it. */
  topAt(x: number, z: number): number | undefined;
  /** The same, carried on over its holes and past its border. */
  heightAt(x: number, z: number): number;
  /** A copy of the triangles that may meet a box. */
  trianglesIn(box: Box): Triangles;
}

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

function cutterOf({ positions: p, indices }: Triangles): GroundModel['trianglesIn'] {
  const cornersAt = (first: number) => [indices[first], indices[first + 1], indices[first + 2]];
  const faces = new BoxIndex(
    Array.from({ length: indices.length / 3 }, (_, i) => 3 * i),
    (first) => boxOf(cornersAt(first).map((corner) => ({ x: p[3 * corner], z: p[3 * corner + 2] }))),
  );
  return (box) => {
    const corners = faces.within(box).flatMap(cornersAt);
    const renumbered = new Map([...new Set(corners)].map((corner, i) => [corner, i]));
    return {
      positions: Float64Array.from([...renumbered.keys()].flatMap((i) => [p[3 * i], p[3 * i + 1], p[3 * i + 2]])),
      indices: Uint32Array.from(corners, (corner) => renumbered.get(corner) as number),
    };
  };
}

export function groundModelOf(terrain: ModelTerrain, files: WorldFiles): GroundModel {
  const bytes = bytesOf(files, terrain.file);
  const earlier = models.get(bytes);
  if (earlier) return earlier;
  const triangles = readGround(terrain.file, bytes);
  const top = new TriangleGrid(triangles.positions, triangles.indices);
  const bounds = boxOf(cornersOf(triangles));
  const coarse = coarseCopy(top, bounds);
  let cut: GroundModel['trianglesIn'] | undefined;
  const model: GroundModel = {
    triangles,
    bounds,
    topAt: (x, z) => top.heightAt(x, z),
    heightAt: (x, z) => top.heightAt(x, z) ?? (gridHeightAt(coarse, x, z) || 0),
    trianglesIn(box) {
      cut ??= cutterOf(triangles);
      return cut(box);
    },
  };
  models.set(bytes, model);
  return model;
}

function readGround(file: string, bytes: Uint8Array): Triangles {
  try {
    return glbTriangles(bytes);
  } catch (error) {
    const cause = `This cannot be the terrain: ${error instanceof Error ? error.message : error}.`;
    throw new InputError({ cause, cure: 'Export it as glTF Binary (.glb), without compression.' }, file);
  }
}
