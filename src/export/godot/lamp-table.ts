// Street lamps are no lights of Godot's, of which a mesh can have few. Each pixel reads those of its own cell from a table.
// `shaders/lighting.gdshaderinc` reads it: the number of cells along a side, then for each cell its first lamp and how many it
// has, then the lamps. The grid repeats across a large world, and a lamp from another copy of it is too far off to matter.

import { listOf } from '../../core/collections/group-by.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { clamp, length2, planOf, type Vec3 } from '../../core/geometry/vector.ts';

const CELL_M = 16;
const REACH_M = 25;
const MOST_CELLS = 512;

export function lampTable(lamps: readonly Vec3[]): number[] {
  const { minX, minZ, maxX, maxZ } = boxOf(lamps.map(planOf), REACH_M);
  const side = 2 ** Math.ceil(Math.log2(clamp(Math.max(maxX - minX, maxZ - minZ) / CELL_M, 1, MOST_CELLS)));
  const cells = listOf(side * side, (): Vec3[] => []);
  const [cellOf, outsideM] = [
    (atM: number) => Math.floor(atM / CELL_M),
    (atM: number, cell: number) => atM - clamp(atM, cell * CELL_M, (cell + 1) * CELL_M),
  ];
  for (const lamp of lamps) {
    const [x, , z] = lamp;
    for (let row = cellOf(z - REACH_M); row <= cellOf(z + REACH_M); row++) {
      for (let column = cellOf(x - REACH_M); column <= cellOf(x + REACH_M); column++) {
        const cell = cells[(row & (side - 1)) * side + (column & (side - 1))];
        if (length2(outsideM(x, column), outsideM(z, row)) < REACH_M && !cell.includes(lamp)) cell.push(lamp);
      }
    }
  }
  const texels = [side, 0, 0, 0];
  let first = 1 + cells.length;
  for (const { length } of cells) {
    texels.push(first, length, 0, 0);
    first += length;
  }
  for (const lamp of cells.flat()) texels.push(...lamp, 0);
  return texels;
}
