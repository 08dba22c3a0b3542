// Takes GPX or KML, and gives a circuit or a stage: from the longest line in it, or from two that are the edges of one track.

import { type UnzipFileInfo, unzipSync } from 'fflate';
import { polylineLength } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_HEIGHT_M } from '../../world/document/limits.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { scanXml } from '../bytes/scan-xml.ts';
import { MAX_CIRCUIT_BYTES, MAX_CIRCUIT_POINTS } from '../common/limits.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { refuseOptions } from '../common/options.ts';
import { checkReach, originOf, placeAt } from '../common/place.ts';
import { warningAt } from '../common/warnings.ts';
import { circuitToWorld, tooManyPoints } from './circuit-to-world.ts';
import type { TrackPoint } from './lap.ts';
import { betweenEdges } from './two-edges.ts';

interface Fix {
  lat: number;
  lon: number;
  y?: number;
  line: number;
}

/** The elements that hold one line, in GPX and in KML, and those whose text is a height or some points. */
const LINES = new Set(['trk', 'rte', 'LineString', 'LinearRing', 'Track']);
const TEXTS = new Set(['ele', 'coordinates', 'coord']);
/** Two lines that lie nearer than this are two laps, and not two edges. */
const NARROWEST_M = 3;
/** A line that starts this near to the end of the one before carries it on, as the laps of a logger do. */
const CARRIES_ON_M = 80;

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

function numberOf(text: string | undefined, name: string, most: number): number {
  const value = text?.trim() ? Number(text) : Number.NaN;
  if (Math.abs(value) <= most) return value;
  const cause = text?.trim()
    ? `The ${name} ${quote(text.trim())} is not a number from -${most} to ${most}.`
    : `A point has no ${name}.`;
  throw new InputError({ cause, cure: 'Write it with a decimal point, or remove the point.' });
}

const fixOf = ([lon, lat, y]: (string | undefined)[], line: number): Fix => ({
  lat: numberOf(lat, 'latitude', 90),
  lon: numberOf(lon, 'longitude', 180),
  y: y?.trim() ? numberOf(y, 'height', MAX_HEIGHT_M) : undefined,
  line,
});

async function linesIn(bytes: ByteReader): Promise<Fix[][]> {
  const [lines, open]: [Fix[][], string[]] = [[], []];
  let [text, line, count] = ['', 1, 0];
  const add = (fix: Fix) => {
    if (++count > MAX_CIRCUIT_POINTS) throw tooManyPoints();
    lines.at(-1)?.push(fix);
  };
  await scanXml(bytes, {
    open(fullName, { lat, lon }, _depth, ownLine) {
      const name = localName(fullName);
      open.push(name);
      [text, line] = ['', ownLine];
      if (LINES.has(name)) lines.push([]);
      if (name === 'trkpt' || name === 'rtept') add(fixOf([lon, lat], line));
    },
    close() {
      const [name, parent = ''] = [open.pop(), open.at(-1)];
      const last = lines.at(-1)?.at(-1);
      if (name === 'ele' && last && /^(trk|rte)pt$/.test(parent) && text.trim())
        last.y = numberOf(text, 'height', MAX_HEIGHT_M);
      if (!LINES.has(parent) || !text.trim()) return;
      if (name === 'coord') add(fixOf(text.trim().split(/\s+/), line));
      // Some tools put a space after each comma.
      const tuples = name === 'coordinates' ? text.trim().replace(/,\s+/g, ',').split(/\s+/) : [];
      for (const tuple of tuples) add(fixOf(tuple.split(','), line));
    },
    hasText: (name) => TEXTS.has(localName(name)),
    text(more) {
      text += more;
    },
  });
  return lines.filter((fixes) => fixes.length > 1);
}

/** A line that is drawn on the ground has heights of 0. A fix with no height takes that of the one before. */
function heightsOf(fixes: readonly Fix[]): (number | undefined)[] {
  let y = fixes.find((fix) => fix.y)?.y;
  return fixes.map((fix) => {
    y = y === undefined ? y : (fix.y ?? y);
    return y;
  });
}

function joined(lines: readonly TrackPoint[][]): TrackPoint[][] {
  const whole: TrackPoint[][] = [];
  for (const line of lines) {
    const last = whole.at(-1);
    const carriesOn =
      last &&
      distance(last[last.length - 1], line[0]) < CARRIES_ON_M &&
      (last[0].y === undefined) === (line[0].y === undefined);
    if (carriesOn) whole[whole.length - 1] = last.concat(line);
    else whole.push(line);
  }
  return whole;
}

export async function readRecording(bytes: ByteReader, options: ImportOptions): Promise<ImportResult> {
  refuseOptions(options, ['bbox', 'crs', 'origin'], 'GPX or KML');
  const found = await linesIn(bytes);
  if (found.length === 0) {
    const cure = 'Export the track or the route, or draw a path. Waypoints and placemarks alone have no order.';
    throw new InputError({ cause: 'The file has no line of two or more points.', cure });
  }
  const place = placeAt(originOf(found.flat(), undefined), options);
  const lines = found.map((fixes) => {
    const heights = heightsOf(fixes);
    return fixes.map(({ lat, lon, line }, i) => {
      const point = { ...place.project(lat, lon), y: heights[i] };
      checkReach(point, `line ${line}`);
      return point;
    });
  });
  const track = lines.length === 2 ? betweenEdges(lines[0], lines[1]) : undefined;
  if (track?.every(({ widthM = 0 }) => widthM > NARROWEST_M)) return circuitToWorld(track, place.keys);

  const [longest, ...others] = joined(lines)
    .map((points) => ({ points, lengthM: polylineLength(points) }))
    .sort((a, b) => b.lengthM - a.lengthM);
  const { world, warnings } = circuitToWorld(longest.points, place.keys);
  if (others.length === 0) return { world, warnings };
  const message = `The file has ${others.length + 1} separate lines, and only the longest is built. For a network of roads, convert it to GeoJSON.`;
  return { world, warnings: [...warnings, warningAt(others[0].points[0], 'left-out', [], message)] };
}

/** The KML inside a KMZ. */
export function kmlOfArchive(archive: Uint8Array): Uint8Array {
  const cure = 'Unpack it, or save it as KML.';
  let entries: Uint8Array[];
  try {
    let isFound = false;
    const filter = ({ name, originalSize }: UnzipFileInfo) => {
      const isWanted = !isFound && /\.kml$/i.test(name) && originalSize <= MAX_CIRCUIT_BYTES;
      isFound ||= isWanted;
      return isWanted;
    };
    entries = Object.values(unzipSync(archive, { filter }));
  } catch {
    throw new InputError({ cause: 'The KMZ is damaged or cut short.', cure: 'Save it again.' });
  }
  if (entries.length > 0) return entries[0];
  throw new InputError({ cause: `The KMZ has no KML within the limit of ${MAX_CIRCUIT_BYTES / 1e6} MB.`, cure });
}
