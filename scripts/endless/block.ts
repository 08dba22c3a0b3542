import { grown } from '../../src/core/geometry/box-index.ts';
import { boxLoop, boxOf, inBox } from '../../src/core/geometry/loops.ts';
import type { Point } from '../../src/core/geometry/vector.ts';
import type { Chunk } from '../../src/pipeline/endless/chunk.ts';
import { chunkBox } from '../../src/pipeline/endless/grid.ts';
import { joinLanes } from '../../src/pipeline/streaming/joined-lanes.ts';
import { type BuiltWorld, emptyBuild } from '../../src/world/built/built-world.ts';
import { EMPTY_WORLD } from '../../src/world/document/empty-world.ts';

/** Roads this near to the edge of a block lean on the chunks beyond. */
const RIM_M = 40;

/** A rectangle of chunks as one world, and the test for where it is complete. */
export function blockOf(chunks: readonly Chunk[]) {
  const inner = grown(boxOf(chunks.flatMap((chunk) => boxLoop(chunkBox(chunk)))), -RIM_M);
  const built: BuiltWorld = {
    ...emptyBuild(EMPTY_WORLD),
    ...joinLanes(chunks),
    parts: chunks.flatMap(({ parts }) => parts),
    props: chunks.flatMap(({ props }) => props),
    diagnostics: chunks.flatMap(({ diagnostics }) => diagnostics),
  };
  return { built, holds: (point: Point) => inBox(inner, point) };
}
