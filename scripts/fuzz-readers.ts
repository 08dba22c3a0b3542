// Feeds damaged files to each map reader: npm run fuzz:readers -- [reader...] [--runs 10000] [--from 0]
import { parseArgs } from 'node:util';
import { FUZZERS, fuzzOnce } from '../test/import/fuzz.ts';

const MOST_SHOWN = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '10000' }, from: { type: 'string', default: '0' } },
});
const [runs, from] = [Number(values.runs), Number(values.from)];

for (const reader of positionals.length > 0 ? positionals : Object.keys(FUZZERS)) {
  const counts = { world: 0, refusal: 0, failure: 0 };
  let slowestMs = 0;
  for (let seed = from; seed < from + runs; seed++) {
    const startMs = performance.now();
    try {
      counts[await fuzzOnce(reader, seed)]++;
    } catch (error) {
      process.exitCode = 1;
      if (counts.failure++ < MOST_SHOWN) console.error(runs === 1 ? error : String(error));
    }
    slowestMs = Math.max(slowestMs, performance.now() - startMs);
  }
  const { world, refusal, failure } = counts;
  console.log(
    `${reader}: ${world} worlds, ${refusal} refusals, ${failure} failures; slowest ${slowestMs.toFixed(0)} ms`,
  );
}
