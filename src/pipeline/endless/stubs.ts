import { groupBy } from '../../core/collections/group-by.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { sharpestOf } from '../../core/geometry/curves/spiral.ts';
import { distance } from '../../core/geometry/vector.ts';
import { storedPath } from '../../roads/alignment/stored-arcs.ts';
import { farEnd, type NetworkEnd, type NetworkNode, type NetworkRoad, otherEndAt } from '../../roads/network.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { Roads } from '../plan/changes.ts';

/** So much of each arm is all that a junction depends on. */
const STUB_M = 60;
const LEAST_REST_M = 2;
const ON_ROAD_M = 1;

/** The first `lengthM` of a road, from one of its ends. */
interface Start {
  end: NetworkEnd;
  lengthM: number;
}

export function pathOf(road: NetworkRoad): Path {
  const path = storedPath(road);
  if (!path) throw new RangeError(`The road "${road.id}" of an endless world does not store its arcs.`);
  return path;
}

/** Some whole roads, and the first `STUB_M` of every other arm of some junctions, which ends open. */
export function withStubs(whole: readonly NetworkRoad[], junctions: readonly NetworkNode[]): Roads {
  const nodes = new Map<string, WorldNode>();
  const roads = new Map<string, Road>();
  const addWhole = ({ id, stored, ends }: NetworkRoad) => {
    roads.set(id, stored);
    for (const { node } of ends) nodes.set(node.id, node.stored);
  };
  const arms = junctions.flatMap(({ ends }) => ends.filter(({ road }) => !whole.includes(road)));
  for (const [road, [{ end, lengthM }, other]] of groupBy(arms.flatMap(startsOf), ({ end }) => end.road)) {
    const cut = other ? undefined : cutShort(end, lengthM);
    if (!cut) addWhole(road);
    else {
      roads.set(road.id, cut.road);
      nodes.set(end.node.id, end.node.stored).set(cut.road[end.atTo ? 'from' : 'to'], cut.node);
    }
  }
  for (const [id, node] of nodes) nodes.set(id, { ...node, end: 'open' });
  for (const road of whole) addWhole(road);
  const byId = <T>(entries: Map<string, T>) => Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
  return { nodes: byId(nodes), roads: byId(roads) };
}

function startsOf(arm: NetworkEnd): Start[] {
  const starts: Start[] = [{ end: arm, lengthM: STUB_M }];
  for (;;) {
    const { end, lengthM } = starts[starts.length - 1];
    const restM = lengthM - pathOf(end.road).lengthM;
    if (restM < LEAST_REST_M || farEnd(end).node.ends.length !== 2) return starts;
    starts.push({ end: otherEndAt(farEnd(end)), lengthM: restM });
  }
}

/** Nothing if the road is hardly longer. An arc is never cut, since its chords would then be others. */
function cutShort({ road, atTo }: NetworkEnd, leastM: number): { road: Road; node: WorldNode } | undefined {
  const outward = atTo ? pathOf(road).reversed() : pathOf(road);
  const last = outward.startsM.findLastIndex((startM) => startM < leastM);
  const piece = outward.pieces[last];
  const lengthM = sharpestOf(piece) === 0 ? leastM : outward.startsM[last] + piece.lengthM;
  if (lengthM > outward.lengthM - LEAST_REST_M) return undefined;
  const kept = outward.slice(0, lengthM);
  const stub: Road = {
    ...road.stored,
    [atTo ? 'from' : 'to']: `${road.id}\ncut`,
    via: road.stored.via?.filter((via) => distance(via, kept.at(kept.nearest(via))) < ON_ROAD_M),
    arcs: arcsOf(atTo ? kept.reversed() : kept, 12),
  };
  return { road: stub, node: { x: kept.end.x, z: kept.end.z } };
}
