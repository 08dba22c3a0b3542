import Flatbush from 'flatbush';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { Triangles } from '../../world/built/mesh.ts';

const MOST_IN_CLUSTER = 16;
/** A triangle that would take a cluster's width and depth together past this starts a new one. */
const MOST_SPREAD_M = 24;
const STRIDE = 3;
export const CLUSTER_STRIDE = 6;

/** Takes the triangles of mesh number `mesh` whose indices lie from `from` up to `to`. */
export type ClusterVisitor = (mesh: number, from: number, to: number) => void;

/** Finds triangles in plan. Those that follow one another mostly lie together, so it indexes runs, and copies nothing. */
export class MeshIndex {
  readonly meshes: readonly Triangles[];
  readonly #clusters: number[] = [];
  readonly #tree: Flatbush | undefined;

  /** It leaves out what lies beyond `within`, and the triangles with a corner that is not a number. */
  constructor(meshes: readonly Triangles[], within?: Box) {
    this.meshes = meshes;
    const boxes: number[] = [];
    for (const [mesh, triangles] of meshes.entries()) {
      const own = clustersOf(triangles);
      for (let i = 0; i < own.length; i += CLUSTER_STRIDE) {
        if (within && !clusterMeets(own, i, within)) continue;
        this.#clusters.push(mesh, own[i], own[i + 1]);
        boxes.push(own[i + 2], own[i + 3], own[i + 4], own[i + 5]);
      }
    }
    if (boxes.length === 0) return;
    this.#tree = new Flatbush(boxes.length / 4);
    for (let i = 0; i < boxes.length; i += 4) this.#tree.add(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    this.#tree.finish();
  }

  forEachIn({ minX, minZ, maxX, maxZ }: Box, visit: ClusterVisitor): void {
    const clusters = this.#clusters;
    for (const found of this.#tree?.search(minX, minZ, maxX, maxZ) ?? []) {
      visit(clusters[found * STRIDE], clusters[found * STRIDE + 1], clusters[found * STRIDE + 2]);
    }
  }
}

export const clusterMeets = (clusters: readonly number[], at: number, box: Box) =>
  clusters[at + 2] <= box.maxX &&
  clusters[at + 3] <= box.maxZ &&
  clusters[at + 4] >= box.minX &&
  clusters[at + 5] >= box.minZ;

/** For each run of triangles, its range of indices and then its box. */
export const clustersOf = weaklyMemoized(({ positions: p, indices }: Triangles) => {
  const clusters: number[] = [];
  for (let from = 0, to = 0; from < indices.length; from = Math.max(to, from + 3)) {
    let minX = Infinity;
    let minZ = Infinity;
    let maxX = -Infinity;
    let maxZ = -Infinity;
    const end = Math.min(indices.length, from + 3 * MOST_IN_CLUSTER);
    for (to = from; to < end; to += 3) {
      const a = indices[to] * 3;
      const b = indices[to + 1] * 3;
      const c = indices[to + 2] * 3;
      const west = Math.min(minX, p[a], p[b], p[c]);
      const east = Math.max(maxX, p[a], p[b], p[c]);
      const north = Math.min(minZ, p[a + 2], p[b + 2], p[c + 2]);
      const south = Math.max(maxZ, p[a + 2], p[b + 2], p[c + 2]);
      const spreadM = east - west + south - north;
      if (!Number.isFinite(spreadM + p[a + 1] + p[b + 1] + p[c + 1])) break;
      if (to > from && spreadM > MOST_SPREAD_M) break;
      minX = west;
      minZ = north;
      maxX = east;
      maxZ = south;
    }
    if (to > from) clusters.push(from, to, minX, minZ, maxX, maxZ);
  }
  return clusters;
});
