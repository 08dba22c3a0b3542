// The module that --nodes names. It is the user's own code, which only the command line can ask for: a world or a graph never does.

import { fileURLToPath } from 'node:url';
import { setEnvironmentData } from 'node:worker_threads';
import { type BuildFailure, build } from 'esbuild';
import { InputError } from '../core/input/input-error.ts';
import { nodeTypesIn } from '../generate/node-graph/nodes/exported.ts';
import { registerNodeTypes } from '../generate/node-graph/nodes/registered.ts';
import * as generators from '../generate.ts';
import * as core from '../index.ts';
import { blame } from './generate/script/blame.ts';
import { compile, LIBRARY_KEY, ownFiles, refusal } from './generate/script/compile.ts';
import { digestOf } from './io/digests.ts';
import { fileSize } from './io/read-file.ts';
import { OWN_NODES_KEY, type OwnNodes } from './own-nodes-data.ts';

export const LIBRARY = { roadloom: core, 'roadloom/generate': generators };
const MODULE_NAME = 'own-nodes.mjs';

/** Runs the compiled module on this thread, and registers what it exports. */
export async function registerOwnNodes({ file, code, map }: OwnNodes): Promise<void> {
  Object.assign(globalThis, { [LIBRARY_KEY]: LIBRARY });
  const blamed = (thrown: unknown) => blame(thrown, file, MODULE_NAME, map);
  const module = await import(
    `data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=${MODULE_NAME}`)}`
  ).catch((thrown) => {
    throw blamed(thrown);
  });
  const nodeTypes = nodeTypesIn(module);
  if (nodeTypes.length === 0)
    throw new InputError({ cause: 'It exports no type of node.', cure: 'Export what `defineNode` returns.' }, file);
  /** What the user's code throws names its own line. A refusal from further in names its node already. */
  const guarded = <Work extends (...given: never[]) => unknown>(work: Work) =>
    ((...given) => {
      try {
        return work(...given);
      } catch (thrown) {
        throw thrown instanceof InputError ? thrown : blamed(thrown);
      }
    }) as Work;
  const guardedOutputs = (outputs: object) =>
    Object.fromEntries(
      Object.entries(outputs).map(([name, own]) => [name, typeof own === 'function' ? guarded(own) : own]),
    );
  registerNodeTypes(
    nodeTypes.map((own) => ({
      ...own,
      create: guarded((...given: Parameters<typeof own.create>) => guardedOutputs(own.create(...given))),
    })),
  );
}

/** Loads the module here, and leaves it for the threads that start later. */
export async function loadOwnNodes(file: string): Promise<void> {
  fileSize(file);
  const compiled = await compile(file, LIBRARY);
  // The first line and the comments hold paths.
  const own: OwnNodes = { file, ...compiled, digest: digestOf([compiled.code.replace(/^.*|\n\/\/ .*/g, '')]) };
  await registerOwnNodes(own);
  setEnvironmentData(OWN_NODES_KEY, own);
}

/** The module with all that it imports, for the editor's page and workers. */
export async function bundleForBrowser(file: string): Promise<string> {
  const entry = (name: string) =>
    fileURLToPath(new URL(`../${name}.${import.meta.url.endsWith('.ts') ? 'ts' : 'js'}`, import.meta.url));
  const { outputFiles } = await build({
    entryPoints: [file],
    alias: { roadloom: entry('index'), 'roadloom/generate': entry('generate') },
    ...{ bundle: true, write: false, format: 'esm', target: 'es2023', logLevel: 'silent', plugins: [ownFiles] },
  }).catch((failure: BuildFailure) => {
    throw failure.errors?.length ? refusal(failure.errors[0], file) : failure;
  });
  return outputFiles[0].text;
}
