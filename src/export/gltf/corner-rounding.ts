import type { Point } from '../../core/geometry/vector.ts';
import type { TriangleSet } from './tiles.ts';

const FLOAT32_STEPS = 2 ** 24;
/** Within this of a tile's origin, float32 holds every step of the fine grid, which is 0.03 mm. */
const FINE_REACH_M = 512;
const FINE_STEPS_PER_M = FLOAT32_STEPS / FINE_REACH_M;

const onFineGrid = (valueM: number) => Math.round(valueM * FINE_STEPS_PER_M) / FINE_STEPS_PER_M;

/**
 * Rounds x and z in world space to values that float32 holds exactly from the origin of every tile that uses them.
 * Left to itself float32 would round a shared corner one way in each tile, and open a crack between the two.
 */
export class CornerRounding {
  /** The coarser steps of those coordinates that a long triangle carries far from its tile. */
  readonly #stepsM = new Map<number, number>();

  /** Every piece must be admitted before anything is rounded. */
  admit({ mesh: { positions }, indices }: TriangleSet, origin: Point): void {
    for (let i = 0; i < indices.length; i++) {
      this.#admit(positions[indices[i] * 3], origin.x);
      this.#admit(positions[indices[i] * 3 + 2], origin.z);
    }
  }

  round(valueM: number): number {
    const fineM = onFineGrid(valueM);
    const stepM = this.#stepsM.size > 0 ? this.#stepsM.get(fineM) : undefined;
    return stepM === undefined ? fineM : Math.round(fineM / stepM) * stepM;
  }

  #admit(valueM: number, originM: number): void {
    const awayM = Math.abs(valueM - originM);
    if (awayM <= FINE_REACH_M) return;
    let reachM = FINE_REACH_M;
    while (reachM < awayM) reachM *= 2;
    const fineM = onFineGrid(valueM);
    this.#stepsM.set(fineM, Math.max(reachM / FLOAT32_STEPS, this.#stepsM.get(fineM) ?? 0));
  }
}
