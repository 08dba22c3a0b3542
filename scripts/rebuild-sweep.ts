import { Command } from 'commander';
import fc from 'fast-check';
import { builderFor } from '../src/cli/build-threads.ts';
import { loadInput } from '../src/cli/load-input.ts';
import { buildWorld } from '../src/pipeline/build-world.ts';
import { filesSnapshot } from '../src/pipeline/snapshot.ts';
import { differences } from '../test/build/differences.ts';
import { EDIT_KINDS, rebuilt, stepsOf } from '../test/build/edits.ts';
import { hillyTown } from '../test/build/towns.ts';

interface Options {
  edits: number;
  seed: number;
  workers: number;
}

async function sweep(input: string | undefined, { edits, seed, workers }: Options): Promise<void> {
  const { world, files: read } = input
    ? await loadInput(input, {})
    : { world: hillyTown({ columns: 16, rows: 3, blockM: 80 }), files: undefined };
  // The builder keeps plain copies of files, which would not compare as equal to Node's buffers.
  const files = read && filesSnapshot(read, new Map());
  const [steps] = fc.sample(stepsOf(EDIT_KINDS, edits), { seed, numRuns: 1 });
  const builder = builderFor(world, workers);
  let built = await builder.build(world, { files });
  for (const step of steps) {
    const old = new Set(built.parts);
    built = await rebuilt(builder, built, step);
    const names = differences(built, buildWorld(built.world, { files }));
    const made = `${built.parts.filter((part) => !old.has(part)).length} of ${built.parts.length} parts`;
    const verdict = names.length === 0 ? 'equal' : `WRONG: ${names.length} differ, such as ${names[0]}`;
    console.log(step.kind.padEnd(12) + made.padEnd(22) + verdict);
    if (names.length > 0) process.exitCode = 1;
  }
  builder.close();
}

await new Command('rebuild:sweep')
  .description('Make random edits, and compare what a WorldBuilder gives with a fresh build after each.')
  .argument('[input]', 'a world or a map; by default, a hilly town')
  .option('--edits <n>', 'how many', Number, 50)
  .option('--seed <n>', 'which', Number, 1)
  .option('--workers <n>', 'threads for the builder', Number, 1)
  .action(sweep)
  .parseAsync();
