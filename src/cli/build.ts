import { type Command, Option } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { ENGINE_NAMES } from '../export/gltf/engines/engines.ts';
import { checkHeightmap } from '../export/gltf/engines/heightmap.ts';
import { checkGlbOptions, LAYERS, TEXTURE_MODES } from '../export/gltf/options.ts';
import { type BuildFlags, givenTo, heightmapOptionsOf } from './build/flags.ts';
import { writeBuild } from './build/write-build.ts';
import { buildLoaded, buildOn } from './build-input.ts';
import { withThreads, workersOption } from './build-threads.ts';
import { addInputOptions, INPUT_HELP } from './input-options.ts';
import { guardBuildFolder } from './io/build-folder.ts';
import { forceOption } from './io/overwrite.ts';
import { loadInput } from './load-input.ts';
import { wholeNumber } from './parse-flags.ts';
import { shardOption } from './shards.ts';
import { refuseTooLargeGlb } from './too-large.ts';

async function build(input: string, options: BuildFlags, command: Command): Promise<void> {
  const flags = { ...options, given: givenTo(command, input) };
  if (flags.lightmapUvs && flags.engine !== 'godot')
    throw new InputError({ cause: "--lightmap-uvs is for Godot's scene alone.", cure: 'Add --engine godot.' });
  if (flags.shard && !flags.split)
    throw new InputError({ cause: 'One GLB cannot be built in shards.', cure: 'Add --split.' });
  if (flags.heightmapSize !== undefined && !flags.heightmap) {
    throw new InputError({ cause: '--heightmap-size has no heightmap to apply to.', cure: 'Add --heightmap png.' });
  }
  checkGlbOptions(flags);
  checkHeightmap(heightmapOptionsOf(flags), flags.engine);
  guardBuildFolder(flags.out, flags.force);
  const release = command.parent?.version() ?? '';
  if (flags.watch) return (await import('./build/watch.ts')).watchBuild(input, flags, release);
  const loaded = await loadInput(input, flags);
  await withThreads(loaded.world, flags.workers, async (threads) => {
    if (flags.split) return (await import('./build/split-build.ts')).splitBuild(input, loaded, flags, threads, release);
    refuseTooLargeGlb(loaded.world, input);
    await writeBuild(await buildLoaded(input, loaded, flags, buildOn(threads)), flags, threads);
  });
}

const commaList = (text: string) => text.split(',').map((word) => word.trim());

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .requiredOption('-o, --out <folder>', 'where to write; made if it is missing')
    .addOption(new Option('--engine <name>', 'fit names, colliders, lanes and heightmap to it').choices(ENGINE_NAMES))
    .option('--lightmap-uvs', "with --engine godot, give the scene's meshes texture coordinates for lightmaps")
    .option('--opendrive', 'also write the roads as world.xodr')
    .option('--watch', 'build again whenever the input is saved')
    .addOption(new Option('--heightmap [format]', 'also write the ground as 16-bit heights').choices(['png', 'raw']))
    .option('--heightmap-size <n>', 'samples along each side of the heightmap', wholeNumber(33, 8193))
    .addOption(workersOption())
    .addOption(forceOption())
    .optionsGroup('Writing world.glb:')
    .option('--compress', 'meshopt compression and KTX2 textures')
    .option('--no-ktx2', 'with --compress, leave the textures as they are')
    .option('--no-quantize', 'write normals as floats, for an importer without KHR_mesh_quantization')
    .option('--lod', 'add coarser levels of detail')
    .option('--split', 'a file for each tile, in little memory; a build that was stopped goes on')
    .addOption(shardOption('a split build').conflicts('watch'))
    .addOption(new Option('--textures <where>', 'inside by default, and files with --split').choices(TEXTURE_MODES))
    .option('--tangents', 'write tangents for normal maps, as --engine does')
    .option('--layers <list>', `only these, of ${LAYERS.join(',')}`, commaList)
    .option('--separate-buildings', 'a node for each building, named by its id')
    .option('--weld-road', 'one seamless collider for the whole road');
  addInputOptions(command).action(build);
}
