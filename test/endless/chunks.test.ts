import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { Chunk, Lod } from '../../src/pipeline/endless/chunk.ts';
import { CHUNK_M, type ChunkPlace, chunkBox, chunksIn } from '../../src/pipeline/endless/grid.ts';
import { ChunkSurface } from '../../src/pipeline/streaming/chunk-surface.ts';
import { createSurfaceHit } from '../../src/query.ts';
import { LATTICE, latticeMaker } from './lattice.ts';
import { AT_ONCE, digestOf, faultsOf, groundCornersOn, mouthGapsM } from './support.ts';

const maker = latticeMaker();
const make = (place: ChunkPlace, lod: Lod = 0) => maker.make(place, lod, AT_ONCE);
const blockAt = (x: number, z: number) => chunksIn(boxOf([{ x, z }], CHUNK_M));

describe.each([
  ['at the origin', 256, 256],
  ['1,000 km out', 1_000_192, -999_680],
])('chunks %s', (_, x, z) => {
  const block = () => Promise.all(blockAt(x, z).map((place) => make(place)));

  it('can be driven across their borders', async () => {
    const chunks = await block();
    expect(chunks.flatMap(({ junctions }) => junctions).length).toBeGreaterThan(0);
    expect(chunks.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(faultsOf(chunks)).toEqual([]);
  });

  it('have ground that meets corner for corner, at any levels of detail', async () => {
    const [first] = blockAt(x, z);
    const { maxX, maxZ } = chunkBox(first);
    const own = await make(first);
    const east = await make({ ...first, column: first.column + 1 }, 2);
    const south = await make({ ...first, row: first.row + 1 }, 1);
    expect(groundCornersOn(own, 0, maxX).length).toBeGreaterThan(4);
    expect(groundCornersOn(east, 0, maxX)).toEqual(groundCornersOn(own, 0, maxX));
    expect(groundCornersOn(south, 2, maxZ)).toEqual(groundCornersOn(own, 2, maxZ));
  });

  it('have roadsides that meet at the mouths of junctions', () => {
    expect(new Set(mouthGapsM(LATTICE, boxOf([{ x, z }], 150)))).toEqual(new Set([0]));
  });

  it('leave no hole', async () => {
    const surface = new ChunkSurface();
    surface.show(await block());
    const hit = createSurfaceHit();
    const holes = [];
    for (let dx = -200; dx < 200; dx += 1.37) {
      for (let dz = -200; dz < 200; dz += 1.41) if (!surface.sample(x + dx, z + dz, hit)) holes.push([dx, dz]);
    }
    expect(holes).toEqual([]);
  });
});

describe('chunks', () => {
  it('are the same in any order and on any number of workers', async () => {
    const places = blockAt(256, 256);
    const inOrder: Chunk[] = [];
    for (const place of places) inOrder.push(await make(place));
    const other = latticeMaker(3);
    const backward = await Promise.all(places.toReversed().map((place) => other.make(place, 0, AT_ONCE)));
    expect(backward.reverse().map(digestOf)).toEqual(inOrder.map(digestOf));
  });

  it('name each lane once, and join them across borders', async () => {
    const chunks = await Promise.all(blockAt(256, 256).map((place) => make(place)));
    const lanes = chunks.flatMap((chunk) => chunk.lanes);
    const byId = new Map(lanes.map((lane) => [lane.id, lane]));
    expect(byId.size).toBe(lanes.length);
    const { arms, lanes: turns } = chunks[0].junctions.find(({ id }) => id === 'n0,0') as Chunk['junctions'][number];
    const entered = arms.flatMap(({ incoming }) => incoming.flatMap((id) => byId.get(id)?.next ?? []));
    expect(entered.sort()).toEqual(turns.toSorted());
    const cut = lanes.filter(({ id }) => id.includes('~'));
    expect(cut.some(({ left }) => left !== undefined)).toBe(true);
    for (const { left, id } of cut) if (left) expect(byId.get(left)?.right).toBe(id);
  });

  it('have the paint of the same roads built whole', async () => {
    const { nodes, roads } = LATTICE.roads.roadsIn(boxOf([{ x: 400, z: 250 }]));
    const near = Object.entries(roads).filter(([, { from, to }]) => [from, to].some((id) => /^n[01],0$/.test(id)));
    const whole = buildWorld(
      { version: 1, nodes, roads: Object.fromEntries(near), terrain: { kind: 'none' } },
      { check: false },
    );
    const markings = (parts: Chunk['parts']) =>
      new Set(
        parts
          .filter(({ owner }) => owner.id === 'e0,0')
          .flatMap(
            ({ paint }) => paint?.markings.map(({ corners }) => corners.map((at) => at.toFixed(3)).join()) ?? [],
          ),
      );
    const chunks = await Promise.all(
      chunksIn({ minX: 256, minZ: 0, maxX: 768, maxZ: 512 }).map((place) => make(place)),
    );
    expect(markings(whole.parts).size).toBeGreaterThan(10);
    expect(markings(chunks.flatMap(({ parts }) => parts))).toEqual(markings(whole.parts));
  });
});
