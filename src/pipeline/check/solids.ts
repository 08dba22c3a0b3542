// What a car can meet, in pieces small enough to be given to the tiles of the check. Each part and model is looked at
// once, and then known by its identity.

import { groupBy } from '../../core/collections/group-by.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { length2 } from '../../core/geometry/vector.ts';
import type { MeshPart, PropBatch, PropInstance } from '../../world/built/mesh.ts';
import { modelTriangles, type Triangles } from '../../world/built/model-triangles.ts';
import type { FaceSource, FaultLog } from './fault.ts';

export type CheckedPart = Pick<MeshPart, 'positions' | 'indices' | 'surface' | 'owner'>;

/** A part, or a piece of a large one. */
export interface Solid extends Triangles {
  source: FaceSource;
  box: Box;
}

interface PropModel {
  source: FaceSource;
  meshes: Triangles[];
  /** How far it reaches from its axis, at scale 1. */
  reachM: number;
}

/** Some copies of a model. Each placement is x, y, z, a heading in radians and a scale. */
export interface PropCopies {
  model: PropModel;
  placements: Float64Array;
}
export const PLACEMENT_STRIDE = 5;

/** A part with more than so many triangles, and more than three times this wide, is cut into squares of this side. */
const PIECE = { triangles: 256, sideM: 128 };

const solidsByPart = new WeakMap<CheckedPart, { solids: Solid[]; isBroken: boolean }>();
const modelsByLook = new WeakMap<object, Omit<PropModel, 'source'> & { isBroken: boolean }>();

/** The box holds the corners that are numbers. */
function measure({ positions: p, indices }: Triangles): { box: Box; isBroken: boolean } {
  let [minX, minZ, maxX, maxZ, isBroken] = [Infinity, Infinity, -Infinity, -Infinity, false];
  for (let i = 0; i < indices.length; i++) {
    const at = indices[i] * 3;
    const x = p[at];
    const z = p[at + 2];
    if (!Number.isFinite(x + p[at + 1] + z)) isBroken = true;
    else {
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (z < minZ) minZ = z;
      if (z > maxZ) maxZ = z;
    }
  }
  return { box: { minX, minZ, maxX, maxZ }, isBroken };
}

/** Some triangles of a solid, each given by the place of its first index, with only the corners that they use. */
export function solidOf({ positions, indices, source }: Solid, firsts: readonly number[]): Solid {
  const renumbered = new Map<number, number>();
  const corners = new Uint32Array(firsts.length * 3).map((_, i) => {
    const vertex = indices[firsts[Math.floor(i / 3)] + (i % 3)];
    if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
    return renumbered.get(vertex) as number;
  });
  const kept = new Float64Array(renumbered.size * 3);
  for (const [vertex, to] of renumbered) for (let k = 0; k < 3; k++) kept[to * 3 + k] = positions[vertex * 3 + k];
  const mesh = { positions: kept, indices: corners };
  return { ...mesh, source, box: measure(mesh).box };
}

/** Each triangle goes whole to the square of its first corner. */
function piecesOf(solid: Solid): Solid[] {
  const { positions, indices } = solid;
  const firsts = Array.from({ length: indices.length / 3 }, (_, triangle) => triangle * 3);
  const cellOf = (first: number, axis: number) => Math.floor(positions[indices[first] * 3 + axis] / PIECE.sideM);
  const squares = groupBy(firsts, (first) => cellOf(first, 0) * 2 ** 26 + cellOf(first, 2));
  return [...squares.values()].map((own) => solidOf(solid, own));
}

function solidsOfPart({ positions, indices, surface, owner }: CheckedPart) {
  const { box, isBroken } = measure({ positions, indices });
  if (surface === 'paint') return { solids: [], isBroken };
  const whole = { positions, indices, source: { surface, owner }, box };
  const isLarge =
    indices.length > 3 * PIECE.triangles && Math.max(box.maxX - box.minX, box.maxZ - box.minZ) > 3 * PIECE.sideM;
  const solids = isLarge ? piecesOf(whole) : [whole];
  return { solids: solids.filter(({ box }) => box.minX <= box.maxX), isBroken };
}

function logBroken(values: readonly number[] | Float64Array, source: FaceSource, log: FaultLog): void {
  const [x, y, z] = [0, 1, 2].map((axis) => values.find((v, k) => k % 3 === axis && Number.isFinite(v)) ?? 0);
  log.add('non-finite', x, y, z, undefined, source);
}

/** Paint is no obstacle. It logs the parts that have a corner which is not a number. */
export function solidsOf(parts: readonly CheckedPart[], log: FaultLog): Solid[] {
  const all: Solid[] = [];
  for (const part of parts) {
    let known = solidsByPart.get(part);
    if (!known) {
      known = solidsOfPart(part);
      solidsByPart.set(part, known);
    }
    for (const solid of known.solids) all.push(solid);
    if (known.isBroken) logBroken(part.positions, { surface: part.surface, owner: part.owner }, log);
  }
  return all;
}

function lookOf({ glb, meshes: builtIn }: PropBatch) {
  const meshes = glb ? modelTriangles(glb) : builtIn.map(({ positions, indices }) => ({ positions, indices }));
  let reachM = 0;
  for (const { positions: p } of meshes) {
    for (let i = 0; i < p.length; i += 3) reachM = Math.max(reachM, length2(p[i], p[i + 2]) || 0);
  }
  return { meshes, reachM, isBroken: meshes.some((mesh) => measure(mesh).isBroken) };
}

/** Calls `visit` with the number of each box that may meet the given one. */
export type BoxFinder = (box: Box, visit: (index: number) => void) => void;

/** For each of `count` boxes, the props that reach into it. It logs those that are not placed by numbers. */
export function dealProps(batches: readonly PropBatch[], count: number, find: BoxFinder, log: FaultLog) {
  const dealt = Array.from({ length: count }, (): PropCopies[] => []);
  // The order of the batches depends on props anywhere in the world, and that of a tile's must not.
  for (const batch of batches.toSorted((a, b) => Number(a.model > b.model) - Number(a.model < b.model))) {
    const look = modelsByLook.get(batch.glb ?? batch.meshes) ?? lookOf(batch);
    modelsByLook.set(batch.glb ?? batch.meshes, look);
    const source: FaceSource = { surface: 'prop', owner: { kind: 'prop', id: batch.model } };
    if (look.isBroken && batch.instances.length > 0) logBroken(batch.instances[0].at, source, log);
    const placements: number[][] = [];
    let instance: PropInstance;
    const add = (index: number) => {
      const { at, headingRad, scale } = instance;
      placements[index] ??= [];
      placements[index].push(at[0], at[1], at[2], headingRad, scale);
    };
    for (instance of batch.instances) {
      const { at, headingRad, scale } = instance;
      const reachM = look.reachM * Math.abs(scale);
      if (!Number.isFinite(at[0] + at[1] + at[2] + headingRad + scale)) logBroken(at, source, log);
      else if (scale !== 0)
        find({ minX: at[0] - reachM, minZ: at[2] - reachM, maxX: at[0] + reachM, maxZ: at[2] + reachM }, add);
    }
    const model = { source, meshes: look.meshes, reachM: look.reachM };
    placements.forEach((own, index) => {
      dealt[index].push({ model, placements: new Float64Array(own) });
    });
  }
  return dealt;
}
