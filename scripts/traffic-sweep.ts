import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Command } from 'commander';
import { lanesOfInput } from '../src/cli/traffic-lanes.ts';
import { Traffic } from '../src/runtime/traffic/public.ts';
import type { LaneGraph } from '../src/world/built/lanes.ts';
import { dataFiles } from '../test/support/outside-data.ts';
import { sceneNames, scenePath } from '../test/support/paths.ts';
import { faultsOf, judgedRun, laneKmOf } from '../test/traffic/judged-run.ts';

interface Options {
  minutes: number;
  density: number;
  seeds: number;
  step: number;
  mix?: boolean;
}

const everyInput = () => [
  ...sceneNames('roads').map(scenePath),
  ...dataFiles('osm/small'),
  ...dataFiles('osm/city', 'monaco.osm.gz'),
];

const graphOf = async (input: string): Promise<LaneGraph> =>
  input.endsWith('lanes.json') ? JSON.parse(readFileSync(input, 'utf8')) : lanesOfInput(input);

const COLUMNS = ['cars', 'overlaps', 'jumps', 'stand s', 'km/h', 'hard/100km'];
const line = (name: string, cells: (string | number)[]) =>
  name.padEnd(44) + cells.map((cell) => String(cell).padStart(11)).join('');

async function sweep(inputs: string[], { minutes, density, seeds, step: stepS, mix }: Options): Promise<void> {
  let [runs, failed] = [0, 0];
  console.log(line('input, seed', COLUMNS));
  for (const input of inputs.length > 0 ? inputs : everyInput()) {
    const graph = await graphOf(input);
    const cars = Math.ceil(density * laneKmOf(graph));
    for (let seed = 1; seed <= seeds; seed++, runs++) {
      const verdict = judgedRun(new Traffic(graph, { cars, seed, stepS, mix }), minutes * 60);
      const { overlaps, jumps, longestStandS, distanceM, rows, hardBrakings } = verdict;
      const [kmh, hard] = [(7.2 * distanceM) / rows, (1e5 * hardBrakings) / distanceM];
      console.log(
        line(`${basename(input)}, ${seed}`, [
          cars,
          overlaps.length,
          jumps.length,
          longestStandS,
          kmh.toFixed(1),
          hard.toFixed(1),
        ]),
      );
      const faults = faultsOf(verdict);
      for (const fault of faults) console.log(`    ${fault}`);
      if (faults.length > 0) failed++;
    }
  }
  console.log(`${runs - failed} of ${runs} runs passed.`);
  process.exitCode = failed > 0 ? 1 : 0;
}

await new Command('npm run traffic:sweep --')
  .description('Run traffic, and look in its trace for overlaps, jumps and cars that stand over 180 s.')
  .argument(
    '[inputs...]',
    'world files, maps or lanes.json files (default: every road scene, every small map, and Monaco)',
  )
  .option('--minutes <m>', 'simulated time', Number, 30)
  .option('--density <n>', 'cars for each kilometre of lane', Number, 10)
  .option('--seeds <n>', 'runs of each input', Number, 1)
  .option('--step <seconds>', 'the fixed step', Number, 0.1)
  .option('--mix', 'several sizes of vehicle')
  .action(sweep)
  .parseAsync();
