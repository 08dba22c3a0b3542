import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { COUNTRYSIDE, EndlessWorld } from '../../src/generate.ts';
import { chunksIn } from '../../src/pipeline/endless/grid.ts';
import { bundledCli, scratchFolder } from '../inputs/programs.ts';
import { defineCase, type Side } from '../runner/case.ts';

const SIDE_M = 2048;
/** Each round's square lies this far from the last, so that no cache holds any of it. */
const APART_M = 10 * SIDE_M;

const chunksOn =
  (workers: number): Side<number[]> =>
  async () => {
    const script = join(await bundledCli(scratchFolder()), '../workers/bake.js');
    const world = new EndlessWorld(COUNTRYSIDE, {
      seed: 1,
      workers,
      spawn: () => new Worker(script, { execArgv: [] }),
    });
    let minX = 0;
    return async () => {
      minX += APART_M;
      const places = chunksIn({ minX, minZ: 0, maxX: minX + SIDE_M, maxZ: SIDE_M });
      const chunks = await Promise.all(places.map((place) => world.chunk(place)));
      const proof = chunks.map(({ parts }) => parts.reduce((sum, { indices }) => sum + indices.length, 0));
      return { units: chunks.length, proof };
    };
  };

export default defineCase<number[]>({
  title: 'Chunks of the countryside, with their routes, on two workers',
  peerName: 'Roadloom on one worker',
  unit: 'chunk',
  target: 1.6,
  clock: 'wall',
  rounds: 5,
  warmUpRounds: 3,
  skip: () => (availableParallelism() < 2 ? 'it needs two cores' : undefined),
  ours: chunksOn(2),
  peer: chunksOn(1),
  check(ours, peer) {
    assert.deepEqual(ours, peer);
    assert(Math.min(...ours) > 0, 'A chunk has no triangles.');
  },
});
