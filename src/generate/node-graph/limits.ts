import type { Box } from '../../core/geometry/loops.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import { boxOfGrid, type Grid } from './grid.ts';

/** Past these, one request is refused. */
export const GRAPH_LIMITS = { samples: 4097 ** 2, points: 2_000_000, sideM: 1_000_000, marginCells: 512 } as const;
/** Margins may reach past the edge of the world. */
const FARTHEST_M = 2 * MAX_COORDINATE_M;

/** Rounded up, so that a value just past a limit does not read as the limit itself. */
export const figure = (value: number) => Math.ceil(value).toLocaleString('en-US');

type Refuse = (cause: string, cure: string) => never;

export function checkArea({ minX, minZ, maxX, maxZ }: Box, refuse: Refuse): void {
  const area = () => `The area ${[minX, minZ, maxX, maxZ].join(',')}`;
  if (!(minX <= maxX && minZ <= maxZ)) refuse(`${area()} is not a box.`, 'Give its least x and z, then its greatest.');
  if (Math.max(-minX, -minZ, maxX, maxZ) > FARTHEST_M) {
    refuse(`${area()} lies past the edge of the world.`, `Keep within ${figure(MAX_COORDINATE_M)} m of the origin.`);
  }
  if (Math.max(maxX - minX, maxZ - minZ) > GRAPH_LIMITS.sideM) {
    refuse(`${area()} is beyond the limit of ${figure(GRAPH_LIMITS.sideM)} m a side.`, 'Ask for it in parts.');
  }
}

export function checkGrid(grid: Grid, refuse: Refuse): void {
  const { column, row, columns, rows, cellM } = grid;
  if (!([column, row, columns, rows].every(Number.isInteger) && columns > 0 && rows > 0 && cellM > 0)) {
    refuse('It was asked for a grid that is empty, or not of whole cells.', 'Make the grid with gridOver.');
  }
  checkArea(boxOfGrid(grid), refuse);
  if (columns * rows > GRAPH_LIMITS.samples) {
    const cause = `It was asked for ${figure(columns)} by ${figure(rows)} samples, beyond the limit of ${figure(GRAPH_LIMITS.samples)}.`;
    refuse(cause, 'Ask for a smaller area or wider cells, or lessen the margins of the nodes after it.');
  }
}

export function checkPointCount(count: number, refuse: Refuse): void {
  if (count <= GRAPH_LIMITS.points) return;
  const cause = `It was asked for ${figure(count)} points, beyond the limit of ${figure(GRAPH_LIMITS.points)}.`;
  refuse(cause, 'Ask for a smaller area, or widen their spacing.');
}
