import type { LaneGraph } from '../../world/built/lanes.ts';

/** The tiles of a split build repeat what lies across their borders. */
const oneOfEach = <Item extends { id: string }>(items: Item[]) => [
  ...new Map(items.map((item) => [item.id, item])).values(),
];

/** The lanes of some chunks as one graph. A lane that leads into a missing chunk ends open. */
export function joinLanes(chunks: readonly LaneGraph[]): LaneGraph {
  const lanes = oneOfEach(chunks.flatMap((chunk) => chunk.lanes));
  const ids = new Set(lanes.map(({ id }) => id));
  const isHere = (id: string) => ids.has(id);
  return {
    driveOn: chunks[0]?.driveOn ?? 'right',
    lanes: lanes.map((lane) => (lane.next.every(isHere) ? lane : { ...lane, next: lane.next.filter(isHere) })),
    junctions: oneOfEach(chunks.flatMap((chunk) => chunk.junctions)).map((junction) => ({
      ...junction,
      arms: junction.arms.map((arm) => ({
        ...arm,
        incoming: arm.incoming.filter(isHere),
        outgoing: arm.outgoing.filter(isHere),
      })),
    })),
    ...(chunks.some(({ walks }) => walks) && { walks: chunks.flatMap(({ walks = [] }) => walks) }),
  };
}
