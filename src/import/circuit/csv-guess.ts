// What the columns of a file with no header are, from their numbers alone.

import { listOf } from '../../core/collections/group-by.ts';
import type { ColumnName, Layout } from './csv-columns.ts';
import { filledCount } from './csv-columns.ts';
import type { CsvTable } from './csv-table.ts';

/** Degrees span less than this, and no track in metres does. */
const MOST_SPAN_DEG = 1;
/** A column of widths lies within these, and its greatest is at most so many times its least. */
const WIDTHS = { leastM: 0.2, mostM: 20, ratio: 2 };
/** From the line to one edge is no farther than this. */
const MOST_HALF_WIDTH_M = 50;

export function guessedLayout(table: CsvTable): Layout {
  const count = filledCount(table.rows[0]);
  const ranges = listOf(count, (index) => {
    const values = table.rows.map((row) => table.numberAt(row, index, `column ${index + 1}`));
    return { least: values.reduce((a, b) => Math.min(a, b)), most: values.reduce((a, b) => Math.max(a, b)) };
  });
  const isWithin = (index: number, from: number, to: number) => ranges[index].least >= from && ranges[index].most <= to;
  const spanOf = (index: number) => ranges[index].most - ranges[index].least;
  const areDegrees =
    [0, 1].every((i) => isWithin(i, -180, 180) && spanOf(i) < MOST_SPAN_DEG) &&
    [0, 1].some((i) => isWithin(i, -90, 90));
  const plan: ColumnName[] = areDegrees ? (isWithin(0, -90, 90) ? ['lat', 'lon'] : ['lon', 'lat']) : ['x', 'y'];
  const hasHalfWidths =
    count === 4 &&
    [2, 3].every((i) => isWithin(i, 0, MOST_HALF_WIDTH_M)) &&
    !(areDegrees && Math.abs(ranges[2].least - ranges[0].least) < MOST_SPAN_DEG);
  const hasWidths =
    count === 3 &&
    !areDegrees &&
    isWithin(2, WIDTHS.leastM, WIDTHS.mostM) &&
    ranges[2].most <= WIDTHS.ratio * ranges[2].least &&
    ranges[2].least >= Math.min(3, Math.max(spanOf(0), spanOf(1)) / 200);
  // Of y and z, the one that varies less is taken to be up.
  const third = areDegrees ? 'height' : spanOf(1) < spanOf(2 % count) ? 'z' : 'height';
  const point: ColumnName[] = count % 3 === 0 ? [...plan, hasWidths ? 'width' : third] : plan;
  const lines: ColumnName[][] = hasHalfWidths ? [[...plan, 'right', 'left']] : count > 3 ? [point, point] : [point];

  const isPlain = !areDegrees && (count === 2 || hasHalfWidths);
  const names = lines[0].map((name) => (name === 'y' && point[2] === 'z' ? 'height' : name)).join(', ');
  return {
    lines: lines.map((own, line) =>
      Object.fromEntries(own.map((name, i) => [name, { index: line * own.length + i, title: name, scale: 1 }])),
    ),
    guess: isPlain ? undefined : lines.length > 1 ? `two edges, each as ${names}` : names,
  };
}
