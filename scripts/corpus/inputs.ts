import { shared, sharedFiles } from '../../test/support/paths.ts';

/** One thing to build. */
export interface Input {
  name: string;
  file: string;
  kind: 'scene' | 'map' | 'circuit';
  elevation?: string;
}

const FOLDERS: [folder: string, name: string, kind: Input['kind']][] = [
  ['scenes/roads', 'roads', 'scene'],
  ['scenes/streets', 'streets', 'scene'],
  ['scenes/terrain', 'terrain', 'scene'],
  ['data/tracks', 'tracks', 'circuit'],
  ['data/osm/small', 'small', 'map'],
  ['data/osm/city', 'city', 'map'],
];
const ELEVATIONS: Record<string, string | undefined> = {
  'city/monaco': 'monaco-utm.tif',
  'city/ordino': 'ordino.tif',
  'city/riviera': 'N43E007.hgt',
};

/** The shared scenes and data whose names hold any of the filters; a city also as `hills/<name>`, on its elevation. */
export function inputsMatching(filters: readonly string[]): Input[] {
  const flat = FOLDERS.flatMap(([folder, group, kind]) =>
    sharedFiles(folder)
      // The inspector cannot read PBF, and a test shows that it gives the same world as the XML beside it.
      .filter((file) => !/\.(pbf|md)$/.test(file))
      .map((file): Input => ({ name: `${group}/${file.split('.')[0]}`, file: shared(folder, file), kind })),
  );
  const raised = flat.flatMap((input) => {
    const elevation = ELEVATIONS[input.name];
    return elevation
      ? [{ ...input, name: input.name.replace('city', 'hills'), elevation: shared('data/elevation', elevation) }]
      : [];
  });
  return [...flat, ...raised].filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
}
