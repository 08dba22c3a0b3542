import { basename } from 'node:path';
import { dataFiles, dataPath } from '../../test/support/outside-data.ts';
import { sceneNames, scenePath } from '../../test/support/paths.ts';

/** One thing to build. */
export interface Input {
  name: string;
  file: string;
  kind: 'scene' | 'map' | 'circuit';
  elevation?: string;
}

const SCENE_GROUPS = ['roads', 'streets', 'terrain'];
const DATA_FOLDERS: [folder: string, name: string, kind: Input['kind']][] = [
  ['tracks', 'tracks', 'circuit'],
  ['osm/small', 'small', 'map'],
  ['osm/city', 'city', 'map'],
  ['osm/region', 'region', 'map'],
];
const ELEVATIONS: Record<string, string | undefined> = {
  'city/monaco': 'monaco-utm.tif',
  'city/ordino': 'ordino.tif',
  'city/riviera': 'N43E007.hgt',
};

/** The scenes and data whose names hold any of the filters; a city also as `hills/<name>`, on its elevation. */
export function inputsMatching(filters: readonly string[]): Input[] {
  const scenes = SCENE_GROUPS.flatMap(sceneNames).map(
    (name): Input => ({ name, file: scenePath(name), kind: 'scene' }),
  );
  const flat = DATA_FOLDERS.flatMap(([folder, group, kind]) =>
    dataFiles(folder)
      // A test shows that a PBF gives the same world as the XML beside it.
      .filter(
        (file, _, all) => !file.endsWith('.md') && !(file.endsWith('.pbf') && all.includes(file.replace(/pbf$/, 'gz'))),
      )
      .map((file): Input => ({ name: `${group}/${basename(file).split('.')[0]}`, file, kind })),
  );
  const raised = flat.flatMap((input) => {
    const elevation = ELEVATIONS[input.name];
    return elevation
      ? [{ ...input, name: input.name.replace('city', 'hills'), elevation: dataPath('elevation', elevation) }]
      : [];
  });
  return [...scenes, ...flat, ...raised].filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)),
  );
}
