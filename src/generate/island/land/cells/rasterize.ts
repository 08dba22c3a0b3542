import { type FieldMap, fieldMap, mapValueAt } from '../field-map.ts';
import type { Cells } from '../island.ts';

const ON_EDGE = -1e-9;

/** A map of values by cell, blended over the triangles between the sites. */
export function mapOfCells(cells: Cells, values: ArrayLike<number>, side: number): FieldMap {
  const { triangles, sizeM } = cells;
  const map = fieldMap(sizeM, side);
  const u = cells.x.map((x) => (x / sizeM + 0.5) * (side - 1));
  const v = cells.z.map((z) => (z / sizeM + 0.5) * (side - 1));
  for (let first = 0; first < triangles.length; first += 3) {
    const a = triangles[first];
    const b = triangles[first + 1];
    const c = triangles[first + 2];
    const area = (u[b] - u[a]) * (v[c] - v[a]) - (v[b] - v[a]) * (u[c] - u[a]);
    const firstColumn = Math.max(0, Math.ceil(Math.min(u[a], u[b], u[c])));
    const lastColumn = Math.min(side - 1, Math.max(u[a], u[b], u[c]));
    const lastRow = Math.min(side - 1, Math.max(v[a], v[b], v[c]));
    for (let row = Math.max(0, Math.ceil(Math.min(v[a], v[b], v[c]))); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const ofB = ((column - u[a]) * (v[c] - v[a]) - (row - v[a]) * (u[c] - u[a])) / area;
        const ofC = ((u[b] - u[a]) * (row - v[a]) - (v[b] - v[a]) * (column - u[a])) / area;
        if (!(ofB >= ON_EDGE && ofC >= ON_EDGE && 1 - ofB - ofC >= ON_EDGE)) continue;
        map.values[row * side + column] = values[a] + ofB * (values[b] - values[a]) + ofC * (values[c] - values[a]);
      }
    }
  }
  return map;
}

/** A value for each cell. */
export function byCell({ count }: Pick<Cells, 'count'>, valueFor: (cell: number) => number): Float32Array {
  const values = new Float32Array(count);
  for (let cell = 0; cell < count; cell++) values[cell] = valueFor(cell);
  return values;
}

export const cellsOfMap = (cells: Cells, map: FieldMap) =>
  byCell(cells, (cell) => mapValueAt(map, cells.x[cell], cells.z[cell]));
