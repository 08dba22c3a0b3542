// Builds one world again and again as it is edited. Each call:
//   1. takes a snapshot of the world and its files, which shares all that is unchanged with the last (`snapshot.ts`);
//   2. runs the same steps as `buildWorld` on a `Scheduler`, which makes only the jobs whose input is new.
// A draft runs `draftSteps` against the last finished build instead, on a worker of its own.

import { isSame } from '../core/collections/is-same.ts';
import type { Box } from '../core/geometry/loops.ts';
import type { Point } from '../core/geometry/vector.ts';
import { WorkerPool } from '../core/workers/pool.ts';
import type { WorkerHandle } from '../core/workers/port.ts';
import { ribbonSteps } from '../roads/ribbons/build-ribbons.ts';
import { checkMaterials } from '../scenery/materials/resolve-material.ts';
import { layRibbonSteps } from '../scenery/terrain/lay-ribbons.ts';
import type { BuildOptions, BuiltWorld, WorldFiles } from '../world/built/built-world.ts';
import { emptyBuild } from '../world/built/built-world.ts';
import { type BuildContext, contextOf, SCENERY_KEYS, type Steps } from '../world/built/jobs.ts';
import type { MeshPart } from '../world/built/mesh.ts';
import type { World } from '../world/document/schema/world.ts';
import { planSteps } from './plan/plan-steps.ts';
import { draftSteps } from './roads/draft-steps.ts';
import { roadSteps } from './roads/road-steps.ts';
import { type RunOptions, Scheduler } from './scheduler/scheduler.ts';
import type { StageTasks } from './scheduler/stage-tasks.ts';
import { filesSnapshot, snapshotOf } from './snapshot.ts';
import { type Finished, worldSteps } from './world-steps.ts';

/** Where a `WorldBuilder` works, and how much it remembers. */
export interface BuilderOptions {
  /** Starts a worker whose script calls `serveBuilds`. Without it, worlds are built on this thread. */
  spawn?(): WorkerHandle;
  /** How many to start; 2 by default. The first draft starts one more, which makes only drafts. */
  workers?: number;
  /** How much to keep of earlier results, beside all that the latest finished world uses; 128 MiB by default. */
  budgetBytes?: number;
}

/** How far a build has come. A stage has one or more steps, and each step a number of jobs. */
export interface BuildProgress {
  stage: string;
  step: string;
  /** Jobs that were answered from memory count as done. */
  done: number;
  total: number;
}

/** The finished meshes of one job: a junction, a road, or a tile of ground or of buildings. */
export interface BuiltTile {
  /** The same from one build to the next. */
  id: string;
  box: Box;
  parts: readonly MeshPart[];
  /** What it held in the last finished world. If it has not changed, this is the very same list as `parts`. */
  replaced: readonly MeshPart[];
}

/** What `WorldBuilder.build` takes beside the world. */
export interface RebuildOptions extends BuildOptions {
  /** Gives the last finished world at once, with new carriageways and ribbons where they have changed. */
  draft?: boolean;
  /** Cancels the build, which then rejects with the signal's reason. The jobs that were finished are kept. */
  signal?: AbortSignal;
  /** Each step starts with the jobs nearest to this place. */
  near?: Point;
  /** Called as the build advances. */
  onProgress?(progress: BuildProgress): void;
  /** Called for each tile of a finished build as soon as it is ready, so that it can be shown before the rest. */
  onTile?(tile: BuiltTile): void;
}

/** A result, with the context that it was made in. */
interface Kept extends Finished {
  context: BuildContext;
}

const DEFAULT_BUDGET_BYTES = 128 * 2 ** 20;
const NO_FILES: WorldFiles = new Map();

/**
 * Builds a world as it is edited, reusing all that an edit does not reach. The meshes, lanes and prop batches that are
 * unchanged are the same objects from one result to the next, so they must not be changed in place. The world may be.
 *
 * @example
 * ```ts
 * import { moveNode, WorldBuilder } from 'roadloom';
 *
 * const builder = new WorldBuilder();
 * await builder.build(world);
 * const edited = moveNode(world, 'east', { x: 100, z: -20 });
 * const draft = await builder.build(edited, { draft: true });
 * const finished = await builder.build(edited);
 * builder.close();
 * ```
 */
