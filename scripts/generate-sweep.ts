// Generates a world for each seed, builds it, has it driven by the inspector, and checks that its roads are one network.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Command } from 'commander';
import { generateFrom } from '../src/cli/generate/generators.ts';
import { addSetting } from '../src/cli/generate/parse-setting.ts';
import { parseArea } from '../src/cli/parse-flags.ts';
import { stringifyWorld } from '../src/world/document/stringify-world.ts';
import type { Verdict } from './corpus/judge.ts';
import { countNetworks } from './corpus/networks.ts';
import { causeRows, isClean } from './corpus/report.ts';
import { Runner } from './corpus/runner.ts';

const command = new Command('npm run generate:sweep --')
  .argument('<source>', 'a preset, a graph or a script')
  .argument('[seeds]', 'such as 1-20, or 3,7,11-13', '1-20')
  .option('--area <x0,z0,x1,z1>', 'as for generate', parseArea)
  .option('--set <name=value>', 'as for generate', addSetting)
  .option('--quick', 'judge by our own check alone: no export, no inspector', false)
  .option('--bare', 'leave out the terrain', false)
  .option('--colliders', 'inspect the colliders in place of the picture', false)
  .option('--places <n>', 'how many places to list for each cause', Number, 3)
  .option('--keep <folder>', 'leave each build there, with its world.json')
  .option('--timeout <s>', 'for each build', Number, 600)
  .parse();
const { area, set = {}, quick, bare, colliders, places, keep, timeout } = command.opts();
const [source, seedList] = command.processedArgs as string[];
if (!/^\d+(-\d+)?(,\d+(-\d+)?)*$/.test(seedList)) command.error('Give seeds as in 1-20, or 3,7.', { exitCode: 2 });
const seeds = seedList.split(',').flatMap((range) => {
  const [first, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
});

const variation = { turnDeg: 0, mirror: false, crop: 1, nudgeM: 0, seed: 1 };
const settings = { variation, quick, bare, colliders, keep: keep && resolve(keep) };
const folder = mkdtempSync(join(tmpdir(), 'roadloom-generated-'));
const runner = new Runner();
const row = (cells: (string | number)[]) => cells.map((cell) => String(cell).padStart(11)).join('');

const verdicts: Verdict[] = [];
let sound = 0;
console.log(row(['seed', 'roads', 'networks', 'warnings', 'lanes', 'faults', 'differs', 'generate s', 'build s']));
try {
  for (const seed of seeds) {
    const start = process.cpuUsage();
    const { world, warnings = [] } = await generateFrom({ source, seed, area, settings: set });
    const generateS = process.cpuUsage(start).user / 1e6;
    const file = join(folder, 'world.json');
    writeFileSync(file, stringifyWorld(world));
    const verdict = await runner.judge({ name: `${basename(source)}/${seed}`, file, kind: 'scene' }, settings, timeout);
    const networks = countNetworks(world);
    const { lanes, faults, disagreements, buildS, failure } = verdict;
    const counts = [Object.keys(world.roads).length, networks, warnings.length, lanes, faults.length];
    console.log(row([seed, ...counts, disagreements.length, generateS.toFixed(1), buildS.toFixed(1)]), failure ?? '');
    verdicts.push(verdict);
    if (networks === 1 && isClean(verdict)) sound++;
  }
} finally {
  runner.stop();
  rmSync(folder, { recursive: true, force: true });
}
console.log([...causeRows(verdicts, places), `${sound} of ${seeds.length} are one network with no fault.`].join('\n'));
process.exitCode = sound === seeds.length ? 0 : 1;
