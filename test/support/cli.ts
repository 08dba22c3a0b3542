import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { buildCli } from '../../scripts/package/build-cli.ts';
import { ROOT } from './paths.ts';

/** A folder laid out like the installed package, but for `dist`. It lasts for the file or suite that asks for it. */
export function packageFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-package-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'dist'));
  for (const name of ['package.json', 'schema', 'examples', 'addons']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** The command line, bundled as it ships. Call it at the top of a file or suite. */
export function useCli() {
  const folder = packageFolder();
  const main = join(folder, 'dist/cli/main.js');
  beforeAll(() => buildCli(join(folder, 'dist/cli')));
  const run = (args: string[], cwd?: string) => spawnSync(process.execPath, [main, ...args], { cwd, encoding: 'utf8' });
  return { folder, main, run };
}
