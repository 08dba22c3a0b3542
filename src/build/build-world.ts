import { buildBlocks } from '../blocks/build-blocks.ts';
import { checkBuilt } from '../check/check-built.ts';
import type { World } from '../document/schema/world.ts';
import { checkMaterials } from '../materials/resolve-material.ts';
import type { BuildOptions, BuiltWorld } from '../model/built-world.ts';
import { drapePaint } from '../paint/drape-paint.ts';
import { layOutPaint } from '../paint/lay-out-paint.ts';
import { bulksOf } from '../props/bulk.ts';
import { batchProps, placeProps } from '../props/place-props.ts';
import { buildRibbons } from '../ribbon/build-ribbons.ts';
import { layOutPlan, planLayout } from '../roads/lay-out-roads.ts';
import { footprintOf } from '../roads/roadside/footprint.ts';
import { buildRoadside } from '../roads/roadside/roadside.ts';
import { buildStructures } from '../structures/build-structures.ts';
import { buildTerrain } from '../terrain/build-terrain.ts';
import { groundOf } from '../terrain/ground.ts';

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
  const files = options.files ?? new Map<string, Uint8Array>();
  const timingsMs: Record<string, number> = {};
  const stage = <T>(name: string, work: () => T): T => {
    options.onStage?.(name);
    const startMs = performance.now();
    const result = work();
    timingsMs[name] = Math.round(performance.now() - startMs);
    return result;
  };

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
  const terrain = stage('terrain', () => buildTerrain({ world, files, footprint }));
  const blocks = stage('blocks', () => buildBlocks({ world, files, footprint, lanes: layout.graph.lanes, terrain }));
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
  if (options.check ?? true) built.diagnostics = built.diagnostics.concat(stage('check', () => checkBuilt(built)));
  return { built, plan, layout, roadside, props, bulkOf, ribbons, terrain, blocks };
}
