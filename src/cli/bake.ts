import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import type { Box } from '../core/geometry/loops.ts';
import { ENGINE_NAMES } from '../export/gltf/engines/engines.ts';
import { checkGlbOptions, type GlbFilesOptions, TEXTURE_MODES } from '../export/gltf/options.ts';
import { chunksToBake } from './bake/area.ts';
import { bakeChunks } from './bake/bake-chunks.ts';
import { earlierBake, filesOf, MANIFEST, manifestOf } from './bake/manifest.ts';
import { rootOption } from './input-options.ts';
import { readGraph } from './io/graph-file.ts';
import { print, progress, tell } from './io/messages.ts';
import { clearFolder, sweepDrafts, writeOnce } from './io/shared-folder.ts';
import { addNodesOption } from './own-nodes-option.ts';
import { parseArea, parseSeed, wholeNumber } from './parse-flags.ts';
import { ONLY_SHARD, type Shard, shardOf, shardOption } from './shards.ts';
import { counted, describeDiagnostic } from './summary.ts';

interface BakeFlags extends Pick<GlbFilesOptions, 'engine' | 'compress' | 'quantize' | 'lod' | 'textures'> {
  out: string;
  seed: number;
  area: Box;
  driveOn: 'left' | 'right';
  shard?: Shard;
  workers?: number;
  root?: string;
  force?: boolean;
}

const MOST_WORKERS = 256;

async function bake(source: string, flags: BakeFlags, command: Command): Promise<void> {
  const { out: folder, seed, driveOn, shard = ONLY_SHARD, workers = availableParallelism() } = flags;
  const { engine, compress, quantize, lod, textures } = flags;
  const options = { engine, compress, quantize, lod, textures };
  checkGlbOptions(options);
  const all = chunksToBake(flags.area);
  const recipe = { ...readGraph(source, flags.root), seed, driveOn };
  const manifest = manifestOf(recipe, options, all, command.parent?.version() ?? '');
  const { kept, stale } = earlierBake(folder, manifest, flags.force);
  const own = shardOf(all, shard);
  const lacking = own.filter((place) => !Object.values(filesOf(place)).every((name) => kept.has(name)));
  let isPrepared = false;
  const prepare = () => {
    if (isPrepared) return;
    clearFolder(folder, stale.splice(0));
    writeOnce(folder, MANIFEST, manifest);
    // Of two different bakes that start together, the one whose manifest came second is refused.
    earlierBake(folder, manifest, false);
    isPrepared = true;
  };

  progress(`baking ${counted(lacking.length, 'chunk')}`);
  const diagnostics = await bakeChunks(lacking, { recipe, workers, folder, options, force: flags.force, prepare });
  prepare();
  sweepDrafts(folder);
  for (const diagnostic of diagnostics) tell(describeDiagnostic(diagnostic));
  const share = flags.shard ? ` (shard ${shard.index}/${shard.count} of ${counted(all.length, 'chunk')})` : '';
  const resumed = own.length > lacking.length ? `, and kept ${own.length - lacking.length} from an earlier run` : '';
  print(`Baked ${counted(lacking.length, 'chunk')} to ${folder}${share}${resumed}`);
}

export function define(command: Command): void {
  addNodesOption(command)
    .argument('<source>', 'the preset countryside, or a graph (.json)')
    .requiredOption('-o, --out <folder>', 'where to write; a bake that was stopped there goes on')
    .requiredOption('--area <x0,z0,x1,z1>', 'the rectangle to cover, in metres', parseArea)
    .option('--seed <n>', 'the same seed gives the same world', parseSeed, 1)
    .addOption(
      new Option('--drive-on <side>', 'the side that traffic keeps to').choices(['right', 'left']).default('right'),
    )
    .addOption(shardOption('the chunks'))
    .option('--workers <n>', 'how many threads; one for each core by default', wholeNumber(1, MOST_WORKERS))
    .addOption(rootOption())
    // One shard would clear away what another had just written.
    .addOption(new Option('--force', 'replace another bake in the folder').conflicts('shard'))
    .optionsGroup('Writing each chunk:')
    .addOption(new Option('--engine <name>', 'fit names and colliders to it').choices(ENGINE_NAMES))
    .option('--compress', 'meshopt compression and KTX2 textures')
    .option('--no-quantize', 'write normals as floats, for an importer without KHR_mesh_quantization')
    .option('--lod', 'add coarser levels of detail')
    .addOption(
      new Option('--textures <where>', 'files are shared by all chunks').choices(TEXTURE_MODES).default('files'),
    )
    .action(bake);
}
