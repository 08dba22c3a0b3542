import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildInput } from '../../src/cli/build-input.ts';
import type { BuiltWorld } from '../../src/model/built-world.ts';

const NOTHING: BuiltWorld = {
  world: { version: 1, nodes: {}, roads: {} },
  files: new Map(),
  parts: [],
  props: [],
  driveOn: 'right',
  lanes: [],
  junctions: [],
  footprint: { rings: [], corridors: [] },
  diagnostics: [],
  timingsMs: {},
};

/** An input is whatever `roadloom build` reads, or a module whose default export is a built world or some of one. */
export async function loadBuilt(input: string, check: boolean): Promise<BuiltWorld> {
  if (/\.m?ts$/.test(input)) return { ...NOTHING, ...(await import(pathToFileURL(resolve(input)).href)).default };
  return buildInput(input, { check });
}
