/**
 * Takes a node graph and a seed. Gives a landscape without end: ground, water, colours, plants and roads, each a pure
 * function of the place.
 *
 * 1. `parse-graph.ts` and `link-graph.ts` check the graph, and settle the type of every wire.
 * 2. `evaluator.ts` creates each node of `nodes/` when it is first read. Heights and masks are sampled in tiles
 *    (`tiled-field.ts`), which a least-recently-used cache keeps.
 * 3. `rivers/` drains a jittered triangular lattice downhill, and cuts a valley round each reach.
 * 4. `connect` joins points by their relative neighbourhood graph, with loops from their Gabriel graph.
 * 5. `villages/` grows streets round some of those points, before any road is routed.
 * 6. `routing/` finds each link's road by A*, within the Voronoi cell of its line, so that no route depends on another.
 * 7. `freeze/` turns an area into an ordinary world.
 */
import { formatPath, type KeyPath } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { type Graph, USUAL_CELL_M } from '../../world/document/schema/graph.ts';
import { Cache } from './cache.ts';
import { Evaluator } from './evaluator.ts';
import { type GraphOptions, linkGraph } from './parse-graph.ts';
import type { Colors, Field, Plants, PortType, PortValues, Roads } from './ports.ts';

/** What `createLandscape` needs beside the graph. */
export interface LandscapeOptions extends GraphOptions {
  seed?: number;
  /** The most that is kept between requests: 64 MB unless given. It changes the speed, and never a result. */
  budgetBytes?: number;
  /** The bytes of the images that the graph names. */
  files?: WorldFiles;
  /** @internal Where the graph stands in its file, for messages. */
  within?: KeyPath;
}

/** A graph with a seed. Nothing is computed until it is asked for, and then only for the place asked. */
export interface Landscape {
  readonly graph: Graph;
  readonly seed: number;
  readonly height: Field;
  /** The level of the water, which shows wherever the ground is lower. */
  readonly water: Field | undefined;
  readonly colors: Colors | undefined;
  readonly plants: Plants;
  readonly roads: Roads | undefined;
  /** What any node gives, by its id or as "id.output". */
  output<T extends PortType>(wire: string, type: T): PortValues[T];
  /** How much of the budget is in use. */
  readonly cachedBytes: number;
  /** @internal Throws an `InputError` that names a node. */
  refuse(id: string, cause: string, cure: string): never;
}

const USUAL_BUDGET_BYTES = 64 * 2 ** 20;
/** With less, the tiles that one request needs push each other out, and it takes far too long. */
const LEAST_BUDGET_BYTES = 4 * 2 ** 20;

/**
 * Checks a graph, and readies it to be asked for any area.
 *
 * @example
 * import { COUNTRYSIDE, createLandscape } from 'roadloom/generate';
 * console.log(createLandscape(COUNTRYSIDE, { seed: 7 }).height.at(100, -40));
 */
export function createLandscape(source: Graph, options: LandscapeOptions = {}): Landscape {
  const { seed = 0, budgetBytes = USUAL_BUDGET_BYTES, files = new Map(), file, within = [] } = options;
  if (!Number.isSafeInteger(seed))
    throw new InputError({ cause: `The seed is ${seed}.`, cure: 'Give a whole number.' });
  if (!(budgetBytes >= LEAST_BUDGET_BYTES)) {
    const cause = `A budget of ${budgetBytes} bytes is too small.`;
    throw new InputError({ cause, cure: `Give at least ${LEAST_BUDGET_BYTES}.` });
  }
  const placeOf = (path: KeyPath) => formatPath([...within, ...path]);
  const { graph, linked } = linkGraph(source, options, placeOf);
  const refuse = (id: string, cause: string, cure: string): never => {
    throw new InputError({ place: placeOf(['nodes', id]), cause, cure }, file);
  };
  const cache = new Cache(budgetBytes);
  const evaluator = new Evaluator(linked, { seed, cellM: graph.cellM ?? USUAL_CELL_M, cache, files, file, refuse });
  const output = <T extends PortType>(wire: string, type: T) => evaluator.output(wire, type);
  const { height, water, colors, plants = [], roads } = graph.outputs;
  return {
    graph,
    seed,
    height: output(height, 'height'),
    water: water === undefined ? undefined : output(water, 'height'),
    colors: colors === undefined ? undefined : output(colors, 'colors'),
    plants: { within: (box) => plants.flatMap((wire) => output(wire, 'plants').within(box)) },
    roads: roads === undefined ? undefined : output(roads, 'roads'),
    output,
    refuse,
    get cachedBytes() {
      return cache.bytes;
    },
  };
}
