import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../../src/world/document/schema/world.ts';
import type { Side } from '../runner/case.ts';
import { bundledCli, runNode, scratchFolder } from './programs.ts';

export interface BuildProof {
  counts: Record<string, number>;
  /** Of `world.glb`, `lanes.json` and `map.png`. */
  digests: Record<string, string>;
  files: number;
  /** The share of the processor's time that the calling thread took. */
  mainShare: number;
}

/** The whole of `roadloom build` on a file or a world, into an empty folder. */
export const cliBuild =
  (input: string | (() => World), ...flags: string[]): Side<BuildProof> =>
  async () => {
    const folder = scratchFolder();
    const [cli, out] = [await bundledCli(folder), join(folder, 'out')];
    const file = typeof input === 'string' ? input : join(folder, 'world.json');
    if (typeof input !== 'string') writeFileSync(file, JSON.stringify(input()));
    return async () => {
      rmSync(out, { recursive: true, force: true });
      const { seconds, peakBytes, mainShare } = await runNode([cli, 'build', file, '-o', out, ...flags]);
      const { counts, files: digests } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
      return { units: 1, seconds, peakBytes, proof: { counts, digests, files: readdirSync(out).length, mainShare } };
    };
  };
