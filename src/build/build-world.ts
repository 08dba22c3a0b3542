import { divideBlocks } from '../blocks/build-blocks.ts';
import { divideFaults, errorsOf } from '../check/check-built.ts';
import { sharedSolids } from '../check/shared-solids.ts';
import type { World } from '../document/schema/world.ts';
import { checkMaterials } from '../materials/resolve-material.ts';
import { once } from '../materials/texture.ts';
import type { BuildOptions, BuiltWorld } from '../model/built-world.ts';
import { allShares, type Divided } from '../model/divided.ts';
import { drapePaint } from '../paint/drape-paint.ts';
import { layOutPaint } from '../paint/lay-out-paint.ts';
import { bulksOf } from '../props/bulk.ts';
import { batchProps, placeProps } from '../props/place-props.ts';
import { buildRibbons } from '../ribbon/build-ribbons.ts';
import { layOutPlan, planLayout } from '../roads/lay-out-roads.ts';
import { footprintOf } from '../roads/roadside/footprint.ts';
import { buildRoadside } from '../roads/roadside/roadside.ts';
import { buildStructures } from '../structures/build-structures.ts';
import { divideTerrain } from '../terrain/build-terrain.ts';
import { groundOf } from '../terrain/ground.ts';
import type { Briefs, LaidRoads } from './helper.ts';

/**
 * Builds a world that `parseWorld` or `checkWorld` has passed: meshes, colliders and lanes. What cannot be built as
 * asked is built as well as it can be, and named in `diagnostics`.
 */
export function buildWorld(world: World, options: BuildOptions = {}): BuiltWorld {
  return buildStages(world, options).built;
}

export type Stages = ReturnType<typeof buildStages>;

/** The built world, and what the stages made on the way, from which a rebuild goes on. */
export function buildStages(world: World, options: BuildOptions) {
  const steps = pipeline(world, options);
  let step = steps.next([]);
  while (!step.done) step = steps.next(allShares(step.value.divide()));
  return step.value;
}

/** A stage that several threads could share. The pipeline waits to be given all its shares. */
export interface SharedStage {
  stage: keyof Briefs;
  roads: LaidRoads;
  divide(): Divided<unknown, unknown>;
  brief(): Briefs[keyof Briefs];
}

/** The stages in order. */
export function* pipeline(world: World, options: BuildOptions) {
  const files = options.files ?? new Map<string, Uint8Array>();
  const timingsMs: Record<string, number> = {};
  const stage = <T>(name: string, work: () => T): T => {
    options.onStage?.(name);
    const startMs = performance.now();
    const result = work();
    timingsMs[name] = Math.round(performance.now() - startMs);
    return result;
  };
  function* shared<Stage extends keyof Briefs, Share, Whole>(
    name: Stage,
    roads: LaidRoads,
    work: () => Divided<Share, Whole>,
    brief: () => Briefs[Stage],
  ): Generator<SharedStage, [Whole, Share[]], unknown[]> {
    options.onStage?.(name);
    const startMs = performance.now();
    const divide = once(work);
    const shares = (yield { stage: name, roads, divide, brief }) as Share[];
    const whole = divide().join(shares);
    timingsMs[name] = Math.round(performance.now() - startMs);
    return [whole, shares];
  }

  checkMaterials(world, files);
  const ground = stage('ground', () => groundOf(world, files));
  const plan = stage('plan', () => planLayout(world, ground));
  const layout = stage('roads', () => layOutPlan(plan));
  const { faces } = layout.carriageway;
  const roadside = stage('roadside', () => buildRoadside(layout));
  const footprint = footprintOf(faces, roadside);
  const roadParts = faces.map((face) => face.part);
  stage('markings', () => layOutPaint(layout));
  const paint = stage('paint', () => drapePaint(roadParts));
  const ribbons = stage('ribbons', () => buildRibbons(world));
  const roads = { ...layout.graph, world, files, footprint };
  const [terrain, tiles] = yield* shared(
    'terrain',
    roads,
    () => divideTerrain(roads),
    () => undefined,
  );
  const surfaces = () => tiles.map(({ surface }) => surface);
  const [blocks] = yield* shared('blocks', roads, () => divideBlocks({ ...roads, terrain }), surfaces);
  const structures = stage('structures', () => buildStructures(layout, roadside, terrain.heightAt));
  const bulkOf = bulksOf(world, files);
  const props = stage('props', () => placeProps(layout, roadside, terrain.heightAt, bulkOf));

  const built: BuiltWorld = {
    ...layout.graph,
    world,
    files,
    parts: [roadParts, roadside.parts, structures, paint, ribbons.parts, terrain.parts, blocks.parts].flat(),
    props: [...batchProps(props, world, files), ...blocks.props],
    footprint,
    diagnostics: [layout, ribbons, terrain, blocks].flatMap((result) => result.diagnostics),
    timingsMs,
  };
  if (options.check ?? true) {
    const [faults] = yield* shared(
      'check',
      roads,
      () => divideFaults(built),
      () => sharedSolids(built),
    );
    built.diagnostics = built.diagnostics.concat(errorsOf(faults));
  }
  return { built, plan, layout, roadside, props, bulkOf, ribbons, terrain, blocks };
}
