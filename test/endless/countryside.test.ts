import { afterAll, describe, expect, it } from 'vitest';
import { LongDrive } from '../../scripts/endless/long-drive.ts';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { COUNTRYSIDE, EndlessWorld } from '../../src/generate.ts';
import { graphSource } from '../../src/pipeline/endless/graph-source.ts';
import { chunksIn } from '../../src/pipeline/endless/grid.ts';
import { faultsOf, groundCornersOn, mouthGapsM } from './support.ts';

// `npm run endless:drive` goes 50 km, and `npm run endless:sweep` inspects wider blocks of more seeds.
describe('the countryside, 1,000 km out', () => {
  const world = new EndlessWorld(COUNTRYSIDE, { seed: 1 });
  afterAll(() => world.close());

  it('carries an autopilot on sound roads, over ground that meets', async () => {
    const stream = world.stream({ solidM: 100, reachM: 100 });
    const drive = await LongDrive.start(stream, { x: 1_000_000, z: 0 }, Math.PI / 2);
    await drive.driveOn(500);
    expect(drive.strays).toEqual([]);

    const chunks = await Promise.all(chunksIn(boxOf([drive.car.position], 128)).map((place) => world.chunk(place)));
    expect(faultsOf(chunks)).toEqual([]);
    const [{ column, row }] = chunks;
    const east = await world.chunk({ column: column + 1, row }, { lod: 2 });
    const borderX = 256 * east.column;
    expect(groundCornersOn(east, 0, borderX)).toEqual(groundCornersOn(chunks[0], 0, borderX));
  });

  it('refuses a place or a detail that there is not', async () => {
    await expect(world.chunk({ column: 0.5, row: 0 })).rejects.toThrow('There is no chunk at column 0.5');
    await expect(world.chunk({ column: 0, row: 0 }, { lod: 3 as never })).rejects.toThrow('Give 0, 1 or 2');
  });
});

it('leaves no gap for the ground between the streets of a village and their junctions', () => {
  const gapsM = mouthGapsM(graphSource({ graph: COUNTRYSIDE, seed: 1 }), boxOf([{ x: 10_605, z: -480 }], 30));
  expect(new Set(gapsM)).toEqual(new Set([0]));
});
