import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { listOf } from '../../core/collections/group-by.ts';
import type { Lane } from '../../world/built/lanes.ts';

/** How lanes follow each other, by index. A successor that is not among the lanes is left out. */
export interface Topology {
  indexOf: Map<string, number>;
  next: number[][];
  /** Lane ends that touch share a joint. The start of lane `i` is at `2 * i`, its end at `2 * i + 1`. */
  joints: Int32Array;
}

export function topologyOf(lanes: readonly Pick<Lane, 'id' | 'next'>[]): Topology {
  const indexOf = new Map(lanes.map((lane, index) => [lane.id, index]));
  const next = lanes.map((lane) => lane.next.flatMap((id) => indexOf.get(id) ?? []));
  return { indexOf, next, joints: jointsOf(next) };
}

export function jointsOf(next: readonly (readonly number[])[]): Int32Array {
  const pairs = next.flatMap((successors, lane) => successors.map((to): [number, number] => [2 * lane + 1, 2 * to]));
  return groupsOf(2 * next.length, pairs);
}

/** For each of `count` items, one item of the group that `pairs` join it to. */
export function groupsOf(count: number, pairs: Iterable<readonly [number, number]>): Int32Array {
  const sets = new DisjointSets<number>();
  for (const [a, b] of pairs) sets.join(a, b);
  return new Int32Array(listOf(count, (item) => sets.find(item)));
}
