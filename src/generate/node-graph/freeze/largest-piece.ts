import { DisjointSets } from '../../../core/collections/disjoint-sets.ts';
import { distancesAlong } from '../../../core/geometry/polyline.ts';
import { containing } from '../../../core/geometry/region-index.ts';
import type { Road } from '../../../world/document/schema/road.ts';

import type { RoadFragment } from '../ports/roads.ts';

/** The connected piece that has the most road, with its villages. */
export function largestPiece(fragment: RoadFragment): RoadFragment {
  const joined = new DisjointSets<string>();
  const lengthsM = new Map<string, number>();
  const lengthOf = ({ from, via = [], to }: Road) =>
    distancesAlong([fragment.nodes[from], ...via, fragment.nodes[to]]).at(-1) ?? 0;
  for (const { from, to } of Object.values(fragment.roads)) joined.join(from, to);
  for (const road of Object.values(fragment.roads)) {
    const piece = joined.find(road.from);
    lengthsM.set(piece, (lengthsM.get(piece) ?? 0) + lengthOf(road));
  }
  const [largest] = [...lengthsM].sort((a, b) => b[1] - a[1])[0] ?? [];
  const isKept = (node: string) => joined.find(node) === largest;
  const { settlements, landmarks, ...rest } = fragment;
  const nodes = Object.entries(fragment.nodes).filter(([id]) => isKept(id));
  const hasRoad = ({ outline }: { outline: [number, number][] }) => {
    const isInside = containing([outline.map(([x, z]) => ({ x, z }))]);
    return nodes.some(([, node]) => isInside(node));
  };
  const villages = Object.entries(settlements ?? {}).filter(([, { districts = [] }]) => districts.some(hasRoad));
  // A church has the id of the node at the middle of its village.
  const churches = Object.entries(landmarks ?? {}).filter(([id]) => isKept(id));
  return {
    ...rest,
    ...(villages.length > 0 && { settlements: Object.fromEntries(villages) }),
    ...(churches.length > 0 && { landmarks: Object.fromEntries(churches) }),
    nodes: Object.fromEntries(nodes),
    roads: Object.fromEntries(Object.entries(fragment.roads).filter(([, road]) => isKept(road.from))),
  };
}
