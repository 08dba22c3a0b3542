// Feeds damaged files to each reader, and tangled worlds to the builder:
// npm run fuzz -- [builder or reader...] [--runs 10000] [--from 0] [--timeout 60]
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { parseArgs } from 'node:util';
import { TARGETS } from './fuzz/targets.ts';
import type { Trial } from './fuzz/worker.ts';

const REPORT_EVERY = 1000;
const WORKER_FLAGS = [
  `--import=${new URL('../bench/runner/typescript.mjs', import.meta.url)}`,
  '--max-semi-space-size=16',
  '--max-old-space-size=1024',
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '10000' },
    from: { type: 'string', default: '0' },
    timeout: { type: 'string', default: '60' },
  },
});
const [runs, from, timeoutS] = [values.runs, values.from, values.timeout].map(Number);
const targets = positionals.length > 0 ? positionals : [...TARGETS.keys()];
if (!targets.every((target) => TARGETS.has(target))) {
  console.error(`The targets are ${[...TARGETS.keys()].join(', ')}.`);
  process.exit(2);
}

/** In another process, so that a hang or a lack of memory is a failure of one seed and not the end of the run. */
async function* trialsOf(target: string): AsyncGenerator<[seed: number, Trial]> {
  const end = from + runs;
  for (let seed = from; seed < end; ) {
    const args = [target, seed, end].map(String);
    const worker = fork(new URL('fuzz/worker.ts', import.meta.url), args, { execArgv: WORKER_FLAGS });
    let why = 'its process died';
    const watchdog = setTimeout(() => {
      why = `not done after ${timeoutS} s`;
      worker.kill('SIGKILL');
    }, 1000 * timeoutS);
    for await (const [trial] of on(worker, 'message', { close: ['close'] })) {
      watchdog.refresh();
      yield [seed++, trial];
    }
    clearTimeout(watchdog);
    if (seed === end) return;
    yield [seed, { outcome: 'failure', cpuMs: 0, error: `${target}, seed ${seed}: ${why}` }];
    seed++;
  }
}

for (const target of targets) {
  const counts = { world: 0, refusal: 0, failure: 0 };
  let slowest = { seed: from, cpuMs: 0 };
  let totalMs = 0;
  for await (const [seed, { outcome, cpuMs, error }] of trialsOf(target)) {
    counts[outcome]++;
    totalMs += cpuMs;
    if (cpuMs > slowest.cpuMs) slowest = { seed, cpuMs };
    if (error) {
      process.exitCode = 1;
      console.error(runs === 1 ? error : error.split('\n')[0]);
    }
    const done = seed + 1 - from;
    // A run that is stopped goes on with --from, after the last seed that it named.
    if (done < runs && (done % REPORT_EVERY !== 0 || totalMs / done < 20)) continue;
    console.log(
      `${target}, seeds ${from} to ${seed}: ${counts.world} read, ${counts.refusal} refused, ${counts.failure} failed, ` +
        `in ${Math.round(totalMs / 1000)} s of CPU; seed ${slowest.seed} was slowest, at ${Math.round(slowest.cpuMs)} ms`,
    );
  }
}
