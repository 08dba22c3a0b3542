import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadInput } from '../../src/cli/load-input.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { type BuiltWorld, emptyBuild } from '../../src/world/built/built-world.ts';
import type { Shot } from './shots.ts';

const NOTHING = emptyBuild({ version: 1, nodes: {}, roads: {} });

/** An input is whatever `roadloom build` reads, or a module whose default export is a built world or some of one. */
export async function loadBuilt({ input, terrain }: Shot, check: boolean): Promise<BuiltWorld> {
  if (/\.m?ts$/.test(input)) return { ...NOTHING, ...(await import(pathToFileURL(resolve(input)).href)).default };
  const { world, files } = await loadInput(input);
  return buildWorld(terrain ? { ...world, terrain: { kind: terrain } } : world, { files, check });
}
