import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import { bundledCli, runNode, scratchFolder } from '../inputs/programs.ts';
import { defineCase, type Side } from '../runner/case.ts';

const MONACO = dataPath('osm/city/monaco.osm.gz');

const buildWith =
  (...flags: string[]): Side<string[]> =>
  async () => {
    const folder = scratchFolder();
    const [cli, out] = [await bundledCli(folder), join(folder, 'out')];
    const digestOf = (name: string) =>
      createHash('sha256')
        .update(readFileSync(join(out, name)))
        .digest('hex');
    return async () => {
      const { seconds, peakBytes } = await runNode([cli, 'build', MONACO, '-o', out, ...flags]);
      return { units: 1, seconds, peakBytes, proof: ['world.glb', 'lanes.json', 'map.png'].map(digestOf) };
    };
  };

export default defineCase<string[]>({
  title: 'Monaco, the whole of `roadloom build`, on a thread for each core up to four',
  peerName: 'itself with --workers 1',
  unit: 'map',
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  skip: () => (existsSync(MONACO) ? undefined : NO_DATA),
  ours: buildWith(),
  peer: buildWith('--workers', '1'),
  check: assert.deepEqual,
});
