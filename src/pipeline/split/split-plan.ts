// All that a split build must know of the whole world, which holds no mesh of a road, a building or the ground:
//   1. the plan of the roads and their junctions, and so the jobs that will mesh them;
//   2. the outlines of the roads, from which the lie of the land and the blocks follow;
//   3. the plan of the ground, and so the jobs that will mesh it;
//   4. the regions, which are then built one after another (`region-builder.ts`).

import { flattened } from '../../core/collections/group-by.ts';
import { type Box, middleOf } from '../../core/geometry/loops.ts';
import { ribbonSteps } from '../../roads/ribbons/build-ribbons.ts';
import { checkMaterials } from '../../scenery/materials/resolve-material.ts';
import { groundPlanSteps } from '../../scenery/terrain/build-terrain.ts';
import type { GroundPlan } from '../../scenery/terrain/tile-jobs.ts';
import type { BuildOptions } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import { type BuildContext, type Job, outputsOf, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { LevelGround, LevelPlan } from '../level-steps.ts';
import { entrancesOf, levelGroundSteps, levelPlanSteps } from '../level-steps.ts';
import { planSteps } from '../plan/plan-steps.ts';
import { lazyRings, packRing } from '../roads/packed-rings.ts';
import { OUTLINE_STAGE, roadJobSteps, type UnitOrder } from '../roads/road-steps.ts';
import { loadsOf } from './loads.ts';
import { regionsOf, type SplitRegion } from './regions.ts';

/** A job, and boxes that hold all that it makes. */
export interface PlacedJob<Input> {
  job: Job<Input>;
  boxes: Box[];
}

export interface SplitPlan {
  world: World;
  context: BuildContext;
  /** In the order of a whole build. */
  units: PlacedJob<UnitOrder>[];
  footprint: Footprint;
  ground: GroundPlan;
  /** Places are few, and the ground needs all their outlines, so they are built at once. */
  places: LevelGround;
  level: LevelPlan;
  /** Ribbons are few, so they are built at once. */
  ribbons: { parts: MeshPart[]; diagnostics: Diagnostic[] };
  diagnostics: Diagnostic[];
  regions: SplitRegion[];
}

const TRIANGLES_A_GROUND_JOB = 2000;

function* unitSteps(world: World, context: BuildContext) {
  const plan = yield* planSteps(world, context);
  const level = yield* levelPlanSteps(world, plan);
  const { jobs, neighbourhoods } = yield* roadJobSteps(plan, entrancesOf(level));
  const units = Array.from(jobs, ([unit, job]) => ({ job, boxes: neighbourhoods.reachOf(unit) }));
  return { units, level, waters: plan.waters, diagnostics: plan.diagnostics };
}

/** The outlines of ways and places come after those of the roads, and are packed as those are. */
function withPackedRings(places: LevelGround, roads: Footprint): LevelGround {
  const { rings, corridors } = places.footprint;
  const own = lazyRings(rings.slice(roads.rings.length).map(packRing));
  return { ...places, rings: [], footprint: { rings: roads.rings.concat(own), corridors } };
}

export function* splitPlanSteps(
  world: World,
  context: BuildContext,
  { onStage, regionTriangles }: Pick<BuildOptions, 'onStage'> & { regionTriangles?: number } = {},
): Steps<SplitPlan> {
  checkMaterials(world, context.files);
  onStage?.('plan');
  const { units, level, waters, diagnostics } = yield* unitSteps(world, context);
  onStage?.('outlines of the roads');
  const outlines = yield* outputsOf(
    OUTLINE_STAGE,
    units.map(({ job }) => job),
  );
  const roads = {
    rings: lazyRings(flattened(outlines, ({ rings }) => rings)),
    corridors: flattened(outlines, ({ corridors }) => corridors),
  };
  onStage?.('lie of the land');
  const places = withPackedRings(yield* levelGroundSteps(world, waters, level, roads), roads);
  const ground = yield* groundPlanSteps({ world, context, footprint: places.footprint });
  const ribbons = yield* ribbonSteps(places);
  const groundLoads = ground.jobs.map(({ box }) => ({ triangles: TRIANGLES_A_GROUND_JOB, ...middleOf(box) }));
  const regions = regionsOf([...loadsOf(world), ...groundLoads], regionTriangles);
  return { world, context, units, footprint: roads, ground, places, level, ribbons, diagnostics, regions };
}
