import { InputError } from '../../../core/input/input-error.ts';
import { createLandscape, type Landscape } from '../../../generate/node-graph/landscape.ts';
import { figure } from '../../../generate/node-graph/limits.ts';
import { registeredNodeTypes } from '../../../generate/node-graph/nodes/registered.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import { graphFiles } from '../../../world/document/named-files.ts';
import type { GraphTerrain } from '../../../world/document/schema/terrain.ts';
import type { Field } from '../land/field.ts';
import { sceneryOf } from './scenery.ts';

/** Every sample of the ground is made, so the time grows with the area. */
const MOST_KM2 = 400;
const M2_PER_KM2 = 1e6;

/** Roads, ground and plants all ask for the landscape, and an editor asks at every change. */
let last: { recipe: string; sources: unknown[]; landscape: Landscape } | undefined;

export function landscapeOfTerrain({ graph, seed }: GraphTerrain, files: WorldFiles): Landscape {
  const recipe = JSON.stringify([graph, seed]);
  const sources = [registeredNodeTypes(), ...graphFiles(graph).map((name) => files.get(name))];
  if (last?.recipe !== recipe || last.sources.some((own, i) => own !== sources[i])) {
    last = { recipe, sources, landscape: createLandscape(graph, { seed, files, within: ['terrain', 'graph'] }) };
  }
  return last.landscape;
}

export function graphField(terrain: GraphTerrain, files: WorldFiles): Field {
  const { ground, grading, landIn, colors, painterOn, paintWater } = sceneryOf(landscapeOfTerrain(terrain, files));
  return {
    heightAt: ground.heightAt,
    shores: {
      grading,
      dryHeightAt: ground.heightAt,
      waterToCrossAt: (x, z) => ground.waterAt?.(x, z),
      landIn,
      checkBounds(box) {
        const km2 = ((box.maxX - box.minX) * (box.maxZ - box.minZ)) / M2_PER_KM2;
        if (km2 <= MOST_KM2) return;
        const cause = `The ground would cover ${figure(km2)} km², beyond the limit of ${MOST_KM2} for a graph.`;
        throw new InputError({ place: 'terrain', cause, cure: 'Make the world smaller, or bake it in chunks.' });
      },
      colors: () => colors,
      painterOn,
      paintWater,
    },
  };
}
