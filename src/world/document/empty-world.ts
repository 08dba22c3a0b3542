import type { World } from './schema/world.ts';

/** What a new world starts as. Its type checks the version number, so that the schema need not be bundled for it. */
export const EMPTY_WORLD: World = { version: 1, nodes: {}, roads: {}, terrain: { kind: 'implied' } };

/** Whether a world says no more than a new one. One with no nodes may still hold ribbons, markers or terrain. */
export const isEmptyWorld = ({ $schema: _, seal: __, ...world }: World) =>
  Object.entries(world).every(([key, value]) =>
    ['{}', '[]', JSON.stringify(EMPTY_WORLD[key as keyof World])].includes(JSON.stringify(value)),
  );
