import { extname } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { generateFrom, PRESETS } from './generate/generators.ts';
import { addSetting } from './generate/parse-setting.ts';
import type { Request } from './generate/request.ts';
import { rootOption } from './input-options.ts';
import type { MadeFlags } from './io/made-world.ts';
import { madeOutput, updateOption } from './io/made-world.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption } from './io/overwrite.ts';
import { noteInput } from './io/read-file.ts';
import { JSON_SEAL, SealedOutput } from './io/seal.ts';
import { addNodesOption } from './own-nodes-option.ts';
import { parseArea, parseSeed } from './parse-flags.ts';
import { briefList, counted } from './summary.ts';

interface GenerateFlags extends Omit<Request, 'source' | 'settings' | 'out'>, MadeFlags {
  set?: Request['settings'];
}

function geoJsonOutput(file: string, source: string, force: boolean | undefined): SealedOutput {
  if (source !== 'island') throw new InputError({ cause: 'Only an island has --geojson.', cure: 'Leave it out.' });
  if (extname(file).toLowerCase() !== '.geojson') {
    throw new InputError({ cause: 'The name must end in .geojson.', cure: 'Write --geojson island.geojson.' }, file);
  }
  return new SealedOutput(file, 'generate', JSON_SEAL, force);
}

async function generate(source: string, { out, force, update, set = {}, ...flags }: GenerateFlags): Promise<void> {
  noteInput(source);
  const output = madeOutput({ out, force, update }, 'generate');
  const geoJsonFile = flags.geojson === undefined ? undefined : geoJsonOutput(flags.geojson, source, force);
  progress(`generating ${source}`);
  const { world: fresh, warnings = [], geoJson } = await generateFrom({ ...flags, source, out, settings: set });
  // A refusal of the second file must come before the first is written.
  geoJsonFile?.guard();
  progress('writing');
  const world = output.write(fresh);
  if (geoJson !== undefined) geoJsonFile?.write(geoJson);

  for (const line of briefList(warnings, 'warnings')) tell(line);
  const holds = [counted(Object.keys(world.nodes).length, 'node'), counted(Object.keys(world.roads).length, 'road')];
  print(`Wrote ${holds.join(', ')} to ${out}${geoJsonFile ? ` and ${flags.geojson}` : ''}`);
}

export function define(command: Command): void {
  const presets = Object.entries(PRESETS).map(([name, [summary]]) => `  ${name.padEnd(14)}${summary}`);
  addNodesOption(command)
    .argument('<source>', 'a preset, a graph (.json) or a script (.ts, .js)')
    .option('-o, --out <world.json>', 'the world file to write', 'world.json')
    .option('--seed <n>', 'the same seed gives the same world', parseSeed, 1)
    .option('--area <x0,z0,x1,z1>', 'the rectangle to fill, in metres', parseArea)
    .option('--set <name=value>', 'a setting of the preset or script; repeat it for more', addSetting)
    .option('--geojson <file>', 'of an island: also write its cells, regions, realms, towns and roads')
    .addOption(rootOption())
    .addOption(updateOption())
    .addOption(forceOption())
    .addHelpText('after', ['', 'Presets:', ...presets].join('\n'))
    .action(generate);
}
