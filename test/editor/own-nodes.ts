/** A module for --nodes, with one node of level ground. */
export const OWN_NODES = `import { defineNode, fillGrid, setting } from 'roadloom/generate';

export const table = defineNode({
  type: 'table',
  outputs: { height: 'height' },
  settings: { topY: setting.number(5) },
  create: (_, { topY }) => ({ height: (grid) => fillGrid(grid, (): number => topY) }),
});
`;
