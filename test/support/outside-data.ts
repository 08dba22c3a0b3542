import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve(process.env.ROADLOOM_DATA ?? join(import.meta.dirname, '../../../shared/data'));

/** Why a suite, a sweep or a benchmark is left out where other people's data is missing. */
export const NO_DATA = 'It needs the outside data that docs/test-data.md lists.';

/** A folder that was named counts as present, so that a wrong name fails and does not skip. */
export const hasData = () => process.env.ROADLOOM_DATA !== undefined || existsSync(FOLDER);

/** A path in the folder of other people's maps, elevation and circuits. */
export const dataPath = (...parts: string[]) => join(FOLDER, ...parts);

/** The paths of the files in one part of that folder; none where the data is missing. */
export const dataFiles = (folder: string, ending = '') =>
  (hasData() ? readdirSync(dataPath(folder)) : [])
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => dataPath(folder, name));
