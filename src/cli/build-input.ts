import { InputError } from '../core/input/input-error.ts';
import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import type { World } from '../world/document/schema/world.ts';
import { buildOnce } from './build-threads.ts';
import type { InputOptions } from './input-options.ts';
import { progress } from './io/messages.ts';
import { rerunIfHeapIsSmall } from './larger-heap.ts';
import { type Input, loadInput } from './load-input.ts';

type Build = (world: World, options: BuildOptions) => Promise<BuiltWorld>;
type Building = Pick<BuildOptions, 'check'> & { workers?: number };

/** Reads and builds any `<input>`, showing progress. The reader's warnings join the builder's diagnostics. */
export async function buildInput(file: string, options: InputOptions & Building, build?: Build): Promise<BuiltWorld> {
  const startMs = performance.now();
  const input = await loadInput(file, options);
  return buildLoaded(file, input, options, build, performance.now() - startMs);
}

/** Builds what `loadInput` gave. */
export async function buildLoaded(
  file: string,
  { world, files, warnings }: Input,
  options: Building,
  build: Build = (world, own) => buildOnce(world, own, options.workers),
  read = 0,
): Promise<BuiltWorld> {
  rerunIfHeapIsSmall(world);
  try {
    const onStage = (stage: string) => progress(`building: ${stage}`);
    const built = await build(world, { files, check: options.check, onStage });
    return { ...built, diagnostics: [...warnings, ...built.diagnostics], timingsMs: { read, ...built.timingsMs } };
  } catch (error) {
    throw error instanceof InputError && error.file === undefined ? new InputError(error.faults, file) : error;
  }
}
