import type { Box } from '../../core/geometry/loops.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { hashOf } from '../../core/random/random.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Cache } from './cache.ts';
import type { NodeContext } from './define-node.ts';
import { checkArea } from './limits.ts';
import type { LinkedGraph, LinkedNode, Socket } from './link-graph.ts';
import { constantField, type FieldMaker, isField, type PortType, type PortValues } from './ports.ts';
import { TiledField } from './tiled-field.ts';

interface GraphSetup {
  seed: number;
  cellM: number;
  cache: Cache;
  files: WorldFiles;
  file?: string;
  /** Throws an `InputError` that names a node. */
  refuse(id: string, cause: string, cure: string): never;
}

const hasArea = (value: unknown): value is { within(box: Box): unknown } =>
  typeof value === 'object' && value !== null && 'within' in value;

/** Creates each node when one of its outputs is first wanted. */
export class Evaluator {
  readonly #linked: LinkedGraph;
  readonly #surroundings: GraphSetup;
  readonly #outputs = new Map<string, Map<string, unknown>>();
  /** How many inputs each output feeds. */
  readonly #readers = new Map<string, number>();

  constructor(linked: LinkedGraph, surroundings: GraphSetup) {
    this.#linked = linked;
    this.#surroundings = surroundings;
    for (const from of [...linked.nodes.values()].flatMap(({ inputs }) => [...inputs.values()])) {
      if (typeof from !== 'number') this.#readers.set(wireOf(from), (this.#readers.get(wireOf(from)) ?? 0) + 1);
    }
  }

  output<T extends PortType>(wire: string, type: T): PortValues[T] {
    const socket = this.#linked.socket(wire, type);
    if (!('id' in socket)) throw new InputError(socket, this.#surroundings.file);
    return this.#valueOf(socket) as PortValues[T];
  }

  #valueOf({ id, port }: Socket): unknown {
    const outputs = this.#outputs.get(id) ?? this.#create(id, this.#linked.nodes.get(id) as LinkedNode);
    this.#outputs.set(id, outputs);
    return outputs.get(port);
  }

  #input(from: Socket | number, reader: LinkedNode): unknown {
    if (typeof from === 'number') return constantField(from);
    const value = this.#valueOf(from);
    // A node with several outputs may read its input once for each.
    const isReadOnce = this.#readers.get(wireOf(from)) === 1 && reader.outputs.size === 1;
    return value instanceof TiledField && isReadOnce ? value.passingThrough() : value;
  }

  #create(id: string, node: LinkedNode): Map<string, unknown> {
    const context = this.#contextOf(id, node);
    const inputs = Object.fromEntries([...node.inputs].map(([name, from]) => [name, this.#input(from, node)]));
    const made = node.nodeType.create(inputs, node.settings, context);
    const outputs = new Map<string, unknown>();
    for (const [port, type] of node.outputs) {
      const value = made?.[port];
      if (isField(type) ? typeof value !== 'function' : typeof value !== 'object') {
        const wanted = isField(type) ? 'a function of a grid' : 'an object';
        context.refuse(`Its type made no output ${quote(port)}.`, `Return it from "create", as ${wanted}.`);
      }
      if (isField(type)) outputs.set(port, new TiledField(value as FieldMaker, port, type === 'mask', context));
      else outputs.set(port, hasArea(value) ? guarded(value, context) : value);
    }
    return outputs;
  }

  #contextOf(id: string, { entry }: LinkedNode): NodeContext {
    const { seed, cellM, cache, files } = this.#surroundings;
    const refuse = (cause: string, cure: string) => this.#surroundings.refuse(id, cause, cure);
    return {
      id,
      seed: hashOf(seed, entry.seed ?? id),
      cellM,
      memo: (key, make, bytesOf) => cache.get(`${id} ${key}`, make, bytesOf),
      file: (name) =>
        files.get(name) ??
        refuse(`The file ${quote(name)} was not loaded.`, 'Put it beside the graph, or pass its bytes in `files`.'),
      refuse,
    };
  }
}

const wireOf = ({ id, port }: Socket) => `${id}.${port}`;

/** The same source, but it refuses an absurd area. Methods stay bound to the source, which may have private fields. */
function guarded(source: { within(box: Box): unknown }, { refuse }: NodeContext): unknown {
  const within = (box: Box, ...rest: []) => {
    checkArea(box, refuse);
    return source.within(box, ...rest);
  };
  return new Proxy(source, {
    get(target, key) {
      const member = key === 'within' ? within : Reflect.get(target, key);
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
