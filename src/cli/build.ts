import { type Command, Option } from 'commander';
import { InputError } from '../document/input-error.ts';
import { glbPieces } from '../gltf/export-glb.ts';
import { lanesPieces } from '../gltf/export-lanes.ts';
import { reportText, sortedDiagnostics } from '../gltf/export-report.ts';
import { drawMap } from '../map/draw-map.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import { buildInput } from './build-input.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { digestsOf, type ExtraFiles, guardBuildFolder, STANDARD_FILES, writeBuildFolder } from './io/build-folder.ts';
import { mapPng } from './io/map-png.ts';
import { print, progress, tell } from './io/messages.ts';
import { forceOption } from './io/overwrite.ts';
import { wholeNumber } from './parse-flags.ts';
import { briefList, summaryOf } from './summary.ts';

interface BuildFlags extends InputOptions {
  out: string;
  force?: boolean;
  heightmap?: 'png' | 'raw';
  heightmapSize?: number;
}

async function extraFiles(
  built: BuiltWorld,
  { heightmap: format, heightmapSize: size }: BuildFlags,
): Promise<ExtraFiles> {
  if (!format) return new Map();
  progress('sampling the heightmap');
  const { exportHeightmap } = await import('../terrain/heightmap/export-heightmap.ts');
  return exportHeightmap(built, { format, size });
}

async function build(input: string, flags: BuildFlags): Promise<void> {
  if (flags.heightmapSize !== undefined && !flags.heightmap) {
    throw new InputError({ cause: '--heightmap-size has no heightmap to apply to.', cure: 'Add --heightmap png.' });
  }
  guardBuildFolder(flags.out, flags.force);
  const built = await buildInput(input, flags);
  const startMs = performance.now();
  const extras = await extraFiles(built, flags);
  progress('drawing the map');
  const drawing = mapPng(drawMap(built));
  progress('packing world.glb');
  const [glb, png] = await Promise.all([glbPieces(built), drawing]);
  const timingsMs = { ...built.timingsMs, export: performance.now() - startMs };
  const report = reportText({ ...built, timingsMs }, { extraFiles: digestsOf(extras) });
  progress('writing');
  const standard = { 'world.glb': glb, 'lanes.json': lanesPieces(built), 'map.png': png, 'report.json': [report] };
  writeBuildFolder(flags.out, standard, extras, flags.force);

  for (const line of briefList(sortedDiagnostics(built), 'in report.json')) tell(line);
  print(summaryOf(built));
  print(`Wrote ${[...STANDARD_FILES, ...extras.keys()].join(', ')} to ${flags.out}`);
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .requiredOption('-o, --out <folder>', 'where to write; made if it is missing')
    .addOption(new Option('--heightmap <format>', 'also write the ground as 16-bit heights').choices(['png', 'raw']))
    .option('--heightmap-size <n>', 'samples along each side of the heightmap', wholeNumber(33, 8193))
    .addOption(forceOption());
  addInputOptions(command).action(build);
}
