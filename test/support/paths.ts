import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { parseWorld } from '../../src/world/document/parse-world.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

/** The file of a scene, such as `roads/t-right`. */
export const scenePath = (name: string) => join(ROOT, 'test/scenes', `${name}.json`);

/** The names of a group of scenes, such as `roads/t-right` for `roads`. */
export const sceneNames = (group: string) =>
  readdirSync(join(ROOT, 'test/scenes', group))
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => `${group}/${name.slice(0, -'.json'.length)}`);

export const readScene = (name: string) => parseWorld(readFileSync(scenePath(name)), { file: name });

/** A small made-up input that stands for a kind of fault, such as `worlds/steep-bank.json`. */
export const casePath = (name: string) => join(ROOT, 'test/cases', name);

/** An empty folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
