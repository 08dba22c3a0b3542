import assert from 'node:assert/strict';
import { oneRoad } from '../../test/terrain/wide-worlds.ts';
import { builtGlb, glbNotes } from '../inputs/wide-worlds.ts';
import { defineCase } from '../runner/case.ts';

const SAMPLES = 33;
const MOST_MESHES = 1000;

const hills = Uint16Array.from(
  { length: SAMPLES * SAMPLES },
  (_, i) => 32_000 + 30_000 * Math.sin((i % SAMPLES) / 2) * Math.cos(Math.floor(i / SAMPLES) / 3),
);

const onHills = (sizeM: number) =>
  builtGlb(oneRoad({ x: 300, z: 0 }, { kind: 'heightmap', file: 'hills.raw', sizeM, maxY: 0.03 * sizeM }), {
    'hills.raw': new Uint8Array(hills.buffer),
  });

export default defineCase({
  title: 'One short road on a heightmap 10 km wide, in under 1,000 meshes',
  peerName: 'the same heightmap, 1 km wide',
  unit: 'build',
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 0,
  ours: onHills(10_000),
  peer: onHills(1000),
  notes: glbNotes,
  check(ours, peer) {
    assert(ours.meshes < MOST_MESHES, `There are ${ours.meshes} meshes.`);
    assert(ours.triangles > 5 * peer.triangles, 'The wide heightmap cannot be whole.');
  },
});
