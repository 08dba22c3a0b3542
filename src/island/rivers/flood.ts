import FlatQueue from 'flatqueue';
import { hashInt, unitOf } from '../../geometry/random.ts';
import type { Cells } from '../island.ts';

export interface Flood {
  /** The ground, with every hollow filled to where it spills. */
  levelY: Float32Array;
  /** The neighbour from which the flood came, which is never higher; -1 at sea. */
  from: Int32Array;
}

/**
 * Raises the sea over the land, lowest cell first: Barnes's priority flood. With a `slope`, what fills a hollow falls
 * toward its outlet, unevenly, so that water winds across it.
 */
export function flood(
  { count, firstEdge, neighbour, distanceM }: Cells,
  y: Float32Array,
  isSea: Uint8Array,
  slope = 0,
) {
  const levelY = new Float32Array(count);
  const from = new Int32Array(count).fill(-1);
  const isReached = isSea.slice();
  const queue = new FlatQueue<number>();
  function spill(cell: number): void {
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const next = neighbour[edge];
      if (isReached[next]) continue;
      isReached[next] = 1;
      from[next] = cell;
      levelY[next] = Math.max(y[next], levelY[cell] + slope * distanceM[edge] * 2 * unitOf(hashInt(0, next)));
      queue.push(next, levelY[next]);
    }
  }
  for (let cell = 0; cell < count; cell++) if (isSea[cell]) spill(cell);
  for (let cell = queue.pop(); cell !== undefined; cell = queue.pop()) spill(cell);
  return { levelY, from } satisfies Flood;
}
