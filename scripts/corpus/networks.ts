import { DisjointSets } from '../../src/core/collections/disjoint-sets.ts';
import type { World } from '../../src/world/document/schema/world.ts';

/** Into how many pieces a world's roads fall. */
export function countNetworks({ roads }: World): number {
  const joined = new DisjointSets<string>();
  for (const { from, to } of Object.values(roads)) joined.join(from, to);
  return joined.groups(Object.values(roads).map(({ from }) => from)).length;
}
