// Builds a world a region at a time, for `build --split`, and for `check` of a world too large to hold.

import { setFlagsFromString } from 'node:v8';
import { WorkerError } from '../core/workers/worker-error.ts';
import { type BuiltRegion, RegionBuilder } from '../pipeline/split/region-builder.ts';
import type { SplitRegion } from '../pipeline/split/regions.ts';
import { type SplitPlan, splitPlanSteps } from '../pipeline/split/split-plan.ts';
import { onStage } from './build-input.ts';
import type { BuildThreads } from './build-threads.ts';
import { progressMeter } from './io/messages.ts';
import type { Input } from './load-input.ts';

/** Left to itself, V8 lets a heap grow to as much as four times what it holds before it collects. */
const HEAP_SLACK_PERCENT = 25;

export function planRegions({ world, files }: Input, threads: BuildThreads): Promise<SplitPlan> {
  setFlagsFromString(`--heap-growing-percent=${HEAP_SLACK_PERCENT}`);
  const context = threads.contextOf(world, files);
  return threads.run(splitPlanSteps(world, context, { onStage }), context);
}

/** A few regions are under way at once, so that no worker waits for another. `take` must let go of what it is given. */
export async function buildRegions(
  plan: SplitPlan,
  regions: readonly SplitRegion[],
  threads: BuildThreads,
  take: (built: BuiltRegion, region: SplitRegion, priority: number) => unknown,
): Promise<void> {
  const builder = new RegionBuilder(plan, regions);
  const advance = progressMeter(
    'region',
    regions.map(({ triangles }) => triangles),
  );
  const waiting = regions.entries();
  let failure: { error: unknown } | undefined;
  async function buildOne(turn: number, region: SplitRegion): Promise<void> {
    await take(await builder.build(region, (steps) => threads.run(steps, plan.context, -turn)), region, -turn);
    advance(region.triangles);
  }
  async function buildInTurn(): Promise<void> {
    for (const [turn, region] of waiting) {
      if (failure) return;
      await buildOne(turn, region).catch((error) => (failure ??= { error }));
    }
  }
  // All end before a failure is told, so that nothing is written after it.
  await Promise.all(Array.from({ length: Math.max(1, threads.workers) }, buildInTurn));
  if (!failure) return;
  if (!(failure.error instanceof WorkerError)) throw failure.error;
  throw new WorkerError(
    `${failure.error.message}.\nRun the same command to go on, with fewer --workers if memory is short.`,
  );
}
