import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../document/input-error.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { endProgress, print, tell } from './io/messages.ts';
import { isWorldFile, loadInput } from './load-input.ts';
import { wholeNumber } from './parse-flags.ts';
import { type ServeOptions, serveEditor } from './serve.ts';

const DEFAULT_PORT = 4780;
const OPENERS: Record<string, string> = { darwin: 'open', win32: 'explorer' };

const inPackage = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

interface EditFlags extends InputOptions {
  port?: number;
  open: boolean;
  root?: string;
}

/** Reads the input once, to refuse a bad one now. A world file is read again for each page; a map is kept. */
async function loaderFor(input: string, flags: EditFlags): Promise<ServeOptions['load']> {
  const load = () => loadInput(input, { ...flags, root: flags.root ?? dirname(input) }).finally(endProgress);
  const first = await load();
  return (await isWorldFile(input)) ? load : () => first;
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
  const load = await loaderFor(input ?? inPackage('examples/harbour-town.json'), flags);
  const { url } = await listen({ editorFolder: inPackage('dist/editor'), load, port: flags.port });
  print(url);
  tell(`Serving ${input ?? 'the example world'}. Press Ctrl+C to stop.`);
  if (flags.open) openBrowser(url);
}

export function define(command: Command): void {
  command
    .argument('[input]', `${INPUT_HELP}; an example by default`)
    .option('--port <n>', `${DEFAULT_PORT} if that is free; 0 takes any`, wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address')
    .option(
      '--root <folder>',
      "serve the world's models and pictures from anywhere under this; its own folder by default",
    );
  addInputOptions(command).action(edit);
}
