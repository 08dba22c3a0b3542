import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { GRAPH_SCHEMA_FILE, graphSchemaText, jsonSchemaText, SCHEMA_FILE } from '../../scripts/package/json-schema.ts';
import { COUNTRYSIDE } from '../../src/generate/node-graph/countryside.ts';
import { ROOT, sceneNames, scenePath } from '../support/paths.ts';

const published = readFileSync(join(ROOT, SCHEMA_FILE), 'utf8');

it('the published JSON Schema is current; if not, run "npm run schema"', () => {
  expect(JSON.parse(published)).toEqual(JSON.parse(jsonSchemaText()));
});

it('the published schema of graphs is current, and knows the settings of each node', () => {
  const schema = JSON.parse(readFileSync(join(ROOT, GRAPH_SCHEMA_FILE), 'utf8'));
  expect(schema).toEqual(JSON.parse(graphSchemaText()));
  const isValid = new Ajv().compile(schema);
  expect(isValid(COUNTRYSIDE)).toBe(true);
  expect(isValid({ ...COUNTRYSIDE, nodes: { hills: { type: 'noise', settings: { octave: 2 } } } })).toBe(false);
});

describe('another validator, given the published schema', () => {
  const validate = new Ajv().compile(JSON.parse(published));
  const accepts = (name: string) => validate(JSON.parse(readFileSync(scenePath(name), 'utf8')));

  it('accepts every sound scene', () => {
    expect(['roads', 'streets', 'terrain'].flatMap(sceneNames).filter((name) => !accepts(name))).toEqual([]);
  });

  it.each(['misspelt-key', 'newer-version', 'endless-road'])('refuses %s', (name) => {
    expect(accepts(`faulty/${name}`)).toBe(false);
  });
});
