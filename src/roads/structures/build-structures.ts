// Takes a face that is off the ground, and its roadside. A deck gets an underside, fascias and parapets, and a tunnel its
// lining, shell, lights and portals. Piers need the ground, so `piers.ts` first finds their places, and raises them later.

import type { MeshPart } from '../../world/built/mesh.ts';
import { PartSet } from '../part-set.ts';
import type { Roadside } from '../roadside/roadside.ts';
import type { Face } from '../surface/face.ts';
import { addDeck } from './decks.ts';
import { addTunnelLights } from './tunnel-lights.ts';
import { addTunnel } from './tunnels.ts';

export function buildStructure(face: Face, roadside: Roadside): MeshPart[] {
  const parts = new PartSet(face.part.owner);
  if (face.level === 'deck') addDeck(parts.mesh('structure', 'concrete'), face, roadside);
  if (face.level === 'tunnel') {
    addTunnel(parts.mesh('structure', 'concrete'), face, roadside);
    for (const edge of face.edges) addTunnelLights(parts.mesh('structure', 'tint'), roadside.along(edge).rows);
  }
  return parts.finish();
}
