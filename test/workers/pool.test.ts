import { Worker } from 'node:worker_threads';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startThread } from '../../src/cli/threads.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { type PoolOptions, WorkerPool } from '../../src/core/workers/pool.ts';
import { localWorker } from '../../src/core/workers/serve.ts';
import { type TestTasks, testTasks } from './tasks.ts';

const thread = () => startThread(new URL('node-worker.ts', import.meta.url));
const local = () => localWorker(testTasks);

function poolOf(spawn: PoolOptions['spawn'], size = 1) {
  const pool = new WorkerPool<TestTasks>({ spawn, size, setup: { factor: 2 } });
  onTestFinished(() => pool.close());
  return pool;
}

describe.each([
  ['a thread', thread],
  ['the own thread', local],
])('a pool on %s', (_, spawn) => {
  it('moves buffers both ways, and passes errors on', async () => {
    const pool = poolOf(spawn);
    const values = Float32Array.of(1, 2, 3);
    expect([...(await pool.run('scale', values, { transfer: [values.buffer] }))]).toEqual([2, 4, 6]);
    expect([values.length, await pool.run('keptLength', undefined)]).toEqual([0, 0]);

    const refusal = await pool.run('refuse', undefined).catch((error) => error);
    expect(refusal).toBeInstanceOf(InputError);
    expect(refusal.message).toBe('graph.json: nodes.a: It is wrong. Mend it.');
    await expect(pool.run('unclonable', undefined)).rejects.toThrow(/could not be cloned/);
    await expect(pool.run('echo', () => {})).rejects.toThrow(/could not be cloned/);
    await expect(pool.run('toString' as 'echo', 0)).rejects.toThrow('The worker has no task "toString".');
    expect(await pool.run('echo', 'alive')).toBe('alive');
  });
});

describe('the queue', () => {
  it('takes the highest priority as it is when a worker comes free, and drops what is cancelled', async () => {
    const pool = poolOf(local);
    const [done, stale] = [[] as unknown[], new AbortController()];
    let rising = 0;
    const jobs = Object.entries({
      running: {},
      low: { priority: -1 },
      plain: {},
      stale: { priority: 9, signal: stale.signal },
      rising: { priority: () => rising },
      high: { priority: 3 },
    }).map(([name, options]) => pool.run('echo', name, options).then((echo) => done.push(echo)));
    rising = 5;
    stale.abort();
    const settled = await Promise.allSettled(jobs);
    expect(done).toEqual(['running', 'rising', 'high', 'plain', 'low']);
    expect(settled[3]).toMatchObject({ reason: { name: 'AbortError' } });
  });

  it('keeps jobs of one key on one worker', async () => {
    const pool = poolOf(local, 2);
    const run = (affinity: string) => pool.run('name', undefined, { affinity });
    const [a, b] = await Promise.all([run('a'), run('b')]);
    expect(a).not.toBe(b);
    expect([await run('b'), await run('a'), await run('b')]).toEqual([b, a, b]);
  });

  it('fails all jobs when it is closed', async () => {
    const pool = poolOf(local);
    const jobs = [pool.run('echo', 1), pool.run('echo', 2)];
    pool.close();
    for (const job of [...jobs, pool.run('echo', 3)]) await expect(job).rejects.toThrow(/closed/);
  });
});

describe('a worker that ends', () => {
  it('fails its own job, and the others go on', async () => {
    const pool = poolOf(thread);
    const stop = new AbortController();
    const spinning = pool.run('spin', undefined, { signal: stop.signal, interrupts: true });
    const jobs = [spinning, pool.run('exit', undefined), pool.run('crash', undefined), pool.run('echo', 'alive')];
    stop.abort(new Error('stale'));
    expect(await Promise.all(jobs.map((job) => job.catch((error) => error.message)))).toEqual([
      'stale',
      'A worker died in the task "exit": it exited with code 7',
      'A worker died in the task "crash": out of the blue',
      'alive',
    ]);
  });

  it('fails every job if none can start', async () => {
    const pool = poolOf(() => new Worker(new URL('missing.js', import.meta.url)), 2);
    const settled = await Promise.allSettled([1, 2, 3].map((value) => pool.run('echo', value)));
    for (const job of settled) expect(job).toMatchObject({ reason: { name: 'WorkerError' } });
  });
});
