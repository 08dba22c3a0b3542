import { buildRibbons } from '../roads/ribbons/build-ribbons.ts';
import { blockSteps } from '../scenery/blocks/block-steps.ts';
import { checkMaterials } from '../scenery/materials/resolve-material.ts';
import { batchProps } from '../scenery/props/place-props.ts';
import { terrainSteps } from '../scenery/terrain/build-terrain.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { BuildContext, Steps } from '../world/built/jobs.ts';
import type { World } from '../world/document/schema/world.ts';
import { errorsOf, findFaults } from './check/check-built.ts';
import { type Plan, planSteps } from './plan/plan-steps.ts';
import { type BuiltRoads, fittingSteps, roadSteps } from './roads/road-steps.ts';
import { unseenIn } from './unseen.ts';

/** A finished world, and what later builds and drafts go on from. */
export interface Finished {
  built: BuiltWorld;
  plan: Plan;
  roads: BuiltRoads;
}

/** The stages in order. With `last`, only the roads round what has changed are planned again. */
export function* worldSteps(
  world: World,
  context: BuildContext,
  { check = true, last }: { check?: boolean; last?: Finished },
): Steps<Finished> {
  const { files } = context;
  checkMaterials(world, files);
  const plan = yield* planSteps(world, context, last?.plan);
  const roads = yield* roadSteps(plan);
  const { footprint, driveOn, lanes, junctions } = roads;
  const terrain = yield* terrainSteps({ world, files, footprint });
  const fittings = yield* fittingSteps(roads, terrain);
  const ribbons = buildRibbons(world);
  const blocks = yield* blockSteps({ world, files, footprint, lanes, terrain });
  const built: BuiltWorld = {
    world,
    files,
    footprint,
    driveOn,
    lanes,
    junctions,
    parts: [roads, fittings, ribbons, terrain, blocks].flatMap(({ parts }) => parts),
    props: [...batchProps(fittings.props, world, files), ...blocks.props],
    diagnostics: [roads, ribbons, terrain, blocks].flatMap(({ diagnostics }) => diagnostics),
    timingsMs: {},
  };
  built.diagnostics.push(...unseenIn(built, terrain.heightAt));
  if (check) built.diagnostics.push(...errorsOf(findFaults(built), built.diagnostics));
  return { built, plan, roads };
}
