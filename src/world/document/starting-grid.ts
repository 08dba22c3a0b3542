import type { World } from './schema/world.ts';

/** Slots are staggered, so each lies this far behind the one before, on the other side. */
const PITCH_M = 8;
/** From the start line to the middle of the car on pole. */
const POLE_M = 6;

/** Where the middle of a car stands on a grid, counted from 0 on pole: behind the start line, and right of the track's middle. */
export const gridSlot = (index: number, scale = 1) => ({
  behindM: (POLE_M + index * PITCH_M) * scale,
  /** As a share of the track's width. */
  rightShare: index % 2 === 0 ? -0.23 : 0.23,
});

/** The node at which a race starts: the first with a start line. */
export const startNodeOf = ({ nodes }: Pick<World, 'nodes'>) => Object.keys(nodes).find((id) => nodes[id].startLine);

export const NO_START_LINE = { cause: 'No node has a start line.', cure: 'Give one "startLine": true.' };
