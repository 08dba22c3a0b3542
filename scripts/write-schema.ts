import { writeFileSync } from 'node:fs';
import { jsonSchemaText, SCHEMA_FILE } from './package/json-schema.ts';
import { inRoot } from './package/root.ts';

writeFileSync(inRoot(SCHEMA_FILE), jsonSchemaText());
