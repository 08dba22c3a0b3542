import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { bundledCli, scratchFolder } from '../bench/inputs/programs.ts';
import { judgeInGodot } from '../test/godot/judge-run.ts';
import { GodotProject } from '../test/support/godot.ts';
import { dataFiles } from '../test/support/outside-data.ts';

interface Options {
  minutes: number;
  density: number;
  seed: number;
}

async function sweep(given: string[], { minutes, density, seed }: Options): Promise<void> {
  const [folder, inputs] = [scratchFolder(), given.length > 0 ? given : dataFiles('osm/small')];
  const [cli, project] = [await bundledCli(folder), new GodotProject(join(folder, 'game'))];
  let failed = 0;
  for (const input of inputs) {
    const out = join(project.folder, 'town');
    execFileSync(process.execPath, [cli, 'build', input, '-o', out, '--engine', 'godot', '--textures', 'none'], {
      stdio: 'pipe',
    });
    project.import();
    const { rays, misses } = project.probe<{ rays: number; misses: string[] }>('rays', { folders: ['town'] });
    const traffic = { cars_per_km: density, random_seed: seed, radius_m: 0, most_cars: 10_000 };
    const { overlaps, jumps, longestStandS, laneChanges, faults } = judgeInGodot(
      project,
      'town',
      minutes * 60,
      traffic,
    );
    console.log(
      `${basename(input)}: ${misses.length} of ${rays} rays miss; ${overlaps.length} overlaps, ${jumps.length} jumps, ` +
        `${laneChanges} changes of lane, longest stand ${longestStandS} s`,
    );
    for (const fault of [...misses.slice(0, 3), ...faults]) console.log(`    ${fault}`);
    if (misses.length + faults.length > 0) failed++;
    rmSync(out, { recursive: true });
  }
  console.log(`${inputs.length - failed} of ${inputs.length} inputs passed.`);
  process.exitCode = failed > 0 ? 1 : 0;
}

await new Command('npm run godot:sweep --')
  .description(
    'Build each input for Godot, cast rays along its lanes there, and judge the trace of its traffic. ROADLOOM_GODOT_S limits each run of Godot.',
  )
  .argument('[inputs...]', 'world files or maps (default: every small map)')
  .option('--minutes <m>', 'simulated time', Number, 30)
  .option('--density <n>', 'cars for each kilometre of lane', Number, 10)
  .option('--seed <n>', 'of the traffic', Number, 1)
  .action(sweep)
  .parseAsync();
