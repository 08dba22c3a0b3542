import { createReadStream } from 'node:fs';
import { planLengthM } from '../../src/export/gltf/json-files.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import { checkNetworks, type NetworkProof, netconvert, RIVIERA, whyNoRiviera } from '../inputs/riviera.ts';
import { defineCase } from '../runner/case.ts';

export default defineCase<NetworkProof>({
  title: 'The Riviera, from OSM to lanes and junction shapes, in the library',
  peerName: 'SUMO netconvert',
  unit: 'map',
  target: 1 / 1.5,
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  skip: whyNoRiviera,
  ours: () => async () => {
    const { world } = await importWorld(createReadStream(RIVIERA), { landUse: false });
    const { lanes } = layOutRoads(world).graph;
    return { units: 1, proof: { laneLengthM: lanes.reduce((sum, lane) => sum + planLengthM(lane), 0) } };
  },
  peer: netconvert,
  check: checkNetworks,
});
