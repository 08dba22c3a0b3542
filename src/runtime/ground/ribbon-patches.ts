import type { RibbonShape } from '../../roads/ribbons/ribbon-shape.ts';
import { pointOn, type RibbonSection, sectionsOf } from '../../roads/ribbons/sections.ts';
import { PlanGrid } from '../spatial/plan-grid.ts';

/** Where each thing lies in a patch's row: at each end its distance, centre and right; then its range of heights. */
export const PATCH = { from: 0, to: 7, minY: 14, maxY: 15, size: 16 } as const;

/** The true edge strays this far from a patch's outline at most. */
const TOLERANCE_M = 0.05;
const MARGIN_M = 2 * TOLERANCE_M;
const LONGEST_M = 4;
/** The grid is fine, since patches lie along one line: most cells are empty, and the rest would be crowded. */
const GRID_FINENESS = 5;
/** A twist bends no cross-section, so it may be this many times the tolerance. */
const TWIST_ALLOWANCE = 8;
const MOST_PATCHES = 200_000;

/** Cuts a ribbon into pieces so nearly flat that a straight-line guess within one is a good start for Newton's method. */
export function patchesOf(shape: RibbonShape): { rows: Float64Array; grid: PlanGrid } {
  const stepM = Math.max(LONGEST_M, shape.spline.lengthM / MOST_PATCHES);
  const pairs = shape.runs.flatMap((run) => {
    const sections = sectionsOf(shape, run, { stepM, toleranceM: TOLERANCE_M, columns: TWIST_ALLOWANCE });
    return sections.slice(1).map((to, i) => [sections[i], to]);
  });
  const end = ({ atM, sample }: RibbonSection) => [
    atM,
    ...pointOn(sample, 0, shape.liftM),
    sample.rightX,
    sample.rightY,
    sample.rightZ,
  ];
  const rows = new Float64Array(pairs.length * PATCH.size);
  const outlines = new Float64Array(pairs.length * 12);
  pairs.forEach(([from, to], i) => {
    const corners = [
      pointOn(from.sample, from.leftM, shape.liftM),
      pointOn(from.sample, from.rightM, shape.liftM),
      pointOn(to.sample, to.rightM, shape.liftM),
      pointOn(to.sample, to.leftM, shape.liftM),
    ];
    const heights = corners.map(([, y]) => y);
    rows.set(
      [...end(from), ...end(to), Math.min(...heights) - MARGIN_M, Math.max(...heights) + MARGIN_M],
      i * PATCH.size,
    );
    outlines.set(corners.flat(), i * 12);
  });
  return { rows, grid: new PlanGrid(outlines, 4, MARGIN_M, GRID_FINENESS) };
}
