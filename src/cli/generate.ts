import { basename, dirname, extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../document/input-error.ts';
import { stringifyWorld } from '../document/stringify-world.ts';
import { generateFrom, PRESETS, type Request } from './generate/generators.ts';
import { addSetting } from './generate/parse-setting.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption, guardOutput, isSavedWorld } from './io/overwrite.ts';
import { writeFiles } from './io/write-files.ts';
import { parseArea, parseSeed } from './parse-flags.ts';
import { briefList, counted } from './summary.ts';

interface GenerateFlags extends Omit<Request, 'source' | 'settings'> {
  out: string;
  set?: Request['settings'];
  force?: boolean;
}

function guardWorldFile(out: string, source: string, force: boolean | undefined): void {
  if (extname(out).toLowerCase() !== '.json') {
    throw new InputError({ cause: 'A world file ends in .json.', cure: 'Name one, as in -o town.json.' }, out);
  }
  if (resolve(out) === resolve(source)) {
    throw new InputError({ cause: 'The world would replace its own graph.', cure: 'Choose another output.' }, out);
  }
  guardOutput(out, force, isSavedWorld);
}

function guardGeoJson(file: string, source: string, force: boolean | undefined): void {
  if (source !== 'island') throw new InputError({ cause: 'Only an island has --geojson.', cure: 'Leave it out.' });
  if (extname(file).toLowerCase() !== '.geojson') {
    throw new InputError({ cause: 'The name must end in .geojson.', cure: 'Write --geojson island.geojson.' }, file);
  }
  guardOutput(file, force);
}

async function generate(source: string, { out, force, set = {}, ...flags }: GenerateFlags): Promise<void> {
  guardWorldFile(out, source, force);
  if (flags.geojson !== undefined) guardGeoJson(flags.geojson, source, force);
  progress(`generating ${source}`);
  const { world, warnings = [], files = new Map() } = await generateFrom({ ...flags, source, out, settings: set });
  for (const file of files.keys()) guardOutput(file, force);
  progress('writing');
  for (const [file, content] of [[out, [stringifyWorld(world)]], ...files]) {
    writeFiles(dirname(file), new Map([[basename(file), content]]));
  }

  for (const line of briefList(warnings, 'warnings')) tell(line);
  const holds = [counted(Object.keys(world.nodes).length, 'node'), counted(Object.keys(world.roads).length, 'road')];
  print(`Wrote ${holds.join(', ')} to ${[out, ...files.keys()].join(' and ')}`);
}

export function define(command: Command): void {
  const presets = Object.entries(PRESETS).map(([name, [summary]]) => `  ${name.padEnd(14)}${summary}`);
  command
    .argument('<source>', 'a preset, a graph (.json) or a script (.ts, .js)')
    .option('-o, --out <world.json>', 'the world file to write', 'world.json')
    .option('--seed <n>', 'the same seed gives the same world', parseSeed, 1)
    .option('--area <x0,z0,x1,z1>', 'the rectangle to fill, in metres', parseArea)
    .option('--set <name=value>', 'a setting of the preset or script; repeat it for more', addSetting)
    .option('--geojson <file>', 'of an island: also write its cells, regions, realms, towns and roads')
    .addOption(forceOption())
    .addHelpText('after', ['', 'Presets:', ...presets].join('\n'))
    .action(generate);
}
