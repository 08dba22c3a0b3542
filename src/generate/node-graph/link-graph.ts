import { type Fault, type KeyPath, quote, suggest } from '../../core/input/fault.ts';
import { type Graph, type GraphNode, USUAL_CELL_M } from '../../world/document/schema/graph.ts';
import { schemaFaults } from '../../world/document/schema-faults.ts';
import type { NodeType } from './define-node.ts';
import { figure, GRAPH_LIMITS } from './limits.ts';
import { baseType, fits, isField, type PortType } from './ports.ts';

/** One output of one node. */
export interface Socket {
  id: string;
  port: string;
  type: PortType;
}

export interface LinkedNode {
  entry: GraphNode;
  nodeType: NodeType;
  settings: unknown;
  inputs: Map<string, Socket | number>;
  /** The type of each output, with `field` settled to a height or a mask. */
  outputs: Map<string, PortType>;
  /** Its own margin, and those of the nodes before it. */
  marginM: number;
}

export const OUTPUT_TYPES = { height: 'height', water: 'height', colors: 'colors', roads: 'roads' } as const;

const named = (type: PortType) => (type === 'field' ? 'a height or a mask' : isField(type) ? `a ${type}` : type);

/** Follows every wire of a graph, and settles its type. A node with a fault, and all that it feeds, are left out. */
export class LinkedGraph {
  /** Each comes after those that feed it. */
  readonly nodes = new Map<string, LinkedNode>();
  readonly faults: Fault[] = [];
  readonly #entries: Map<string, GraphNode>;
  readonly #types: Map<string, NodeType>;
  readonly #seen = new Set<string>();
  readonly #trail: string[] = [];
  readonly #mostMarginM: number;

