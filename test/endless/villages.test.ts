import { afterAll, describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { TriangleGrid } from '../../src/core/geometry/triangle-grid.ts';
import { WorkerPool } from '../../src/core/workers/pool.ts';
import { localWorker } from '../../src/core/workers/serve.ts';
import { freezeArea } from '../../src/generate/node-graph/freeze/freeze-area.ts';
import { createLandscape } from '../../src/generate/node-graph/landscape.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { Chunk, Lod } from '../../src/pipeline/endless/chunk.ts';
import { ChunkMaker } from '../../src/pipeline/endless/chunk-maker.ts';
import { type ChunkPlace, chunkAt, chunkName, chunksIn } from '../../src/pipeline/endless/grid.ts';
import { tasksOf } from '../../src/pipeline/endless/serve-chunks.ts';
import { ChunkSurface } from '../../src/pipeline/streaming/chunk-surface.ts';
import { createSurfaceHit } from '../../src/query.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { villageAt } from './hamlet.ts';
import { AT_ONCE, digestOf, faultsOf } from './support.ts';

const MIDDLE = { x: 1_000_192, z: -512 };
const RECIPE = { graph: villageAt(MIDDLE.x, MIDDLE.z), seed: 3 };
const PLACES = chunksIn(boxOf([MIDDLE], 256));

/** A maker that lists the chunks for which its workers have run each stage. */
function watchedMaker(size: number) {
  const pool = new WorkerPool({ size, spawn: () => localWorker(() => tasksOf(RECIPE)) });
  afterAll(() => pool.close());
  const ran: Record<string, string[]> = { ground: [], blocks: [] };
  const maker = new ChunkMaker({
    run(name, inputs, options) {
      ran[name]?.push(...inputs.map(({ order }) => chunkName(order)));
      return pool.run(name, inputs, options);
    },
  });
  return { ran, make: (place: ChunkPlace, lod: Lod = 0) => maker.make(place, lod, AT_ONCE) };
}

const [{ ran, make }, other] = [watchedMaker(1), watchedMaker(2)];
const village = (lod: Lod = 0) => Promise.all(PLACES.map((place) => make(place, lod)));
const partsOf = (chunks: Pick<Chunk, 'parts'>[], kind: string) =>
  chunks.flatMap(({ parts }) => parts).filter(({ owner }) => owner.kind === kind);
const buildingsOf = (chunks: Pick<Chunk, 'parts'>[]) => partsOf(chunks, 'building').filter(({ solid }) => solid);

describe('a village in chunks, 1,000 km out', () => {
  it('has each roof of the same area built whole, once', async () => {
    const { world } = freezeArea(createLandscape(RECIPE.graph, RECIPE), { area: boxOf([MIDDLE], 480) });
    expect(Object.keys(world.landmarks ?? {})).toHaveLength(1);
    const roofsOf = (parts: MeshPart[]) =>
      parts
        .filter(({ material }) => material.includes('roof'))
        .sort((a, b) => `${a.owner.id} ${a.material}`.localeCompare(`${b.owner.id} ${b.material}`));
    const chunks = await village();
    const [whole, own] = [[buildWorld(world, { check: false })], chunks].map((all) => roofsOf(buildingsOf(all)));
    const namesOf = (parts: MeshPart[]) =>
      parts.map(({ owner, material, indices }) => [owner.id, material, indices.length]);
    expect(namesOf(own)).toEqual(namesOf(whole));
    for (const [i, { positions }] of own.entries()) {
      const gapsM = positions.map((value, k) => Math.abs(value - whole[i].positions[k]));
      expect(Math.max(...gapsM.filter((_, k) => k % 3 !== 1))).toBeLessThan(0.01);
      expect(Math.max(...gapsM)).toBeLessThan(0.1);
    }
    for (const chunk of chunks) expect(buildingsOf([chunk]).length).toBeGreaterThan(0);
  });

  it('can be driven', async () => {
    expect(faultsOf(await village())).toEqual([]);
  });

  it('is the same alone, in any order and on any number of workers', async () => {
    const [last, ...rest] = PLACES.toReversed();
    const backward = [await other.make(last), ...(await Promise.all(rest.map((place) => other.make(place))))];
    expect(backward.reverse().map(digestOf)).toEqual((await village()).map(digestOf));
  });

  it.each([1, 2] as const)('has the same buildings on the same ground at level %i', async (lod) => {
    const [near, far] = [await village(), await village(lod)];
    const standing = (chunks: Chunk[]) => ({ parts: [...buildingsOf(chunks), ...partsOf(chunks, 'terrain')] }) as Chunk;
    expect(digestOf(standing(far))).toBe(digestOf(standing(near)));
  });

  it('has solid buildings', async () => {
    const chunks = await village();
    const [surface, hit] = [new ChunkSurface(), createSurfaceHit()];
    surface.show(chunks);
    for (const { positions, indices } of buildingsOf(chunks).filter(({ material }) => material.includes('roof'))) {
      const [x, z] = [0, 2].map((axis) => [0, 1, 2].reduce((sum, k) => sum + positions[3 * indices[k] + axis] / 3, 0));
      const down = { x, y: 200, z, directionX: 0, directionY: -1, directionZ: 0, lengthM: 300 };
      expect(surface.cast(down, hit) && hit.surface).toBe('building');
    }
  });

  it('has no tree in a building or on a path, whichever chunk holds either', async () => {
    const chunks = await village();
    const covers = partsOf(chunks, 'building')
      .filter(({ surface }) => surface !== 'prop')
      .map(({ positions, indices }) => new TriangleGrid(positions, indices));
    const trees = chunks.flatMap(({ props }) => props.find(({ model }) => model === 'conifer')?.instances ?? []);
    expect(trees.length).toBeGreaterThan(300);
    expect(trees.filter(({ at: [x, , z] }) => covers.some((grid) => grid.heightAt(x, z) !== undefined))).toEqual([]);
  });

  it('makes its ground and buildings once for all levels, and a chunk outside it makes only its own ground', async () => {
    for (const lod of [0, 1, 2] as const) await village(lod);
    expect(ran.ground).toEqual([...new Set(ran.ground)]);
    expect(ran.blocks.toSorted()).toEqual(PLACES.map(chunkName).sort());
    const [before, outside] = [structuredClone(ran), chunkAt(MIDDLE.x - 400, MIDDLE.z + 400)];
    await make(outside);
    expect(ran).toEqual({ ...before, ground: [...before.ground, chunkName(outside)] });
  });
});
