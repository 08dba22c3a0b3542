import type { Point } from '../../core/geometry/vector.ts';
import { groundOf } from '../../scenery/terrain/ground.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Ground } from '../../world/built/footprint.ts';
import { WORLD_VERSION, type World } from '../../world/document/schema/world.ts';

/** The world that a script and all its pens are working on. */
export class ScriptDraft {
  world: World = { version: WORLD_VERSION, nodes: {}, roads: {} };
  /** Nodes that the script knows by id, or that a pen was put down on. No pen may do away with them. */
  readonly keptNodes = new Set<string>();
  readonly filesOf: ((world: World) => WorldFiles) | undefined;
  #known: { world: World; ground: Ground | undefined } | undefined;

  constructor(filesOf?: (world: World) => WorldFiles) {
    this.filesOf = filesOf;
  }

  /** The terrain's heights. They are undefined while the terrain has none of its own. */
  get ground(): Ground | undefined {
    const { world } = this;
    if (!this.#known || this.#known.world.terrain !== world.terrain || this.#known.world.areas !== world.areas) {
      this.#known = { world, ground: groundOf(world, this.filesOf?.(world)) };
    }
    return this.#known.ground;
  }

  groundY({ x, z }: Point): number {
    return this.ground?.heightAt(x, z) ?? 0;
  }
}
