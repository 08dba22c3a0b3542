import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import type { Side } from '../runner/case.ts';
import { hasProgram, runProgram, scratchFolder } from './programs.ts';
import { SUMO_ENV } from './sumo.ts';

export const RIVIERA = dataPath('osm/city/riviera.osm.gz');

export interface NetworkProof {
  laneLengthM: number;
}

export const whyNoRiviera = () =>
  !existsSync(RIVIERA) ? NO_DATA : hasProgram('netconvert') ? undefined : 'It needs sumo.';

const OPTIONS = [
  ['--keep-edges.by-vclass', 'passenger,delivery'],
  ['--geometry.remove', '--junctions.join', '--no-turnarounds.except-deadend'],
  ['--xml-validation', 'never'],
].flat();

export const netconvert: Side<NetworkProof> = () => {
  const net = join(scratchFolder(), 'riviera.net.xml');
  return async () => {
    const { seconds, peakBytes } = await runProgram(
      'netconvert',
      ['--osm-files', RIVIERA, '-o', net, ...OPTIONS],
      SUMO_ENV,
    );
    const lengths = [...readFileSync(net, 'utf8').matchAll(/<lane [^>]* length="([\d.]+)"/g)];
    const laneLengthM = lengths.reduce((sum, [, lengthM]) => sum + Number(lengthM), 0);
    return { units: 1, seconds, peakBytes, proof: { laneLengthM } };
  };
};

/** They differ a little: SUMO keeps what runs beyond the map's bounds, and has its own idea of a street. */
export function checkNetworks(ours: NetworkProof, peer: NetworkProof): void {
  const share = ours.laneLengthM / peer.laneLengthM;
  assert(Math.abs(share - 1) < 0.1, `We made ${ours.laneLengthM} m of lanes, and the peer ${peer.laneLengthM} m.`);
}
