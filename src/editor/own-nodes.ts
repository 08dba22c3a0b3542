import { nodeTypesIn } from '../generate/node-graph/nodes/exported.ts';
import { registerNodeTypes } from '../generate/node-graph/nodes/registered.ts';

/** Loads the node types that the server was given. The page and each worker that reads graphs call it first. */
export const loadOwnNodes = async () =>
  registerNodeTypes(nodeTypesIn(await import(new URL('own-nodes.js', location.href).href)));
