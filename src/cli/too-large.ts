import { getHeapStatistics } from 'node:v8';
import { InputError } from '../core/input/input-error.ts';
import { loadsOf } from '../pipeline/split/loads.ts';
import type { World } from '../world/document/schema/world.ts';

/** Collecting garbage in a nearly full heap is slow, so the heap's figure has room to spare. */
const BYTES_A_TRIANGLE = { glb: 60, heap: 300 };
const MOST_GLB_BYTES = 2 ** 32;

export function guessedTriangles(world: World): number {
  let sum = 0;
  for (const { triangles } of loadsOf(world)) sum += triangles;
  return sum;
}

const millions = (triangles: number) => `about ${Math.round(triangles / 1e6)} million triangles`;

export const fitsHeap = (triangles: number) => triangles * BYTES_A_TRIANGLE.heap <= getHeapStatistics().heap_size_limit;

/** Refuses a world that cannot be held all at once, before any work is spent on it. */
export function refuseTooLarge(world: World, file: string): void {
  const triangles = guessedTriangles(world);
  if (fitsHeap(triangles)) return;
  const heapMib = Math.ceil((triangles * BYTES_A_TRIANGLE.heap) / 2 ** 30) * 1024;
  const cause = `This world will have ${millions(triangles)}, too many for Node to hold at once.`;
  const cure = `Use "build --split", which needs little memory, or set NODE_OPTIONS=--max-old-space-size=${heapMib}.`;
  throw new InputError({ cause, cure }, file);
}

export function refuseTooLargeGlb(world: World, file: string): void {
  const triangles = guessedTriangles(world);
  if (triangles * BYTES_A_TRIANGLE.glb <= MOST_GLB_BYTES) return;
  const cause = `This world will have ${millions(triangles)}, too many for the 4 GB that one GLB can hold.`;
  throw new InputError({ cause, cure: 'Add --split.' }, file);
}
