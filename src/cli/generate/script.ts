import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../core/input/input-error.ts';
import { runScript, type WorldScript } from '../../generate/scripts/script.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import { fileSize } from '../io/read-file.ts';
import { readWorldFiles } from '../io/world-files.ts';
import { LIBRARY } from '../own-nodes.ts';
import type { Generated, Request } from './request.ts';
import { blame } from './script/blame.ts';
import { compile, LIBRARY_KEY } from './script/compile.ts';

/** Enough to reach the user's line from deep inside an edit. */
const STACK_CALLS = 60;

function scriptIn({ default: exported }: { default?: unknown }): WorldScript {
  if (typeof exported === 'function') return exported as WorldScript;
  const cure = 'Write `export default function (script) { … }`.';
  throw new InputError({ cause: 'Its default export is not a function.', cure });
}

/** Also fails if the script's own callbacks throw, or if it waits for something that will never come. */
async function watched<T>(work: () => Promise<T>): Promise<T> {
  let fail: (error: unknown) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const stall = () =>
    fail(new InputError({ cause: 'It waits for ever.', cure: 'Settle each promise that it awaits.' }));
  process.on('uncaughtException', fail).on('beforeExit', stall);
  try {
    return await Promise.race([work(), failure]);
  } finally {
    process.off('uncaughtException', fail).off('beforeExit', stall);
  }
}

export async function generate({ source, out = source, root, seed, area, settings }: Request): Promise<Generated> {
  fileSize(source);
  const { code, map } = await compile(source, LIBRARY);
  Object.assign(globalThis, { [LIBRARY_KEY]: LIBRARY });
  Error.stackTraceLimit = STACK_CALLS;
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-script-'));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  try {
    const module = join(folder, 'script.mjs');
    writeFileSync(module, code);
    const filesOf = (world: World) => readWorldFiles(world, out, root);
    const warnings: Diagnostic[] = [];
    const world = await watched(async () => {
      const script = scriptIn(await import(pathToFileURL(module).href));
      removeFolder();
      return runScript(script, { seed, area, settings, filesOf, onWarning: (warning) => warnings.push(warning) });
    });
    return { world, warnings };
  } catch (thrown) {
    throw blame(thrown, source, basename(folder), map);
  } finally {
    removeFolder();
  }
}
