import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../../src/world/document/schema/world.ts';
import type { Side } from '../runner/case.ts';
import { bundledCli, runNode, scratchFolder } from './programs.ts';

export interface GlbProof {
  bytes: number;
  meshes: number;
  triangles: number;
}

/** The whole of `roadloom build`. `inputIn` is given a scratch folder, and returns the input and its flags. */
export const glbOfBuild =
  (inputIn: (folder: string) => string[]): Side<GlbProof> =>
  async () => {
    const folder = scratchFolder();
    const cli = await bundledCli(folder);
    const input = inputIn(folder);
    return async () => {
      const { seconds, peakBytes } = await runNode([cli, 'build', ...input, '-o', join(folder, 'out')]);
      const glb = readFileSync(join(folder, 'out/world.glb'));
      const { meshes } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));
      const { triangles } = JSON.parse(readFileSync(join(folder, 'out/report.json'), 'utf8')).counts;
      return { units: 1, seconds, peakBytes, proof: { bytes: glb.length, meshes: meshes.length, triangles } };
    };
  };

/** The same, on a world and the files that it names. */
export const builtGlb = (world: World, files: Record<string, Uint8Array> = {}) =>
  glbOfBuild((folder) => {
    writeFileSync(join(folder, 'world.json'), JSON.stringify(world));
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    return [join(folder, 'world.json')];
  });

const describe = ({ bytes, meshes, triangles }: GlbProof) =>
  `${(bytes / 1e6).toFixed(1)} MB, ${meshes} meshes, ${triangles} triangles`;

export const glbNotes = (ours: GlbProof, peer: GlbProof) => [
  `world.glb: ${describe(ours)}`,
  `The peer's: ${describe(peer)}`,
];

/** Throws unless our file is within some times the peer's size, either way. */
export const sizesWithin = (times: number) => (ours: GlbProof, peer: GlbProof) =>
  assert(ours.bytes < times * peer.bytes && peer.bytes < times * ours.bytes, glbNotes(ours, peer).join('. '));
