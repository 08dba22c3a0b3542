import { z } from 'zod';
import { worldSchema } from '../../src/document/schema/world.ts';

export const SCHEMA_FILE = 'schema/world.schema.json';

/** The world file's JSON Schema, in draft 7, which every editor reads. */
export function jsonSchemaText(): string {
  const { $schema, ...schema } = z.toJSONSchema(worldSchema, { target: 'draft-7' });
  return `${JSON.stringify({ $schema, title: 'Roadloom world', ...schema }, undefined, 2)}\n`;
}
