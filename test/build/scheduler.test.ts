import { describe, expect, it } from 'vitest';
import { WorkerPool } from '../../src/core/workers/pool.ts';
import { localWorker } from '../../src/core/workers/serve.ts';
import { type RoundProgress, Scheduler, type SchedulerOptions } from '../../src/pipeline/scheduler/scheduler.ts';
import { type StageTasks, stageTasks } from '../../src/pipeline/scheduler/stage-tasks.ts';
import { STAGES } from '../../src/pipeline/stages.ts';
import { type BuildContext, contextOf, outputsOf, runSteps, type Stage } from '../../src/world/built/jobs.ts';

const contextWith = (seed: number) => contextOf({ version: 1, nodes: {}, roads: {}, seed });
const CONTEXT = contextWith(0);
const OUTPUT_BYTES = 8000;

/** Each job is a number, and lies a kilometre further east for each ten. A negative one fails. */
function trial(place: 'this thread' | 'workers', options: SchedulerOptions = { budgetBytes: 1e6 }) {
  const made: number[] = [];
  const setups: BuildContext[] = [];
  const stage: Stage<number, { value: number; parts: { data: Float64Array }[] }> = {
    name: 'double',
    make: (inputs, { settings }) =>
      inputs.map((input) => {
        if (input < 0) throw new Error(`No ${input}.`);
        made.push(input);
        const parts = [{ data: new Float64Array(OUTPUT_BYTES / 8) }, { data: Float64Array.of(input) }];
        return { value: 2 * input + (settings.seed ?? 0), parts };
      }),
  };
  const spawn = () =>
    localWorker((context: BuildContext) => {
      setups.push(context);
      return stageTasks([stage], context);
    });
  const pool = place === 'workers' ? new WorkerPool<StageTasks>({ spawn, size: 1 }) : undefined;
  /** All odd numbers have one place, and all even ones another. */
  const jobOf = (input: number) => {
    const x = 1000 * Math.floor(input / 10);
    return { id: `${input % 2}`, box: { minX: x, maxX: x + 1, minZ: 0, maxZ: 1 }, input };
  };
  const stepsOf = (...inputs: number[]) => outputsOf(stage, inputs.map(jobOf));
  return { made, setups, stepsOf, scheduler: new Scheduler({ ...options, pool }) };
}

it('knows each stage by a name of its own', () => {
  expect(new Set(STAGES.map(({ name }) => name)).size).toBe(STAGES.length);
});

