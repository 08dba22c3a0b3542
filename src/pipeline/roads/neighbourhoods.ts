// What each run and patch needs to be built: whatever lies within reach of its roadside, props and piers, and all that lies
// round a traffic island beside any of those. This decides how far an edit spreads, so it takes in no more than that.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import { overlapM } from '../../roads/plan/ranges.ts';
import type { RunPlan } from '../../roads/plan/run-plan.ts';
import { isMark, taperStations } from '../../roads/profile/laid-strips.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { bankDepthM, LEDGE_M } from '../../roads/roadside/roadside.ts';
import { BANK_RUN_PER_FALL } from '../../roads/roadside/rows.ts';
import { runOf } from '../../roads/run.ts';
import { pierReachM } from '../../roads/structures/piers.ts';
import type { PatchPlan } from '../../roads/surface/patches.ts';
import { bulksIn } from '../../scenery/props/bulk.ts';
import { modelsOf } from '../../scenery/props/variety.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { Patches } from './patch-steps.ts';
import { possibleIslands } from './possible-islands.ts';

/** A run or a patch, as plain data. */
export type PlannedUnit = PatchedRun | PatchPlan;

export interface Neighbourhood {
  /** Each list is in the order of the whole world's. The runs include all those of the patches. */
  runs: PatchedRun[];
  patches: PatchPlan[];
}

export const isRun = (unit: PlannedUnit): unit is PatchedRun => 'plan' in unit;

/** Signs and portals look this far for other roads. */
const LEAST_REACH_M = 12;
/** A pier or a prop minds the roadside of the next road, which in turn is cut short by the road beyond. */
const BEYOND_NEXT_M = 12;
/** A grandstand, or a belt of trees, reaches no farther than this beyond the roadside. */
const MARK_REACH_M = 58;

/** How wide a run's roadside is, and how far from its asphalt another road could change what it makes. */
interface Spread {
  widthM: number;
  reachM: number;
}

const spreadIn = weaklyMemoized((context: BuildContext) =>
  weaklyMemoized((plan: RunPlan) => {
    const run = runOf(plan);
    const { spans, levels, verticalProfile, strips } = run;
    const sides = spans.flatMap(({ section }) => [section.left, section.right]);
    const laid = strips.flatMap((strip) =>
      [(strip.fromM + strip.toM) / 2, ...taperStations(strip)].map((alongM) => run.roadsideAt(alongM, strip.side)),
    );
    const roadsides = [...sides.map(({ roadside }) => roadside), ...laid];
    const widthM = LEDGE_M + roadsides.reduce((mostM, roadside) => Math.max(mostM, roadsideWidthM(roadside)), 0);
    const marksM = strips.some((strip) => isMark(strip) && strip.look.kind !== 'kerb' && strip.look.kind !== 'jump')
      ? 2 * (widthM + MARK_REACH_M)
      : 0;
    const topY = verticalProfile.controls.reduce((a, b) => Math.max(a, b));
    const sideM = 2 * (widthM + BANK_RUN_PER_FALL * bankDepthM(context.settings, topY + 1));
    const rules = [...new Set(spans.flatMap(({ road }) => road.profile.props))];
    const propsM = rules.flatMap((rule) =>
      modelsOf(rule).map((model) => 2 * ((rule.offsetM ?? 1) + bulksIn(context)(model).topM)),
    );
    const hasDeck = levels.ranges.some(({ level }) => level === 'deck');
    const piersM = hasDeck ? pierReachM(context.settings) + BEYOND_NEXT_M : 0;
    return { widthM, reachM: Math.max(LEAST_REACH_M, sideM, piersM, marksM, ...propsM) };
  }),
);

/** Finds the neighbourhoods of one world's units. */
export class Neighbourhoods {
  /** The runs, and then the patches. */
  readonly units: PlannedUnit[];
  readonly #ranks: Map<PlannedUnit, number>;
  readonly #runNamed: Map<string, PatchedRun>;
  readonly #patchesOn: Map<string, { patch: PatchPlan }[]>;
  readonly #spreadOf: (plan: RunPlan) => Spread;
  readonly #index: BoxIndex<{ unit: PlannedUnit; box: Box }>;
  /** The possible islands that each unit lies round. `all` also has what lies inside. */
  readonly #islands: Map<PlannedUnit, { members: PlannedUnit[]; all: PlannedUnit[] }[]>;

