import { lanesOfUnits } from '../../roads/lanes/lane-graph.ts';
import type { RoadLayout } from '../../roads/lay-out-roads.ts';
import { layOut } from '../../roads/lay-out-roads.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { contextOf, runSteps } from '../../world/built/jobs.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { World } from '../../world/document/schema/world.ts';
import { planSteps } from '../plan/plan-steps.ts';
import { patchSteps } from './patch-steps.ts';

/** All the roads of a world in one layout, with their lanes. */
export interface WorldLayout extends RoadLayout {
  world: World;
  graph: LaneGraph;
}

/** The surfaces and lanes that a build would have, without roadsides or scenery. */
export function layOutRoads(world: World, files?: WorldFiles): WorldLayout {
  const context = contextOf(world, files);
  const { runs, index } = runSteps(planSteps(world, context), context);
  const patches = runSteps(
    patchSteps(
      [...runs.values()].map(({ plan }) => plan),
      index,
    ),
    context,
  );
  const layout = layOut(patches.runs, patches.patches, context.settings);
  const units = lanesOfUnits(layout, [...layout.runs, ...layout.patches]);
  const [lanes, junctions] = [units.flatMap((unit) => unit.lanes), units.flatMap((unit) => unit.junctions)];
  return { ...layout, world, graph: { driveOn: world.driveOn ?? 'right', lanes, junctions } };
}
