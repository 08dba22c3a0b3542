import { layOutPlan, planLayout, type RoadLayout } from '../roads/lay-out-roads.ts';
import { buildRibbons } from '../roads/ribbons/build-ribbons.ts';
import { footprintOf } from '../roads/roadside/footprint.ts';
import { buildRoadside, type Roadside } from '../roads/roadside/roadside.ts';
import { divideBlocks } from '../scenery/buildings/build-blocks.ts';
import { checkMaterials } from '../scenery/materials/resolve-material.ts';
import { type BulkOf, bulksOf } from '../scenery/props/bulk.ts';
import { batchProps, type PlacedProp } from '../scenery/props/place-props.ts';
import { divideTerrain } from '../scenery/terrain/build-terrain.ts';
import { groundOf } from '../scenery/terrain/ground.ts';
import type { BuildOptions, BuiltWorld, WorldFiles } from '../world/built/built-world.ts';
import { allShares } from '../world/built/divided.ts';
import { withJoinedRings } from '../world/built/joined-rings.ts';
import type { World } from '../world/document/schema/world.ts';
import { divideFaults, errorsOf } from './check/check-built.ts';
import { sharedSolids } from './check/shared-solids.ts';
import { dressRoads } from './dress-roads.ts';
import { type SharedStage, StageClock } from './stage-clock.ts';
import { unseenIn } from './unseen.ts';

/**
 * Builds a world that `parseWorld` or `checkWorld` has passed: meshes, colliders and lanes. What cannot be built as
 * asked is built as well as it can be, and named in `diagnostics`.
 */
export function buildWorld(world: World, options: BuildOptions = {}): BuiltWorld {
  return onOneThread(pipeline(world, options, () => ({}))).built;
}

export type Stages = ReturnType<typeof buildStages>;

/** The built world, and what the stages made on the way, from which a rebuild goes on. */
export function buildStages(world: World, options: BuildOptions) {
  return onOneThread(pipeline(world, options, (all) => all));
}

export function onOneThread<Result>(steps: Generator<SharedStage, Result, unknown[]>): Result {
  let step = steps.next([]);
  while (!step.done) step = steps.next(allShares(step.value.divide()));
  return step.value;
}

/** Most of a build's memory. */
export interface RoadStages {
  plan: ReturnType<typeof planLayout>;
  layout: RoadLayout;
  roadside: Roadside;
  props: PlacedProp[];
  bulkOf: BulkOf;
}

/** The stages in order. Of those of the roads, all but what `keep` returns is let go before the buildings are raised. */
export function* pipeline<Kept>(world: World, options: BuildOptions, keep: (stages: RoadStages) => Kept) {
  const files = options.files ?? new Map<string, Uint8Array>();
  const clock = new StageClock(options.onStage);
  checkMaterials(world, files);
  const { roads, terrain, surfaces, kept, ...made } = yield* roadsAndGround(world, files, clock, keep);
  const ribbons = clock.stage('ribbons', () => buildRibbons(world));
  const raising = () => divideBlocks({ ...roads, terrain });
  const [blocks] = yield* clock.shared('blocks', roads, raising, () => surfaces);

  const built: BuiltWorld = {
    ...roads,
    parts: [made.parts, ribbons.parts, terrain.parts, blocks.parts].flat(),
    props: [...made.props, ...blocks.props],
    diagnostics: [made, ribbons, terrain, blocks].flatMap((result) => result.diagnostics),
    timingsMs: clock.timingsMs,
  };
  built.diagnostics.push(...unseenIn(built, terrain.heightAt));
  if (options.check ?? true) {
    const driving = () => divideFaults(built);
    const [faults] = yield* clock.shared('check', roads, driving, () => sharedSolids(built));
    built.diagnostics = built.diagnostics.concat(errorsOf(faults, built.diagnostics));
  }
  return { ...kept, built, ribbons, terrain, blocks };
}

function* roadsAndGround<Kept>(world: World, files: WorldFiles, clock: StageClock, keep: (stages: RoadStages) => Kept) {
  const ground = clock.stage('ground', () => groundOf(world, files));
  const plan = clock.stage('plan', () => planLayout(world, ground));
  const layout = clock.stage('roads', () => layOutPlan(plan));
  const { faces } = layout.carriageway;
  const roadside = clock.stage('roadside', () => buildRoadside(layout));
  const roads = { ...layout.graph, world, files, footprint: withJoinedRings(footprintOf(faces, roadside)) };
  const meshing = () => divideTerrain(roads);
  const [terrain, tiles] = yield* clock.shared('terrain', roads, meshing, () => undefined);
  const bulkOf = bulksOf(world, files);
  const { parts, props } = dressRoads(layout, roadside, { heightAt: terrain.heightAt, bulkOf }, clock);
  return {
    roads,
    terrain,
    surfaces: tiles.map(({ surface }) => surface),
    parts,
    props: batchProps(props, world, files),
    diagnostics: layout.diagnostics,
    kept: keep({ plan, layout, roadside, props, bulkOf }),
  };
}
