// Takes a world, and gives all that it yields. The stages, in order:
//   plan      alignments, setbacks and heights of the roads
//   roads     surfaces, roadsides, paint and lanes
//   places    car parks, yards, squares and driveways, and then footways, railways and rivers
//   terrain   the ground round all of those
//   fittings  props and piers, which stand on that ground
//   ribbons   free slabs along splines
//   objects   the world's own models, fences and walls
//   blocks    buildings and plants
//   streets   parked cars, furniture, rails and walks
//   check     a test drive of every lane
// Each stage hands rounds of jobs to whoever runs the steps: `buildWorld`, or a `Scheduler`. A split build runs the
// same stages a region at a time (`split/`).

import { flattened } from '../core/collections/group-by.ts';
import { isSame } from '../core/collections/is-same.ts';
import { ribbonSteps } from '../roads/ribbons/build-ribbons.ts';
import { blockSteps } from '../scenery/blocks/block-steps.ts';
import { checkMaterials } from '../scenery/materials/resolve-material.ts';
import { objectSteps } from '../scenery/objects/object-steps.ts';
import { batchProps } from '../scenery/props/place-props.ts';
import { terrainSteps } from '../scenery/terrain/build-terrain.ts';
import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import type { BuildContext, Steps } from '../world/built/jobs.ts';
import type { PropBatch, PropInstance } from '../world/built/mesh.ts';
import type { World } from '../world/document/schema/world.ts';
import { checkSteps, errorsOf } from './check/check-built.ts';
import { entrancesOf, levelGroundSteps, levelPlanSteps } from './level-steps.ts';
import type { Plan } from './plan/plan.ts';
import { planSteps } from './plan/plan-steps.ts';
import { fittingSteps } from './roads/fitting-steps.ts';
import { type BuiltRoads, roadSteps } from './roads/road-steps.ts';
import { joinWalks } from './streets/join-walks.ts';
import { streetSteps, withTaken } from './streets/street-steps.ts';
import { buriedRibbons, modelsIn, unseenIn } from './unseen.ts';

export const STAGE_NAMES: readonly string[] =
  'plan roads places terrain fittings ribbons objects blocks streets check'.split(' ');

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
  const level = yield* levelPlanSteps(world, plan);
  const roads = yield* stage('roads', roadSteps(plan, entrancesOf(level), last?.roads));
  const { footprint, driveOn, lanes, junctions } = roads;
  const places = yield* stage('places', levelGroundSteps(world, plan.waters, level, footprint));
  const terrain = yield* stage('terrain', terrainSteps({ world, context, footprint: places.footprint }));
  const fittings = yield* stage('fittings', fittingSteps(roads, terrain));
  const ribbons = yield* stage('ribbons', ribbonSteps(places));
  const objects = yield* stage('objects', objectSteps(level, [roads.parts, places.parts, ribbons.parts], terrain));
  const blocks = yield* stage(
    'blocks',
    blockSteps({ world, files, footprint, lanes, terrain, places: places.grounds, standing: places.standing }),
  );
  const placed = fittings.props.concat(places.lamps, objects.props);
  const parts = roads.parts.concat(
    places.parts,
    fittings.parts,
    ribbons.parts,
    terrain.parts,
    objects.parts,
    blocks.parts,
  );
  const parking = places.parking.concat(flattened(roads.units, (unit) => unit.parking));
  const streets = yield* stage(
    'streets',
    streetSteps({
      ...{ world, files, lanes, parts, parking, buildings: blocks.buildings, ways: places.ways },
      props: [...batchProps(placed, world, files), ...blocks.props],
      lines: flattened(roads.units, ({ walkLines }) => walkLines),
    }),
  );
  const batches = [...batchProps(placed.concat(streets.props), world, files), ...blocks.props];
  const built: BuiltWorld = {
    world,
    files,
    footprint,
    driveOn,
    lanes,
    junctions,
    walks: [...joinWalks(streets.squares)],
    parts: parts.concat(streets.parts),
    buildings: blocks.buildings,
    parking: withTaken(parking, streets.taken),
    ribbons: places.ribbons,
    props: batches.map((batch) => last?.built.props.find((old) => isSameBatch(old, batch)) ?? batch),
    diagnostics: [roads, places, ribbons, terrain, blocks].flatMap(({ diagnostics }) => diagnostics),
    timingsMs,
  };
  const seen = { buried: buriedRibbons(built, terrain.heightAt), models: modelsIn(batches) };
  built.diagnostics = built.diagnostics.concat(unseenIn(world, { diagnostics: built.diagnostics, ...seen }));
  const faults = check ? yield* stage('check', checkSteps(built)) : [];
  built.diagnostics = built.diagnostics.concat(errorsOf(faults, built.diagnostics));
  return { built, plan, roads };
}

const isSameInstance = (a: PropInstance, b: PropInstance) =>
  a === b ||
  (isSame(a.thing, b.thing) &&
    a.headingRad === b.headingRad &&
    a.scale === b.scale &&
    a.pitchRad === b.pitchRad &&
    a.at.every((v, axis) => v === b.at[axis]));

const isSameBatch = (a: PropBatch, b: PropBatch) =>
  a.model === b.model &&
  (a.glb ?? a.meshes) === (b.glb ?? b.meshes) &&
  a.instances.length === b.instances.length &&
  a.instances.every((instance, i) => isSameInstance(instance, b.instances[i]));
