// Feeds damaged files to each map reader, and tangled worlds to the builder:
// npm run fuzz -- [builder or reader...] [--runs 10000] [--from 0]
import { parseArgs } from 'node:util';
import { fuzzOnce as fuzzBuilder } from '../test/build/fuzz.ts';
import { FUZZERS, fuzzOnce as fuzzReader } from '../test/import/fuzz.ts';

const MOST_SHOWN = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '10000' }, from: { type: 'string', default: '0' } },
});
const [runs, from] = [Number(values.runs), Number(values.from)];

for (const target of positionals.length > 0 ? positionals : [...Object.keys(FUZZERS), 'builder']) {
  const counts = { world: 0, refusal: 0, failure: 0 };
  let slowest = { seed: from, ms: 0 };
  for (let seed = from; seed < from + runs; seed++) {
    const startMs = performance.now();
    try {
      counts[target === 'builder' ? fuzzBuilder(seed) : await fuzzReader(target, seed)]++;
    } catch (error) {
      process.exitCode = 1;
      if (counts.failure++ < MOST_SHOWN) console.error(runs === 1 ? error : String(error));
    }
    const ms = Math.round(performance.now() - startMs);
    if (ms > slowest.ms) slowest = { seed, ms };
  }
  const { world, refusal, failure } = counts;
  console.log(
    `${target}: ${world} worlds, ${refusal} refusals, ${failure} failures; seed ${slowest.seed} was slowest, at ${slowest.ms} ms`,
  );
}
