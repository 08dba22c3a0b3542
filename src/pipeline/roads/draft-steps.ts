import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { BuildContext, Steps } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type Finished, worldSteps } from '../world-steps.ts';

/** The last finished world, with new carriageways where its roads differ from those of `world`. The settings must be the same. */
export function* draftSteps(world: World, context: BuildContext, last: Finished): Steps<BuiltWorld> {
  return (yield* worldSteps(world, context, { check: false, last })).built;
}
