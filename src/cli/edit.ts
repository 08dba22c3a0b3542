import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { EMPTY_WORLD } from '../world/document/empty-world.ts';
import { markAsMade } from '../world/edits/update.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { ABSENT, EditedFile } from './io/edited-file.ts';
import { endProgress, print, printable, tell } from './io/messages.ts';
import { readUnderlay } from './io/world-files.ts';
import { isWorldFile, loadInput } from './load-input.ts';
import { wholeNumber } from './parse-flags.ts';
import { type ServeOptions, serveEditor } from './serve.ts';

const DEFAULT_PORT = 4780;
const OPENERS: Record<string, string> = { darwin: 'open', win32: 'explorer' };

const inPackage = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

interface EditFlags extends InputOptions {
  port?: number;
  open: boolean;
}

type Source = Pick<ServeOptions, 'load' | 'file'>;

/** A name that is not taken yet starts an empty world, which the first save writes. */
const isNewWorld = (input: string) => extname(input) === '.json' && !existsSync(input) && existsSync(dirname(input));

/** A map is saved as a world file of its name in the working folder, and never over one that is there. */
function worldFileFor(map: string): string {
  const stem = basename(map).replace(/(?<=.)\..*/, '');
  for (let n = 1; ; n++) {
    const name = `${stem}${n > 1 ? `-${n}` : ''}.json`;
    if (!existsSync(name)) return name;
    if (n === 1 && resolve(name) !== resolve(map))
      tell(printable(`${name} is left alone. If it holds your edits, run "roadloom edit ${name}" instead.`));
  }
}

/** Reads the input once, to refuse a bad one now. A world file is read again for each page; a map is kept until it is saved. */
async function sourceFor(input: string, flags: EditFlags): Promise<Required<Source>> {
  const read = async (file: string, options: InputOptions) => {
    const { world, files } = await loadInput(file, options).finally(endProgress);
    return { world, files: new Map([...files, ...readUnderlay(world, file, flags.root)]) };
  };
  if (isNewWorld(input) || (await isWorldFile(input))) {
    const load = async () => (isNewWorld(input) ? { world: EMPTY_WORLD, files: new Map() } : read(input, flags));
    await load();
    return { load, file: new EditedFile(input) };
  }
  const { world, files } = await read(input, flags);
  const [map, saved] = [{ world: markAsMade(world), files }, worldFileFor(input)];
  return { load: () => (existsSync(saved) ? read(saved, { root: flags.root }) : map), file: new EditedFile(saved) };
}

async function listen(options: ServeOptions) {
  try {
    return await serveEditor({ ...options, port: options.port ?? DEFAULT_PORT });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    if (options.port === undefined) return serveEditor(options);
    const cause = `Port ${options.port} is ${code === 'EACCES' ? 'not allowed' : 'in use'}.`;
    throw new InputError({ cause, cure: 'Choose another, or leave --port out.' });
  }
}

function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { detached: true, stdio: 'ignore' })
    .on('error', () => tell('No browser could be started. Open that address in one.'))
    .unref();
}

async function edit(input: string | undefined, flags: EditFlags): Promise<void> {
  const { load, file } = await sourceFor(input ?? inPackage('examples/harbour-town.json'), flags);
  // The package's own example is never written over.
  const saved = input === undefined ? undefined : file;
  const ownNodes =
    flags.nodes === undefined ? undefined : await (await import('./own-nodes.ts')).bundleForBrowser(flags.nodes);
  const { url } = await listen({
    editorFolder: inPackage('dist/editor'),
    load,
    file: saved,
    port: flags.port,
    ownNodes,
  });
  print(url);
  if (saved?.version() === ABSENT) tell(printable(`${saved.name} does not exist yet. Saving will make it.`));
  tell(`Serving ${input ?? 'the example world'}. Press Ctrl+C to stop.`);
  if (flags.open) openBrowser(url);
}

export function define(command: Command): void {
  command
    .argument('[input]', `${INPUT_HELP}, or a new .json; an example by default`)
    .option('--port <n>', `${DEFAULT_PORT} if that is free; 0 takes any`, wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address');
  addInputOptions(command).action(edit);
}
