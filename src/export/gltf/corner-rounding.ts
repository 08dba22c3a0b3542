import { boxOfPositions } from '../../core/geometry/loops.ts';
import type { Mesh } from '../../world/built/mesh.ts';

const FLOAT32_STEPS = 2 ** 24;
/** The widest tile for any corners. Within this of its origin, float32 holds every step of the fine grid, 0.12 mm. */
export const EXACT_TILE_M = 2048;
const FINE_STEPS_PER_M = FLOAT32_STEPS / EXACT_TILE_M;

const onFineGrid = (valueM: number) => Math.floor(valueM * FINE_STEPS_PER_M + 0.5) / FINE_STEPS_PER_M;

/** The steps of those coordinates that a long triangle may carry too far from its tile for the fine grid. */
export type CoarseSteps = ReadonlyMap<number, number>;

/** They depend on the triangles alone, and not on their tiles, so the regions of a split build agree on them. */
export function coarseStepsOf(meshes: Iterable<Mesh>): CoarseSteps {
  const stepsM = new Map<number, number>();
  for (const { positions: p, indices } of meshes) {
    const { minX, minZ, maxX, maxZ } = boxOfPositions(p);
    if (Math.max(maxX - minX, maxZ - minZ) <= EXACT_TILE_M / 2) continue;
    for (let i = 0; i < indices.length; i++) {
      const first = i - (i % 3);
      for (let axis = 0; axis <= 2; axis += 2) {
        const sumM = p[indices[first] * 3 + axis] + p[indices[first + 1] * 3 + axis] + p[indices[first + 2] * 3 + axis];
        const valueM = p[indices[i] * 3 + axis];
        const awayM = Math.abs(valueM - sumM / 3) + EXACT_TILE_M / 2;
        if (!(awayM > EXACT_TILE_M && awayM < Infinity)) continue;
        const fineM = onFineGrid(valueM);
        stepsM.set(fineM, Math.max(2 ** Math.ceil(Math.log2(awayM)) / FLOAT32_STEPS, stepsM.get(fineM) ?? 0));
      }
    }
  }
  return stepsM;
}

/**
 * Rounds x and z in world space to values that float32 holds exactly from the origin of every tile that uses them.
 * Left to itself float32 would round a shared corner one way in each tile, and open a crack between the two.
 */
export class CornerRounding {
  readonly #stepsM: CoarseSteps | undefined;

  constructor(stepsM?: CoarseSteps) {
    this.#stepsM = stepsM?.size ? stepsM : undefined;
  }

  round(valueM: number): number {
    const fineM = onFineGrid(valueM);
    const stepM = this.#stepsM?.get(fineM);
    return stepM === undefined ? fineM : Math.round(fineM / stepM) * stepM;
  }
}
