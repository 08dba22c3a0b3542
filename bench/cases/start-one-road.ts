import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bareNode, bundledCli, runNode, scratchFolder } from '../inputs/programs.ts';
import { defineCase } from '../runner/case.ts';

const ONE_ROAD = {
  version: 1,
  nodes: { a: { x: 0, z: 0 }, b: { x: 200, z: -40 } },
  roads: { road: { from: 'a', to: 'b' } },
};

export default defineCase<string>({
  title: '`roadloom build` of one road',
  peerName: 'node -e 0',
  unit: 'run',
  target: 1 / 15,
  clock: 'wall',
  async ours() {
    const folder = scratchFolder();
    const [cli, input] = [await bundledCli(folder), join(folder, 'road.json')];
    writeFileSync(input, JSON.stringify(ONE_ROAD));
    return async () => {
      const { stdout, ...cost } = await runNode([cli, 'build', input, '-o', join(folder, 'out')]);
      return { units: 1, proof: stdout, ...cost };
    };
  },
  peer: bareNode,
  check: (said) => assert.match(said, /^1 road,.*can be driven everywhere.*Wrote world\.glb/s),
});
