// What a car can meet, in pieces small enough to be given to the tiles of the check. Each part and model is looked at
// once, and then known by its identity.

import { groupBy } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { length2 } from '../../core/geometry/vector.ts';
import { modelTriangles } from '../../world/built/glb-scene.ts';
import type { MeshPart, PropBatch, PropInstance, Triangles } from '../../world/built/mesh.ts';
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
  isBroken: boolean;
}

/** Some copies of a model. Each placement is x, y, z, a heading in radians and a scale. */
export interface PropCopies {
  model: PropModel;
  placements: Float64Array;
}
export const PLACEMENT_STRIDE = 5;

/** A part with more than so many triangles, and more than three times this wide, is cut into squares of this side. */
const PIECE = { triangles: 256, sideM: 128 };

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
  return { positions: kept, indices: corners, source, box: measure({ positions: kept, indices: corners }).box };
}

/** Each triangle goes whole to the square of its first corner. */
function piecesOf(solid: Solid): Solid[] {
  const { positions, indices } = solid;
  const firsts = Array.from({ length: indices.length / 3 }, (_, triangle) => triangle * 3);
  const cellOf = (first: number, axis: number) => Math.floor(positions[indices[first] * 3 + axis] / PIECE.sideM);
  const squares = groupBy(firsts, (first) => cellOf(first, 0) * 2 ** 26 + cellOf(first, 2));
  return [...squares.values()].map((own) => solidOf(solid, own));
}

const solidsOfPart = weaklyMemoized(({ positions, indices, surface, owner }: CheckedPart) => {
  const { box, isBroken } = measure({ positions, indices });
  if (surface === 'paint') return { solids: [], isBroken };
  const whole = { positions, indices, source: { surface, owner }, box };
  const isLarge =
    indices.length > 3 * PIECE.triangles && Math.max(box.maxX - box.minX, box.maxZ - box.minZ) > 3 * PIECE.sideM;
  const solids = isLarge ? piecesOf(whole) : [whole];
  return { solids: solids.filter(({ box }) => box.minX <= box.maxX), isBroken };
});

function logBroken(values: readonly number[] | Float64Array, source: FaceSource, log: FaultLog): void {
  const [x, y, z] = [0, 1, 2].map((axis) => values.find((v, k) => k % 3 === axis && Number.isFinite(v)) ?? 0);
  log.add('non-finite', x, y, z, undefined, source);
}

/** Paint is no obstacle. It logs the parts that have a corner which is not a number. */
export function solidsOf(parts: readonly CheckedPart[], log: FaultLog): Solid[] {
  const all: Solid[] = [];
  for (const part of parts) {
    const known = solidsOfPart(part);
    for (const solid of known.solids) all.push(solid);
    if (known.isBroken) logBroken(part.positions, { surface: part.surface, owner: part.owner }, log);
  }
  return all;
}

/** The model of each name that has this look. */
const modelsOf = weaklyMemoized((look: NonNullable<PropBatch['glb']> | PropBatch['meshes']) => {
  const meshes = Array.isArray(look)
    ? look.map(({ positions, indices }) => ({ positions, indices }))
    : modelTriangles(look);
  let reachM = 0;
  for (const { positions: p } of meshes) {
    for (let i = 0; i < p.length; i += 3) reachM = Math.max(reachM, length2(p[i], p[i + 2]) || 0);
  }
  const isBroken = meshes.some((mesh) => measure(mesh).isBroken);
  return memoized(
    (id: string): PropModel => ({ source: { surface: 'prop', owner: { kind: 'prop', id } }, meshes, reachM, isBroken }),
  );
});

/** Calls `visit` with the number of each box that may meet the given one. */
export type BoxFinder = (box: Box, visit: (index: number) => void) => void;

/** Copies that follow one another in a batch and stand near the first. They are dealt together, and known by it. */
interface PropRun {
  instances: PropInstance[];
  copies: PropCopies;
  box: Box;
}

const RUN_REACH_M = 128;
const runsByFirst = new WeakMap<PropInstance, PropRun>();

const isPlaced = ({ at, headingRad, scale }: PropInstance) =>
  Number.isFinite(at[0] + at[1] + at[2] + headingRad + scale);
const isNear = ({ at: a }: PropInstance, { at: b }: PropInstance) =>
  Math.abs(a[0] - b[0]) < RUN_REACH_M && Math.abs(a[2] - b[2]) < RUN_REACH_M;

function runFrom(all: readonly PropInstance[], first: number, model: PropModel): PropRun {
  const known = runsByFirst.get(all[first]);
  if (known?.copies.model === model && known.instances.every((own, i) => own === all[first + i])) return known;
  let end = first + 1;
  // It stops where a known run starts, so that one change does not shift all the runs after it.
  while (end < all.length && isPlaced(all[end]) && isNear(all[end], all[first]) && !runsByFirst.has(all[end])) end++;
  const instances = all.slice(first, end);
  const placements: number[] = [];
  const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  for (const { at, headingRad, scale } of instances) {
    if (scale === 0) continue;
    placements.push(at[0], at[1], at[2], headingRad, scale);
    const reachM = model.reachM * Math.abs(scale);
    box.minX = Math.min(box.minX, at[0] - reachM);
    box.minZ = Math.min(box.minZ, at[2] - reachM);
    box.maxX = Math.max(box.maxX, at[0] + reachM);
    box.maxZ = Math.max(box.maxZ, at[2] + reachM);
  }
  const run = { instances, copies: { model, placements: new Float64Array(placements) }, box };
  runsByFirst.set(all[first], run);
  return run;
}

/** For each of `count` boxes, the props that may reach into it. It logs those that are not placed by numbers. */
export function dealProps(
  batches: readonly PropBatch[],
  count: number,
  find: BoxFinder,
  log: FaultLog,
  { loose = false } = {},
) {
  const dealt = Array.from({ length: count }, (): PropCopies[] => []);
  // The order of the batches depends on props anywhere in the world, and that of a tile's must not.
  for (const batch of batches.toSorted((a, b) => Number(a.model > b.model) - Number(a.model < b.model))) {
    // A loose object is meant to be driven into.
    const instances = loose ? batch.instances : batch.instances.filter(({ thing }) => thing?.solid !== false);
    const model = modelsOf(batch.glb ?? batch.meshes)(batch.model);
    if (model.isBroken && instances.length > 0) logBroken(instances[0].at, model.source, log);
    for (let first = 0; first < instances.length; ) {
      if (!isPlaced(instances[first])) {
        logBroken(instances[first++].at, model.source, log);
        continue;
      }
      const run = runFrom(instances, first, model);
      if (run.copies.placements.length > 0) find(run.box, (index) => dealt[index].push(run.copies));
      first += run.instances.length;
    }
  }
  return dealt;
}
