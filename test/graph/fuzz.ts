import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../src/core/input/input-error.ts';
import { hashOf, Random } from '../../src/core/random/random.ts';
import type { NodeType } from '../../src/generate/node-graph/define-node.ts';
import { gridOver } from '../../src/generate/node-graph/grid.ts';
import { createLandscape } from '../../src/generate/node-graph/landscape.ts';
import { BUILT_IN_NODES } from '../../src/generate/node-graph/nodes/built-in.ts';
import { parseGraph } from '../../src/generate/node-graph/parse-graph.ts';
import { baseType, isField, type PortType } from '../../src/generate/node-graph/ports.ts';
import type { Graph, GraphNode } from '../../src/world/document/schema/graph.ts';
import { mutatedText } from '../support/mutate.ts';
import { anyOfShape, type Shape } from '../support/shapes.ts';

const STORED_GRAPH = readFileSync(new URL('../promises/fixtures/graph-1.json', import.meta.url), 'utf8');
const AREA = { minX: 32, minZ: 32, maxX: 48, maxZ: 48 };
const MOST_DEPTH = 2;
const SETTINGS = new Map(
  BUILT_IN_NODES.map((kind) => [kind, z.toJSONSchema(kind.settings, { io: 'input' }) as Shape] as const),
);

/** A node of any kind, fed by others, with some settings at the ends of their ranges. */
export function wiredGraph(random: Random): { graph: Graph; wire: string; type: PortType } {
  const nodes: Record<string, GraphNode> = {};
  const inputsOf = ({ inputs }: NodeType) => Object.entries(inputs);
  const portFor = ({ outputs }: NodeType, type: PortType) =>
    Object.keys(outputs).find((port) => outputs[port] === type || (type === 'field' && isField(outputs[port])));

  function put(node: GraphNode): string {
    const id = `n${Object.keys(nodes).length}`;
    nodes[id] = node;
    return id;
  }

  /** An endless network takes seconds to route, so paths are found between a few points, which may coincide. */
  function fewLines(): string {
    const points = Array.from({ length: random.int(4) }, () => ({ x: 40 * random.int(3), z: 40 * random.int(2) }));
    return put({ type: 'connect', inputs: { points: put({ type: 'points', settings: { points } }) } });
  }

  function add(kind: NodeType, depth: number): string {
    const wired = inputsOf(kind).filter(([, type]) => !type.endsWith('?') || random.chance(0.3));
    const inputs = Object.fromEntries(wired.map(([name, type]) => [name, feed(baseType(type), depth + 1)]));
    if (kind.type === 'findPath' || kind.type === 'villages') inputs.splines = fewLines();
    const settings = anyOfShape(SETTINGS.get(kind) ?? {}, random) as GraphNode['settings'];
    return put({ type: kind.type, inputs, settings });
  }

  function feed(type: PortType, depth: number): string | number {
    const makers = BUILT_IN_NODES.filter((kind) => portFor(kind, type));
    const isEnough = depth >= MOST_DEPTH || makers.length === 0;
    if (isField(type) && (isEnough || random.chance(0.2))) return random.pick([0, 1, 0.5]);
    const needsNoMore = (kind: NodeType) => inputsOf(kind).every(([, wanted]) => wanted !== type);
    const kind = random.pick(isEnough ? makers.filter(needsNoMore) : makers);
    return `${add(kind, depth)}.${portFor(kind, type)}`;
  }

  const kind = random.pick(BUILT_IN_NODES);
  const [port, type] = random.pick(Object.entries(kind.outputs));
  const wire = `${add(kind, 0)}.${port}`;
  nodes.ground = { type: 'noise' };
  return { graph: { version: 1, cellM: 32, nodes, outputs: { height: 'ground' } }, wire, type };
}

function assertFinite(value: unknown): void {
  if (typeof value === 'number') assert(Number.isFinite(value), 'not finite');
  else if (typeof value === 'object' && value !== null) Object.values(value).forEach(assertFinite);
}

function assertSoundOutput(graph: Graph, wire: string, type: PortType): void {
  const output = createLandscape(graph).output(wire, type);
  if ('sample' in output) assertFinite(output.sample(gridOver(AREA, 4)));
  else if ('within' in output) assertFinite(output.within(AREA));
  else {
    const color = new Float32Array(3);
    output.paint(1, 2, color);
    assertFinite([color, output.parcels?.within(AREA)]);
  }
}

export const FUZZERS: Record<string, (random: Random) => void> = {
  graph(random) {
    const graph = parseGraph(mutatedText(STORED_GRAPH, random));
    assertSoundOutput(graph, graph.outputs.height, 'height');
  },
  'graph-nodes'(random) {
    const { graph, wire, type } = wiredGraph(random);
    assertSoundOutput(graph, wire, type);
  },
};

/** Reads and evaluates one graph. It throws unless the outcome is finite values or a refusal. */
export function fuzzOnce(reader: string, seed: number): 'world' | 'refusal' {
  try {
    FUZZERS[reader](new Random(hashOf(reader, seed)));
    return 'world';
  } catch (error) {
    if (error instanceof InputError) return 'refusal';
    throw new Error(`${reader}, seed ${seed}: ${error}`, { cause: error });
  }
}
