import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { crossing, distancesAlong } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Fault, KeyPath } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';
import type { Outline } from '../schema/land-use.ts';
import type { World } from '../schema/world.ts';
import { km } from './sizes.ts';

interface NamedPolyline {
  path: KeyPath;
  points: readonly Point[];
}

const pointsOf = (outline: Outline) => outline.map(([x, z]) => ({ x, z }));

function* landforms({ terrain }: World): Generator<NamedPolyline> {
  if (!terrain) return;
  for (const [id, { points }] of Object.entries(('cliffs' in terrain && terrain.cliffs) || {})) {
    yield { path: ['terrain', 'cliffs', id], points };
  }
  if (terrain.kind !== 'implied') return;
  for (const [id, points] of Object.entries(terrain.ridges ?? {})) yield { path: ['terrain', 'ridges', id], points };
  for (const [id, spot] of Object.entries(terrain.spots ?? {}))
    yield { path: ['terrain', 'spots', id], points: [spot] };
}

function* thingsOnGround(world: World): Generator<NamedPolyline> {
  for (const [id, { from, to, via = [] }] of Object.entries(world.roads)) {
    const ends = [from, to].filter((node) => Object.hasOwn(world.nodes, node)).map((node) => world.nodes[node]);
    yield { path: ['roads', id], points: [...ends, ...via] };
  }
  for (const [id, { points }] of Object.entries(world.ribbons ?? {})) yield { path: ['ribbons', id], points };
  for (const key of ['buildings', 'areas'] as const) {
    for (const [id, { outline }] of Object.entries(world[key] ?? {}))
      yield { path: [key, id], points: pointsOf(outline) };
  }
  for (const key of ['places', 'rows'] as const) {
    for (const [id, entry] of Object.entries<{ outline?: Outline; line?: Outline }>(world[key] ?? {}))
      yield { path: [key, id], points: pointsOf(entry.outline ?? entry.line ?? []) };
  }
  for (const [id, { x, z }] of Object.entries(world.objects ?? {})) {
    if (x !== undefined && z !== undefined) yield { path: ['objects', id], points: [{ x, z }] };
  }
  yield* landforms(world);
}

function* spanFaults(world: World): Generator<Fault> {
  if (['none', 'banks', 'model'].includes(world.terrain?.kind ?? 'banks')) return;
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { path, points } of thingsOnGround(world)) {
    const box = boxOf(points);
    [minX, minZ] = [Math.min(minX, box.minX), Math.min(minZ, box.minZ)];
    [maxX, maxZ] = [Math.max(maxX, box.maxX), Math.max(maxZ, box.maxZ)];
    const spanM = Math.max(maxX - minX, maxZ - minZ);
    if (spanM <= LIMITS.groundSpanM) continue;
    const cause = `To lie under this the ground must be ${km(spanM, LIMITS.groundSpanM)} across, beyond the limit of ${km(LIMITS.groundSpanM)}.`;
    yield { path, cause, cure: 'Check that coordinates are in metres, and all from one origin.' };
    return;
  }
}

function* landformFaults(world: World): Generator<Fault> {
  let lengthM = 0;
  for (const { path, points } of landforms(world)) {
    lengthM += distancesAlong(points).at(-1) ?? 0;
    if (lengthM <= LIMITS.landformLengthM) continue;
    const cause = `With this, the cliffs and ridges add up to ${km(lengthM, LIMITS.landformLengthM)}, beyond the limit of ${km(LIMITS.landformLengthM)}.`;
    yield { path, cause, cure: 'Check that coordinates are in metres, or take the ground from a heightmap.' };
    return;
  }
}

/**
 * Whether an outline crosses itself too often. A few crossings are mended, but corners in no order cross by the
 * million.
 */
function isScribble(rings: readonly Outline[]): boolean {
  const corners = rings.reduce((sum, ring) => sum + ring.length, 0);
  if (corners ** 2 / 2 <= LIMITS.outlineCrossings) return false;
  const edges = rings.map(pointsOf).flatMap((ring) => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]));
  const index = new BoxIndex(edges, boxOf);
  let meetings = 0;
  for (const edge of edges) {
    for (const [from, to] of index.within(boxOf(edge))) {
      if (crossing(edge[0], edge[1], from, to)?.every((share) => share > 1e-9 && share < 1 - 1e-9)) meetings++;
    }
    // Each crossing is met from both of its edges.
    if (meetings > 2 * LIMITS.outlineCrossings) return true;
  }
  return false;
}

function* scribbleFaults(world: World): Generator<Fault> {
  for (const key of ['buildings', 'areas', 'scatters', 'places'] as const) {
    for (const [id, { outline = [], holes = [] }] of Object.entries(world[key] ?? {})) {
      if (!isScribble([outline, ...holes])) continue;
      const cause = `The outline crosses itself more often than the limit of ${LIMITS.outlineCrossings} times.`;
      yield { path: [key, id, 'outline'], cause, cure: 'List its corners in order, round the edge.' };
    }
  }
}

/** Yields a fault where the ground, or what is drawn on it, is so large or tangled that building it would seem to hang. */
export function* landFaults(world: World): Generator<Fault> {
  yield* spanFaults(world);
  yield* landformFaults(world);
  yield* scribbleFaults(world);
}
