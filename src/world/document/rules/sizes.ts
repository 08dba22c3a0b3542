import { distancesAlong } from '../../../core/geometry/polyline.ts';
import { distance } from '../../../core/geometry/vector.ts';
import { type Fault, quote } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';
import type { Road } from '../schema/road.ts';
import type { World } from '../schema/world.ts';

/** Writes a length in whole kilometres, or to the metre where a length past `limitM` would read as that limit. */
export function km(lengthM: number, limitM = -Infinity): string {
  const isNearLimit = lengthM - limitM < 500;
  return `${(isNearLimit ? Math.ceil(lengthM) / 1000 : Math.round(lengthM / 1000)).toLocaleString('en-US')} km`;
}

function roughLengthM({ nodes }: World, road: Road): number {
  const points = [nodes[road.from], ...(road.via ?? []), nodes[road.to]];
  let lengthM = 0;
  for (let i = 1; i < points.length; i++) lengthM += distance(points[i - 1], points[i]);
  return Math.max(lengthM, road.arcs?.pieces.reduce((sum, piece) => sum + piece.lengthM, 0) ?? 0);
}

function* ribbonFaults({ ribbons = {} }: World): Generator<Fault> {
  let [allM, dashes] = [0, 0];
  for (const { points, closed, bands = [] } of Object.values(ribbons)) {
    const lengthM = distancesAlong(closed ? [...points, points[0]] : points).at(-1) ?? 0;
    // A road longer than the limit is not counted, since the build leaves it out with an error.
    if (lengthM > LIMITS.roadLengthM) continue;
    allM += lengthM * (1 + bands.length);
    for (const { dashM = Infinity } of bands) dashes += lengthM / dashM;
  }
  if (allM > LIMITS.ribbonLengthM) {
    const cause = `The ribbons and their bands add up to ${km(allM, LIMITS.ribbonLengthM)}, beyond the limit of ${km(LIMITS.ribbonLengthM)}.`;
    yield { path: ['ribbons'], cause, cure: 'Split the world into several.' };
  } else if (dashes > LIMITS.dashes) {
    const cause = `The bands have more dashes than the limit of ${LIMITS.dashes.toLocaleString('en-US')}.`;
    yield { path: ['ribbons'], cause, cure: 'Make "dashM" longer.' };
  }
}

/** Yields a fault for anything so large that building it would seem to hang. */
export function* sizeFaults(world: World): Generator<Fault> {
  const arms = new Map<string, number>();
  let networkM = 0;
  for (const [id, road] of Object.entries(world.roads)) {
    if (!Object.hasOwn(world.nodes, road.from) || !Object.hasOwn(world.nodes, road.to)) continue;
    for (const node of [road.from, road.to]) arms.set(node, (arms.get(node) ?? 0) + 1);
    const lengthM = roughLengthM(world, road);
    if (lengthM <= LIMITS.roadLengthM) {
      networkM += lengthM;
      continue;
    }
    yield {
      path: ['roads', id],
      cause: `The road from node ${quote(road.from)} to node ${quote(road.to)} is ${km(lengthM, LIMITS.roadLengthM)} long, beyond the limit of ${km(LIMITS.roadLengthM)}.`,
      cure: 'Check that coordinates are in metres, or split the road with nodes.',
    };
  }
  if (networkM > LIMITS.networkLengthM) {
    const cause = `The roads add up to ${km(networkM, LIMITS.networkLengthM)}, beyond the limit of ${km(LIMITS.networkLengthM)}.`;
    yield { path: ['roads'], cause, cure: 'Split the world into several.' };
  }
  yield* ribbonFaults(world);
  for (const [id, count] of arms) {
    if (count <= LIMITS.arms) continue;
    const cause = `${count} roads meet at node ${quote(id)}, beyond the limit of ${LIMITS.arms}.`;
    yield { path: ['nodes', id], cause, cure: 'Spread them over several junctions, or round a roundabout.' };
  }
}
