import type { Port } from '../core/workers/port.ts';
import { serveTasks } from '../core/workers/serve.ts';
import { RIBBON_STAGE } from '../roads/ribbons/build-ribbons.ts';
import { BLOCK_STAGES } from '../scenery/blocks/block-steps.ts';
import { OBJECTS_STAGE } from '../scenery/objects/object-steps.ts';
import { ENTRANCES_STAGE } from '../scenery/places/find-entrances.ts';
import { PLACES_STAGE } from '../scenery/places/place-steps.ts';
import { PLATE_STAGE, TREND_STAGE } from '../scenery/terrain/implied/implied-ground.ts';
import { LAY_RIBBONS_STAGE } from '../scenery/terrain/lay-ribbons.ts';
import { BANKS_STAGE, MODEL_COPY_STAGE } from '../scenery/terrain/model/build-on-model.ts';
import { GROUND_STAGE, WATER_LEVEL_STAGE } from '../scenery/terrain/tile-jobs.ts';
import { WAY_STAGES } from '../scenery/ways/way-steps.ts';
import type { AnyStage, BuildContext } from '../world/built/jobs.ts';
import { CHECK_STAGE } from './check/check-tile.ts';
import { OBSTACLE_STAGE } from './check/obstacles.ts';
import { VERTICAL_STAGE } from './plan/height-steps.ts';
import { HORIZONTAL_STAGE } from './plan/plan-steps.ts';
import { DRAFT_STAGE } from './roads/draft-steps.ts';
import { FITTING_STAGE } from './roads/fitting-steps.ts';
import { PATCH_STAGE } from './roads/patch-steps.ts';
import { OUTLINE_STAGE, ROAD_STAGE } from './roads/road-steps.ts';
import { stageTasks } from './scheduler/stage-tasks.ts';
import { STREET_STAGES } from './streets/street-steps.ts';

/** Every stage of a world's build. A worker finds a stage here by its name, so no two may share one. */
export const STAGES: readonly AnyStage[] = [
  // Plan and roads
  HORIZONTAL_STAGE,
  VERTICAL_STAGE,
  PATCH_STAGE,
  ROAD_STAGE,
  OUTLINE_STAGE,
  FITTING_STAGE,
  DRAFT_STAGE,
  // Places and objects
  ENTRANCES_STAGE,
  PLACES_STAGE,
  OBJECTS_STAGE,
  LAY_RIBBONS_STAGE,
  ...WAY_STAGES,
  // Terrain
  TREND_STAGE,
  PLATE_STAGE,
  WATER_LEVEL_STAGE,
  GROUND_STAGE,
  MODEL_COPY_STAGE,
  BANKS_STAGE,
  // Buildings and plants
  ...BLOCK_STAGES,
  // The life of the streets
  ...STREET_STAGES,
  // Ribbons and the check
  RIBBON_STAGE,
  OBSTACLE_STAGE,
  CHECK_STAGE,
];

/**
 * All that a worker of a `WorldBuilder` has to do. `port` is `self` in a browser, and `parentPort` in Node.
 *
 * @example
 * ```js fragment
 * import { serveBuilds } from 'roadloom';
 *
 * serveBuilds(self);
 * ```
 */
export function serveBuilds(port: Port): void {
  serveTasks(port, (context: BuildContext) => stageTasks(STAGES, context));
}
