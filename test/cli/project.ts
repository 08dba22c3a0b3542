import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { useCli } from '../support/cli.ts';
import { ROOT, scratchFolder } from '../support/paths.ts';

/** A folder with `world.json` and `town.osm`, and ways to run the command there and read what it wrote. */
export function projectFor(cli: ReturnType<typeof useCli>) {
  const cwd = scratchFolder();
  cpSync(join(ROOT, 'test/docs/fixtures'), cwd, { recursive: true });
  const read = (name: string) => readFileSync(join(cwd, name));
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  const run = (...args: string[]) => cli.run(args, cwd);
  return { cwd, run, read, write, readJson: (name: string) => JSON.parse(read(name).toString()) };
}
