import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundledCli, runNode, scratchFolder } from '../inputs/programs.ts';
import { checkNetworks, type NetworkProof, netconvert, RIVIERA, whyNoRiviera } from '../inputs/riviera.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<NetworkProof & { triangles?: number }>({
  title: 'The Riviera, the whole of `roadloom build`',
  peerName: 'SUMO netconvert, which makes no meshes',
  unit: 'map',
  target: 1 / 4,
  mostBytes: () => 2e9,
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  skip: whyNoRiviera,
  async ours() {
    const folder = scratchFolder();
    const cli = await bundledCli(folder);
    return async () => {
      const { seconds, peakBytes } = await runNode([cli, 'build', RIVIERA, '-o', join(folder, 'out')]);
      const { counts } = JSON.parse(readFileSync(join(folder, 'out/report.json'), 'utf8'));
      return { units: 1, seconds, peakBytes, proof: counts };
    };
  },
  peer: netconvert,
  check(ours, peer) {
    checkNetworks(ours, peer);
    assert((ours.triangles ?? 0) > 1e6, 'We made too few triangles for a city.');
  },
});
