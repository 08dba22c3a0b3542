import type { NodeType } from '../define-node.ts';
import { BUILT_IN_NODES } from './built-in.ts';

let registered: readonly NodeType[] = [];

/**
 * Makes your own kinds of node known wherever a graph is read on this thread, and so also as a world's terrain. They take the
 * place of those that were registered before. A worker needs the same call.
 *
 * @example
 * import { defineNode, fillGrid, registerNodeTypes } from 'roadloom/generate';
 * const tilt = defineNode({ type: 'tilt', outputs: { height: 'height' }, create: () => ({ height: (grid) => fillGrid(grid, (x) => x / 50) }) });
 * registerNodeTypes([tilt]);
 */
export function registerNodeTypes(nodeTypes: readonly NodeType[]): void {
  registered = [...nodeTypes];
}

export const registeredNodeTypes = () => registered;

/** Of two with one name, the later counts. */
export const knownNodeTypes = (): NodeType[] => [...BUILT_IN_NODES, ...registered];