export class WorldBuilder {
  readonly #pools: WorkerPool<StageTasks>[];
  readonly #scheduler: Scheduler;
  /** It remembers nothing, since no two moves of a drag are the same. */
  readonly #drafter: Scheduler;
  #context: BuildContext | undefined;
  #givenFiles = NO_FILES;
  #finished: (Kept & { call: number; tiles: Map<string, readonly MeshPart[]> }) | undefined;
  /** The roads alone, for drafts to go on from while no build with their settings has finished. */
  #bare: Kept | undefined;
  #calls = 0;
  #closed: DOMException | undefined;

  constructor({ spawn, workers = 2, budgetBytes = DEFAULT_BUDGET_BYTES }: BuilderOptions = {}) {
    this.#pools = spawn ? [workers, 1].map((size) => new WorkerPool({ spawn, size })) : [];
    this.#scheduler = new Scheduler({ pool: this.#pools[0], budgetBytes });
    this.#drafter = new Scheduler({ pool: this.#pools[1] });
  }

  /**
   * Gives what `buildWorld` gives for the world as it is at this moment, unless a draft is asked for. Calls may overlap:
   * they share their jobs, drafts go first, and then the latest call.
   */
  async build(world: World, options: RebuildOptions = {}): Promise<BuiltWorld> {
    if (this.#closed) throw this.#closed;
    options.signal?.throwIfAborted();
    const { files = NO_FILES, draft = false } = options;
    const [own, context] = this.#snapshot(world, files, draft);
    const built = await (draft ? this.#draft(own, context, options) : this.#finish(own, context, options));
    const { parts, props, lanes, junctions, buildings, parking, diagnostics } = built;
    // The lists are the caller's to sort or add to.
    return {
      ...built,
      world,
      files,
      parts: [...parts],
      props: [...props],
      lanes: [...lanes],
      junctions: [...junctions],
      buildings: [...buildings],
      parking: [...parking],
      diagnostics: [...diagnostics],
    };
  }

  /** Ends the workers and lets go of all results. Unfinished and later builds fail with an `AbortError`. */
  close(): void {
    this.#closed ??= new DOMException('The builder is closed.', 'AbortError');
    for (const scheduler of [this.#scheduler, this.#drafter]) scheduler.close(this.#closed);
    for (const pool of this.#pools) pool.close();
    this.#context = this.#finished = this.#bare = undefined;
  }

  #snapshot(world: World, given: WorldFiles, isDraft: boolean): [World, BuildContext] {
    // Sharing with what drafts go on from, an entry that is put back as it was counts as unchanged.
    const [old, context] = [(this.#bare ?? this.#finished)?.built.world, this.#context];
    const unread = isDraft && old ? SCENERY_KEYS.filter((key) => world[key] && old[key]) : [];
    const read = snapshotOf({ ...world, ...Object.fromEntries(unread.map((key) => [key, null])) }, old) as World;
    const own = { ...read, ...Object.fromEntries(unread.map((key) => [key, old?.[key]])) };

    // A draft takes a file whose array is the same to be unchanged.
    const oldFiles = context?.files ?? NO_FILES;
    const isKnown =
      given.size === oldFiles.size && [...given].every(([name, bytes]) => this.#givenFiles.get(name) === bytes);
    const files = isDraft && isKnown ? oldFiles : filesSnapshot(given, oldFiles);
    this.#givenFiles = new Map(given);

    const next = contextOf(own, files);
    const isNext = (other?: BuildContext) => other?.files === files && isSame(next.settings, other.settings);
    this.#context = [context, this.#finished?.context].find(isNext) ?? next;
    return [{ ...own, ...this.#context.settings }, this.#context];
  }

  #keptIn(context: BuildContext): Kept | undefined {
    return [this.#finished, this.#bare].find((kept) => kept?.context === context);
  }

  async #finish(world: World, context: BuildContext, options: RebuildOptions): Promise<BuiltWorld> {
    const call = ++this.#calls;
    const { check, signal, near, onTile } = options;
    const last = this.#finished;
    const tiles = new Map<string, readonly MeshPart[]>();
    const onOutput: RunOptions['onOutput'] = (output, job, step) => {
      const parts = (output as Partial<BuiltTile> | undefined)?.parts;
      if (!parts) return;
      const id = `${step} ${job.id}`;
      tiles.set(id, parts);
      onTile?.({ id, box: job.box, parts, replaced: last?.tiles.get(id) ?? [] });
    };
    const { onStage, onProgress } = reporterOf(options);
    const steps = worldSteps(world, context, { check, onStage, last: this.#keptIn(context) });
    const run = { signal, near, priority: call, holds: true, onOutput, onProgress };
    const kept = { ...(await this.#scheduler.run(steps, context, run)), context, call, tiles };
    if (this.#closed || call < (this.#finished?.call ?? 0)) return kept.built;
    this.#finished = kept;
    if (context === this.#context) this.#bare = undefined;
    return kept.built;
  }

  async #draft(world: World, context: BuildContext, options: RebuildOptions): Promise<BuiltWorld> {
    const startMs = performance.now();
    const { onStage, onProgress } = reporterOf(options);
    const run = { signal: options.signal, near: options.near, priority: Infinity, onProgress };
    onStage('draft');
    let base = this.#keptIn(context);
    if (!base) {
      // These are the first jobs of a finished build too, which then finds them done.
      const steps = bareRoadSteps(world, context, this.#finished?.built);
      base = { ...(await this.#scheduler.run(steps, context, run)), context };
      if (this.#closed) throw this.#closed;
      if (context === this.#context) this.#bare = base;
    }
    const built = await this.#drafter.run(wholeDraftSteps(world, context, base), context, run);
    return { ...built, timingsMs: { draft: Math.round(performance.now() - startMs) } };
  }
}

/** Tells the progress of each round under the name of the stage that it belongs to. */
function reporterOf(options: RebuildOptions): { onStage(name: string): void } & Pick<RunOptions, 'onProgress'> {
  let stage = '';
  return {
    onStage(name) {
      stage = name;
      options.onStage?.(name);
    },
    onProgress: ({ stage: step, done, total }) => options.onProgress?.({ stage, step, done, total }),
  };
}

/** The roads of a world without their fittings, among the scenery of an earlier one if that has the same looks. */
function* bareRoadSteps(world: World, context: BuildContext, earlier: BuiltWorld | undefined): Steps<Finished> {
  const { files } = context;
  checkMaterials(world, files);
  const plan = yield* planSteps(world, context);
  const roads = yield* roadSteps(plan);
  const { footprint, driveOn, lanes, junctions, diagnostics } = roads;
  const scenery = earlier?.files === files && isSame(earlier.world.materials, world.materials) ? earlier : undefined;
  const standing = scenery?.parts.filter(({ owner }) => !['road', 'junction', 'ribbon'].includes(owner.kind)) ?? [];
  const graph = { footprint, driveOn, lanes, junctions, diagnostics };
  const meshes = {
    parts: roads.parts.concat(standing),
    props: scenery?.props ?? [],
  };
  return { plan, roads, built: { ...emptyBuild({ ...world, ribbons: undefined }, files), ...graph, ...meshes } };
}

/** A draft of the roads, and the ribbons that differ from those of `last`. */
function* wholeDraftSteps(world: World, context: BuildContext, last: Finished): Steps<BuiltWorld> {
  const [ribbons, old] = [world.ribbons, last.built.world.ribbons];
  if (ribbons !== old) checkMaterials(world, context.files);
  const built = yield* draftSteps(world, last);
  if (ribbons === old) return built;
  const isChanged = (id: string) => !isSame(ribbons?.[id], old?.[id]);
  const laid = yield* layRibbonSteps(world, last.plan.waters);
  const { parts } = yield* ribbonSteps(laid, isChanged);
  const kept = built.parts.filter(({ owner }) => owner.kind !== 'ribbon' || !isChanged(owner.id));
  return { ...built, ribbons: laid.ribbons, parts: kept.concat(parts) };
}
