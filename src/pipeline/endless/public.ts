export type { Chunk, Lod } from './chunk.ts';
export { type EndlessOptions, EndlessWorld } from './endless-world.ts';
export { CHUNK_M, type ChunkPlace, chunkAt } from './grid.ts';
export { type RoamingOptions, RoamingPilot } from './roaming-pilot.ts';
export { serveChunks } from './serve-chunks.ts';
export type { ChunkStream, StreamOptions } from './streaming/chunk-stream.ts';
export { joinLanes } from './streaming/joined-lanes.ts';
