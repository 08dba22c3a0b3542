// Makes a block of chunks for each seed, near the origin and far from it, and has the inspector drive across their borders.
// Each block is put round a village, where the graph has one near.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Command } from 'commander';
import { readGraph } from '../src/cli/io/graph-file.ts';
import { wholeNumber } from '../src/cli/parse-flags.ts';
import { describeDiagnostic } from '../src/cli/summary.ts';
import { boxOf } from '../src/core/geometry/loops.ts';
import { distance, type Point, type Vec3 } from '../src/core/geometry/vector.ts';
import { exportGlb, exportLanes } from '../src/gltf.ts';
import type { Chunk } from '../src/pipeline/endless/chunk.ts';
import { graphSource } from '../src/pipeline/endless/graph-source.ts';
import { CHUNK_M, chunksIn } from '../src/pipeline/endless/grid.ts';
import { EndlessWorld } from '../src/pipeline/streaming/endless-world.ts';
import { inspectFolder } from '../test/support/judges.ts';
import { blockOf } from './endless/block.ts';

const command = new Command('npm run endless:sweep --')
  .argument('[source]', 'a preset or a graph', 'countryside')
  .option('--from <seed>', 'the first seed', wholeNumber(0, 1e6), 1)
  .option('--to <seed>', 'the last seed', wholeNumber(0, 1e6), 5)
  .option('--size <m>', 'the side of a block', wholeNumber(512, 8192), 1536)
  .parse();
const { from, to, size } = command.opts();
const { graph, ...files } = readGraph(command.processedArgs[0]);
const MIDDLES = [
  { x: 0, z: 0 },
  { x: 1_000_192, z: -1_000_192 },
];

const VILLAGE_SEARCH_M = 3000;

function villageNear(point: Point, seed: number): Point | undefined {
  const villages = graphSource({ graph, ...files, seed }).roads.settlementsIn(boxOf([point], VILLAGE_SEARCH_M));
  return villages.sort((a, b) => distance(a, point) - distance(b, point)).at(0);
}

async function isSameAlone(chunk: Chunk, seed: number): Promise<boolean> {
  const world = new EndlessWorld(graph, { ...files, seed });
  return isDeepStrictEqual(await world.chunk(chunk).finally(() => world.close()), chunk);
}

const isBuiltOn = ({ parts }: Chunk) => parts.some(({ surface }) => surface === 'building');

const folder = mkdtempSync(join(tmpdir(), 'roadloom-endless-'));
try {
  for (let seed = from; seed <= to; seed++) {
    const world = new EndlessWorld(graph, { ...files, seed });
    for (const middle of MIDDLES) {
      const { x, z } = villageNear(middle, seed) ?? middle;
      const corner = { x: CHUNK_M * Math.round(x / CHUNK_M), z: CHUNK_M * Math.round(z / CHUNK_M) };
      const places = chunksIn(boxOf([corner], size / 2));
      const chunks = await Promise.all(places.map((place) => world.chunk(place)));
      const { built, holds } = blockOf(chunks);
      writeFileSync(join(folder, 'world.glb'), await exportGlb(built, { textures: 'none' }));
      writeFileSync(join(folder, 'lanes.json'), exportLanes(built));
      const { laneKm, faults } = inspectFolder(folder);
      const problems = [
        ...((await isSameAlone(chunks.find(isBuiltOn) ?? chunks[0], seed)) ? [] : ['A chunk differs when made alone.']),
        ...faults
          .filter(({ at }) => holds({ x: (at as Vec3)[0], z: (at as Vec3)[2] }))
          .map((fault) => JSON.stringify(fault)),
        ...built.diagnostics.filter(({ severity }) => severity === 'error').map(describeDiagnostic),
      ];
      const held = `${places.length} chunks, ${chunks.filter(isBuiltOn).length} with buildings, ${laneKm.toFixed(1)} km of lanes, ${built.junctions.length} junctions`;
      console.log(
        [`seed ${seed} at ${corner.x},${corner.z}: ${held}, ${problems.length} faults`, ...problems.slice(0, 5)].join(
          '\n  ',
        ),
      );
      if (problems.length > 0) process.exitCode = 1;
    }
    world.close();
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
