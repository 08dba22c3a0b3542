import { length2, type Point } from '../../src/core/geometry/vector.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { Lane } from '../../src/world/built/lanes.ts';

/** A settlement with no lane this near to its middle has no road. */
const SERVED_M = 60;

/** The ids of the settlements from which a car cannot follow the lanes to its realm's capital and back. */
export function cutOffSettlements({ world, lanes }: Pick<BuiltWorld, 'world' | 'lanes'>): string[] {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const laneAt = (place: Point): Lane | undefined => {
    const gapsM = lanes.map(({ points }) => Math.min(...points.map(([x, , z]) => length2(x - place.x, z - place.z))));
    return lanes[gapsM.indexOf(gapsM.reduce((least, gapM) => Math.min(least, gapM), SERVED_M))];
  };
  const leadsTo = (from: Lane | undefined, to: Lane | undefined) => {
    const reached = new Set([from]);
    for (const lane of reached) for (const id of lane?.next ?? []) reached.add(byId.get(id));
    return to !== undefined && reached.has(to);
  };
  const places = Object.entries(world.settlements ?? {}).map(([id, own]) => ({ id, ...own, lane: laneAt(own) }));
  return places.flatMap(({ id, realm, lane }) => {
    const capital = places.find((other) => other.kind === 'capital' && other.realm === realm);
    return leadsTo(lane, capital?.lane) && leadsTo(capital?.lane, lane) ? [] : id;
  });
}
