import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { type Box, boxesMeet } from '../core/geometry/loops.ts';
import { InputError } from '../core/input/input-error.ts';
import { drawMap } from '../export/map/draw-map.ts';
import { DEFAULT_SIZE_PX, wholeArea } from '../export/map/view.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import { buildLoaded } from './build-input.ts';
import { workersOption } from './build-threads.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { mapPng, PNG_SEAL } from './io/map-png.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption } from './io/overwrite.ts';
import { SealedOutput, SVG_SEAL } from './io/seal.ts';
import { loadInput } from './load-input.ts';
import { parseArea, wholeNumber } from './parse-flags.ts';

interface MapFlags extends InputOptions {
  out: string;
  area?: Box;
  size: number;
  lanes?: boolean;
  plan?: boolean;
  layer?: string;
  check: boolean;
  workers?: number;
  force?: boolean;
}

function warnIfEmpty(built: BuiltWorld, area: Box): void {
  const whole = wholeArea(built.parts);
  if (boxesMeet(area, whole)) return;
  const corners = [whole.minX, whole.minZ, whole.maxX, whole.maxZ].map(Math.round).join(',');
  tell(`warning: --area misses the roads, which lie within ${corners}.`);
}

async function draw(file: string, flags: MapFlags): Promise<string> {
  const { area, size: sizePx, lanes, plan, layer } = flags;
  const input = await loadInput(file, flags);
  if (layer !== undefined || (input.world.terrain?.kind === 'island' && !lanes && !plan)) {
    const { drawIslandMap } = await import('../export/map/island/draw-island-map.ts');
    progress('drawing the island');
    try {
      return drawIslandMap(input.world, { area, sizePx, layer });
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.faults, file) : error;
    }
  }
  const built = await buildLoaded(file, input, flags);
  if (area) warnIfEmpty(built, area);
  progress('drawing the map');
  return drawMap(built, { area, sizePx, lanes });
}

async function map(input: string, flags: MapFlags): Promise<void> {
  const { out } = flags;
  const ending = extname(out).toLowerCase();
  if (ending !== '.png' && ending !== '.svg') {
    throw new InputError({ cause: 'A map is a PNG or an SVG.', cure: 'End its name in .png or .svg.' }, out);
  }
  const output = new SealedOutput(out, 'map', ending === '.svg' ? SVG_SEAL : PNG_SEAL, flags.force);
  const svg = await draw(input, flags);
  output.write(ending === '.svg' ? svg : Buffer.concat(await mapPng(svg)));
  print(`Wrote ${out}`);
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .requiredOption('-o, --out <file>', 'the picture to write: .png or .svg')
    .option('--area <x0,z0,x1,z1>', 'show only this rectangle, in metres', parseArea)
    .option('--size <px>', 'the longer side of the plan', wholeNumber(200, 12_000), DEFAULT_SIZE_PX)
    .option('--lanes', 'draw every lane, and the ids of junctions')
    .option('--plan', 'of an island: draw the built plan, with its faults, in place of the wall map')
    .addOption(
      new Option('--layer <name>', 'of an island: draw one step’s data, such as rain or flow').conflicts([
        'lanes',
        'plan',
      ]),
    )
    .option('--no-check', 'skip driving the lanes: quicker, but marks fewer faults')
    .addOption(workersOption())
    .addOption(forceOption());
  addInputOptions(command).action(map);
}
