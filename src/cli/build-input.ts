import { InputError } from '../core/input/input-error.ts';
import { worldSteps } from '../pipeline/world-steps.ts';
import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import type { World } from '../world/document/schema/world.ts';
import { type BuildThreads, withThreads } from './build-threads.ts';
import { progress } from './io/messages.ts';
import type { Input } from './load-input.ts';
import { refuseTooLarge } from './too-large.ts';

type Build = (world: World, options: BuildOptions) => Promise<BuiltWorld>;
type Building = Pick<BuildOptions, 'check'> & { workers?: number };

export const onStage = (stage: string) => progress(`building: ${stage}`);

/** Makes a refusal that names no file name the input. */
export async function blaming<Result>(file: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error) => {
    throw error instanceof InputError && error.file === undefined ? new InputError(error.faults, file) : error;
  });
}

export const buildOn =
  (threads: BuildThreads): Build =>
  async (world, options) => {
    const context = threads.contextOf(world, options.files);
    return (await threads.run(worldSteps(world, context, options), context)).built;
  };

/** Builds what `loadInput` gave, all at once. The reader's warnings join the builder's diagnostics. */
export async function buildLoaded(
  file: string,
  { world, files, warnings, readMs }: Input,
  options: Building,
  build: Build = (world, own) => withThreads(world, options.workers, (threads) => buildOn(threads)(world, own)),
): Promise<BuiltWorld> {
  refuseTooLarge(world, file);
  const built = await blaming(file, build(world, { files, check: options.check, onStage }));
  return {
    ...built,
    diagnostics: [...warnings, ...built.diagnostics],
    timingsMs: { read: readMs, ...built.timingsMs },
  };
}
