import { BufferAttribute, BufferGeometry } from 'three/webgpu';
import type { Cell } from './cells.ts';

/** A vertex moves at most this far, along so many edges. */
const MOST_MOVE_M = 0.5;
const ROUNDS = 3;

/** For each vertex, the one at the same place that faces up the most. */
function weld({ attributes: { position, normal } }: BufferGeometry): Uint32Array {
  const [at, order] = [position.array, new Uint32Array(position.count).map((_, i) => i)];
  const byPlace = (a: number, b: number) =>
    at[a * 3] - at[b * 3] || at[a * 3 + 2] - at[b * 3 + 2] || at[a * 3 + 1] - at[b * 3 + 1];
  order.sort((a, b) => byPlace(a, b) || normal.array[b * 3 + 1] - normal.array[a * 3 + 1]);
  const welded = new Uint32Array(order.length);
  for (let i = 0; i < order.length; i++)
    welded[order[i]] = i > 0 && byPlace(order[i - 1], order[i]) === 0 ? welded[order[i - 1]] : order[i];
  return welded;
}

const nextCorner = (i: number) => (i % 3 === 2 ? i - 2 : i + 1);

/**
 * A narrow strip such as a curb without its profile: each inner vertex joins the nearest one on the outline. The outline
 * stays, so no crack opens beside it. The cells keep their order.
 */
export function flatten(geometry: BufferGeometry, cells: readonly Cell[]): { geometry: BufferGeometry; cells: Cell[] } {
  const welded = weld(geometry);
  const at = geometry.attributes.position.array;
  const corners = Uint32Array.from(geometry.index?.array ?? [], (vertex) => welded[vertex]);
  // Each neighbour of an inner vertex is reached by one edge and left by another, so the two sums cancel.
  const balance = new Float64Array(welded.length);
  for (let i = 0; i < corners.length; i++) {
    balance[corners[i]] += corners[nextCorner(i)] + 1;
    balance[corners[nextCorner(i)]] -= corners[i] + 1;
  }
  const target = new Uint32Array(welded.length).map((_, i) => i);
  const moveM2 = Float64Array.from(balance, (sum) => (sum === 0 ? MOST_MOVE_M ** 2 : -1));
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0; i < corners.length; i++) {
      const [from, to] = [corners[i], target[corners[nextCorner(i)]]];
      if (balance[to] === 0) continue;
      let apartM2 = 0;
      for (let axis = 0; axis < 3; axis++) apartM2 += (at[from * 3 + axis] - at[to * 3 + axis]) ** 2;
      if (apartM2 >= moveM2[from]) continue;
      target[from] = to;
      moveM2[from] = apartM2;
    }
  }
  const kept: number[] = [];
  const flatCells = cells.map(({ box, from, to }) => {
    const first = kept.length / 3;
    for (let i = from * 3; i < to * 3; i += 3) {
      const [a, b, c] = [target[corners[i]], target[corners[i + 1]], target[corners[i + 2]]];
      if (a !== b && b !== c && c !== a) kept.push(a, b, c);
    }
    return { box, from: first, to: kept.length / 3 };
  });
  const flat = new BufferGeometry().setIndex(new BufferAttribute(Uint32Array.from(kept), 1));
  flat.attributes = geometry.attributes;
  return { geometry: flat, cells: flatCells };
}
