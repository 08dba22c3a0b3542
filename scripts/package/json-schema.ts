import { z } from 'zod';
import { BUILT_IN_NODES } from '../../src/generate/node-graph/nodes/built-in.ts';
import { graphSchema } from '../../src/world/document/schema/graph.ts';
import { worldSchema } from '../../src/world/document/schema/world.ts';
import { valueAt } from '../../src/world/edits/things.ts';

export const SCHEMA_FILE = 'schema/world.schema.json';

/** The world file's JSON Schema, in draft 7, which every editor reads. */
export function jsonSchemaText(): string {
  const { $schema, ...schema } = z.toJSONSchema(worldSchema, { target: 'draft-7' });
  return `${JSON.stringify({ $schema, title: 'Roadloom world', ...schema }, undefined, 2)}\n`;
}

export const GRAPH_SCHEMA_FILE = 'schema/graph.schema.json';

/** A graph's JSON Schema. A node of a built-in type is held to that type's inputs and settings. */
export function graphSchemaText(): string {
  const draft7 = (shape: z.ZodType) => z.toJSONSchema(shape, { target: 'draft-7', io: 'input' });
  const { $schema, ...schema } = draft7(graphSchema);
  const allOf = BUILT_IN_NODES.map(({ type, summary, inputs, settings }) => {
    const { $schema: _, ...own } = draft7(settings);
    const properties = { inputs: { type: 'object', propertyNames: { enum: Object.keys(inputs) } }, settings: own };
    if (Object.keys(inputs).length === 0) Object.assign(properties, { inputs: { type: 'object', maxProperties: 0 } });
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    return { if: { properties: { type: { const: type } } }, then: { description: summary, properties } };
  });
  Object.assign(valueAt(schema, ['properties', 'nodes', 'additionalProperties']) as object, { allOf });
  return `${JSON.stringify({ $schema, title: 'Roadloom graph', ...schema }, undefined, 2)}\n`;
}
