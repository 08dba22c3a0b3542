import { createHash } from 'node:crypto';
import { blockOf } from '../../scripts/endless/block.ts';
import type { Box } from '../../src/core/geometry/loops.ts';
import { findFaults } from '../../src/pipeline/check/check-built.ts';
import type { Chunk } from '../../src/pipeline/endless/chunk.ts';
import { junctionOrder } from '../../src/pipeline/endless/chunk-maker.ts';
import { buildChain, buildJunction, settingsOf } from '../../src/pipeline/endless/chunk-roads.ts';
import type { ChunkSource } from '../../src/pipeline/endless/source.ts';
import { survey } from '../../src/pipeline/endless/survey.ts';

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

/** For each corner of each mouth of the junctions in a box, how far it lies from the nearest corner of a chain's ring. */
export function mouthGapsM(source: ChunkSource, box: Box): number[] {
  const { chains, junctions } = survey(source, box);
  const built = chains.map((chain) => buildChain(chain, source));
  const corners = built.flatMap(({ rings }) => rings.flatMap(({ points }) => points));
  return junctions
    .flatMap(({ id }) => buildJunction(junctionOrder(id, built), settingsOf(source, {})).rings)
    .flatMap(({ points }) => points.filter((point, i) => [point, points.at(i - 1)].some((own) => own?.edge === 'seam')))
    .map((end) => Math.min(...corners.map(({ x, y, z }) => Math.hypot(x - end.x, y - end.y, z - end.z))));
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
