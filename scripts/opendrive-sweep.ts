// Has netconvert and sumo judge the OpenDRIVE of every road scene and small map: npm run opendrive:sweep -- [file...]

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { loadInput } from '../src/cli/load-input.ts';
import { layOutRoads } from '../src/pipeline/roads/lay-out-world.ts';
import { judge } from '../test/opendrive/judge.ts';
import { dataFiles } from '../test/support/outside-data.ts';
import { sceneNames, scenePath } from '../test/support/paths.ts';

const LIMIT_M = 0.1;
const ALL = [...sceneNames('roads').map(scenePath), ...dataFiles('osm/small', '.osm')];

const cm = (metres: number) => `${(100 * metres).toFixed(1)} cm`;
const gap = ({ asideM, at }: { asideM: number; at: number[] }) =>
  asideM > LIMIT_M ? `${cm(asideM)} at ${at[0].toFixed(0)},${at[2].toFixed(0)}` : cm(asideM);

for (const file of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  try {
    const { world, files } = await loadInput(file);
    const found = judge(layOutRoads(world, files), folder);
    const { turns, missing, extra, road, turn, taper, cars, arrived } = found;
    const isGood =
      missing.length + extra.length === 0 && Math.max(road.asideM, turn.asideM) <= LIMIT_M && arrived === cars;
    if (!isGood) process.exitCode = 1;
    console.log(
      `${isGood ? 'ok  ' : 'FAIL'} ${basename(file)}: ${turns} turns, ${missing.length} missing (${found.twins.length} twins), ${extra.length} extra;`,
      `roads ${gap(road)}, turns ${gap(turn)}, heights ${cm(found.heightM)},`,
      `tapers (${(100 * found.taperShare).toFixed(0)}%) ${cm(taper.asideM)}; ${arrived} of ${cars} cars arrive`,
    );
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL ${basename(file)}: ${String(error).slice(0, 400)}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
