import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../document/input-error.ts';
import { renameFiles } from '../document/named-files.ts';
import { stringifyWorld } from '../document/stringify-world.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption, guardOutput, isSavedWorld } from './io/overwrite.ts';
import { writeFiles } from './io/write-files.ts';
import { loadInput } from './load-input.ts';
import { briefList, counted } from './summary.ts';

interface ImportFlags extends InputOptions {
  out: string;
  force?: boolean;
}

async function runImport(input: string, flags: ImportFlags): Promise<void> {
  const { out } = flags;
  if (extname(out).toLowerCase() !== '.json') {
    throw new InputError({ cause: 'A world file ends in .json.', cure: 'Name one, as in -o town.json.' }, out);
  }
  guardOutput(out, flags.force, isSavedWorld);
  const { world, warnings } = await loadInput(input, flags);
  const fromOutput = (name: string) =>
    isAbsolute(name) ? name : relative(dirname(out), resolve(dirname(input), name)).replaceAll(sep, '/');
  progress('writing');
  writeFiles(dirname(out), new Map([[basename(out), [stringifyWorld(renameFiles(world, fromOutput))]]]));

  for (const line of briefList(warnings, `from "roadloom check ${input}"`)) tell(line);
  const holds = { node: world.nodes, road: world.roads, building: world.buildings };
  const counts = Object.entries(holds).flatMap(([noun, all]) => (all ? counted(Object.keys(all).length, noun) : []));
  print(`Wrote ${counts.join(', ')} to ${out}`);
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .requiredOption('-o, --out <world.json>', 'the world file to write')
    .addOption(forceOption());
  addInputOptions(command).action(runImport);
}
