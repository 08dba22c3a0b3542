import { createHash } from 'node:crypto';
import { findFaults } from '../../src/check/check-built.ts';
import type { Chunk } from '../../src/endless/chunk.ts';
import { chunkBox } from '../../src/endless/grid.ts';
import { grown } from '../../src/geometry/box-index.ts';
import { boxLoop, boxOf, inBox } from '../../src/geometry/loops.ts';

export const AT_ONCE = { priority: () => 0 };

export function digestOf(chunk: Chunk): string {
  const asText = (_: string, value: unknown) =>
    ArrayBuffer.isView(value)
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value;
  return createHash('sha256').update(JSON.stringify(chunk, asText)).digest('hex');
}

/** What the drive check finds on a block of chunks, but for its rim, where junctions lean on the chunks beyond. */
export function faultsOf(chunks: readonly Chunk[]) {
  const inner = grown(boxOf(chunks.flatMap((chunk) => boxLoop(chunkBox(chunk)))), -40);
  const all = <Key extends 'parts' | 'props' | 'lanes' | 'junctions'>(key: Key) =>
    chunks.flatMap((chunk): unknown[] => chunk[key]) as Chunk[Key];
  const world = { version: 1, nodes: {}, roads: {} } as const;
  const built = { world, parts: all('parts'), props: all('props'), lanes: all('lanes'), junctions: all('junctions') };
  return findFaults(built).filter(({ at: [x, , z] }) => inBox(inner, { x, z }));
}

/** The corners of a chunk's ground that lie on a line of x (axis 0) or of z (axis 2). */
export function groundCornersOn({ parts }: Chunk, axis: 0 | 2, value: number): string[] {
  const corners = new Set<string>();
  for (const { positions } of parts.filter(({ owner, surface }) => owner.kind === 'terrain' && surface === 'ground')) {
    for (let i = 0; i < positions.length; i += 3) {
      if (positions[i + axis] === value) corners.add(positions.subarray(i, i + 3).join());
    }
  }
  return [...corners].sort();
}
