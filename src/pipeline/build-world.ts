import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import { contextOf, runSteps } from '../world/built/jobs.ts';
import type { World } from '../world/document/schema/world.ts';
import { snapshotOf } from './snapshot.ts';
import { worldSteps } from './world-steps.ts';

/**
 * Builds a world that `parseWorld` or `checkWorld` has passed: meshes, colliders and lanes. What cannot be built as
 * asked is built as well as it can be, and named in `diagnostics`.
 *
 * @example
 * import { buildWorld } from 'roadloom';
 * const { parts, lanes, diagnostics } = buildWorld(world);
 * console.log(parts.length, lanes.length, diagnostics);
 */
export function buildWorld(world: World, options: BuildOptions = {}): BuiltWorld {
  // Stages remember what they derive from the world's entries, and the caller may change those in place for a later call.
  const own = snapshotOf(world, undefined);
  const context = contextOf(own, options.files);
  return { ...runSteps(worldSteps(own, context, options), context).built, world };
}