  constructor({ runs, patches }: Patches, context: BuildContext) {
    this.units = [...runs, ...patches];
    this.#ranks = new Map(this.units.map((unit, i) => [unit, i]));
    this.#runNamed = new Map(runs.map((run) => [run.plan.horizontal.id, run]));
    this.#patchesOn = groupBy(
      flattened(patches, (patch) => patch.reaches.map(({ run }) => ({ run, patch }))),
      ({ run }) => run,
    );
    this.#spreadOf = spreadIn(context);
    const entries = flattened(this.units, (unit) => this.#boxesOf(unit, 'widthM').map((box) => ({ unit, box })));
    this.#index = new BoxIndex(entries, ({ box }) => box);
    const islands = possibleIslands(patches, this.#runNamed).flatMap(({ members, box }) => {
      const all = [...members, ...this.#within([box])];
      return members.map((member) => ({ member, members, all }));
    });
    this.#islands = groupBy(islands, ({ member }) => member);
  }

  of(unit: PlannedUnit): Neighbourhood {
    const near = (other: PlannedUnit) => this.#within(this.#boxesOf(other, 'reachM'));
    const painted = isRun(unit) ? [unit] : this.#runsOf(unit).filter((run) => hasLanesIn(run, unit));
    const own = painted.flatMap(({ plan }) => this.#patchesOn.get(plan.horizontal.id) ?? []).map(({ patch }) => patch);
    const beside = (this.#islands.get(unit) ?? []).flatMap(({ members }) => members.flatMap(near));
    const found = new Set([unit, ...own, ...near(unit), ...beside]);
    for (const other of [...found]) {
      for (const { all } of this.#islands.get(other) ?? []) for (const more of all) found.add(more);
    }
    for (const other of found) for (const run of this.#runsOf(other)) found.add(run);
    const inOrder = [...found].sort((a, b) => (this.#ranks.get(a) as number) - (this.#ranks.get(b) as number));
    return { runs: inOrder.filter(isRun), patches: inOrder.filter((other): other is PatchPlan => !isRun(other)) };
  }

  /**
   * Tells whether a unit's neighbourhood in an earlier world is still the same, which is far cheaper than finding it anew.
   * It is, unless it has lost a unit, a new one has come within reach, or an island is involved.
   */
  unchangedSince(earlier: Neighbourhoods): (unit: PlannedUnit, was: Neighbourhood) => boolean {
    const reachM = this.units.reduce(
      (most, unit) => (isRun(unit) ? Math.max(most, this.#spreadOf(unit.plan).reachM) : most),
      0,
    );
    const added = this.units.filter((unit) => !earlier.#ranks.has(unit));
    const reached = new Set(
      this.#within(added.flatMap((unit) => this.#boxesOf(unit, 'widthM').map((box) => grown(box, reachM)))),
    );
    const doubtful = new Set([
      ...earlier.units.filter((unit) => !this.#ranks.has(unit)),
      ...earlier.#islands.keys(),
      ...this.#islands.keys(),
    ]);
    const isDoubtful = (unit: PlannedUnit) => doubtful.has(unit);
    return (unit, { runs, patches }) => !reached.has(unit) && !runs.some(isDoubtful) && !patches.some(isDoubtful);
  }

  /** The units whose roadsides may reach into a box. */
  unitsIn(box: Box): Set<PlannedUnit> {
    return new Set(this.#within([box]));
  }

  /** Boxes that hold all that a unit makes. */
  reachOf(unit: PlannedUnit): Box[] {
    return this.#boxesOf(unit, 'reachM');
  }

  #runsOf(unit: PlannedUnit): PatchedRun[] {
    return isRun(unit) ? [unit] : unit.reaches.map(({ run }) => this.#runNamed.get(run) as PatchedRun);
  }

  #boxesOf(unit: PlannedUnit, by: keyof Spread): Box[] {
    const byM = this.#runsOf(unit).reduce((most, { plan }) => Math.max(most, this.#spreadOf(plan)[by]), 0);
    return (isRun(unit) ? unit.plan.horizontal.boxes : [unit.box]).map((box) => grown(box, byM));
  }

  #within(boxes: Box[]): PlannedUnit[] {
    return flattened(boxes, (box) => this.#index.within(box)).map(({ unit }) => unit);
  }
}

/** Whether a run's own lanes pass through a patch. Their paint there depends on what traffic meets at both its ends. */
function hasLanesIn({ plan: { horizontal } }: PatchedRun, { reaches }: PatchPlan): boolean {
  const { id, ends, alignment, isInner } = horizontal;
  const lanes = { fromM: ends[0].setbackM, toM: alignment.lengthM - ends[1].setbackM };
  return !isInner && reaches.some((reach) => reach.run === id && overlapM(reach, lanes) > 1e-6);
}
