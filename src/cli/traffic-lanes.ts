import { InputError } from '../core/input/input-error.ts';
import { buildWorld } from '../pipeline/build-world.ts';
import { layOutRoads } from '../pipeline/roads/lay-out-world.ts';
import type { LaneGraph } from '../world/built/lanes.ts';
import type { InputOptions } from './input-options.ts';
import { progress } from './io/messages.ts';
import { loadInput } from './load-input.ts';

/** Runs `work`, and has what it refuses name the file. */
export function aboutFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError && error.file === undefined ? new InputError(error.faults, file) : error;
  }
}

/** The lanes that `build` would write for any `<input>`. Only walks need the terrain and the buildings. */
export async function lanesOfInput(
  file: string,
  options: InputOptions = {},
  { walks = false } = {},
): Promise<LaneGraph> {
  const { world, files } = await loadInput(file, options);
  const onStage = (stage: string) => progress(`building: ${stage}`);
  if (walks) return aboutFile(file, () => buildWorld(world, { files, check: false, onStage }));
  onStage('roads');
  return aboutFile(file, () => layOutRoads(world, files).graph);
}
