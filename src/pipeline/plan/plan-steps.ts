import { planLayout, type RoadPlan } from '../../roads/lay-out-roads.ts';
import { groundOf } from '../../scenery/terrain/ground.ts';
import type { BuildContext, Steps } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';

export type Plan = RoadPlan & { files: BuildContext['files'] };

// biome-ignore lint/correctness/useYield: the plan is not yet made by jobs
export function* planSteps(world: World, { files }: BuildContext, _last?: Plan): Steps<Plan> {
  return { ...planLayout(world, groundOf(world, files)), files };
}
