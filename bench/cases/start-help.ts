import assert from 'node:assert/strict';
import { bareNode, bundledCli, runNode, scratchFolder } from '../inputs/programs.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<string>({
  title: '`roadloom --help`',
  peerName: 'node -e 0',
  unit: 'run',
  target: 1 / 3,
  clock: 'wall',
  async ours() {
    const cli = await bundledCli(scratchFolder());
    return async () => {
      const { stdout, ...cost } = await runNode([cli, '--help']);
      return { units: 1, proof: stdout, ...cost };
    };
  },
  peer: bareNode,
  check: (said) => assert.match(said, /Usage: roadloom/),
});
