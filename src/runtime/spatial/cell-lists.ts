/** Convex shapes of `corners` corners each, as x, y, z, grown in plan by a margin. */
export interface ConvexShapes {
  points: Float64Array;
  corners: number;
  marginM: number;
}

/** A rectangle of square cells. */
export interface CellGrid {
  x: number;
  z: number;
  sizeM: number;
  columns: number;
  rows: number;
}

/** The shapes of cell `c` are `items[starts[c]]` up to `items[starts[c + 1]]`, in the order given. */
export interface CellLists {
  starts: Uint32Array;
  items: Uint32Array;
}

/** Lists each shape in the cells that it touches, row by row, so that a long thin diagonal does not fill its box. */
export function listByCell(shapes: ConvexShapes, chosen: Uint32Array, cells: CellGrid): CellLists {
  const starts = new Uint32Array(cells.columns * cells.rows + 1);
  const spans: number[] = [];
  for (const item of chosen) addSpans(shapes, item, cells, spans);
  for (let i = 0; i < spans.length; i += 3) {
    for (let cell = spans[i + 1]; cell <= spans[i + 2]; cell++) starts[cell + 1]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const items = new Uint32Array(starts[starts.length - 1]);
  const next = starts.slice();
  for (let i = 0; i < spans.length; i += 3) {
    for (let cell = spans[i + 1]; cell <= spans[i + 2]; cell++) items[next[cell]++] = spans[i];
  }
  return { starts, items };
}

/** For each row that the shape touches, adds the shape, its first cell and its last. */
function addSpans({ points, corners, marginM }: ConvexShapes, item: number, cells: CellGrid, spans: number[]): void {
  const first = item * corners * 3;
  const end = first + corners * 3;
  const perM = 1 / cells.sizeM;
  let minZ = points[first + 2];
  let maxZ = minZ;
  for (let a = first + 3; a < end; a += 3) {
    minZ = Math.min(minZ, points[a + 2]);
    maxZ = Math.max(maxZ, points[a + 2]);
  }
  const lastRow = Math.min(cells.rows - 1, Math.floor((maxZ + marginM - cells.z) * perM));
  for (let row = Math.max(0, Math.floor((minZ - marginM - cells.z) * perM)); row <= lastRow; row++) {
    const top = cells.z + row * cells.sizeM - marginM;
    const bottom = top + cells.sizeM + 2 * marginM;
    let minX = Number.POSITIVE_INFINITY;
    let maxX = Number.NEGATIVE_INFINITY;
    for (let a = first, b = end - 3; a < end; b = a, a += 3) {
      const fromZ = Math.max(top, Math.min(points[a + 2], points[b + 2]));
      const toZ = Math.min(bottom, Math.max(points[a + 2], points[b + 2]));
      if (fromZ > toZ) continue;
      const level = points[a + 2] === points[b + 2];
      const slope = (points[b] - points[a]) / (points[b + 2] - points[a + 2]);
      const fromX = level ? points[a] : points[a] + slope * (fromZ - points[a + 2]);
      const toX = level ? points[b] : points[a] + slope * (toZ - points[a + 2]);
      minX = Math.min(minX, fromX, toX);
      maxX = Math.max(maxX, fromX, toX);
    }
    const from = Math.max(0, Math.floor((minX - marginM - cells.x) * perM));
    const to = Math.min(cells.columns - 1, Math.floor((maxX + marginM - cells.x) * perM));
    if (from <= to) spans.push(item, (row * cells.columns + from) | 0, (row * cells.columns + to) | 0);
  }
}
