/**
 * Takes a function that draws a world, with a seed and settings, and gives the checked world.
 *
 * The function gets a `Script`, whose calls all change one draft world: it may set keys, apply edits, lay a node graph,
 * and draw roads with pens, as in turtle graphics.
 */

import type { Box } from '../../core/geometry/loops.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { hashInt, Random } from '../../core/random/random.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { checkWorld } from '../../world/document/parse-world.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import type { Graph } from '../../world/document/schema/graph.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import type { Landscape } from '../node-graph/landscape.ts';
import { ScriptDraft } from './draft.ts';
import { layGraph, type ScriptGraphOptions } from './lay-graph.ts';
import { Pen, type PenOptions, type Place } from './pen.ts';
import { type ReadSetting, ScriptSettings } from './settings.ts';

/** What a script is given. Its functions may be taken out of it; read `world` afresh after each change. */
export interface Script {
  readonly seed: number;
  /** The rectangle to fill, from `--area`. */
  readonly area: Box | undefined;
  readonly random: Random;
  /** The world so far. */
  readonly world: World;
  readonly setting: ReadSetting;
  /** Sets keys of the world, such as `terrain`, `profiles` or `blocks`. */
  set(keys: Partial<World>): void;
  /** Applies an edit to the world and gives its result, as in `edit(insertNode, road, 30)`. */
  edit<A extends unknown[], R extends World | { world: World }>(change: (world: World, ...rest: A) => R, ...rest: A): R;
  /** Puts a pen down. On a road, that makes a junction. */
  pen(at: Place, options?: PenOptions): Pen;
  /** Makes an area of a graph the world's terrain, and adds its roads. Gives the landscape, to ask for its other data. */
  graph(graph: Graph, options?: ScriptGraphOptions): Landscape;
  /** The height of the terrain; 0 while it has no heights of its own. */
  heightAt(x: number, z: number): number;
}

/** The default export of a script. It may return a world to be used in place of `script.world`. */
// biome-ignore lint/suspicious/noConfusingVoidType: most scripts are functions that return nothing
export type WorldScript = (script: Script) => World | void | Promise<World | void>;

/** What `roadloom generate` takes from its flags. */
export interface ScriptOptions {
  /** 1 by default. */
  seed?: number;
  area?: Box;
  settings?: Record<string, unknown>;
  /** Reads the files that a world names, such as its heightmap. It is called only when heights are needed. */
  filesOf?(world: World): WorldFiles;
  /** Is told of what went amiss without stopping the script, such as a link of a graph that has no route. */
  onWarning?(warning: Diagnostic): void;
}

function worldIn(result: unknown, source: string): World {
  const world = isObject(result) && 'world' in result ? result.world : result;
  if (isObject(world) && 'version' in world) return world as World;
  throw new InputError({ cause: `${source} returned ${quote(result)}, which is not a world.`, cure: 'Return one.' });
}

/**
 * Runs a script, and gives the world that it made. The same seed gives the same world.
 *
 * @example
 * import { runScript } from 'roadloom/generate';
 * const bend = await runScript(({ pen }) => void pen({ x: 0, z: 0 }).straight(90).turn(45, 60), { seed: 7 });
 */
export async function runScript(make: WorldScript, options: ScriptOptions = {}): Promise<World> {
  const { seed = 1, area } = options;
  const draft = new ScriptDraft(options.filesOf);
  const settings = new ScriptSettings(options.settings ?? {});
  const returned: unknown = await make({
    seed,
    area,
    // The seed is hashed, or neighbouring seeds could give one sequence, shifted.
    random: new Random(hashInt(0, seed)),
    get world() {
      return draft.world;
    },
    setting: settings.read,
    set(keys) {
      draft.world = checkWorld(tidied({ ...draft.world, ...keys }));
    },
    edit(change, ...rest) {
      const result = change(draft.world, ...rest);
      draft.world = worldIn(result, 'The edit');
      return result;
    },
    pen: (at, penOptions) => new Pen(draft, at, penOptions),
    graph(graph, graphOptions) {
      const { landscape, warnings } = layGraph(draft, graph, { seed, area, ...tidied(graphOptions ?? {}) });
      for (const warning of warnings) options.onWarning?.(warning);
      return landscape;
    },
    heightAt: (x, z) => draft.groundY({ x, z }),
  });
  settings.refuseUnknown();
  // An arrow function without braces returns its last pen.
  return checkWorld(returned === undefined || returned instanceof Pen ? draft.world : worldIn(returned, 'The script'));
}
