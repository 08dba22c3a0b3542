import { describe, expect, it } from 'vitest';
import { LongDrive } from '../../scripts/endless/long-drive.ts';
import { type Chunk, emptyShare } from '../../src/pipeline/endless/chunk.ts';
import { chunkName, distanceToChunk } from '../../src/pipeline/endless/grid.ts';
import { ChunkStream, type MakeChunk } from '../../src/pipeline/streaming/chunk-stream.ts';
import { latticeMaker } from './lattice.ts';

const bare: MakeChunk = async (place, lod): Promise<Chunk> => ({
  ...emptyShare(),
  ...place,
  lod,
  driveOn: 'right',
  props: [],
  approaches: [],
});

describe('a stream', () => {
  it('is coarser with distance, and lets go of what is left behind', async () => {
    const stream = new ChunkStream(bare, { solidM: 300, reachM: 900 });
    const counts = [];
    for (let x = 0; x <= 20_000; x += 500) {
      stream.follow({ x, z: 0 });
      await stream.ready();
      expect(stream.coveredM).toBe(900);
      counts.push(stream.chunks.length);
      for (const chunk of stream.chunks) {
        const distanceM = distanceToChunk(chunk, { x, z: 0 });
        expect(distanceM).toBeLessThan(1000);
        if (distanceM <= 300) expect(chunk.lod).toBe(0);
      }
      expect(Math.abs(stream.origin.x - x)).toBeLessThan(5000);
    }
    expect(new Set(stream.chunks.map(({ lod }) => lod))).toEqual(new Set([0, 1, 2]));
    expect(Math.max(...counts)).toBeLessThan(1.4 * Math.min(...counts));
  });

  it('wants the nearest first, and cancels what it no longer wants', () => {
    const wishes = new Map<string, Parameters<MakeChunk>[2]>();
    const stream = new ChunkStream((place, _, wish) => {
      wishes.set(chunkName(place), wish);
      return new Promise(() => {});
    });
    stream.follow({ x: 10, z: 10 });
    const [near, far] = ['chunk_0_0', 'chunk_3_0'].map((name) => wishes.get(name));
    expect(near.priority()).toBeGreaterThan(far.priority());
    expect([stream.isReady(1), stream.coveredM]).toEqual([false, 0]);
    stream.follow({ x: 9000, z: 0 });
    expect([near.signal.aborted, far.signal.aborted]).toEqual([true, true]);
  });

  it('reports a chunk that cannot be made, and keeps the others', async () => {
    const stream = new ChunkStream((place, ...rest) =>
      chunkName(place) === 'chunk_1_0' ? Promise.reject(new Error('No.')) : bare(place, ...rest),
    );
    const errors: unknown[] = [];
    stream.onError = (error) => errors.push(error);
    stream.follow({ x: 0, z: 0 });
    await expect(stream.ready()).rejects.toThrow('No.');
    expect(errors).toHaveLength(1);
    expect(stream.chunks.map(chunkName)).toContain('chunk_0_0');
  });

  it('refuses an absurd reach or place', () => {
    expect(() => new ChunkStream(bare, { reachM: 1e6 })).toThrow('up to 4000');
    expect(() => new ChunkStream(bare).follow({ x: Number.NaN, z: 0 })).toThrow('There is no chunk');
  });

  it('carries an autopilot through city junctions', async () => {
    const maker = latticeMaker();
    const stream = new ChunkStream((...order) => maker.make(...order), { solidM: 80, reachM: 80 });
    const drive = await LongDrive.start(stream, { x: 300, z: 250 }, Math.PI / 2);
    await drive.driveOn(700);
    expect(drive.strays).toEqual([]);
    expect(drive.junctions.size).toBeGreaterThan(1);
  });
});
