// The library's messages speak of a file's keys and the command line's flags. The editor shows them in its panels' words.

import { InputError } from '../../core/input/input-error.ts';
import { THING_KINDS } from '../../world/edits/things.ts';
import { schemaKeys, unitOf } from './schema.ts';

/** The labels of the import dialog, by the flag that does the same. */
export const IMPORT_LABELS = {
  bbox: 'Piece of the map',
  'service-roads': 'Service roads',
  tracks: 'Farm and forest tracks',
  paths: 'Footways and railways',
  'land-use': 'Buildings, water and land',
  'drive-on': 'Drive on',
  crs: 'Projection',
  origin: 'Origin of a CSV',
  'elevation-crs': 'Projection of the elevation',
  'pit-lane': 'Pit lane',
};

/** A quoted word after one of these is the user's own name for something. */
const NOUNS = [...THING_KINDS, 'junction', 'way', 'model', 'profile', 'material', 'found'].join('|');
const QUOTED = new RegExp(`(?<!(?:${NOUNS})s? )"(\\w+)"(?:: "?([\\w.-]*\\w)"?)?`, 'gi');

/** A key of several words is known without quotes. */
const BARE = /(?<![\w"“.-])`?([a-z]+[A-Z]\w*)`?/g;

export const flagsInPanelWords = (text: string) =>
  text.replace(/(?<!\w)--(?:no-)?([a-z-]+)/g, (whole, flag: string) =>
    Object.hasOwn(IMPORT_LABELS, flag) ? `“${IMPORT_LABELS[flag as 'bbox']}” (under File, Import)` : whole,
  );

/** `names` are the user's own, and stay as they are. */
export const inPanelWords = (text: string, names: readonly string[] = []) =>
  flagsInPanelWords(text)
    .replace(QUOTED, (whole, key: string, value?: string) => {
      if (!schemaKeys().has(key) || (names.includes(key) && value === undefined)) return whole;
      return value === undefined ? `“${unitOf(key).label}”` : `“${unitOf(key).label}: ${value}”`;
    })
    .replace(BARE, (whole, key: string) =>
      schemaKeys().has(key) && !names.includes(key) ? `“${unitOf(key).label}”` : whole,
    );

/** The refusal of an edit, with the field's label in place of its path in the file. */
export function refusalInPanelWords(error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  const faults = error.faults.map(({ place, cause, cure }) => {
    const key = /\.(\w+)(\[\d+\])*$/.exec(place ?? '')?.[1];
    return {
      place: key !== undefined && schemaKeys().has(key) ? unitOf(key).label : undefined,
      cause: inPanelWords(cause),
      cure: inPanelWords(cure),
    };
  });
  return new InputError(faults, error.file);
}
