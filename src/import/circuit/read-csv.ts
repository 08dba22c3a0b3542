/**
 * Takes the text of a circuit's CSV file, and gives a world.
 *
 * 1. Guess the delimiter, the decimal mark and the columns.
 * 2. Put the points on the plan, and move them to midway between the track's edges.
 * 3. `circuit-to-world.ts` makes one clean lap of them.
 */

import { bearing, distance, shifted } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_BANK_DEG, MAX_COORDINATE_M, MAX_HEIGHT_M } from '../../world/document/limits.ts';
import { MAX_CIRCUIT_POINTS, MAX_CSV_ROW_CHARS } from '../common/limits.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { refuseOptions } from '../common/options.ts';
import { checkReach, originOf, placeAt } from '../common/place.ts';
import type { GeoJsonPosition } from '../common/to-earth.ts';
import { toEarthFor } from '../common/to-earth.ts';
import { warningAt } from '../common/warnings.ts';
import { circuitToWorld, tooManyPoints } from './circuit-to-world.ts';
import { type Columns, type CsvColumn, namedLayout } from './csv-columns.ts';
import { guessedLayout } from './csv-guess.ts';
import { type CsvTable, readTable } from './csv-table.ts';
import { withoutRepeats } from './jitter.ts';
import type { TrackPoint } from './lap.ts';
import { betweenEdges } from './two-edges.ts';

const WIDTH_M = { least: 0.3, most: 100 };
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

/** East, north and up, as the file counts them. Survey files have y north and z up. Games have y up and z south, so that y varies less than z. */
function positionsOf(table: CsvTable, columns: Columns, isProjected: boolean): GeoJsonPosition[] {
  const read = (column: CsvColumn | undefined, most: number) => column && valuesOf(table, column, -most, most);
  const [x, y, z] = [columns.x, columns.y, columns.z].map((column) =>
    read(column, isProjected ? Infinity : MAX_COORDINATE_M),
  );
  const heights = read(columns.height, MAX_HEIGHT_M);
  if (x && z && (!y || range(y) < range(z))) return x.map((_, i) => [x[i], -z[i], (heights ?? y)?.[i]]);
  if (x && y) return x.map((_, i) => [x[i], y[i], (heights ?? z)?.[i]]);
  const [lats = [], lons = []] = [read(columns.lat, 90), read(columns.lon, 180)];
  return lats.map((lat, i) => [lons[i], lat, (heights ?? z)?.[i]]);
}

/** Puts each line of the file on the plan, and the plan on the Earth if the file or the options say where. */
async function planOf(table: CsvTable, lines: readonly Columns[], options: ImportOptions) {
  const { origin, crs, driveOn } = options;
  const isInDegrees = !(lines[0].x && (lines[0].y ?? lines[0].z));
  if (isInDegrees) refuseOptions(options, ['origin', 'crs'], 'a CSV that has latitudes and longitudes');
  if (crs) refuseOptions(options, ['origin'], 'a CSV that --crs places');
  const positions = lines.map((columns) => positionsOf(table, columns, crs !== undefined));
  if (!isInDegrees && !crs) {
    const placed = origin && { ...placeAt(origin, options).keys, geo: origin };
    const points = positions.map((line) => line.map(([x, north, y]): TrackPoint => ({ x, y, z: -north })));
    return { points, keys: placed ?? (driveOn ? { driveOn } : {}), warnings: [] };
  }
  const { toEarth, warnings } = await toEarthFor(undefined, [{ lines: positions, outlines: [] }], crs);
  const placeOf = (i: number) => `line ${table.rows[i].line}`;
  const places = positions.map((line) => line.map((position, i) => toEarth(position, placeOf(i))));
  const place = placeAt(originOf(places.flat(), undefined), options);
  const points = places.map((line) => line.map(({ lat, lon, y }): TrackPoint => ({ ...place.project(lat, lon), y })));
  for (const line of points) for (const [i, point] of line.entries()) checkReach(point, placeOf(i));
  return { points, keys: place.keys, warnings };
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
      cure: 'Give the widths in metres.',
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

function centreLineOf(table: CsvTable, columns: Columns, [points, otherEdge]: TrackPoint[][]): TrackPoint[] {
  if (otherEdge) {
    const track = betweenEdges(points, otherEdge);
    if (track?.every(({ widthM = 0 }) => widthM >= WIDTH_M.least)) return track;
    throw new InputError({
      cause: 'The two edges cross or touch, or do not run beside each other.',
      cure: 'Check which column is which, and that the points of each edge are in order.',
    });
  }
  const widths = widthsOf(table, columns);
  const banksDeg = columns.bank && valuesOf(table, columns.bank, -MAX_BANK_DEG, MAX_BANK_DEG);
  return centred(withoutRepeats(points.map((point, i) => ({ ...point, ...widths[i], bankDeg: banksDeg?.[i] }))));
}

/** Reads a circuit: a row for each point of its centre line, with the widths to the right and left, or of its two edges. */
export async function readCircuitCsv(text: string, options: ImportOptions): Promise<ImportResult> {
  refuseOptions(options, ['bbox'], 'a circuit as CSV');
  checkSize(text);
  const table = readTable(text);
  const { lines, guess } = namedLayout(table) ?? guessedLayout(table);
  const { points, keys, warnings } = await planOf(table, lines, options);
  const circuit = circuitToWorld(centreLineOf(table, lines[0], points), keys);
  const message = `The file has no header, so its columns are read as ${guess}. If they are something else, name them in a first row, as in: x,y,width`;
  const guessed = guess ? [warningAt(points[0][0], 'circuit-columns', [], message)] : [];
  return { world: circuit.world, warnings: [...warnings, ...guessed, ...circuit.warnings] };
}
