import type { AnyStage, BuildContext } from '../../world/built/jobs.ts';

export type StageTasks = Record<string, (inputs: unknown[]) => unknown[]>;

/**
 * The worker's side of a `Scheduler`: a task for each stage, which makes one batch. The run's context is the worker's
 * setup, as in `serveTasks(port, (context) => stageTasks(STAGES, context))`. Outputs are copied and not moved, since
 * they may share buffers with what a stage keeps.
 */
export const stageTasks = (stages: readonly AnyStage[], context: BuildContext): StageTasks =>
  Object.fromEntries(stages.map((stage) => [stage.name, (inputs) => stage.make(inputs as never[], context)]));
