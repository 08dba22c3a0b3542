import { createHash } from 'node:crypto';
import { blockOf } from '../../scripts/endless/block.ts';
import { findFaults } from '../../src/pipeline/check/check-built.ts';
import type { Chunk } from '../../src/pipeline/endless/chunk.ts';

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
  const { built, holds } = blockOf(chunks);
  return findFaults(built).filter(({ at: [x, , z] }) => holds({ x, z }));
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
