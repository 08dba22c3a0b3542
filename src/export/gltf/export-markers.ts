import { DEG } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';
import { jsonLines } from './json-lines.ts';

const MARKERS_FILE = 'markers.json';
const MARKERS_VERSION = 1;

const toMillis = (value: number) => Math.round(value * 1000) / 1000 + 0;

/** The text of `markers.json`: each marker with its place and bearing. */
export function exportMarkers(built: BuiltWorld): string {
  const markers = placeMarkers(built).map(({ id, kind, x, y, z, headingRad, ...rest }) => ({
    ...{ id, kind, at: [x, y, z].map(toMillis), headingDeg: toMillis(headingRad / DEG) % 360 },
    ...rest,
  }));
  return [...jsonLines({ version: MARKERS_VERSION, generator: GENERATOR }, { markers })].join('');
}

/** `markers.json` by its name, if the world has any markers. */
export function markerFiles(built: BuiltWorld): [name: string, bytes: Uint8Array][] {
  const hasMarkers = Object.keys(built.world.markers ?? {}).length > 0;
  return hasMarkers ? [[MARKERS_FILE, new TextEncoder().encode(exportMarkers(built))]] : [];
}
