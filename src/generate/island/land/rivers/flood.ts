import FlatQueue from 'flatqueue';
import { hashInt, unitOf } from '../../../../core/random/random.ts';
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
  const queue = new FlatQueue<number>(count, Float32Array, Uint32Array);
  // First each cell of the sea spills, and then each that it has reached.
  for (let turn = 0; turn < count || queue.length > 0; turn++) {
    if (turn < count && !isSea[turn]) continue;
    const cell = turn < count ? turn : (queue.pop() as number);
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const next = neighbour[edge];
      if (isReached[next]) continue;
      isReached[next] = 1;
      from[next] = cell;
      const riseM = slope && slope * distanceM[edge] * 2 * unitOf(hashInt(0, next));
      levelY[next] = Math.max(y[next], levelY[cell] + riseM);
      queue.push(next, levelY[next]);
    }
  }
  return { levelY, from } satisfies Flood;
}
