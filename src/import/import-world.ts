/**
 * The importers' entry. It takes the bytes of outside data, and gives a checked world with warnings.
 *
 * It unpacks gzip, tells the format from the first bytes, and hands over to `osm/`, `geojson/`, `opendrive/` or
 * `circuit/`. The first two share `streets/`, which reads a street from its tags, and `network/`, which joins lines
 * into roads.
 */

import { decodeText, looseText } from '../core/input/decode-text.ts';
import { gunzipped } from '../core/input/gunzip.ts';
import { InputError } from '../core/input/input-error.ts';
import { parseJson } from '../world/document/parse-json.ts';
import { checkWorld } from '../world/document/parse-world.ts';
import { isObject } from '../world/document/rules/outline.ts';
import { ByteReader, type Chunks, chunksOf } from './bytes/chunks.ts';
import { readCircuitCsv } from './circuit/read-csv.ts';
import { kmlOfArchive, readRecording } from './circuit/read-recording.ts';
import { checkGeoBox } from './common/geo-box.ts';
import { checkSwelling, MAX_CIRCUIT_BYTES, MAX_JSON_BYTES } from './common/limits.ts';
import type { ImportOptions, ImportResult } from './common/options.ts';
import { refuseOptions } from './common/options.ts';
import { detectFormat, HEAD_BYTES, rootOf, XML_HEAD_BYTES } from './detect-format.ts';
import { geoJsonToWorld } from './geojson/geojson-to-world.ts';
import { readOpenDrive } from './opendrive/read-opendrive.ts';
import { osmToWorld } from './osm/osm-to-world.ts';
import { readOverpassJson } from './osm/read-overpass-json.ts';
import { readPbf } from './osm/read-pbf.ts';
import { readXml } from './osm/read-xml.ts';

const RECORD_SEPARATOR = '\x1e';

/** A GeoJSON sequence has a whole feature on each line. It is read as a list, with its lines where they were. */
function asOneDocument(source: string): string {
  const text = source.replaceAll(RECORD_SEPARATOR, '');
  const isSequence = /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
  return isSequence ? `[${text.trimEnd().replace(/\}[ \t\r]*\n/g, '},\n')}]` : text;
}

const refuseOrigin = (options: ImportOptions) => refuseOptions(options, ['origin'], 'a map');

/** Reads Overpass JSON or GeoJSON. */
export async function readJson(text: string, options: ImportOptions): Promise<ImportResult> {
  const root = parseJson(asOneDocument(text));
  if (isObject(root) && Array.isArray(root.elements)) {
    refuseOrigin(options);
    return osmToWorld(readOverpassJson(root, root.elements, options.bbox), options);
  }
  if (!isObject(root) || 'type' in root) return geoJsonToWorld(root, options);
  const isWorld = 'nodes' in root && 'roads' in root;
  throw new InputError({
    cause: isWorld
      ? 'This is a world file already.'
      : 'The JSON has neither a "type", as GeoJSON has, nor "elements", as Overpass writes.',
    cure: isWorld ? 'Build it as it is, under a name that ends in .json.' : 'Export it as GeoJSON.',
  });
}

export type { ImportOptions, ImportResult };

async function read(bytes: ByteReader, options: ImportOptions, mayBePacked: boolean): Promise<ImportResult> {
  switch (detectFormat(await bytes.peek(HEAD_BYTES))) {
    case 'gzip':
      if (mayBePacked) return read(new ByteReader(chunksOf(gunzipped(bytes, checkSwelling))), options, false);
      throw new InputError({ cause: 'The file is packed with gzip twice.', cure: 'Unpack it once.' });
    case 'kmz':
      return readRecording(new ByteReader(chunksOf(kmlOfArchive(await bytes.takeAll(MAX_CIRCUIT_BYTES)))), options);
    case 'pbf':
      refuseOrigin(options);
      return osmToWorld(await readPbf(bytes, options.bbox), options);
    case 'xml': {
      const root = rootOf(await bytes.peek(XML_HEAD_BYTES));
      if (root === 'gpx' || root === 'kml') return readRecording(bytes, options);
      refuseOrigin(options);
      if (root === 'OpenDRIVE') return readOpenDrive(bytes, options);
      return osmToWorld(await readXml(bytes, options.bbox), options);
    }
    case 'json':
      return readJson(decodeText(await bytes.takeAll(MAX_JSON_BYTES)), options);
    case 'csv':
      return readCircuitCsv(looseText(await bytes.takeAll(MAX_CIRCUIT_BYTES)), options);
  }
}

/** "maps/old-town.osm.gz" gives "old-town". */
const nameOf = (fileName: string) =>
  fileName.replace(/^.*[\\/]/, '').replace(/(\.(osm|pbf|gz|xml|xodrz?|csv|gpx|km[lz]|(geo)?json))+$/i, '');

/**
 * Turns outside data into a world: OpenStreetMap (XML, PBF or Overpass JSON), GeoJSON lines, OpenDRIVE, or a circuit as
 * CSV, GPX or KML, each plain or gzipped. XML and PBF are read as they stream in. Throws an `InputError` for what it cannot read.
 *
 * @example
 * import { readFileSync } from 'node:fs';
 * import { importWorld } from 'roadloom';
 * const { world, warnings } = await importWorld(readFileSync('town.osm'), { tracks: true });
 */
export async function importWorld(source: Uint8Array | Chunks, options: ImportOptions = {}): Promise<ImportResult> {
  if (options.bbox) checkGeoBox(options.bbox);
  const bytes = new ByteReader(chunksOf(source, options.onProgress));
  try {
    const { world, warnings } = await read(bytes, options, true);
    const name = options.fileName && nameOf(options.fileName);
    return { world: checkWorld(name ? { name, ...world } : world), warnings };
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.faults, options.fileName) : error;
  } finally {
    await bytes.close();
  }
}
