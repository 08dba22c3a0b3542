// An autopilot drives the example page across a split build, in Chromium. It fails if memory grows, or if the car is stuck.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../src/cli/parse-flags.ts';
import { openDrive, serveBuild } from './split/browser-drive.ts';

const LEGS = 10;
/** What is held depends on the place. So the third leg is driven again at the end, and may then hold this many times as much. */
const AGAIN = 3;
const MOST_GROWTH = 1.15;
const SMALL = { width: 160, height: 90 };
const PICTURE = { width: 960, height: 540 };

const command = new Command('npm run split:drive --')
  .argument('<folder>', 'from `roadloom build --split`')
  .option('--serve', 'only print the address of the page, to drive it yourself')
  .option('--km <n>', 'go no farther', wholeNumber(1, 10_000))
  .option('--pictures <folder>', 'write one after each leg')
  .parse();
const [folder] = command.args;
const { serve, km = Infinity, pictures } = command.opts();

async function measure(): Promise<void> {
  const drive = await openDrive(folder, SMALL);
  const legM = Math.min(1000 * km, drive.lengthM) / LEGS;
  const row = (...cells: (string | number)[]) => console.log(cells.map((cell) => String(cell).padStart(10)).join(''));
  const strays: object[] = [];

  async function driveLeg(leg: number): Promise<number> {
    strays.push(...(await drive.driveTo(leg * legM)));
    const { x, z, tiles, cars, calls, triangles, heldBytes, gpuBytes } = await drive.look();
    const figures = [x, z, strays.length, tiles, cars, calls, triangles, heldBytes / 2 ** 20, gpuBytes / 2 ** 20];
    row(((leg * legM) / 1000).toFixed(1), ...figures.map(Math.round));
    if (pictures) {
      await drive.page.setViewportSize(PICTURE);
      mkdirSync(pictures, { recursive: true });
      writeFileSync(join(pictures, `leg-${leg}.png`), Buffer.from((await drive.look()).picture, 'base64'));
      await drive.page.setViewportSize(SMALL);
    }
    return heldBytes + gpuBytes;
  }

  try {
    row('km', 'x', 'z', 'off road', 'tiles', 'cars', 'calls', 'triangles', 'page MB', 'GPU MB');
    await drive.placeAt(0);
    const held: number[] = [];
    for (let leg = 1; leg <= LEGS; leg++) held[leg] = await driveLeg(leg);
    await drive.placeAt((AGAIN - 1) * legM);
    const growth = (await driveLeg(AGAIN)) / held[AGAIN];
    console.log(`The same place held ${growth.toFixed(2)} times the memory after the whole drive.`);
    if (strays.length > 0) console.log(`A wheel first left the road at ${JSON.stringify(strays[0])}.`);
    process.exitCode = growth <= MOST_GROWTH && drive.errors.length === 0 ? 0 : 1;
  } finally {
    for (const error of drive.errors) console.error(error);
    await drive.close();
  }
}

if (serve) console.log(`Drive at ${(await serveBuild(folder)).url}`);
else await measure();
