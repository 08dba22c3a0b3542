import type { Command } from 'commander';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import type { MadeFlags } from './io/made-world.ts';
import { madeOutput, updateOption } from './io/made-world.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption } from './io/overwrite.ts';
import { movedWorld } from './io/world-output.ts';
import { loadInput } from './load-input.ts';
import { briefList, counted } from './summary.ts';

async function runImport(input: string, flags: InputOptions & MadeFlags): Promise<void> {
  const { out } = flags;
  const output = madeOutput(flags, 'import');
  const { world: fresh, warnings } = await loadInput(input, { ...flags, geo: output.geo });
  progress('writing');
  const world = output.write(movedWorld(fresh, input, out));

  for (const line of briefList(warnings, `from "roadloom check ${input}"`)) tell(line);
  const holds = { node: world.nodes, road: world.roads, building: world.buildings };
  const counts = Object.entries(holds).flatMap(([noun, all]) => (all ? counted(Object.keys(all).length, noun) : []));
  print(`Wrote ${counts.join(', ')} to ${out}`);
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .requiredOption('-o, --out <world.json>', 'the world file to write')
    .addOption(updateOption())
    .addOption(forceOption());
  addInputOptions(command).action(runImport);
}
