import { looseText } from '../core/input/decode-text.ts';
import { InputError } from '../core/input/input-error.ts';

export type Format = 'gzip' | 'kmz' | 'pbf' | 'xml' | 'json' | 'csv';

/** How much of a file's start tells its format. */
export const HEAD_BYTES = 4096;

/** More of an XML file is read, since a licence may stand above its root. */
export const XML_HEAD_BYTES = 32_768;

const UNPACK = 'Unpack it first. Of packed files only gzip is read.';
const FOREIGN: [start: RegExp, name: string, cure: string][] = [
  [/^BZh\d/, 'packed with bzip2', UNPACK],
  [/^PK[^ -~]{2}/, 'a zip archive or a spreadsheet', 'Unpack it, or save the sheet as CSV.'],
  [/^.7zXZ/, 'packed with xz', UNPACK],
  [/^.{3}o5[mc]2/s, 'in the o5m format', 'Convert it with: osmium cat map.o5m -o map.osm.pbf'],
  [/^SQLite format/, 'a GeoPackage or another database', 'Export its lines as GeoJSON.'],
];

export function detectFormat(head: Uint8Array): Format {
  if (head[0] === 0x1f && head[1] === 0x8b) return 'gzip';
  const start = String.fromCharCode(...head.subarray(0, 32));
  if (start.includes('OSMHeader')) return 'pbf';
  // A zip archive names its first file in its first few bytes.
  if (start.startsWith('PK') && /\.kml/i.test(String.fromCharCode(...head.subarray(30, 30 + head[26])))) return 'kmz';
  for (const [pattern, name, cure] of FOREIGN) {
    if (pattern.test(start)) throw new InputError({ cause: `The file is ${name}.`, cure });
  }
  const text = looseText(head).trimStart();
  if (text === '' && head.length < HEAD_BYTES) {
    throw new InputError({ cause: 'The file is empty.', cure: 'Check that it was saved whole.' });
  }
  if (text.includes('\0')) {
    throw new InputError({
      cause: 'The file is in no format that is known here, or is UTF-16 with no byte-order mark.',
      cure: 'Give OpenStreetMap data (XML, PBF or Overpass JSON), GeoJSON, OpenDRIVE, or a circuit as CSV, GPX or KML. Save text as UTF-8.',
    });
  }
  if (text.startsWith('<')) return 'xml';
  // JSON below a comment counts as JSON, so that the refusal names the comment.
  if (/^(\/[/*]|```).*\s*[{[]/.test(text)) return 'json';
  // GeoJSON sequences may start each line with the record separator.
  return ['{', '[', '\x1e'].includes(text[0]) ? 'json' : 'csv';
}

/** The name of an XML file's first element, without its namespace. */
export const rootOf = (head: Uint8Array) =>
  /<(?:[\w.-]+:)?([^?!\s/>][^\s/>]*)/.exec(looseText(head).replace(/<!--.*?(-->|$)/gs, ''))?.[1];

/** Whether a JSON file is Overpass output or GeoJSON, rather than a world file, by its first bytes. */
export function isMapJson(head: Uint8Array): boolean {
  const text = looseText(head.subarray(0, HEAD_BYTES));
  return /"(elements|features|coordinates)"\s*:\s*\[|"type"\s*:\s*"Feature(Collection)?"|"osm3s"\s*:/.test(text);
}
