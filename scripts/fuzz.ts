// Feeds damaged files to each reader, and tangled worlds to the builder:
// npm run fuzz -- [builder or reader...] [--runs 10000] [--from 0] [--timeout 60]
import { type ChildProcess, fork } from 'node:child_process';
import { parseArgs } from 'node:util';
import { TARGETS } from './fuzz/targets.ts';
import type { Trial } from './fuzz/worker.ts';

const REPORT_EVERY = 1000;
const WORKER_FLAGS = [
  `--import=${new URL('../bench/runner/typescript.mjs', import.meta.url)}`,
  '--max-semi-space-size=64',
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

let worker: ChildProcess | undefined;

/** In another process, so that a hang or a lack of memory is a failure of one seed and not the end of the run. */
function tryOne(target: string, seed: number): Promise<Trial> {
  worker ??= fork(new URL('fuzz/worker.ts', import.meta.url), { execArgv: WORKER_FLAGS });
  const child = worker;
  return new Promise((resolve) => {
    const finish = (trial: Trial) => {
      clearTimeout(timer);
      child.off('message', finish).off('exit', died);
      resolve(trial);
    };
    const fail = (why: string) => {
      finish({ outcome: 'failure', cpuMs: 0, error: `${target}, seed ${seed}: ${why}` });
      child.kill('SIGKILL');
      worker = undefined;
    };
    const died = (code: number | null, signal: string | null) => fail(`died with ${signal ?? code}`);
    const timer = setTimeout(() => fail(`not done after ${timeoutS} s`), 1000 * timeoutS);
    child.on('message', finish).on('exit', died).send({ target, seed });
  });
}

for (const target of targets) {
  const counts = { world: 0, refusal: 0, failure: 0 };
  let slowest = { seed: from, cpuMs: 0 };
  let totalMs = 0;
  for (let seed = from; seed < from + runs; seed++) {
    const { outcome, cpuMs, error } = await tryOne(target, seed);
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
worker?.kill();
