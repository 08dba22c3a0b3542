import { boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { RoadLayout } from '../lay-out-roads.ts';
import { PartSet } from '../part-set.ts';
import { Cover } from '../roadside/cover.ts';
import type { Roadside } from '../roadside/roadside.ts';
import type { Face } from '../surface/face.ts';
import { addDeck } from './decks.ts';
import { addPiers } from './piers.ts';
import { addTunnelLights } from './tunnel-lights.ts';
import { addTunnel } from './tunnels.ts';

type HeightAt = (x: number, z: number) => number | undefined;

/** With no ground to stand on, a pier ends at the lowest road this near, and is at least this long. */
export const NEAR_M = 80;
const LEAST_PIER_M = 5;

/** Decks with their piers, and tunnels with their portals. */
export function buildStructures(
  { world, carriageway }: RoadLayout,
  roadside: Roadside,
  heightAt: HeightAt,
): MeshPart[] {
  const structures = new Map<Face, PartSet>();
  const meshOf = (face: Face, material = 'concrete') => {
    const parts = structures.get(face) ?? new PartSet(face.part.owner);
    structures.set(face, parts);
    return parts.mesh('structure', material);
  };
  const decks = carriageway.faces.filter((face) => face.level === 'deck');
  for (const face of decks) addDeck(meshOf(face), face, roadside);
  for (const face of carriageway.faces.filter(({ level }) => level === 'tunnel')) {
    addTunnel(meshOf(face), face, roadside);
    for (const edge of face.edges) addTunnelLights(meshOf(face, 'tint'), roadside.along(edge).rows);
  }
  if (decks.length > 0) {
    const planeY = world.terrain?.kind === 'banks' ? world.terrain.groundY : undefined;
    const groundAt = (point: Point, deckY: number) =>
      heightAt(point.x, point.z) ??
      planeY ??
      roadside.room.within(boxOf([point], NEAR_M)).reduce((y, { a }) => Math.min(y, a.y), deckY - LEAST_PIER_M);
    addPiers(decks, { groundAt, cover: new Cover(carriageway.faces, roadside) }, meshOf);
  }
  return [...structures.values()].flatMap((parts) => parts.finish());
}
