// Takes the plans of some runs and patches, and gives the surfaces that are driven on and the lanes that lie on them.
// 1. What no patch takes of a run is swept from cross-section to cross-section.
// 2. Each patch is triangulated (constrained Delaunay), and lifted as a thin plate that meets every mouth in height and slope.
// 3. Lanes take their heights from these faces, and each junction finds where its lanes conflict.

import type { Settings } from '../world/built/jobs.ts';
import type { PlannedJunction } from './junctions/planned-junction.ts';
import type { PlannedTurn } from './junctions/turns.ts';
import type { Range } from './plan/ranges.ts';
import type { RunPlan } from './plan/run-plan.ts';
import type { Run } from './run.ts';
import { runOf } from './run.ts';
import { Carriageway } from './surface/carriageway.ts';
import type { Face } from './surface/face.ts';
import type { Patch, PatchPlan } from './surface/patches.ts';
import { openPatch } from './surface/patches.ts';

/** A run, and the lengths of it that lie in patches, whether or not those are at hand. */
export interface PatchedRun {
  plan: RunPlan;
  patched: readonly Range[];
}

/** The unit in which roads are built and remembered. */
export type RoadUnit = Run | Patch;

/** Roads, resolved. Meshes, paint, props and lanes all read this, which is why they agree. */
export interface RoadLayout {
  settings: Settings;
  runs: Run[];
  patches: Patch[];
  turns: Map<PlannedJunction, PlannedTurn[]>;
  carriageway: Carriageway;
}

/** `runs` are in order of id, and include all those of the patches. */
export function layOut(
  runs: readonly PatchedRun[],
  plans: readonly PatchPlan[],
  settings: Settings,
  { isDraft = false } = {},
): RoadLayout {
  const named = new Map(runs.map(({ plan }) => [plan.horizontal.id, runOf(plan)]));
  const patches = plans.map((plan) => openPatch(plan, (id) => named.get(id) as Run));
  return {
    settings,
    runs: [...named.values()],
    patches,
    turns: new Map(patches.flatMap(({ turns }) => [...turns])),
    carriageway: new Carriageway(new Map(runs.map(({ plan, patched }) => [runOf(plan), patched])), patches, isDraft),
  };
}

export const roadUnitOf = (face: Face): RoadUnit => face.patch ?? face.reaches[0].run;
