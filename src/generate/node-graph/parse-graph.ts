import { decodeText } from '../../core/input/decode-text.ts';
import { type Fault, formatPath, type KeyPath, quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { lineFinder, parseJson } from '../../world/document/parse-json.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import { GRAPH_VERSION, type Graph, graphSchema, MAX_GRAPH_NODES } from '../../world/document/schema/graph.ts';
import { schemaFaults } from '../../world/document/schema-faults.ts';
import type { NodeType } from './define-node.ts';
import { LinkedGraph } from './link-graph.ts';
import { knownNodeTypes } from './nodes/registered.ts';

/** How a graph is read. */
export interface GraphOptions {
  /** The name of the file, for messages. */
  file?: string;
  /** Your own kinds of node, from `defineNode`. One with the name of a built-in kind takes its place. */
  nodeTypes?: readonly NodeType[];
}

const MOST_BYTES = 16 * 2 ** 20;
const MOST_FAULTS = 10;

/** What must hold before the schema is worth trying. */
function* outlineFaults(value: unknown): Generator<Fault> {
  if (!isObject(value) || ('roads' in value && !('outputs' in value))) {
    const cause = isObject(value) ? 'This is a world, not a graph.' : `Found ${quote(value)}.`;
    yield { path: [], cause, cure: 'A graph is an object with "version", "nodes" and "outputs".' };
  } else if (typeof value.version === 'number' && value.version > GRAPH_VERSION) {
    const cause = `This graph is of version ${value.version}, and this Roadloom reads up to ${GRAPH_VERSION}.`;
    yield { path: ['version'], cause, cure: 'Update Roadloom.' };
  } else if (isObject(value.nodes) && Object.keys(value.nodes).length > MAX_GRAPH_NODES) {
    const cause = `A count of ${Object.keys(value.nodes).length} nodes is beyond the limit of ${MAX_GRAPH_NODES}.`;
    yield { path: ['nodes'], cause, cure: 'Use fewer.' };
  } else if (isObject(value.nodes) && Object.hasOwn(value.nodes, '__proto__')) {
    yield { path: ['nodes', '__proto__'], cause: '"__proto__" cannot be an id.', cure: 'Rename the node.' };
  }
}

/** Checks a graph and follows its wires. `placeOf` words the place of a fault. */
export function linkGraph(
  value: unknown,
  { file, nodeTypes = [] }: GraphOptions,
  placeOf: (path: KeyPath) => string = formatPath,
): { graph: Graph; linked: LinkedGraph } {
  const refuseAny = (faults: Iterable<Fault>) => {
    const shown = [];
    for (const { path, cause, cure } of faults) {
      if (shown.push({ place: placeOf(path), cause, cure }) === MOST_FAULTS) break;
    }
    if (shown.length > 0) throw new InputError(shown, file);
  };
  refuseAny(outlineFaults(value));
  const graph = graphSchema.safeParse(value).data as Graph;
  if (!graph) refuseAny(schemaFaults(graphSchema, value));
  const linked = new LinkedGraph(graph, [...knownNodeTypes(), ...nodeTypes]);
  refuseAny(linked.faults);
  return { graph, linked };
}

/** Checks a graph made in code, and returns a copy of it. Throws an `InputError` that names each node at fault. */
export function checkGraph(value: unknown, options: GraphOptions = {}): Graph {
  return linkGraph(value, options).graph;
}

/** Reads a graph file, as text or as bytes. Throws an `InputError` that names each node at fault, and its line. */
export function parseGraph(source: string | Uint8Array, options: GraphOptions = {}): Graph {
  if (source.length > MOST_BYTES) {
    const cause = `The file is beyond the limit of ${MOST_BYTES / 2 ** 20} MB for a graph.`;
    throw new InputError({ cause, cure: 'Keep large data in images.' }, options.file);
  }
  const text = decodeText(source, options.file);
  const lineOf = lineFinder(text);
  const placeOf = (path: KeyPath) => [`line ${lineOf(path)}`, formatPath(path)].filter(Boolean).join(', ');
  return linkGraph(parseJson(text, options.file), options, placeOf).graph;
}
