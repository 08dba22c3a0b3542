// `build --split`. It plans the whole world, builds and writes the regions that this run is to make and that no earlier run
// has finished, and then, if no other shard is still at work, writes the files that tell of the whole world.

import { existsSync, readdirSync } from 'node:fs';
import { flattened } from '../../core/collections/group-by.ts';
import { boxOfBoxes } from '../../core/geometry/loops.ts';
import { InputError } from '../../core/input/input-error.ts';
import { namePlacesOf } from '../../export/map/draw-names.ts';
import { areaRound, DEFAULT_SIZE_PX, viewOf } from '../../export/map/view.ts';
import type { BuiltRegion } from '../../pipeline/split/region-builder.ts';
import type { SplitRegion } from '../../pipeline/split/regions.ts';
import type { SplitPlan } from '../../pipeline/split/split-plan.ts';
import { thingsOnGround } from '../../scenery/terrain/extent/content.ts';
import { blaming } from '../build-input.ts';
import { buildRegions, planRegions } from '../build-regions.ts';
import type { BuildThreads } from '../build-threads.ts';
import { sceneOptionsOf } from '../godot-project.ts';
import { guardNames, isBuiltFrom, STANDARD_FILES, undoWork, writeBuildFolder } from '../io/build-folder.ts';
import { digestOf } from '../io/digests.ts';
import { makeFolder } from '../io/make-folder.ts';
import { print, progress } from '../io/messages.ts';
import {
  isFinished,
  isListed,
  removeWorkFolder,
  type WorkFolder,
  workFolderIn,
  workFoldersIn,
} from '../io/work-folder.ts';
import type { Input } from '../load-input.ts';
import { ownNodes } from '../own-nodes-data.ts';
import { ONLY_SHARD, shardOf } from '../shards.ts';
import { counted } from '../summary.ts';
import { exportTasks } from './export-tasks.ts';
import type { BuildFlags } from './flags.ts';
import { joinRegions } from './join-regions.ts';
import type { SplitOutput } from './region-files.ts';
import { announce } from './write-build.ts';

/** Raise it whenever the same world gives other regions than a release did, so that no folder mixes the two. */
const REGION_REVISION = 1;
/** These say only where and how the work is done, or where the input lay. */
const UNBUILT_FLAGS = ['out', 'force', 'watch', 'workers', 'shard', 'root', 'elevation', 'nodes', 'given'];
const SPLIT_FILE = /^(tile_-?\d+_-?\d+\.(glb|details|lanes\.json)|world\.details|(manifest|tileset)\.json)$/;

const sceneFor = (flags: BuildFlags, world: Input['world']) =>
  flags.engine === 'godot' ? sceneOptionsOf(flags, world) : undefined;

/** A digest of all that a build's files depend on. */
function sourceOf({ world, files, warnings }: Input, flags: BuildFlags, release: string): string {
  const built = Object.entries(flags).filter(([name]) => !UNBUILT_FLAGS.includes(name));
  const sizes = Array.from(files, ([name, { length }]) => [name, length]);
  const head = [
    release,
    REGION_REVISION,
    built.sort(([a], [b]) => (a < b ? -1 : 1)),
    sizes,
    warnings,
    sceneFor(flags, world),
  ];
  return digestOf([JSON.stringify(head), JSON.stringify(world), ...files.values(), ownNodes()?.digest ?? '']);
}

/** Refuses what is in the way before any work is spent. Returns whether the folder holds any other build. */
async function guardFolder({ out, shard, force }: BuildFlags, work: string): Promise<boolean> {
  const others = workFoldersIn(out).filter((other) => other !== work);
  if (shard && others.length > 0 && !force) {
    const cause = 'It holds an unfinished build of another input, other options or another version.';
    throw new InputError({ cause, cure: 'Choose another folder, or add --force to replace that build.' }, out);
  }
  const names = existsSync(out) ? readdirSync(out) : [];
  await guardNames(
    out,
    names.filter((name) => SPLIT_FILE.test(name)),
    force,
  );
  return others.length > 0 || STANDARD_FILES.some((name) => names.includes(name));
}

