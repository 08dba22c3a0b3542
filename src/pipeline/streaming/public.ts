export { type RoamingOptions, RoamingPilot } from '../../runtime/control/roaming-pilot.ts';
export type { Chunk, Lod } from '../endless/chunk.ts';
export { CHUNK_M, type ChunkPlace, chunkAt } from '../endless/grid.ts';
export { serveChunks } from '../endless/serve-chunks.ts';
export type { ChunkStream, StreamOptions } from './chunk-stream.ts';
export { type EndlessOptions, EndlessWorld } from './endless-world.ts';
export { joinLanes } from './joined-lanes.ts';
