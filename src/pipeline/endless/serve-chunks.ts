import type { Port } from '../../core/workers/port.ts';
import { serveTasks } from '../../core/workers/serve.ts';
import type { GraphOptions } from '../../generate/node-graph/parse-graph.ts';
import { chunkStages } from './chunk-stages.ts';
import { graphSource, type Recipe } from './graph-source.ts';

type NodeTypes = Pick<GraphOptions, 'nodeTypes'>;

export const tasksOf = (recipe: Recipe, { nodeTypes }: NodeTypes = {}) => chunkStages(graphSource(recipe, nodeTypes));

/** All that a worker of an `EndlessWorld` has to do. `port` is `self` in a browser, and `parentPort` in Node. */
export function serveChunks(port: Port, options: NodeTypes = {}): void {
  serveTasks(port, (recipe: Recipe) => tasksOf(recipe, options));
}
