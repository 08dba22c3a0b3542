import { Command } from 'commander';
import fc from 'fast-check';
import { loadInput } from '../src/cli/load-input.ts';
import { buildWorld } from '../src/pipeline/build-world.ts';
import { HEIGHT_TOLERANCE_M } from '../src/pipeline/rebuild/pieces.ts';
import { Rebuilder } from '../src/pipeline/rebuild/rebuilder.ts';
import { differences, greatestRiseM } from '../test/build/differences.ts';
import { applied, HEIGHT_EDITS, LEVEL_EDITS, stepsOf } from '../test/build/edits.ts';
import { gridTown } from '../test/build/towns.ts';

interface Options {
  edits: number;
  seed: number;
  heights?: boolean;
}

/** Terrain and buildings follow only in a full build. */
const isOfRoads = (name: string) => !/^part (terrain|building) /.test(name);

async function sweep(input: string | undefined, { edits, seed, heights }: Options): Promise<void> {
  const { world, files } = input
    ? await loadInput(input, {})
    : { world: gridTown({ columns: 16, rows: 4, blockM: 70 }), files: undefined };
  const [steps] = fc.sample(stepsOf([...LEVEL_EDITS, ...(heights ? HEIGHT_EDITS : [])], edits), { seed, numRuns: 1 });
  const rebuilder = new Rebuilder();
  let built = rebuilder.roads(world, { files });
  for (const step of steps) {
    const old = new Set(built.parts);
    built = rebuilder.roads(applied(built.world, step), { files });
    const fresh = buildWorld(built.world, { files, check: false });
    const [names, riseM] = [differences(built, fresh).filter(isOfRoads), greatestRiseM(built, fresh)];
    const isWrong = input || heights ? riseM > 2 * HEIGHT_TOLERANCE_M : names.length > 0;
    const verdict =
      names.length === 0 ? 'equal' : `${(riseM * 1000).toFixed(2)} mm; ${names.length} differ, such as ${names[0]}`;
    const made = `${built.parts.filter((part) => !old.has(part)).length} of ${built.parts.length} parts`;
    console.log(step.kind.padEnd(12) + made.padEnd(22) + (isWrong ? 'WRONG ' : '') + verdict);
    if (isWrong) process.exitCode = 1;
  }
}

await new Command('rebuild:sweep')
  .description('Make random edits, and compare the rebuilt roads with a fresh build after each.')
  .argument('[input]', 'a world or a map; by default, a level grid')
  .option('--edits <n>', 'how many', Number, 50)
  .option('--seed <n>', 'which', Number, 1)
  .option('--heights', 'also raise nodes, bank roads and add bridges')
  .action(sweep)
  .parseAsync();
