import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { loadInput } from '../src/cli/load-input.ts';
import { runScript, town } from '../src/generate.ts';
import { exportGlb, exportLanes } from '../src/gltf.ts';
import { type BuiltWorld, buildWorld } from '../src/index.ts';
import { Traffic } from '../src/query.ts';
import { inspectFolder } from '../test/support/judges.ts';
import { dataFiles } from '../test/support/outside-data.ts';
import { joinedWalks, watchStreets } from '../test/traffic/people-support.ts';

const LEAST_CLEAN = 0.99;
const LONGEST_STAND_S = 180;
const PEOPLE_A_KM = 15;

const COLUMNS = ['walks', 'clean', 'doors', 'joined', 'people', 'touches', 'stand s', 'cars s'];
const line = (name: string, cells: (string | number)[]) =>
  name.padEnd(32) + cells.map((cell) => String(cell).padStart(9)).join('');

async function inspected(built: BuiltWorld) {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  try {
    writeFileSync(join(folder, 'world.glb'), await exportGlb(built, { textures: 'none' }));
    writeFileSync(join(folder, 'lanes.json'), exportLanes(built));
    return inspectFolder(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function sweep(inputs: string[], { minutes, seed }: { minutes: number; seed: number }): Promise<void> {
  console.log(line('', COLUMNS));
  for (const input of inputs.length > 0 ? inputs : [...dataFiles('osm/small'), '1', '2', '3']) {
    const isTown = /^\d+$/.test(input);
    const { world, files } = isTown
      ? { world: await runScript(town, { seed: Number(input) }), files: undefined }
      : await loadInput(input, {});
    const built = buildWorld(world, { files, check: false });
    const { walkFaults, walkKm = 0 } = await inspected(built);
    const joined = (joinedWalks(built.walks)[0] ?? []).filter(({ building }) => building).length;
    const people = Math.ceil(PEOPLE_A_KM * walkKm);
    const { touches, longestStandS, longestCarWaitS } = watchStreets(
      new Traffic(built, { people, seed, mix: true }),
      minutes * 60,
    );
    const [clean, doors] = [1 - walkFaults.length / built.walks.length, built.buildings.length];
    const cells = [
      built.walks.length,
      `${(100 * clean).toFixed(2)}%`,
      doors,
      joined,
      people,
      touches,
      longestStandS,
      longestCarWaitS,
    ];
    const fails =
      clean < LEAST_CLEAN ||
      (isTown && joined < doors) ||
      touches > 0 ||
      Math.max(longestStandS, longestCarWaitS) > LONGEST_STAND_S;
    console.log(line(isTown ? `town ${input}` : basename(input), cells), fails ? ' FAILS' : '');
    if (fails) process.exitCode = 1;
  }
}

await new Command('npm run streets:sweep --')
  .description('Have the inspector walk every walk, count the doors that are joined, and watch cars and people.')
  .argument('[inputs...]', 'world files, maps, or seeds of towns (default: every small map, and three towns)')
  .option('--minutes <m>', 'simulated time', Number, 30)
  .option('--seed <n>', 'of the traffic', Number, 1)
  .action(sweep)
  .parseAsync();
