/**
 * Takes the text of a circuit's CSV file, and gives a world.
 *
 * 1. Guess the delimiter, the decimal mark and the columns.
 * 2. Put the points on the plan, and move them to midway between the track's edges.
 * 3. `circuit-to-world.ts` closes the lap, thins it by Douglas-Peucker, and adds a bridge where it crosses itself.
 */

import { bearing, distance, shifted } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_BANK_DEG, MAX_COORDINATE_M, MAX_HEIGHT_M } from '../../world/document/limits.ts';
import type { World } from '../../world/document/schema/world.ts';
import { MAX_CIRCUIT_POINTS, MAX_CSV_ROW_CHARS } from '../common/limits.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { checkReach, originOf, placeAt } from '../common/place.ts';
import { circuitToWorld, tooManyPoints } from './circuit-to-world.ts';
import { type Columns, type CsvColumn, columnsOf } from './csv-columns.ts';
import { type CsvTable, readTable } from './csv-table.ts';
import { type TrackPoint, withoutStandstills } from './lap.ts';

const WIDTH_M = { least: 2, most: 100 };
const ROOM_FOR_TITLES = 200;
/** A track's heading is taken over about this much, so that closely spaced points do not make it jitter. */
const HEADING_REACH_M = 2;
const MOST_HEADING_POINTS = 50;

interface SurveyedPoint extends TrackPoint {
  /** How far the middle of the asphalt lies to the right of the given line. */
  offRightM: number;
}

function valuesOf(table: CsvTable, { index, title, scale }: CsvColumn, least: number, most: number): number[] {
  return table.rows.map((row) => {
    const value = table.numberAt(row, index, title) * scale;
    if (value >= least && value <= most) return value;
    const cause = `${title} is ${row.cells[index]}, outside the limits of ${(least / scale).toLocaleString('en')} and ${(most / scale).toLocaleString('en')}.`;
    throw new InputError({ place: `line ${row.line}`, cause, cure: 'Check the value, its unit and its decimal mark.' });
  });
}

const range = (values: number[]) => values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));

/** Chooses the axes. Survey files have y north and z up. Games have y up and z south, so that y varies less than z. */
function planOf(
  table: CsvTable,
  columns: Columns,
  options: ImportOptions,
): { points: TrackPoint[]; keys: Partial<World> } {
  const read = (column: CsvColumn | undefined, most: number) => column && valuesOf(table, column, -most, most);
  const [x, y, z] = [columns.x, columns.y, columns.z].map((column) => read(column, MAX_COORDINATE_M));
  const heights = read(columns.height, MAX_HEIGHT_M);
  const keys = options.driveOn ? { driveOn: options.driveOn } : {};
  if (x && z && (!y || range(y) < range(z)))
    return { points: x.map((_, i) => ({ x: x[i], y: (heights ?? y)?.[i], z: z[i] })), keys };
  if (x && y) return { points: x.map((_, i) => ({ x: x[i], y: (heights ?? z)?.[i], z: -y[i] })), keys };

  const [lats = [], lons = []] = [read(columns.lat, 90), read(columns.lon, 180)];
  const places = lats.map((lat, i) => ({ lat, lon: lons[i] }));
  const place = placeAt(originOf(places, undefined), options);
  const points = places.map(({ lat, lon }, i) => ({ ...place.project(lat, lon), y: (heights ?? z)?.[i] }));
  for (const [i, point] of points.entries()) checkReach(point, `line ${table.rows[i].line}`);
  return { points, keys: place.keys };
}

function widthsOf(table: CsvTable, { right, left, width }: Columns): { widthM?: number; offRightM: number }[] {
  if (!right || !left) {
    const widthsM = width && valuesOf(table, width, WIDTH_M.least, WIDTH_M.most);
    return table.rows.map((_, i) => ({ widthM: widthsM?.[i], offRightM: 0 }));
  }
  const [rightsM, leftsM] = [right, left].map((column) => valuesOf(table, column, 0, WIDTH_M.most / 2));
  return table.rows.map(({ line }, i) => {
    const widthM = rightsM[i] + leftsM[i];
    if (widthM >= WIDTH_M.least) return { widthM, offRightM: (rightsM[i] - leftsM[i]) / 2 };
    const cause = `The track is ${(Math.floor(widthM * 100) / 100).toFixed(2)} m wide, under the limit of ${WIDTH_M.least} m.`;
    throw new InputError({
      place: `line ${line}`,
      cause,
      cure: 'Give the widths in metres, for a track of full size.',
    });
  });
}

/** Moves the points to midway between the edges, where a road's via points lie and the given line need not. */
function centred(points: readonly SurveyedPoint[]): TrackPoint[] {
  const clearOf = (i: number, step: number) => {
    let other = i;
    while (
      points[other + step] &&
      Math.abs(other - i) < MOST_HEADING_POINTS &&
      distance(points[i], points[other]) < HEADING_REACH_M
    )
      other += step;
    return points[other];
  };
  return points.map(({ offRightM, ...point }, i) => {
    const { x, z } = shifted({ ...point, headingRad: bearing(clearOf(i, -1), clearOf(i, 1)) }, 0, offRightM);
    return { ...point, x, z };
  });
}

/** Refuses a file that is too large, before any row is split into cells. */
function checkSize(text: string): void {
  const mostFilled = MAX_CIRCUIT_POINTS + ROOM_FOR_TITLES;
  // Some files have a blank line after each row.
  const lines = text.split(/\r\n?|\n/, 2 * mostFilled + 1);
  if (lines.length > 2 * mostFilled || lines.filter(Boolean).length > mostFilled) throw tooManyPoints();
  const long = lines.findIndex((line) => line.length > MAX_CSV_ROW_CHARS);
  if (long < 0) return;
  const cause = `The file is not XML, PBF or JSON, and as CSV it has a row beyond the limit of ${MAX_CSV_ROW_CHARS} characters.`;
  throw new InputError({ place: `line ${long + 1}`, cause, cure: 'For a circuit give a row for each point.' });
}

/** Reads a circuit: a row for each point of its centre line, with the widths to the right and left. */
export function readCircuitCsv(text: string, options: ImportOptions): ImportResult {
  if (options.bbox || options.crs) {
    throw new InputError({
      cause: `--${options.bbox ? 'bbox' : 'crs'} is not for a circuit as CSV.`,
      cure: 'Leave it out.',
    });
  }
  checkSize(text);
  const table = readTable(text);
  const columns = columnsOf(table);
  const { points, keys } = planOf(table, columns, options);
  const widths = widthsOf(table, columns);
  const banksDeg = columns.bank && valuesOf(table, columns.bank, -MAX_BANK_DEG, MAX_BANK_DEG);
  const surveyed = points.map((point, i) => ({ ...point, ...widths[i], bankDeg: banksDeg?.[i] }));
  return circuitToWorld(centred(withoutStandstills(surveyed)), keys);
}
