import type { Command } from 'commander';
import type { GlbFilesOptions } from '../../export/gltf/options.ts';
import type { InputOptions } from '../input-options.ts';
import type { Shard } from '../shards.ts';

export interface BuildFlags extends InputOptions, GlbFilesOptions {
  out: string;
  force?: boolean;
  watch?: boolean;
  shard?: Shard;
  workers?: number;
  opendrive?: boolean;
  /** `true` leaves the format to the engine. */
  heightmap?: 'png' | 'raw' | true;
  heightmapSize?: number;
  lightmapUvs?: boolean;
  /** No flag sets this: it is the command line itself, from which Godot's dock runs the build again. */
  given?: GivenCommand;
}

/** The flags that shape a build, as they were typed. Those that name a file are in `paths`. */
export interface GivenCommand {
  input: string;
  flags: string[];
  paths: [flag: string, path: string][];
}

const PATH_FLAGS = ['--root', '--nodes', '--elevation'];
const ONE_RUN_FLAGS = ['--out', '--force', '--watch', '--shard'];

export function givenTo(command: Command, input: string): GivenCommand {
  const typed = command.options.flatMap((option) => {
    const [flag, name] = [option.long as string, option.attributeName()];
    if (command.getOptionValueSource(name) !== 'cli' || ONE_RUN_FLAGS.includes(flag)) return [];
    const value = command.getOptionValue(name);
    if (PATH_FLAGS.includes(flag)) return [value].flat().map((path: string) => [flag, path]);
    return [typeof value === 'boolean' ? [flag] : [`${flag}=${value}`]];
  });
  const paths = typed.filter((words): words is [string, string] => words.length > 1);
  return { input, flags: typed.filter((words) => words.length === 1).flat(), paths };
}

export const heightmapOptionsOf = ({ heightmap, heightmapSize }: BuildFlags) => ({
  format: heightmap === true ? undefined : heightmap,
  size: heightmapSize,
});
