import FlatQueue from 'flatqueue';
import { groupBy } from '../../src/core/collections/group-by.ts';
import { distance, type Point } from '../../src/core/geometry/vector.ts';
import { planLengthM } from '../../src/export/gltf/json-files.ts';
import type { Lane } from '../../src/world/built/lanes.ts';

const placeOf = ({ points: [[x, , z]] }: Lane): Point => ({ x, z });

/** For each lane that can be reached, the one before it on the quickest way there. */
function quickestFrom(start: Lane, nextOf: (lane: Lane) => Lane[]): Map<Lane, Lane | undefined> {
  const before = new Map<Lane, Lane | undefined>();
  const queue = new FlatQueue<{ lane: Lane; from?: Lane; timeS: number }>();
  for (queue.push({ lane: start, timeS: 0 }, 0); queue.length > 0; ) {
    const { lane, from, timeS: reachedS } = queue.pop() as { lane: Lane; from?: Lane; timeS: number };
    if (before.has(lane)) continue;
    before.set(lane, from);
    const timeS = reachedS + planLengthM(lane) / lane.speedMps;
    for (const next of nextOf(lane)) queue.push({ lane: next, from: lane, timeS }, timeS);
  }
  return before;
}

/** The quickest way between two lanes that are about as far apart as any in the network round `middle`. */
export function routeAcross(all: readonly Lane[], middle: Point): Lane[] {
  const lanes = all.filter(({ access }) => !access);
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const leadingTo = groupBy(
    lanes.flatMap((lane) => lane.next.map((id) => ({ id, lane }))),
    ({ id }) => id,
  );
  const byDistance = (some: Iterable<Lane>, from: Point) =>
    [...some].filter(({ road }) => road).sort((a, b) => distance(placeOf(a), from) - distance(placeOf(b), from));
  const upstream = quickestFrom(
    byDistance(lanes, middle)[0],
    ({ id }) => leadingTo.get(id)?.map(({ lane }) => lane) ?? [],
  );
  const [first] = byDistance(upstream.keys(), middle).slice(-1);
  const before = quickestFrom(first, ({ next }) => next.flatMap((id) => byId.get(id) ?? []));
  const route: Lane[] = [];
  const last = byDistance(before.keys(), placeOf(first)).at(-1);
  for (let lane: Lane | undefined = last; lane; lane = before.get(lane)) route.push(lane);
  return route.reverse();
}
