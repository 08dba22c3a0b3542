import type { Crs } from '../geometry/crs.ts';
import type { Samples } from './height-grid.ts';

/** Where the middle of a sample lies: `east = east0 + eastByColumn * column + eastByRow * row`, and so for north. */
export interface Placement {
  east0: number;
  eastByColumn: number;
  eastByRow: number;
  north0: number;
  northByColumn: number;
  northByRow: number;
}

export interface Window {
  column: number;
  row: number;
  columns: number;
  rows: number;
}

/** An elevation file whose header has been read. */
export interface Raster {
  columns: number;
  rows: number;
  placement: Placement;
  /** Undefined where the file names none, or one that is not known. */
  crs: Crs | undefined;
  /** What the file calls its projection, if it has one. */
  crsName?: string;
  read(window: Window): Promise<Samples>;
}

export const northUp = (east0: number, north0: number, eastStep: number, northStep: number): Placement => ({
  east0,
  eastByColumn: eastStep,
  eastByRow: 0,
  north0,
  northByColumn: 0,
  northByRow: -northStep,
});

export const placeOf = (at: Placement, column: number, row: number): [east: number, north: number] => [
  at.east0 + at.eastByColumn * column + at.eastByRow * row,
  at.north0 + at.northByColumn * column + at.northByRow * row,
];

export function sampleAt(at: Placement, east: number, north: number): [column: number, row: number] {
  const area = at.eastByColumn * at.northByRow - at.eastByRow * at.northByColumn;
  const [byEast, byNorth] = [east - at.east0, north - at.north0];
  return [
    (byEast * at.northByRow - byNorth * at.eastByRow) / area,
    (byNorth * at.eastByColumn - byEast * at.northByColumn) / area,
  ];
}

/** No place on Earth is this high or deep, so such a value marks a void that the header forgot to declare. */
const BEYOND_EARTH_M = 11_500;
const CUSTOMARY_VOID = -9999;

export function windowOf(window: Window, heightAt: (column: number, row: number) => number): Samples {
  const { columns, rows } = window;
  const heights = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const y = heightAt(window.column + column, window.row + row);
      heights[row * columns + column] = Math.abs(y) < BEYOND_EARTH_M && y !== CUSTOMARY_VOID ? y : Number.NaN;
    }
  }
  return { columns, rows, heights };
}
