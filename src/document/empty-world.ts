import type { World } from './schema/world.ts';

/** What a new world starts as. Its type holds the version true, so that no schema is bundled for it. */
export const EMPTY_WORLD: World = { version: 1, nodes: {}, roads: {}, terrain: { kind: 'implied' } };