function regionWriter({ world, context }: SplitPlan, output: SplitOutput, { pool }: BuildThreads) {
  const here = exportTasks(context);
  return (built: BuiltRegion, { name, box }: SplitRegion, priority: number) => {
    const lanes = flattened(built.units, (unit) => (unit.isAtHome ? unit.lanes : []));
    const region = { name, box, output, names: namePlacesOf(output.view, { world, lanes }), ...built };
    if (!pool) return here.writeRegion(region);
    return pool.run('writeRegion', region, { setup: context, priority: () => priority });
  };
}

async function buildShare(input: Input, flags: BuildFlags, threads: BuildThreads, source: string, folder: WorkFolder) {
  const [{ out, shard }, { work }] = [flags, folder];
  const startMs = performance.now();
  const plan = await planRegions(input, threads);
  const plannedMs = performance.now();
  const view = viewOf(areaRound(boxOfBoxes(thingsOnGround(plan.world, plan.footprint))), DEFAULT_SIZE_PX);
  const output = { ...folder, flags, view, credit: plan.world.credit, scene: sceneFor(flags, input.world) };

  const own = shardOf(plan.regions, shard ?? ONLY_SHARD, ({ triangles }) => triangles + 1);
  const lacking: SplitRegion[] = [];
  for (const region of own) if (!(await isFinished(work, region.name))) lacking.push(region);
  await buildRegions(plan, lacking, threads, regionWriter(plan, output, threads));
  const timingsMs = { read: input.readMs, plan: plannedMs - startMs, regions: performance.now() - plannedMs };

  const share = shard ? ` (shard ${shard.index}/${shard.count} of ${counted(plan.regions.length, 'region')})` : '';
  const resumed = own.length > lacking.length ? `, and kept ${own.length - lacking.length} from an earlier run` : '';
  if (share || resumed) print(`Built ${counted(lacking.length, 'region')}${share}${resumed}`);
  const left = plan.regions.filter(({ name }) => !isListed(work, name)).length;
  if (shard && left > 0 && existsSync(work)) {
    // A second run of a shard may have begun just as the build was completed.
    if (await isBuiltFrom(out, source)) return removeWorkFolder(work);
    return print(`${out} still lacks ${counted(left, 'region')}. The shard that ends last completes the build.`);
  }
  if (!flags.watch) threads.pool?.close();
  progress('joining the regions');
  let said: Parameters<typeof announce> | undefined;
  const joined = async () => {
    const { build, outcome, named } = await joinRegions(plan, output, { source, timingsMs, warnings: input.warnings });
    said = [outcome, named, build.extras.size - named.length, out];
    return build;
  };
  await writeBuildFolder(out, joined, flags.force);
  if (said) announce(...said);
}

export async function splitBuild(
  file: string,
  input: Input,
  flags: BuildFlags,
  threads: BuildThreads,
  release: string,
) {
  const { out, shard } = flags;
  const source = sourceOf(input, flags, release);
  const work = workFolderIn(out, source);
  const sayComplete = () => print(`The build in ${out} is complete`);
  if (shard && (await isBuiltFrom(out, source))) return sayComplete();
  const showsFiles = !(await guardFolder(flags, work));
  const beginsWork = !shard && !existsSync(work);
  const removeNewFolders = makeFolder(out);
  makeFolder(work);
  try {
    await blaming(file, buildShare(input, flags, threads, source, { work, showsFiles }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Whichever run completes a build takes every work folder away.
    if (!existsSync(work)) {
      if (await isBuiltFrom(out, source)) return sayComplete();
      const cause = 'Another build was completed here while this one was at work.';
      throw new InputError({ cause, cure: 'Run this one again, or give each a folder of its own.' }, out);
    }
    if (beginsWork) await undoWork(out, work);
    removeNewFolders();
    throw error;
  }
}
