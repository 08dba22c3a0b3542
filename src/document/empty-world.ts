import { WORLD_VERSION, type World } from './schema/world.ts';

/** What a new world starts as. */
export const EMPTY_WORLD: World = { version: WORLD_VERSION, nodes: {}, roads: {}, terrain: { kind: 'implied' } };
