// A build is a sequence of stages, each of many small jobs. A job is a pure function of its input and the build's
// settings, so a scheduler may run it on any thread, in any order, or answer it from memory.

import { groupBy } from '../../core/collections/group-by.ts';
import { type Box, boxOf, middleOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { World } from '../document/schema/world.ts';
import type { WorldFiles } from './built-world.ts';

/** The keys that hold what stands beside the roads. A draft reads none of them, and a mapped city has too many to compare. */
export const SCENERY_KEYS = [
  'buildings',
  'removedBuildings',
  'areas',
  'trees',
  'scatters',
  'settlements',
  'landmarks',
  'places',
  'objects',
  'rows',
  'furniture',
  'waterways',
] as const;
/** Keys whose entries each lie at a place. A job is given those near it, so that the others can change without it. */
const PLACED_KEYS = ['nodes', 'roads', 'restrictions', 'ribbons', ...SCENERY_KEYS] as const;
const UNBUILT_KEYS = [
  '$schema',
  'seal',
  'name',
  'credit',
  'markers',
  'race',
  'underlay',
  'terrainAside',
  'asMade',
] as const;

/** What holds for a whole world. A change to any of it makes every job anew. */
export type Settings = Omit<World, (typeof PLACED_KEYS | typeof UNBUILT_KEYS)[number]>;

/** What every job of a build may read. A thread is sent it once, and may keep what it derives from it. */
export interface BuildContext {
  settings: Settings;
  files: WorldFiles;
}

export function contextOf(world: World, files: WorldFiles = new Map()): BuildContext {
  const leftOut: readonly string[] = [...PLACED_KEYS, ...UNBUILT_KEYS];
  const settings = Object.fromEntries(Object.entries(world).filter(([key]) => !leftOut.includes(key))) as Settings;
  return { settings, files };
}

/** One kind of job. Inputs and outputs are plain data without cycles, and nobody changes them in place. */
export interface Stage<Input, Output> {
  /** As progress and timings show it. */
  name: string;
  /** The most jobs in a batch. Without it, a batch is the jobs of one square of `BATCH_M`. */
  batchJobs?: number;
  /** Whether its outputs are so seldom asked for again that they are not worth remembering. */
  isForgotten?: boolean;
  /**
   * One output for each input. Jobs come in batches of neighbours so that they can share work, but an output must not
   * depend on what else is in its batch.
   */
  make(inputs: readonly Input[], context: BuildContext): Output[];
}

export type AnyStage = Stage<never, unknown>;

export interface Job<Input> {
  /** Names its place within the stage, from one build to the next. */
  id: string;
  /** Where its output lies. Schedulers batch and order jobs by it. */
  box: Box;
  input: Input;
  /** What the output depends on, where the input also holds hints that only save time. */
  essence?: unknown;
}

/** The jobs of one stage that can all run at once. */
export interface Round<Input = unknown, Output = unknown> {
  stage: Stage<Input, Output>;
  jobs: readonly Job<Input>[];
}

/** Work that hands its rounds of jobs to a scheduler, and goes on when it is given their outputs. */
export type Steps<Result> = Generator<Round, Result, unknown[]>;

/** The outputs of some jobs, in their order. Call it with `yield*`. */
export function* outputsOf<Input, Output>(stage: Stage<Input, Output>, jobs: readonly Job<Input>[]): Steps<Output[]> {
  return jobs.length > 0 ? ((yield { stage, jobs }) as Output[]) : [];
}

/** The output of a round of one job. */
export function* outputOf<Input, Output>(stage: Stage<Input, Output>, input: Input): Steps<Output> {
  const [output] = yield* outputsOf(stage, [{ id: stage.name, box: boxOf([{ x: 0, z: 0 }]), input }]);
  return output;
}

/** The side of the squares within which jobs make one batch. */
const BATCH_M = 512;

/** The jobs in batches of neighbours. */
export function batchesOf<Own extends Pick<Job<unknown>, 'box'>>(jobs: readonly Own[], mostJobs?: number): Own[][] {
  if (mostJobs === undefined) {
    const squareOf = ({ x, z }: Point) => `${Math.floor(x / BATCH_M)} ${Math.floor(z / BATCH_M)}`;
    return [...groupBy(jobs, (job) => squareOf(middleOf(job.box))).values()];
  }
  if (jobs.length <= mostJobs) return jobs.length > 0 ? [[...jobs]] : [];
  // They are parted across their longer side, as in a k-d tree.
  const { minX, minZ, maxX, maxZ } = boxOf(jobs.map(({ box }) => middleOf(box)));
  const axis = maxX - minX > maxZ - minZ ? 'x' : 'z';
  const sorted = jobs.toSorted((a, b) => middleOf(a.box)[axis] - middleOf(b.box)[axis]);
  const batches = Math.ceil(jobs.length / mostJobs);
  const cut = Math.round((jobs.length * Math.floor(batches / 2)) / batches);
  return [sorted.slice(0, cut), sorted.slice(cut)].flatMap((half) => batchesOf(half, mostJobs));
}

export function runRound({ stage, jobs }: Round, context: BuildContext): unknown[] {
  const outputs = new Map<Job<unknown>, unknown>();
  for (const batch of batchesOf(jobs, stage.batchJobs)) {
    const inputs = batch.map(({ input }) => input);
    for (const [i, output] of stage.make(inputs, context).entries()) outputs.set(batch[i], output);
  }
  return jobs.map((job) => outputs.get(job));
}

/** The simplest scheduler: every job in turn on this thread, with nothing remembered. */
export function runSteps<Result>(steps: Steps<Result>, context: BuildContext): Result {
  let step = steps.next([]);
  while (!step.done) step = steps.next(runRound(step.value, context));
  return step.value;
}
