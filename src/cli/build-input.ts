import { buildWorld } from '../build/build-world.ts';
import { InputError } from '../document/input-error.ts';
import type { World } from '../document/schema/world.ts';
import type { BuildOptions, BuiltWorld } from '../model/built-world.ts';
import type { InputOptions } from './input-options.ts';
import { progress } from './io/messages.ts';
import { type Input, loadInput } from './load-input.ts';

/** Reads and builds any `<input>`, showing progress. The reader's warnings join the builder's diagnostics. */
export async function buildInput(
  file: string,
  options: InputOptions & Pick<BuildOptions, 'check'>,
  build: (world: World, options: BuildOptions) => BuiltWorld = buildWorld,
): Promise<BuiltWorld> {
  const startMs = performance.now();
  const input = await loadInput(file, options);
  return buildLoaded(file, input, options, build, performance.now() - startMs);
}

/** Builds what `loadInput` gave. */
export function buildLoaded(
  file: string,
  { world, files, warnings }: Input,
  options: Pick<BuildOptions, 'check'>,
  build: (world: World, options: BuildOptions) => BuiltWorld = buildWorld,
  read = 0,
): BuiltWorld {
  try {
    const onStage = (stage: string) => progress(`building: ${stage}`);
    const built = build(world, { files, check: options.check, onStage });
    return { ...built, diagnostics: [...warnings, ...built.diagnostics], timingsMs: { read, ...built.timingsMs } };
  } catch (error) {
    throw error instanceof InputError && error.file === undefined ? new InputError(error.faults, file) : error;
  }
}
