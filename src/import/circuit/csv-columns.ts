import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { CsvRow, CsvTable } from './csv-table.ts';

/** The names that each column goes by, once its unit and all but letters are gone. */
const NAMES = {
  x: /^(x|xref|posx|xpos|centerx|centrex|east(ing)?)$/,
  y: /^(y|yref|posy|ypos|centery|centrey|north(ing)?)$/,
  z: /^(z|zref|posz|zpos|centerz|centrez)$/,
  height: /^(height|ele(v|vation)?|alt(itude)?)$/,
  lat: /^lat(itude)?$/,
  lon: /^(lon|lng|long(itude)?)$/,
  right: /^((w|width)(tr)?r(ight)?|right(width)?)$/,
  left: /^((w|width)(tr)?l(eft)?|left(width)?)$/,
  width: /^(w|(track)?width)$/,
  bank: /^bank(ing)?$/,
};
export type ColumnName = keyof typeof NAMES;

/** What one of each unit is in metres or degrees. */
const UNITS = new Map(
  Object.entries({
    m: 1,
    metres: 1,
    meters: 1,
    km: 1000,
    cm: 0.01,
    mm: 0.001,
    ft: 0.3048,
    feet: 0.3048,
    deg: 1,
    rad: 180 / Math.PI,
  }),
);

export interface CsvColumn {
  index: number;
  title: string;
  scale: number;
}
export type Columns = Partial<Record<ColumnName, CsvColumn>>;

/** The columns of a centre line, or those of each of two edges. */
export interface Layout {
  lines: Columns[];
  /** How a file with no header was read, where it could be read another way. */
  guess?: string;
}

/** The words that put a column on one edge, and those that only say that it is of an edge. */
const EDGES = [/^(left|l|inner|inside|in)$/, /^(right|r|outer|outside|out)$/];
const EDGE_WORD = /^(bound(ary)?|edge|border)$/;
const OF_A_POINT: ColumnName[] = ['x', 'y', 'z', 'height', 'lat', 'lon'];

const CURE = 'Put a header above the numbers, as in: x_m,y_m,w_tr_right_m,w_tr_left_m';

/** With `edge`, only those that name that edge. */
function columnsNamedBy({ cells, line }: CsvRow, edge?: RegExp): Columns {
  const columns: Columns = {};
  // In a file separated by spaces, the mark that starts a comment is a cell of its own.
  for (const [index, cell] of (cells[0] === '#' ? cells.slice(1) : cells).entries()) {
    const words =
      cell
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .match(/[a-z]+/g) ?? [];
    const scale = UNITS.get(words.at(-1) ?? '');
    const named = scale ? words.slice(0, -1) : words;
    const bare = named.filter((word) => !edge || !(edge.test(word) || EDGE_WORD.test(word))).join('');
    const name = (Object.keys(NAMES) as ColumnName[]).find((key) => NAMES[key].test(bare));
    if (!name || (edge && !(OF_A_POINT.includes(name) && named.some((word) => edge.test(word))))) continue;
    const title = cell.replace(/^#\s*/, '');
    const known = columns[name];
    if (known) {
      const cause = `The columns ${quote(known.title)} and ${quote(title)} mean the same.`;
      throw new InputError({ place: `line ${line}`, cause, cure: 'Remove or rename one.' });
    }
    columns[name] = { index, title, scale: scale ?? 1 };
  }
  return columns;
}

const hasPlan = ({ x, y, z, lat, lon }: Columns) => Boolean((x && (y || z)) || (lat && lon));
export const filledCount = ({ cells }: CsvRow) => cells.findLastIndex((cell) => cell !== '') + 1;

/** Finds the header among the lines above the numbers. With none, it only checks that the rows are alike. */
export function namedLayout(table: CsvTable): Layout | undefined {
  const { rowsAbove, rows } = table;
  const count = filledCount(rows[0]);
  for (const row of rowsAbove) {
    const columns = columnsNamedBy(row);
    const edges = EDGES.map((edge) => columnsNamedBy(row, edge));
    // Edges say more than a centre line that comes with no widths.
    const lines = edges.every(hasPlan) && !(hasPlan(columns) && (columns.width ?? columns.left)) ? edges : [columns];
    if (!lines.every(hasPlan)) continue;
    if (!columns.left !== !columns.right) {
      const cause = `There is a width to the ${columns.left ? 'left, but none to the right' : 'right, but none to the left'}.`;
      throw new InputError({ place: `line ${row.line}`, cause, cure: 'Give both, or one column named "width".' });
    }
    const overfull = rows.find((data) => filledCount(data) > row.cells.length);
    if (!overfull) return { lines };
    const cause = `The row has ${filledCount(overfull)} values, and the header ${row.cells.length}.`;
    throw new InputError({
      place: `line ${overfull.line}`,
      cause,
      cure: 'Name every column. With decimal commas, put semicolons between values.',
    });
  }
  const header = rowsAbove.find((row) => filledCount(row) === count);
  if (header) {
    const cause = `The header ${quote(header.cells.join(','))} names neither x and y, nor lat and lon.`;
    throw new InputError({ place: `line ${header.line}`, cause, cure: CURE });
  }
  const uneven = [2, 3, 4, 6].includes(count) ? rows.find((row) => filledCount(row) > count) : rows[0];
  if (uneven) {
    const cause = `The row has ${filledCount(uneven)} values, and no header says what they are.`;
    throw new InputError({ place: `line ${uneven.line}`, cause, cure: CURE });
  }
  return undefined;
}
