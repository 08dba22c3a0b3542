import { Box3, type BufferGeometry, type Vector3 } from 'three/webgpu';
import { append } from '../../core/collections/group-by.ts';
import { tileKeyAt } from '../../export/gltf/tiles.ts';

/** Some items of a list that lie near each other, and their bounds. */
export interface Cell {
  box: Box3;
  from: number;
  to: number;
}

/** A list of triangles or instances in order of cell. */
export interface Celled<Items> {
  items: Items;
  cells: Cell[];
  box: Box3;
}

/** Sorts `count` items by the cell that holds them. `bound` widens a box by one item. */
export function inCells(count: number, cellOf: (item: number) => number, bound: (box: Box3, item: number) => void) {
  const members = new Map<number, number[]>();
  for (let item = 0; item < count; item++) append(members, cellOf(item), item);
  const celled: Celled<Uint32Array> = { items: new Uint32Array(count), cells: [], box: new Box3() };
  let to = 0;
  for (const items of members.values()) {
    const box = new Box3();
    for (const item of items) bound(box, item);
    celled.items.set(items, to);
    celled.cells.push({ box, from: to, to: to + items.length });
    celled.box.union(box);
    to += items.length;
  }
  return celled;
}

const TRIANGLE_CELL_M = 64;

/** Puts a geometry's own triangles in order of cell. The bounds are those of a mesh of it at `origin`. */
export function sortTriangles(geometry: BufferGeometry, origin: Vector3): Omit<Celled<never>, 'items'> {
  const positions = geometry.attributes.position.array;
  const indices = geometry.index?.array ?? new Uint16Array();
  const unsorted = indices.slice();
  const corner = origin.clone();
  const { items, cells, box } = inCells(
    indices.length / 3,
    (triangle) =>
      tileKeyAt(positions[unsorted[triangle * 3] * 3], positions[unsorted[triangle * 3] * 3 + 2], TRIANGLE_CELL_M),
    (box, triangle) => {
      for (let i = 0; i < 3; i++)
        box.expandByPoint(corner.fromArray(positions, unsorted[triangle * 3 + i] * 3).add(origin));
    },
  );
  for (let i = 0; i < indices.length; i++) indices[i] = unsorted[items[Math.floor(i / 3)] * 3 + (i % 3)];
  return { cells, box };
}
