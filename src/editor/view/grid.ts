import type { Mark } from '../editing/marks.ts';
import { onLevel, type Pixel, type View } from '../editing/view.ts';

const REACH_CELLS = 4;
const LEAST_CELL_PX = 6;

/** A patch of the snapping grid round the pointer, if its cells are large enough to see. */
export function gridMarks(view: View, pointer: Pixel | undefined, y: number, cellM: number): Mark[] {
  if (!pointer || cellM <= 0) return [];
  const at = onLevel(view, pointer, y);
  if (cellM < LEAST_CELL_PX * view.metresPerPixel([at.x, y, at.z])) return [];
  const [x, z] = [at.x, at.z].map((value) => Math.round(value / cellM) * cellM);
  const reachM = (REACH_CELLS + 0.5) * cellM;
  return Array.from({ length: 2 * REACH_CELLS + 1 }, (_, i) => (i - REACH_CELLS) * cellM).flatMap((offM): Mark[] => [
    {
      line: [
        [x + offM, y, z - reachM],
        [x + offM, y, z + reachM],
      ],
      tone: 'faint',
    },
    {
      line: [
        [x - reachM, y, z + offM],
        [x + reachM, y, z + offM],
      ],
      tone: 'faint',
    },
  ]);
}