describe.each(['this thread', 'workers'] as const)('a scheduler on %s', (place) => {
  it.each([{}, { budgetBytes: 0 }, { budgetBytes: 1e6 }])(
    'gives what the plain one gives, with %o',
    async (options) => {
      const { scheduler, stepsOf } = trial(place, options);
      function* twoRounds() {
        const first = yield* stepsOf(31, 1, 12, 1, 2);
        return yield* stepsOf(...first.map(({ value }) => value));
      }
      expect(await scheduler.run(twoRounds(), CONTEXT)).toEqual(runSteps(twoRounds(), CONTEXT));
    },
  );

  it('runs only the jobs whose input or context is new', async () => {
    const { scheduler, stepsOf, made, setups } = trial(place);
    await scheduler.run(stepsOf(1, 2, 11), CONTEXT);
    await scheduler.run(stepsOf(1, 3, 11), CONTEXT);
    const [{ value }] = await scheduler.run(stepsOf(1), contextWith(5));
    expect([made, value]).toEqual([[1, 2, 11, 3, 1], 7]);
    expect(setups).toHaveLength(place === 'workers' ? 2 : 0);
  });

  it('keeps the objects that a job makes again', async () => {
    const { scheduler, stepsOf } = trial(place);
    const [before] = await scheduler.run(stepsOf(1), CONTEXT);
    const [after] = await scheduler.run(stepsOf(3), CONTEXT);
    expect(after.parts[0]).toBe(before.parts[0]);
    expect([before.parts[1].data[0], after.parts[1].data[0]]).toEqual([1, 3]);
  });

  it('runs a job once for all who ask, though the first of them is cancelled', async () => {
    const { scheduler, stepsOf, made } = trial(place);
    const first = new AbortController();
    const onProgress = ({ done }: RoundProgress) => done > 0 && first.abort('enough');
    const runs = await Promise.allSettled([
      scheduler.run(stepsOf(1, 11, 21, 31, 41), CONTEXT, { signal: first.signal, onProgress }),
      scheduler.run(stepsOf(41, 1), CONTEXT, { priority: 1 }),
      scheduler.run(stepsOf(41, 51), CONTEXT, { priority: 1 }),
    ]);
    expect(runs).toMatchObject([
      { reason: 'enough' },
      { value: [{ value: 82 }, { value: 2 }] },
      { status: 'fulfilled' },
    ]);
    expect(made.toSorted()).toEqual([...new Set(made)].sort());
    expect(made).not.toContain(31);
  });

  it('keeps what a cancelled run has finished', async () => {
    const { scheduler, stepsOf, made } = trial(place);
    const controller = new AbortController();
    const options = { signal: controller.signal, onOutput: () => controller.abort('enough') };
    await expect(scheduler.run(stepsOf(1, 11, 21, 31), CONTEXT, options)).rejects.toBe('enough');
    expect(made.length).toBeLessThan(4);
    await scheduler.run(stepsOf(1, 11, 21, 31), CONTEXT);
    expect(made).toEqual([1, 11, 21, 31]);
  });

  it('starts with the nearest, reports progress, and lets an urgent run in', async () => {
    const { scheduler, stepsOf, made } = trial(place);
    const counts: number[] = [];
    let urgent: Promise<unknown> | undefined;
    const onProgress = ({ done }: RoundProgress) => {
      counts.push(done);
      if (done === 1) urgent = scheduler.run(stepsOf(99), CONTEXT, { priority: 1 });
    };
    await scheduler.run(stepsOf(1, 11, 21, 31, 41, 51), CONTEXT, { near: { x: 6000, z: 0 }, onProgress });
    await urgent;
    expect(made.filter((input) => input !== 99)).toEqual([51, 41, 31, 21, 11, 1]);
    expect(made.at(-1)).toBe(1);
    expect(counts).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('goes on after a job or a listener has failed', async () => {
    const { scheduler, stepsOf } = trial(place);
    const onOutput = () => {
      throw new Error('Not now.');
    };
    await expect(scheduler.run(stepsOf(1, -1), CONTEXT)).rejects.toThrow('No -1.');
    await expect(scheduler.run(stepsOf(2), CONTEXT, { onOutput })).rejects.toThrow('Not now.');
    expect(await scheduler.run(stepsOf(1, 2), CONTEXT)).toMatchObject([{ value: 2 }, { value: 4 }]);
  });

  it('keeps what the latest holder used, and drops the least recently used of the rest', async () => {
    const { scheduler, stepsOf, made } = trial(place, { budgetBytes: 2.5 * OUTPUT_BYTES });
    await scheduler.run(stepsOf(1, 2, 3, 4), CONTEXT, { holds: true });
    for (const input of [5, 6, 5, 7]) await scheduler.run(stepsOf(input), CONTEXT);
    made.length = 0;
    await scheduler.run(stepsOf(1, 2, 3, 4, 5, 6, 7), CONTEXT, { holds: true });
    expect(made).toEqual([6]);
    await scheduler.run(stepsOf(1), CONTEXT, { holds: true });
    await scheduler.run(stepsOf(1, 2, 3, 4, 5, 6, 7), CONTEXT);
    expect(made).toHaveLength(1 + 4);
  });
});

it('makes batches larger where a round would have too many', async () => {
  const inputs = Array.from({ length: 12 }, (_, i) => 10 * i);
  const batchEnds = async (options: SchedulerOptions) => {
    const { scheduler, stepsOf } = trial('this thread', options);
    const ends: number[] = [];
    const outputs = await scheduler.run(stepsOf(...inputs), CONTEXT, { onProgress: ({ done }) => ends.push(done) });
    expect(outputs.map(({ value }) => value / 2)).toEqual(inputs);
    return ends.filter((done) => done > 0);
  };
  expect(await batchEnds({})).toHaveLength(12);
  expect(await batchEnds({ mostBatches: 3 })).toEqual([4, 8, 12]);
});
