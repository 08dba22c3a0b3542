import { InputError } from '../core/input/input-error.ts';
import { parseJson } from '../world/document/parse-json.ts';
import { isObject } from '../world/document/rules/outline.ts';
import { geoJsonToWorld } from './geojson/geojson-to-world.ts';
import type { ImportOptions, ImportResult } from './options.ts';
import { osmToWorld } from './osm/osm-to-world.ts';
import { readOverpassJson } from './osm/read-overpass-json.ts';

const RECORD_SEPARATOR = '\x1e';

/** A GeoJSON sequence has a whole feature on each line. It is read as a list, with its lines where they were. */
function asOneDocument(source: string): string {
  const text = source.replaceAll(RECORD_SEPARATOR, '');
  const isSequence = /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
  return isSequence ? `[${text.trimEnd().replace(/\}[ \t\r]*\n/g, '},\n')}]` : text;
}

/** Reads Overpass JSON or GeoJSON. */
export async function readJson(text: string, options: ImportOptions): Promise<ImportResult> {
  const root = parseJson(asOneDocument(text));
  if (isObject(root) && Array.isArray(root.elements)) {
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
