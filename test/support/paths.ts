import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { parseWorld } from '../../src/document/parse-world.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A path in the folder of maps, scenes and tools that lies beside the repository. */
export const shared = (...parts: string[]) => join(ROOT, '../shared', ...parts);

/** The names of the files in a shared folder; none where it is missing. */
export function sharedFiles(folder: string, ending = '') {
  if (!existsSync(shared(folder))) return [];
  return readdirSync(shared(folder))
    .filter((name) => name.endsWith(ending))
    .sort();
}

/** The names of a group of scenes, such as `roads/t-right` for `roads`. */
export const sceneNames = (group: string) =>
  sharedFiles(`scenes/${group}`, '.json').map((name) => `${group}/${name.slice(0, -'.json'.length)}`);

export const readScene = (name: string) => parseWorld(readFileSync(shared('scenes', `${name}.json`)), { file: name });

/** An empty folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
