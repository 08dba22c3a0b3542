import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import type { ChunkPlace } from './grid.ts';

/** A level of detail: 0 is to be driven on, and 1 and 2 to be seen from afar. Chunks of any levels meet. */
export type Lod = 0 | 1 | 2;

/** One square of an endless world, in the world's own coordinates. Chunks share arrays, so leave them as they are. */
export interface Chunk extends ChunkPlace, LaneGraph {
  lod: Lod;
  parts: MeshPart[];
  props: PropBatch[];
  /** The lanes that enter its junctions, whichever chunk they belong to. */
  approaches: Lane[];
  diagnostics: Diagnostic[];
}

/** What one road, one junction or the ground adds to one chunk. */
export interface Share extends Pick<Chunk, 'parts' | 'lanes' | 'junctions' | 'diagnostics'> {
  props: PlacedProp[];
}

export const emptyShare = (): Share => ({ parts: [], lanes: [], junctions: [], props: [], diagnostics: [] });
