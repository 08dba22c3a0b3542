import { z } from 'zod';
import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { baseType, type InputType, type InputValue, type OutputValue, PORT_TYPES, type PortType } from './ports.ts';

/** What a node knows besides its inputs and settings. */
export interface NodeContext {
  id: string;
  /** From the world's seed and the node's id. */
  seed: number;
  /** The spacing of the graph's own samples. */
  cellM: number;
  /** Keeps what is costly to make, under a key of the node's own, for as long as the memory budget allows. */
  memo<T>(key: string, make: () => T, bytesOf: (value: T) => number): T;
  /** The bytes of a file that a setting called `file` names. */
  file(name: string): Uint8Array;
  /** Throws an `InputError` that names the node. */
  refuse(cause: string, cure: string): never;
}

type Inputs = Record<string, InputType>;
type Outputs = Record<string, PortType>;

/** What `defineNode` is given: ports, settings, and how the outputs are made. */
export interface NodeDefinition<I extends Inputs, O extends Outputs, S extends z.ZodRawShape> {
  type: string;
  /** One sentence, for the editor. */
  summary?: string;
  inputs?: I;
  /** A wire that names only the node takes the first of these that fits. */
  outputs: O;
  settings?: S;
  /** The widest margin that it asks of a height or a mask. With this, a chain that would take too long is refused. */
  marginM?(settings: z.output<z.ZodObject<S>>): number;
  /** Called once. It should do no work until an output is asked for a place. */
  create(
    inputs: { [K in keyof I]: InputValue<I[K]> },
    settings: z.output<z.ZodObject<S>>,
    context: NodeContext,
  ): { [K in keyof O]: OutputValue<O[K]> };
}

/** A kind of node, ready to be named in a graph. */
export interface NodeType {
  type: string;
  summary: string;
  inputs: Inputs;
  outputs: Outputs;
  settings: z.ZodObject;
  /** As in `NodeDefinition`. */
  marginM?(settings: unknown): number;
  /** As in `NodeDefinition`. */
  create(inputs: Record<string, unknown>, settings: unknown, context: NodeContext): Record<string, unknown>;
}

/** Makes a kind of node. Pass it in the option `nodeTypes` of `parseGraph` and `createLandscape`. */
export function defineNode<
  const O extends Outputs,
  const I extends Inputs = Record<never, never>,
  S extends z.ZodRawShape = Record<never, never>,
>(definition: NodeDefinition<I, O, S>): NodeType {
  const { type, summary = '', inputs = {}, outputs = {}, settings = {}, marginM, create } = definition;
  const place = `node type ${quote(type)}`;
  const ports: [string, InputType][] = [...Object.entries<InputType>(inputs), ...Object.entries<InputType>(outputs)];
  for (const [name, portType] of ports) {
    if (PORT_TYPES.includes(baseType(portType))) continue;
    const cause = `The port ${quote(name)} has the unknown type ${quote(portType)}.`;
    throw new InputError({ place, cause, cure: suggest(portType, PORT_TYPES) });
  }
  if (Object.keys(outputs).length === 0) {
    throw new InputError({ place, cause: 'It has no outputs.', cure: 'Give it one, as in { height: "height" }.' });
  }
  return {
    type,
    summary,
    inputs,
    outputs,
    settings: z.strictObject(settings),
    marginM: marginM as NodeType['marginM'],
    create: create as NodeType['create'],
  };
}

/** The usual kinds of setting, each with its default. Any other zod schema serves too. */
export const setting = {
  /** A number within limits. */
  number: (usual: number, min = -1e6, max = 1e6) => z.number().min(min).max(max).default(usual),
  /** A whole number within limits. */
  whole: (usual: number, min = 0, max = 1e6) => z.int().min(min).max(max).default(usual),
  /** True or false. */
  flag: (usual: boolean) => z.boolean().default(usual),
  /** One of some names, of which the first is the default. */
  choice: <const T extends string>(...choices: [T, ...T[]]) => z.enum(choices).default(choices[0] as never),
};
