// An autopilot drives an endless world. It fails if a wheel leaves the road, or if memory goes on growing.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Command } from 'commander';
import { readGraph } from '../src/cli/io/graph-file.ts';
import { parseSeed, wholeNumber } from '../src/cli/parse-flags.ts';
import { DEG } from '../src/core/geometry/vector.ts';
import { EndlessWorld } from '../src/pipeline/streaming/endless-world.ts';
import { LongDrive } from './endless/long-drive.ts';

const LEGS = 10;
/** The caches fill early on. The last third may hold this many times the memory of the middle one. */
const MOST_GROWTH = 1.1;
const SOLID_M = 150;

const command = new Command('npm run endless:drive --')
  .argument('[source]', 'a preset or a graph', 'countryside')
  .option('--seed <n>', 'of the world', parseSeed, 1)
  .option('--km <n>', 'how far', wholeNumber(1, 10_000), 50)
  .option('--x <m>', 'how far east to start', wholeNumber(-9e6, 9e6), 0)
  .option('--toward <degrees>', 'the bearing that it leans to', wholeNumber(0, 359), 90)
  .parse();
const { seed, km, x, toward } = command.opts();
const { graph, ...files } = readGraph(command.processedArgs[0]);

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** The chunks are made on this thread, so this counts the workers' caches too. */
function heldMb(): number {
  // Buffers are freed a collection after the objects that hold them.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

const world = new EndlessWorld(graph, { ...files, seed });
const drive = await LongDrive.start(world.stream({ solidM: SOLID_M, reachM: SOLID_M }), { x, z: 0 }, toward * DEG);
const row = (...cells: (string | number)[]) => console.log(cells.map((cell) => String(cell).padStart(10)).join(''));
const heldMbs: number[] = [];
row('km', 'x', 'z', 'junctions', 'off road', 'MB');
for (let leg = 0; leg < LEGS; leg++) {
  await drive.driveOn((1000 * km) / LEGS);
  heldMbs.push(heldMb());
  const figures = [drive.car.position.x, drive.car.position.z, drive.junctions.size, drive.strays.length, heldMbs[leg]];
  row((drive.drivenM / 1000).toFixed(1), ...figures.map(Math.round));
}
world.close();

const growth = Math.max(...heldMbs.slice(-3)) / Math.max(...heldMbs.slice(-6, -3));
console.log(`The last third held ${growth.toFixed(2)} times the memory of the middle third.`);
if (drive.strays.length > 0) console.log(`A wheel first left the road at ${JSON.stringify(drive.strays[0])}.`);
process.exitCode = drive.strays.length === 0 && growth <= MOST_GROWTH ? 0 : 1;