  constructor({ nodes, outputs, cellM = USUAL_CELL_M }: Graph, nodeTypes: readonly NodeType[]) {
    this.#mostMarginM = GRAPH_LIMITS.marginCells * cellM;
    this.#entries = new Map(Object.entries(nodes));
    this.#types = new Map(nodeTypes.map((nodeType) => [nodeType.type, nodeType]));
    for (const [id, entry] of this.#entries) this.#link(id, entry);
    const { plants = [], ...single } = outputs;
    for (const [name, type] of Object.entries(OUTPUT_TYPES)) {
      const wire = single[name as keyof typeof single];
      if (wire !== undefined) this.#follow(wire, type, ['outputs', name]);
    }
    for (const [i, wire] of plants.entries()) this.#follow(wire, 'plants', ['outputs', 'plants', i]);
  }

  /** The output that a wire names, or why there is none. */
  socket(wire: string, wanted: PortType): Socket | Omit<Fault, 'path'> {
    const [id, port] = splitWire(wire);
    const node = this.nodes.get(id);
    if (!node) return { cause: `There is no node ${quote(id)}.`, cure: suggest(id, [...this.#entries.keys()]) };
    const sockets = [...node.outputs].map(([name, type]) => ({ id, port: name, type }));
    const meant = sockets.filter((socket) => port === undefined || socket.port === port);
    if (port !== undefined && meant.length === 0) {
      return { cause: `${quote(id)} has no output ${quote(port)}.`, cure: suggest(port, [...node.outputs.keys()]) };
    }
    const given = [...new Set(meant.map(({ type }) => named(type)))].join(' or ');
    const cause = `This takes ${named(wanted)}, but ${quote(wire)} gives ${given}.`;
    const cure =
      isField(wanted) && isField(meant[0].type)
        ? 'Put a "remap" node between them.'
        : `Wire it to a node that gives ${named(wanted)}.`;
    return meant.find(({ type }) => fits(type, wanted)) ?? { cause, cure };
  }

  #follow(wire: string, wanted: PortType, path: KeyPath): Socket | undefined {
    const [id] = splitWire(wire);
    if (this.#trail.includes(id)) {
      const cycle = [...this.#trail.slice(this.#trail.indexOf(id)), id].reverse().join(' → ');
      this.faults.push({ path, cause: `The wires form a cycle: ${cycle}.`, cure: 'Remove one of them.' });
      return undefined;
    }
    const entry = this.#entries.get(id);
    if (entry && !this.#link(id, entry)) return undefined;
    const socket = this.socket(wire, wanted);
    if ('id' in socket) return socket;
    this.faults.push({ path, ...socket });
    return undefined;
  }

  #link(id: string, entry: GraphNode): boolean {
    if (this.#seen.has(id)) return this.nodes.has(id);
    this.#seen.add(id);
    const nodeType = this.#types.get(entry.type);
    if (!nodeType) {
      const cause = `There is no type of node ${quote(entry.type)}.`;
      const known = [...this.#types.keys()];
      const own = `${suggest('', known)} For one of your own, name its module with --nodes, or pass it in \`nodeTypes\`.`;
      this.faults.push({ path: ['nodes', id, 'type'], cause, cure: suggest(entry.type, known, own) });
      return false;
    }
    const settings = nodeType.settings.safeParse(entry.settings ?? {});
    for (const fault of settings.success ? [] : schemaFaults(nodeType.settings, entry.settings ?? {})) {
      this.faults.push({ ...fault, path: ['nodes', id, 'settings', ...fault.path] });
    }
    this.#trail.push(id);
    const inputs = this.#inputsOf(id, entry, nodeType);
    this.#trail.pop();
    if (!inputs || !settings.success) return false;

    const before = [...inputs.values()].map(
      (from) => (typeof from === 'number' ? 0 : this.nodes.get(from.id)?.marginM) ?? 0,
    );
    const marginM = Math.max(0, ...before) + (nodeType.marginM?.(settings.data) ?? 0);
    if (marginM > this.#mostMarginM) {
      const cause = `With the nodes before it, it reads ${figure(marginM)} m round each place, beyond the limit of ${figure(this.#mostMarginM)}.`;
      this.faults.push({ path: ['nodes', id], cause, cure: 'Warp and blur less, or widen the graph’s "cellM".' });
      return false;
    }
    const either = [...inputs].flatMap(([name, from]) =>
      baseType(nodeType.inputs[name]) === 'field' && typeof from !== 'number' ? from.type : [],
    );
    const settled = either.length > 0 && !either.includes('height') ? 'mask' : 'height';
    const outputs = Object.entries(nodeType.outputs).map(([name, type]) => [name, type === 'field' ? settled : type]);
    this.nodes.set(id, { entry, nodeType, settings: settings.data, inputs, marginM, outputs: new Map(outputs as []) });
    return true;
  }

  #inputsOf(id: string, { inputs: wires = {} }: GraphNode, nodeType: NodeType): LinkedNode['inputs'] | undefined {
    const inputs: LinkedNode['inputs'] = new Map();
    const pathOf = (name: string) => ['nodes', id, 'inputs', name];
    const names = Object.keys(nodeType.inputs);
    for (const [name, wire] of Object.entries(wires)) {
      const path = pathOf(name);
      if (!names.includes(name)) {
        const cure = names.length > 0 ? suggest(name, names) : 'Remove it.';
        this.faults.push({ path, cause: `A ${quote(nodeType.type)} node has no input ${quote(name)}.`, cure });
        return undefined;
      }
      const wanted = baseType(nodeType.inputs[name]);
      if (typeof wire === 'number' && !isField(wanted)) {
        this.faults.push({ path, cause: `This takes ${named(wanted)}, not a number.`, cure: 'Give the id of a node.' });
        continue;
      }
      const from = typeof wire === 'number' ? wire : this.#follow(wire, wanted, path);
      if (from !== undefined) inputs.set(name, from);
    }
    const missing = names.filter((name) => !Object.hasOwn(wires, name) && !nodeType.inputs[name].endsWith('?'));
    for (const name of missing) {
      const cure = `Wire it to a node that gives ${named(baseType(nodeType.inputs[name]))}.`;
      this.faults.push({ path: pathOf(name), cause: `The input ${quote(name)} is missing.`, cure });
    }
    return missing.length === 0 && inputs.size === Object.keys(wires).length ? inputs : undefined;
  }
}

export function splitWire(wire: string): [id: string, port?: string] {
  const dot = wire.indexOf('.');
  return dot < 0 ? [wire] : [wire.slice(0, dot), wire.slice(dot + 1)];
}
