import { length2 } from '../geometry/vector.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import type { Lane } from '../model/lanes.ts';
import type { PropBatch, PropInstance } from '../model/mesh.ts';
import { modelTriangles, type Triangles } from '../model/model-triangles.ts';
import { FaceGrid } from './face-grid.ts';
import type { FaceSource, FaultLog } from './fault.ts';
import { LaneCells } from './lane-cells.ts';

/** A prop that reaches farther than this is looked at wherever it stands. */
const LARGE_PROP_M = 30;

const corners = new Float64Array(9);

function addMesh({ positions, indices }: Triangles, source: FaceSource, grid: FaceGrid, log: FaultLog): void {
  let isBroken = false;
  for (let i = 0; i < indices.length; i += 3) {
    let sum = 0;
    for (let n = 0; n < 3; n++) {
      const at = indices[i + n] * 3;
      corners[n * 3] = positions[at];
      corners[n * 3 + 1] = positions[at + 1];
      corners[n * 3 + 2] = positions[at + 2];
      sum += positions[at] + positions[at + 1] + positions[at + 2];
    }
    if (Number.isFinite(sum)) {
      if (source.surface !== 'paint') grid.add(corners, source);
    } else if (!isBroken) {
      isBroken = true;
      const [x, y, z] = [0, 1, 2].map((axis) => positions.find((v, k) => k % 3 === axis && Number.isFinite(v)) ?? 0);
      log.add('non-finite', x, y, z, undefined, source);
    }
  }
}

function reachOf(meshes: readonly Triangles[]): number {
  let reachM = 0;
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 3) reachM = Math.max(reachM, length2(positions[i], positions[i + 2]));
  }
  return reachM;
}

function place(local: Float64Array, { at, headingRad, scale }: PropInstance, placed: Float64Array): void {
  const sin = Math.sin(headingRad) * scale;
  const cos = Math.cos(headingRad) * scale;
  for (let i = 0; i < local.length; i += 3) {
    placed[i] = at[0] + local[i] * cos - local[i + 2] * sin;
    placed[i + 1] = at[1] + local[i + 1] * scale;
    placed[i + 2] = at[2] + local[i] * sin + local[i + 2] * cos;
  }
}

function addProps(
  { model, meshes: builtIn, glb, instances }: PropBatch,
  cells: LaneCells,
  grid: FaceGrid,
  log: FaultLog,
): void {
  const source: FaceSource = { surface: 'prop', owner: { kind: 'prop', id: model } };
  const meshes = glb ? modelTriangles(glb) : builtIn;
  const reachM = reachOf(meshes);
  const near = instances.filter(({ at, scale }) => {
    const isSmall = reachM * scale < LARGE_PROP_M && Number.isFinite(at[0] + at[2]);
    return !isSmall || cells.isNear(at[0], at[2], reachM * scale);
  });
  for (const { positions, indices } of meshes) {
    const copy = { positions: new Float64Array(positions.length), indices };
    for (const instance of near) {
      place(positions, instance, copy.positions);
      addMesh(copy, source, grid, log);
    }
  }
}

/** Indexes what lies by the lanes, and logs the meshes that have a corner which is not a number. Paint is no obstacle. */
export function gatherFaces(
  { parts, props }: Pick<BuiltWorld, 'parts' | 'props'>,
  lanes: readonly Lane[],
  log: FaultLog,
): FaceGrid {
  const cells = new LaneCells(lanes);
  const grid = new FaceGrid(cells);
  for (const part of parts) addMesh(part, { surface: part.surface, owner: part.owner }, grid, log);
  for (const batch of props) addProps(batch, cells, grid, log);
  return grid;
}
