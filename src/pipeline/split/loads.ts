// Guesses from a world file how many triangles its build will have, and where. The figures are those of real towns.

import { between } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Load } from './regions.ts';

const TRIANGLES = { aMetre: 2, aJunction: 300, aBuilding: 60, aMetreOfLots: 12 };
const STEP_M = 256;

/** Those of roads and buildings. The ground's are not known before it is planned. */
export function* loadsOf({ nodes, roads, buildings = {}, blocks, settlements }: World): Generator<Load> {
  const hasLots = settlements !== undefined || (blocks?.fill ?? 'none') !== 'none' || blocks?.at !== undefined;
  const aMetre = TRIANGLES.aMetre + (hasLots ? TRIANGLES.aMetreOfLots : 0);
  for (const { x, z } of Object.values(nodes)) yield { x, z, triangles: TRIANGLES.aJunction };
  for (const { from, to, via = [] } of Object.values(roads)) {
    const line = [nodes[from], ...via, nodes[to]];
    for (let i = 1; i < line.length; i++) {
      const lengthM = distance(line[i - 1], line[i]);
      const steps = Math.ceil(lengthM / STEP_M);
      for (let step = 0.5; step < steps; step++) {
        const { x, z } = between(line[i - 1], line[i], step / steps);
        yield { x, z, triangles: (aMetre * lengthM) / steps };
      }
    }
  }
  for (const { outline } of Object.values(buildings)) {
    yield { x: outline[0][0], z: outline[0][1], triangles: TRIANGLES.aBuilding };
  }
}
