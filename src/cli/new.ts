import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { renameFiles } from '../world/document/named-files.ts';
import { stringifyWorld } from '../world/document/stringify-world.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { withFile } from './io/file-error.ts';
import { checkWritable, makeFolder } from './io/make-folder.ts';
import { print, printable, tell } from './io/messages.ts';
import { type Input, loadInput } from './load-input.ts';
import { briefList } from './summary.ts';

const PACKAGE = fileURLToPath(new URL('../../', import.meta.url));
/** The project gets its own copy of this very release, so it needs no registry for it and may be moved. */
const VENDORED = 'vendor/roadloom';
const GAME_NEEDS = ['@dimforge/rapier3d-compat', 'three'];
const TOOLS = ['@types/node', '@types/three', 'typescript', 'vite'];
const TSCONFIG = {
  compilerOptions: {
    ...{ target: 'ES2023', module: 'ESNext', moduleResolution: 'bundler', types: ['node'] },
    ...{ strict: true, skipLibCheck: true, noEmit: true, allowImportingTsExtensions: true },
  },
  include: ['src', 'vite.config.ts'],
};

const json = (value: object) => `${JSON.stringify(value, undefined, 2)}\n`;

/** The world and its files, side by side in one folder. */
function worldFiles({ world, files }: Input): [string, string | Uint8Array][] {
  const names = new Map<string, string>();
  for (const name of files.keys()) {
    const own = basename(name.replaceAll('\\', '/'));
    const isTaken = ['world.json', ...names.values()].some((other) => other.toLowerCase() === own.toLowerCase());
    names.set(name, isTaken ? `${names.size}-${own}` : own);
  }
  const moved = renameFiles({ ...world, seal: undefined, underlay: undefined }, (name) => names.get(name) ?? name);
  const beside = [...files].map(([name, bytes]): [string, Uint8Array] => [`world/${names.get(name)}`, bytes]);
  return [['world/world.json', stringifyWorld(moved)], ...beside];
}

function projectFiles(folder: string): [string, string][] {
  const { scripts, devDependencies, ...release } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
  const versionsOf = (names: string[]) => Object.fromEntries(names.map((name) => [name, devDependencies[name]]));
  const project = {
    name: `${basename(resolve(folder))
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')}-game`.replace(/^-/, ''),
    ...{ private: true, type: 'module' },
    scripts: { dev: 'vite', build: 'tsc && vite build', edit: 'roadloom edit world/world.json' },
    dependencies: { ...versionsOf(GAME_NEEDS), roadloom: `file:${VENDORED}` },
    devDependencies: versionsOf(TOOLS),
  };
  return [
    ['package.json', json(project)],
    ['tsconfig.json', json(TSCONFIG)],
    ['.npmrc', `# Installs ${VENDORED} as any other package is, and not as a link.\ninstall-links=true\n`],
    ['.gitignore', '/node_modules\n/dist\n/public/build\n'],
    [`${VENDORED}/package.json`, json(release)],
  ];
}

function writeProject(folder: string, input: Input): void {
  cpSync(join(PACKAGE, 'examples/delivery-game'), folder, { recursive: true });
  for (const name of ['dist', 'addons', 'schema', 'examples', 'LICENSE'].filter((own) =>
    existsSync(join(PACKAGE, own)),
  ))
    cpSync(join(PACKAGE, name), join(folder, VENDORED, name), { recursive: true });
  for (const [name, content] of [...projectFiles(folder), ...worldFiles(input)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

async function runNew(folder: string, flags: InputOptions & { world?: string }): Promise<void> {
  const entries = () =>
    (existsSync(folder) ? withFile(folder, () => readdirSync(folder)) : []).filter((name) => name !== '.git');
  const refuseUnlessEmpty = () => {
    if (entries().length > 0)
      throw new InputError({ cause: 'This folder is not empty.', cure: 'Name a new one.' }, folder);
  };
  if (flags.nodes !== undefined) {
    const cure = 'Give the world a terrain of built-in nodes, or build it yourself and load that in the game.';
    throw new InputError({ cause: 'A new project cannot take --nodes with it.', cure });
  }
  refuseUnlessEmpty();
  checkWritable(folder);
  const source = flags.world ?? join(PACKAGE, 'examples/delivery-town/world.json');
  const input = await loadInput(source, flags);
  refuseUnlessEmpty();
  const removeNewFolders = makeFolder(folder);
  try {
    withFile(folder, () => writeProject(folder, input));
  } catch (error) {
    for (const name of entries()) rmSync(join(folder, name), { recursive: true, force: true });
    removeNewFolders();
    throw error;
  }
  for (const line of briefList(input.warnings, `from "roadloom check ${source}"`)) tell(line);
  print(printable(`Wrote a delivery game to ${folder}. There, run "npm install" and then "npm run dev".`));
}

export function define(command: Command): void {
  command
    .argument('<folder>', 'a new or empty folder')
    .option('--world <input>', `${INPUT_HELP}; a small town by default`);
  addInputOptions(command).action(runNew);
}
