import { writeFileSync } from 'node:fs';
import { GRAPH_SCHEMA_FILE, graphSchemaText, jsonSchemaText, SCHEMA_FILE } from './package/json-schema.ts';
import { inRoot } from './package/root.ts';

writeFileSync(inRoot(SCHEMA_FILE), jsonSchemaText());
writeFileSync(inRoot(GRAPH_SCHEMA_FILE), graphSchemaText());
