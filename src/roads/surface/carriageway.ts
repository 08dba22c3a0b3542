import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { memoized } from '../../core/collections/memoized.ts';
import { type Pose, shifted } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/ranges.ts';
import { covering } from '../plan/ranges.ts';
import type { Seat } from '../plan/run-plan.ts';
import type { Reach, Run } from '../run.ts';
import { crownAt } from './crown.ts';
import { type Face, linkEdges, type SurfacePoint } from './face.ts';
import { patchFace } from './patch-face.ts';
import { PatchSurface } from './patch-surface.ts';
import type { Patch } from './patches.ts';
import { Sweep, sweptHeightAt } from './swept-faces.ts';

/** A length of a run that lies all in one patch, or in none. */
export interface Portion extends Reach {
  patch?: Patch;
}

const HALF_TRACK_M = 0.75;
const ABSENT: Patch = { id: '', reaches: [], junctions: [], turns: new Map(), region: [], mouths: [] };

/** All that is driven on: the faces, and their heights for whatever must lie on them. */
export class Carriageway {
  #faces: Face[] | undefined;
  readonly #sweepOf = memoized((free: Portion) => new Sweep(free));
  readonly #portions = new Map<Run, Portion[]>();
  readonly #surfaces = new Map<Patch, PatchSurface>();

  /** `patched` has the lengths of each run that lie in patches. Where a patch is not among `patches`, no surface is made. */
  constructor(patched: ReadonlyMap<Run, readonly Range[]>, patches: readonly Patch[], isDraft: boolean) {
    const atHand = groupBy(
      patches.flatMap((patch) => patch.reaches.map((reach) => ({ patch, ...reach }))),
      (reach) => reach.run,
    );
    for (const [run, ranges] of patched) {
      const own = new Map(atHand.get(run)?.map((portion) => [portion.fromM, portion]));
      const portions = portionsOf(
        run,
        ranges.map((range) => own.get(range.fromM) ?? { run, patch: ABSENT, ...range }),
      );
      this.#portions.set(run, portions);
    }
    const rowAt = (run: Run, alongM: number) => this.#rowAt(run, alongM);
    for (const patch of patches) {
      if (patch.region.length > 0) this.#surfaces.set(patch, new PatchSurface(patch, rowAt, isDraft));
    }
  }

  /** They are made when they are first asked for, since lanes need none. */
  get faces(): Face[] {
    if (this.#faces) return this.#faces;
    const free = flattened(this.#portions.values(), (portions) => portions.filter(({ patch }) => !patch));
    this.#faces = flattened(free, (portion) => this.#sweepOf(portion).faces());
    for (const [patch, surface] of this.#surfaces) this.#faces.push(patchFace(patch, surface));
    linkEdges(this.#faces);
    return this.#faces;
  }

  #rowAt(run: Run, alongM: number): SurfacePoint[] | undefined {
    const isAt = (endM: number) => endM === alongM || (run.isClosed && Math.abs(endM - alongM) === run.lengthM);
    const free = this.portionsOf(run).findLast(({ patch, fromM, toM }) => !patch && (isAt(fromM) || isAt(toM)));
    return free && this.#sweepOf(free).endRow(isAt(free.toM));
  }

  /** They cover the run, in order. */
  portionsOf(run: Run): readonly Portion[] {
    return this.#portions.get(run) ?? [];
  }

  surfaceOf(patch: Patch | undefined): PatchSurface | undefined {
    return patch && this.#surfaces.get(patch);
  }

  /** For a car that faces along the run. */
  seatOnRun(run: Run, alongM: number, rightM: number): Seat {
    const portion = covering(this.portionsOf(run), alongM);
    const surface = this.surfaceOf(portion.patch);
    if (surface) return seatOn(surface, run.poseAt(alongM, rightM));
    const crown = crownAt(portion, alongM);
    const fall = crown * Math.max(-1, Math.min(1, (rightM - run.shiftAt(alongM)) / HALF_TRACK_M));
    return {
      y: sweptHeightAt(run, alongM, rightM, crown),
      crossSlope: run.verticalProfile.crossSlopeAt(alongM) - fall,
    };
  }
}

export function seatOn(surface: PatchSurface, pose: Pose): Seat {
  const left = surface.heightAt(shifted(pose, 0, -HALF_TRACK_M));
  const right = surface.heightAt(shifted(pose, 0, HALF_TRACK_M));
  return { y: surface.heightAt(pose), crossSlope: (right - left) / (2 * HALF_TRACK_M) };
}

function portionsOf(run: Run, taken: Portion[]): Portion[] {
  const portions: Portion[] = [];
  const freeUpTo = (toM: number) => {
    const fromM = portions.at(-1)?.toM ?? 0;
    if (toM > fromM) portions.push({ run, fromM, toM });
  };
  for (const portion of taken) {
    freeUpTo(portion.fromM);
    portions.push(portion);
  }
  freeUpTo(run.lengthM);
  return portions;
}
