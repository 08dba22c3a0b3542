import { createReadStream, readdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { looseText } from '../core/input/decode-text.ts';
import { InputError } from '../core/input/input-error.ts';
import { type ElevationSource, isSidecarOf } from '../import/elevation/sidecars.ts';
import { unpackModels } from '../import/models/unpack-models.ts';
import type { WorldFiles } from '../world/built/built-world.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import { LIMITS } from '../world/document/limits.ts';
import { parseWorld } from '../world/document/parse-world.ts';
import type { World } from '../world/document/schema/world.ts';
import type { InputOptions } from './input-options.ts';
import { fileError, withFile } from './io/file-error.ts';
import { progress, progressNowAndThen } from './io/messages.ts';
import { fileSize, readHead, readWhole } from './io/read-file.ts';
import { readWorldFiles } from './io/world-files.ts';

const MOST_ELEVATION_BYTES = 2 ** 30;

interface Read {
  world: World;
  /** What reading had to guess or leave out. */
  warnings: Diagnostic[];
}

export interface Input extends Read {
  files: WorldFiles;
  readMs: number;
}

export async function isWorldFile(file: string): Promise<boolean> {
  const head = readHead(file);
  const ending = extname(file).toLowerCase();
  if (ending === '.geojson' || (ending !== '.json' && !/^\s*\{/.test(looseText(head)))) return false;
  const { isMapJson } = await import('../import/detect-format.ts');
  return !isMapJson(head);
}

function readWorld(file: string, options: InputOptions): Read {
  const { driveOn, bbox, crs, origin, serviceRoads, tracks, paths, landUse } = options;
  const mapFlags = {
    bbox,
    crs,
    origin,

    'service-roads': serviceRoads,
    'no-service-roads': serviceRoads === false,
    tracks,
    'no-paths': paths === false,
    'no-land-use': landUse === false,
  };
  const misplaced = Object.entries(mapFlags).find(([, value]) => value)?.[0];
  if (misplaced) {
    throw new InputError(
      { cause: `--${misplaced} is for maps, and this is a world file.`, cure: 'Leave it out.' },
      file,
    );
  }
  const world = parseWorld(readWhole(file, LIMITS.fileBytes), { file });
  return { world: driveOn ? { ...world, driveOn } : world, warnings: [] };
}

async function readMap(file: string, flags: InputOptions) {
  const { bbox, driveOn, crs, origin, serviceRoads, tracks, paths, landUse, geo } = flags;
  const [{ importWorld }, { parseGeoBox, parseOrigin }] = await Promise.all([
    import('../import/import-world.ts'),
    import('../import/common/geo-box.ts'),
  ]);
  const size = fileSize(file);
  const options = {
    ...{ driveOn, crs, serviceRoads, tracks, paths, landUse, geo },
    origin: origin === undefined ? undefined : parseOrigin(origin),
    fileName: file,
    bbox: bbox === undefined ? undefined : parseGeoBox(bbox),
    onProgress: (bytes: number) => progressNowAndThen(`reading ${file}, ${Math.round((100 * bytes) / size)}%`),
  };
  return importWorld(createReadStream(file), options).catch((error: unknown) => {
    throw fileError(error, file);
  });
}

function elevationSource(file: string): ElevationSource {
  const [folder, name] = [dirname(file), basename(file)];
  const beside = withFile(folder, () => readdirSync(folder)).filter((other) => isSidecarOf(name, other));
  const sidecars = beside.map((own) => ({ name: own, bytes: readWhole(join(folder, own), LIMITS.fileBytes) }));
  return { name, bytes: readWhole(file, MOST_ELEVATION_BYTES), sidecars };
}

async function addElevation({ world, warnings }: Read, files: string[], crs?: string): Promise<Read> {
  progress('reading elevation');
  const { withElevation } = await import('../import/elevation/with-elevation.ts');
  const raised = await withElevation(world, files.map(elevationSource), { crs });
  return { world: raised.world, warnings: [...warnings, ...raised.warnings] };
}

async function withPitLane(world: World, file: string): Promise<World> {
  const { addPitLane } = await import('../world/edits/pit-lane.ts');
  try {
    return addPitLane(world).world;
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.faults, file) : error;
  }
}

const draco = async () => (await import('draco3d')).default.createDecoderModule();

/** Reads any `<input>`: a world file or a map, its elevation, and the files that it names. */
export async function loadInput(file: string, options: InputOptions = {}): Promise<Input> {
  const { elevation = [], elevationCrs, root } = options;
  if (elevationCrs !== undefined && elevation.length === 0) {
    throw new InputError({ cause: '--elevation-crs has no file to apply to.', cure: 'Add --elevation.' });
  }
  // A slip in one of these names should not wait for a whole city to be read.
  for (const name of elevation) fileSize(name);
  const startMs = performance.now();
  progress(`reading ${file}`);
  const flat = (await isWorldFile(file)) ? readWorld(file, options) : await readMap(file, options);
  const raised = elevation.length > 0 ? await addElevation(flat, elevation, elevationCrs) : flat;
  const read = options.pitLane ? { ...raised, world: await withPitLane(raised.world, file) } : raised;
  const files = await unpackModels(readWorldFiles(read.world, file, root), { draco });
  return { ...read, files, readMs: performance.now() - startMs };
}
