import { grown } from '../../src/core/geometry/box-index.ts';
import { Path } from '../../src/core/geometry/curves/path.ts';
import type { Box } from '../../src/core/geometry/loops.ts';
import { DEG } from '../../src/core/geometry/vector.ts';
import { WorkerPool } from '../../src/core/workers/pool.ts';
import { localWorker } from '../../src/core/workers/serve.ts';
import { ChunkMaker } from '../../src/pipeline/endless/chunk-maker.ts';
import { chunkStages } from '../../src/pipeline/endless/chunk-stages.ts';
import type { ChunkSource } from '../../src/pipeline/endless/source.ts';
import { groundPainter } from '../../src/scenery/terrain/painter.ts';
import type { WorldNode } from '../../src/world/document/schema/node.ts';
import type { Road } from '../../src/world/document/schema/road.ts';

const BLOCK_M = 300;
const SHIFT_M = 250;

const heightAt = (x: number, z: number) => 9 * Math.sin(x / 190) + 7 * Math.cos(z / 140 + x / 400);
const nodeAt = (column: number, row: number): WorldNode => {
  const [x, z] = [column * BLOCK_M + SHIFT_M, row * BLOCK_M + SHIFT_M];
  return { x, y: heightAt(x, z), z };
};

/** An S that bends right up to both its junctions, which is the hardest case for their mouths. */
function winding(from: WorldNode, headingDeg: number): Pick<Road, 'arcs' | 'via'> {
  const turnDeg = 24;
  const lengthM = ((BLOCK_M / 4) * (turnDeg * DEG)) / Math.sin(turnDeg * DEG);
  const pieces = [1, -1, -1, 1].map((way) => ({ lengthM, turnDeg: way * turnDeg }));
  const bends = pieces.map((piece) => ({ lengthM, curvature: (piece.turnDeg * DEG) / lengthM }));
  const path = new Path({ ...from, headingRad: headingDeg * DEG }, bends);
  const via = [1, 2, 3, 4, 5].map((step) => path.at((step * path.lengthM) / 6));
  return { arcs: { headingDeg, pieces }, via: via.map(({ x, z }) => ({ x, y: heightAt(x, z), z })) };
}

function roadsIn(box: Box) {
  const { minX, minZ, maxX, maxZ } = grown(box, 2 * BLOCK_M);
  const [nodes, roads]: [Record<string, WorldNode>, Record<string, Road>] = [{}, {}];
  const add = (column: number, row: number) => {
    nodes[`n${column},${row}`] = nodeAt(column, row);
    return `n${column},${row}`;
  };
  for (let column = Math.floor((minX - SHIFT_M) / BLOCK_M); column * BLOCK_M + SHIFT_M < maxX; column++) {
    for (let row = Math.floor((minZ - SHIFT_M) / BLOCK_M); row * BLOCK_M + SHIFT_M < maxZ; row++) {
      const [from, start] = [add(column, row), nodeAt(column, row)];
      roads[`e${column},${row}`] = { from, to: add(column + 1, row), profile: 'city', ...winding(start, 90) };
      // Every third street is missing, which leaves T junctions and joints.
      if ((column + 2 * row) % 3 === 0) continue;
      const lanes = { lanesForward: 2, structure: row % 4 === 1 ? ('bridge' as const) : undefined };
      roads[`s${column},${row}`] = { from, to: add(column, row + 1), ...lanes, ...winding(start, 180) };
    }
  }
  return { nodes, roads, diagnostics: [] };
}

/** Winding streets on waves, without end, that cost nothing to find. Junctions lie close to the borders of chunks. */
export const LATTICE: ChunkSource = {
  roads: { linksFor: () => [], routeLink: (request) => request, supply: () => {}, roadsIn, settlementsIn: () => [] },
  driveOn: 'right',
  landIn: () => ({ heightAt }),
  ground: { heightAt, maxCutM: 14, maxFillM: 10 },
  grading: { cellM: 4, cutSlope: 1, fillSlope: 0.67, shoulderM: 1.5 },
  painterOn: () => groundPainter(),
  plantsIn: () => [],
};

const latticePool = (size = 1) => new WorkerPool({ size, spawn: () => localWorker(() => chunkStages(LATTICE)) });

export const latticeMaker = (size = 1) => new ChunkMaker(latticePool(size));
