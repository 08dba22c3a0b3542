import type { Port } from '../core/workers/port.ts';
import { serveTasks } from '../core/workers/serve.ts';
import { RIBBON_STAGE } from '../roads/ribbons/build-ribbons.ts';
import type { AnyStage, BuildContext } from '../world/built/jobs.ts';
import { CHECK_STAGE } from './check/check-tile.ts';
import { stageTasks } from './scheduler/stage-tasks.ts';

/** Every stage of a world's build. A worker finds a stage here by its name, so no two may share one. */
export const STAGES: readonly AnyStage[] = [
  // Plan and roads
  // Terrain
  // Buildings and plants
  // Ribbons and the check
  RIBBON_STAGE,
  CHECK_STAGE,
];

/**
 * All that a worker of a `WorldBuilder` has to do. `port` is `self` in a browser, and `parentPort` in Node.
 *
 * @example
 * ```js
 * import { serveBuilds } from 'roadloom';
 *
 * serveBuilds(self);
 * ```
 */
export function serveBuilds(port: Port): void {
  serveTasks(port, (context: BuildContext) => stageTasks(STAGES, context));
}
