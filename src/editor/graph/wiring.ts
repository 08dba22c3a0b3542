import { formatPath, type KeyPath, quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { NodeType } from '../../generate/node-graph/define-node.ts';
import { LinkedGraph, OUTPUT_TYPES, splitWire } from '../../generate/node-graph/link-graph.ts';
import { knownNodeTypes } from '../../generate/node-graph/nodes/registered.ts';
import type { InputType } from '../../generate/node-graph/ports.ts';
import { type Graph, type GraphNode, graphSchema, MAX_GRAPH_NODES } from '../../world/document/schema/graph.ts';
import { schemaFaults } from '../../world/document/schema-faults.ts';
import { withValue } from '../../world/edits/things.ts';

/** The graph's own outputs are shown as the inputs of a node with this id, which no other can have. */
export const RESULT = '=';
const RESULT_INPUTS: Record<string, InputType> = {
  ...Object.fromEntries(Object.entries(OUTPUT_TYPES).map(([name, type]) => [name, `${type}?` as const])),
  height: 'height',
  plants: 'plants?',
};

/** One input of a node, or of the result. */
export interface Inlet {
  id: string;
  input: string;
}

type Feed = string | number;

export const typeOf = ({ type }: GraphNode): NodeType | undefined =>
  knownNodeTypes().findLast((own) => own.type === type);
export const linked = (graph: Graph) => new LinkedGraph(graph, knownNodeTypes());
export const inputsOf = ({ nodes }: Graph, id: string) =>
  id === RESULT ? RESULT_INPUTS : (typeOf(nodes[id])?.inputs ?? {});

const pathOf = ({ id, input }: Inlet): KeyPath => (id === RESULT ? ['outputs', input] : ['nodes', id, 'inputs', input]);
const takesMany = ({ id, input }: Inlet) => id === RESULT && input === 'plants';

export function feedsOf({ nodes, outputs }: Graph, { id, input }: Inlet): Feed[] {
  const feeds: Record<string, Feed | string[] | undefined> = id === RESULT ? outputs : (nodes[id].inputs ?? {});
  return [feeds[input] ?? []].flat();
}

/** Every wire, with the inlet that it ends at. */
export const wiresOf = (graph: Graph): (Inlet & { wire: string })[] =>
  [...Object.keys(graph.nodes), RESULT].flatMap((id) =>
    Object.keys(inputsOf(graph, id)).flatMap((input) =>
      feedsOf(graph, { id, input }).flatMap((wire) => (typeof wire === 'string' ? { id, input, wire } : [])),
    ),
  );

function withFeeds(graph: Graph, inlet: Inlet, feeds: Feed[]): Graph {
  const value = takesMany(inlet) && feeds.length > 0 ? feeds : feeds[0];
  return { outputs: {}, ...(withValue(graph, pathOf(inlet), value) as object) } as Graph;
}

export const disconnect = (graph: Graph, inlet: Inlet, feed?: Feed): Graph =>
  withFeeds(graph, inlet, feed === undefined ? [] : feedsOf(graph, inlet).filter((own) => own !== feed));

/** Whether a node is another, or gets any of its values from it. */
function isFedBy(graph: Graph, id: string, source: string): boolean {
  const fed = new Set([source]);
  const wires = wiresOf(graph);
  for (const from of fed) for (const { id: to, wire } of wires) if (splitWire(wire)[0] === from) fed.add(to);
  return fed.has(id);
}

/** Refuses a wire that would make a cycle, or that carries another type. */
export function connect(graph: Graph, inlet: Inlet, feed: Feed): Graph {
  const path = formatPath(pathOf(inlet));
  if (typeof feed === 'string' && isFedBy(graph, splitWire(feed)[0], inlet.id)) {
    const cause = `${quote(feed)} is made from ${quote(inlet.id)}, so that wire would form a cycle.`;
    throw new InputError({ place: path, cause, cure: 'Take it from a node that comes before.' });
  }
  const others = takesMany(inlet) ? feedsOf(graph, inlet).filter((own) => own !== feed) : [];
  const wired = withFeeds(graph, inlet, [...others, feed]);
  const fault = linked(wired).faults.find((own) => formatPath(own.path).replace(/\[\d+\]$/, '') === path);
  if (fault) throw new InputError({ ...fault, place: path });
  return wired;
}

function freeId({ nodes }: Graph, stem: string): string {
  let id = stem;
  for (let n = 2; Object.hasOwn(nodes, id); n++) id = `${stem}${n}`;
  return id;
}

export function addNode(graph: Graph, node: GraphNode): { graph: Graph; id: string } {
  if (Object.keys(graph.nodes).length >= MAX_GRAPH_NODES) {
    throw new InputError({ cause: `A graph has at most ${MAX_GRAPH_NODES} nodes.`, cure: 'Remove some.' });
  }
  const id = freeId(graph, node.type);
  return { graph: { ...graph, nodes: { ...graph.nodes, [id]: node } }, id };
}

const wiresFrom = (graph: Graph, id: string) => wiresOf(graph).filter(({ wire }) => splitWire(wire)[0] === id);

export function removeNode(graph: Graph, id: string): Graph {
  const cut = wiresFrom(graph, id).reduce((rest, end) => disconnect(rest, end, end.wire), graph);
  const { [id]: _, ...nodes } = cut.nodes;
  return { ...cut, nodes };
}

export function renameNode(graph: Graph, id: string, name: string): Graph {
  const [fault] = schemaFaults(graphSchema.shape.nodes.keyType, name);
  if (fault) throw new InputError({ cause: `${quote(name)} cannot be an id.`, cure: fault.cure });
  if (name in graph.nodes) throw new InputError({ cause: `The id ${quote(name)} is taken.`, cure: 'Choose another.' });
  const rewired = wiresFrom(graph, id).reduce((rest, end) => {
    const feeds = feedsOf(rest, end).map((feed) => (feed === end.wire ? name + end.wire.slice(id.length) : feed));
    return withFeeds(rest, end, feeds);
  }, graph);
  // Its random numbers go on coming from its first id, so that the land stays as it is.
  const node = { seed: id, ...graph.nodes[id] };
  const entries = Object.entries(rewired.nodes).map((entry) => (entry[0] === id ? [name, node] : entry));
  return { ...rewired, nodes: Object.fromEntries(entries) };
}

/** A graph under way has loose ends. This is the rest of it, on level ground if its height is among them. */
export function soundPart(graph: Graph): Graph {
  const links = linked(graph);
  const nodes = Object.fromEntries([...links.nodes.keys()].map((id) => [id, graph.nodes[id]]));
  const isSound = ({ input, wire }: { input: string; wire: string }) =>
    'id' in links.socket(wire, input === 'plants' ? input : OUTPUT_TYPES[input as keyof typeof OUTPUT_TYPES]);
  const loose = wiresOf(graph).filter((end) => end.id === RESULT && !isSound(end));
  const sound = loose.reduce((rest, end) => disconnect(rest, end, end.wire), { ...graph, nodes });
  if (sound.outputs.height !== undefined) return sound;
  const level = addNode(sound, { type: 'math', inputs: { a: 0, b: 0 } });
  return { ...level.graph, outputs: { ...sound.outputs, height: level.id } };
}
