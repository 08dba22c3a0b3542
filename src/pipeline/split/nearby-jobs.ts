import { flattened } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { outputsOf, type Stage, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { PlacedJob } from './split-plan.ts';

export type RunSteps = <Result>(steps: Steps<Result>) => Promise<Result>;

/** An output, and its job's number among all those of its stage. */
export interface Ranked<Output> {
  rank: number;
  output: Output;
}

/** How much is kept for regions after the next. */
const KEPT_TRIANGLES = 250_000;

/**
 * Runs the jobs of one stage that a region needs, and keeps their outputs for the regions to come. Since those are known,
 * it lets go first of what is needed last (Bélády's rule). What it has let go of is made again if it is asked for.
 */
export class NearbyJobs<Input, Output extends { parts: readonly MeshPart[] }> {
  readonly #stage: Stage<Input, Output>;
  readonly #jobs: readonly PlacedJob<Input>[];
  readonly #index: BoxIndex<{ rank: number; box: Box }>;
  /** For each job, the turns of the unfinished regions that need it, in order. */
  readonly #turns: number[][];
  readonly #kept = new Map<number, { output: Promise<Output>; triangles: number }>();

  /** `boxes` are those that will be asked for, in turn. */
  constructor(stage: Stage<Input, Output>, jobs: readonly PlacedJob<Input>[], boxes: readonly Box[]) {
    this.#stage = stage;
    this.#jobs = jobs;
    const entries = flattened(jobs.entries(), ([rank, own]) => own.boxes.map((box) => ({ rank, box })));
    this.#index = new BoxIndex(entries, ({ box }) => box);
    this.#turns = jobs.map(() => []);
    for (const [turn, box] of boxes.entries()) for (const rank of this.ranksIn(box)) this.#turns[rank].push(turn);
  }

  /** In order. */
  ranksIn(box: Box): number[] {
    return [...new Set(this.#index.within(box).map(({ rank }) => rank))];
  }

  async within(box: Box, run: RunSteps): Promise<Ranked<Output>[]> {
    const ranks = this.ranksIn(box);
    const missing = ranks.filter((rank) => !this.#kept.has(rank));
    const jobs = missing.map((rank) => this.#jobs[rank].job);
    const making = run(outputsOf(this.#stage, jobs));
    for (const [i, rank] of missing.entries()) {
      const entry = { output: making.then((outputs) => outputs[i]), triangles: 0 };
      const weigh = ({ parts }: Output) => parts.reduce((sum, { indices }) => sum + indices.length / 3, 0);
      // A failure is heard below.
      entry.output.then((output) => Object.assign(entry, { triangles: weigh(output) })).catch(() => {});
      this.#kept.set(rank, entry);
    }
    const outputs = await Promise.all(ranks.map((rank) => this.#kept.get(rank)?.output as Promise<Output>));
    return ranks.map((rank, i) => ({ rank, output: outputs[i] }));
  }

  /** Says that a region needs nothing more. */
  finish(turn: number): void {
    for (const rank of this.#kept.keys()) this.#turns[rank] = this.#turns[rank].filter((own) => own > turn);
    const nextOf = (rank: number) => this.#turns[rank][0] ?? Number.MAX_SAFE_INTEGER;
    let triangles = 0;
    for (const [rank, entry] of [...this.#kept].sort(([a], [b]) => nextOf(a) - nextOf(b))) {
      if (nextOf(rank) === turn + 1) continue;
      triangles += entry.triangles;
      if (this.#turns[rank].length === 0 || triangles > KEPT_TRIANGLES) this.#kept.delete(rank);
    }
  }
}
