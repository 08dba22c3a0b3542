import type { Crs } from '../crs/crs.ts';

/** Where the middle of a sample lies: `east = east0 + eastByColumn * column + eastByRow * row`, and so for north. */
export interface GeoTransform {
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

/** How a sample becomes a height: `(value * scale + offset) * unitM`. */
export interface SampleScale {
  scale?: number;
  offset?: number;
  unitM?: number;
  voidValue?: number;
}

/** An elevation file whose header has been read. What it leaves out, the files beside it may say. */
export interface ElevationRaster {
  columns: number;
  rows: number;
  placement: GeoTransform | undefined;
  /** Undefined where the file names none, or one that is not known. */
  crs?: Crs;
  /** What the file calls its projection, if it has one. */
  crsName?: string;
  band: SampleScale;
  read(window: Window, heightOf: (value: number) => number): Promise<Float32Array>;
}

const HEIGHT_UNITS: [name: RegExp, unitM: number][] = [
  [/^(m|met(er|re)s?)$/, 1],
  [/(us|survey).*(foot|feet|ft)|(foot|feet|ft).*us/, 1200 / 3937],
  [/foot|feet|^ft/, 0.3048],
  [/^(dm|decimet(er|re)s?)$/, 0.1],
  [/^(cm|centimet(er|re)s?)$/, 0.01],
  [/^(mm|millimet(er|re)s?)$/, 0.001],
  [/^(km|kilomet(er|re)s?)$/, 1000],
];

/** Metres per unit, by the name that a band gives its unit. */
export const unitOfHeightM = (name: string) =>
  HEIGHT_UNITS.find(([known]) => known.test(name.trim().toLowerCase()))?.[1];

export const northUp = (east0: number, north0: number, eastStep: number, northStep: number): GeoTransform => ({
  east0,
  eastByColumn: eastStep,
  eastByRow: 0,
  north0,
  northByColumn: 0,
  northByRow: -northStep,
});

export const placeOf = (at: GeoTransform, column: number, row: number): [east: number, north: number] => [
  at.east0 + at.eastByColumn * column + at.eastByRow * row,
  at.north0 + at.northByColumn * column + at.northByRow * row,
];

/** The transform for a file that gives the outer corner of its first sample, and not the middle. */
export function fromCorner(placement: GeoTransform): GeoTransform {
  const [east0, north0] = placeOf(placement, 0.5, 0.5);
  return { ...placement, east0, north0 };
}

export function sampleAt(at: GeoTransform, east: number, north: number): [column: number, row: number] {
  const area = at.eastByColumn * at.northByRow - at.eastByRow * at.northByColumn;
  const [byEast, byNorth] = [east - at.east0, north - at.north0];
  return [
    (byEast * at.northByRow - byNorth * at.eastByRow) / area,
    (byNorth * at.eastByColumn - byEast * at.northByColumn) / area,
  ];
}

/** The `read` of a raster whose samples are at hand. */
export const readFrom =
  (valueAt: (column: number, row: number) => number): ElevationRaster['read'] =>
  async ({ column, row, columns, rows }, heightOf) =>
    new Float32Array(columns * rows).map((_, i) =>
      heightOf(valueAt(column + (i % columns), row + Math.floor(i / columns))),
    );
