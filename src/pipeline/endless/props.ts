import { groupBy } from '../../core/collections/group-by.ts';
import { propBatch } from '../../scenery/props/models/index.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import type { Lod } from './chunk.ts';

/** At the distance of each level, a lower prop would be a pixel or two. */
const LEAST_HEIGHT_M: Record<Lod, number> = { 0: 0, 1: 2, 2: 4 };

function isSeen({ meshes }: PropBatch, lod: Lod): boolean {
  return meshes.some(({ positions }) => positions.some((value, i) => i % 3 === 1 && value >= LEAST_HEIGHT_M[lod]));
}

/** One batch for each model that shows at a level of detail. */
export function batchesFor(props: readonly PlacedProp[], lod: Lod): PropBatch[] {
  const batches = [...groupBy(props, ({ model }) => model)].map(([model, own]) => {
    const instances = own.map(({ instance }) => instance);
    return propBatch(model, instances);
  });
  return batches.filter((batch) => isSeen(batch, lod));
}
