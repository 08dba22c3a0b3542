import type { World } from '../../document/schema/world.ts';
import type { BuildOptions, BuiltWorld } from '../../model/built-world.ts';
import { buildWorld } from '../build-world.ts';

/** Builds one world after another. Worlds are compared by object identity, so none may be changed in place. */
export class Rebuilder {
  /** Fresh roads, with the terrain, buildings and check of the last call of `all`. */
  roads(world: World, options: BuildOptions = {}): BuiltWorld {
    return buildWorld(world, { ...options, check: false });
  }

  /** What `buildWorld` gives. */
  all(world: World, options: BuildOptions = {}): BuiltWorld {
    return buildWorld(world, options);
  }
}
