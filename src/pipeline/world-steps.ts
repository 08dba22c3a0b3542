// Takes a world, and gives all that it yields. The stages, in order:
//   plan      alignments, setbacks and heights of the roads
//   roads     surfaces, roadsides, paint and lanes
//   terrain   the ground round the roads' footprint
//   fittings  props and piers, which stand on that ground
//   ribbons   free slabs along splines
//   blocks    buildings and plants
//   check     a test drive of every lane
// Each stage hands rounds of jobs to whoever runs the steps: `buildWorld`, or a `Scheduler`. A split build runs the
// same stages a region at a time (`split/`).

import { ribbonSteps } from '../roads/ribbons/build-ribbons.ts';
import { blockSteps } from '../scenery/blocks/block-steps.ts';
import { checkMaterials } from '../scenery/materials/resolve-material.ts';
import { batchProps } from '../scenery/props/place-props.ts';
import { terrainSteps } from '../scenery/terrain/build-terrain.ts';
import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import type { BuildContext, Steps } from '../world/built/jobs.ts';
import type { PropBatch, PropInstance } from '../world/built/mesh.ts';
import type { World } from '../world/document/schema/world.ts';
import { checkSteps, errorsOf } from './check/check-built.ts';
import type { Plan } from './plan/plan.ts';
import { planSteps } from './plan/plan-steps.ts';
import { fittingSteps } from './roads/fitting-steps.ts';
import { type BuiltRoads, roadSteps } from './roads/road-steps.ts';
import { buriedRibbons, modelsIn, unseenIn } from './unseen.ts';

/** A finished world, and what later builds and drafts go on from. */
export interface Finished {
  built: BuiltWorld;
  plan: Plan;
  roads: BuiltRoads;
}

/** With `last`, only the roads round what has changed are planned again. */
export function* worldSteps(
  world: World,
  context: BuildContext,
  { check = true, onStage, last }: Omit<BuildOptions, 'files'> & { last?: Finished },
): Steps<Finished> {
  const { files } = context;
  const timingsMs: BuiltWorld['timingsMs'] = {};
  function* stage<Result>(name: string, steps: Steps<Result>): Steps<Result> {
    onStage?.(name);
    const startMs = performance.now();
    const result = yield* steps;
    timingsMs[name] = Math.round(performance.now() - startMs);
    return result;
  }

  checkMaterials(world, files);
  const plan = yield* stage('plan', planSteps(world, context, last?.plan));
  const roads = yield* stage('roads', roadSteps(plan, last?.roads));
  const { footprint, driveOn, lanes, junctions } = roads;
  const terrain = yield* stage('terrain', terrainSteps({ world, context, footprint }));
  const fittings = yield* stage('fittings', fittingSteps(roads, terrain));
  const ribbons = yield* stage('ribbons', ribbonSteps(world));
  const blocks = yield* stage('blocks', blockSteps({ world, files, footprint, lanes, terrain }));
  const batches = [...batchProps(fittings.props, world, files), ...blocks.props];
  const built: BuiltWorld = {
    world,
    files,
    footprint,
    driveOn,
    lanes,
    junctions,
    parts: roads.parts.concat(fittings.parts, ribbons.parts, terrain.parts, blocks.parts),
    props: batches.map((batch) => last?.built.props.find((old) => isSameBatch(old, batch)) ?? batch),
    diagnostics: [roads, ribbons, terrain, blocks].flatMap(({ diagnostics }) => diagnostics),
    timingsMs,
  };
  const seen = { buried: buriedRibbons(built, terrain.heightAt), models: modelsIn(batches) };
  built.diagnostics = built.diagnostics.concat(unseenIn(world, { diagnostics: built.diagnostics, ...seen }));
  const faults = check ? yield* stage('check', checkSteps(built)) : [];
  built.diagnostics = built.diagnostics.concat(errorsOf(faults, built.diagnostics));
  return { built, plan, roads };
}

const isSameInstance = (a: PropInstance, b: PropInstance) =>
  a === b || (a.headingRad === b.headingRad && a.scale === b.scale && a.at.every((v, axis) => v === b.at[axis]));

const isSameBatch = (a: PropBatch, b: PropBatch) =>
  a.model === b.model &&
  (a.glb ?? a.meshes) === (b.glb ?? b.meshes) &&
  a.instances.length === b.instances.length &&
  a.instances.every((instance, i) => isSameInstance(instance, b.instances[i]));
