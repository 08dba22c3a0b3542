import { zipSync } from 'fflate';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { heightmapFor } from '../../export/gltf/engines/heightmap.ts';
import { litPlacesOf, markerFiles, placeFiles } from '../../export/gltf/json-files.ts';
import { checkGlbOptions, type GlbFilesOptions } from '../../export/gltf/options.ts';
import { drawMap } from '../../export/map/draw-map.ts';
import { exportOpenDrive, openDriveWarnings } from '../../export/opendrive/export-opendrive.ts';
import { racingFiles } from '../../export/racing/racing-file.ts';
import { exportEngineLanes, exportGlbFiles, exportLanes, exportReport } from '../../gltf.ts';
import { HEAD_BYTES, isMapJson } from '../../import/detect-format.ts';
import { withElevation } from '../../import/elevation/with-elevation.ts';
import { importWorld } from '../../import/import-world.ts';
import { unpackModels } from '../../import/models/unpack-models.ts';
import { buildWorld } from '../../pipeline/build-world.ts';
import { checkMaterials } from '../../scenery/materials/resolve-material.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { namedFiles } from '../../world/document/named-files.ts';
import { parseWorld } from '../../world/document/parse-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

export type ExportOptions = GlbFilesOptions & { heightmap?: 'png' | 'raw'; opendrive?: boolean };

const FASTEST_LEVEL = 1;

const encoded = (text: string) => new TextEncoder().encode(text);
const messagesOf = (warnings: { message: string }[]) => warnings.map(({ message }) => message);

/** A browser hands over no folders, so the files that a world names are known by their last part. */
function filesFor(world: World, fileName: string, given: GivenFile[]): WorldFiles {
  const find = (name: string) => given.find((file) => file.name === name.replace(/^.*[\\/]/, ''))?.bytes;
  const lost = namedFiles(world).filter((name) => !find(name));
  if (lost.length > 0) {
    const cause = `This world needs ${lost.map(quote).join(', ')}.`;
    throw new InputError({ cause, cure: 'Open or drop them together with it.' }, fileName);
  }
  const names = [...namedFiles(world), ...(world.underlay ? [world.underlay.file] : [])];
  return new Map(names.flatMap((name) => [find(name)].flatMap((bytes) => (bytes ? [[name, bytes] as const] : []))));
}

/** Slow work that must not hold up the page or the builder. Each takes and gives plain data. */
export const FILE_TASKS = {
  async read({ name, bytes, beside }: GivenFile & { beside: GivenFile[] }) {
    if (/\.json$/i.test(name) && !isMapJson(bytes.subarray(0, HEAD_BYTES))) {
      const world = parseWorld(bytes, { file: name });
      const files = await unpackModels(filesFor(world, name, beside));
      checkMaterials(world, files);
      return { world, files, warnings: [], isImported: false };
    }
    const { world, warnings } = await importWorld(bytes, { fileName: name });
    return { world, files: new Map() as WorldFiles, warnings: messagesOf(warnings), isImported: true };
  },

  async elevate({ flat, sources }: { flat: World; sources: (GivenFile & { prj?: string })[] }) {
    const { world, warnings } = await withElevation(flat, sources);
    return { world, warnings: messagesOf(warnings) };
  },

  /** All that `roadloom build` writes, but that the map is still SVG: only the page can draw that. */
  async build({ world, files, options }: { world: World; files: WorldFiles; options: ExportOptions }) {
    checkGlbOptions(options);
    const { engine, heightmap, opendrive } = options;
    const built = buildWorld(world, { files });
    if (opendrive) built.diagnostics.push(...openDriveWarnings(world));
    const written: Record<string, Uint8Array> = Object.fromEntries([
      ...(await exportGlbFiles(built, options)),
      ['lanes.json', encoded(exportLanes(built))],
      ['report.json', encoded(exportReport(built))],
      ...markerFiles(placeMarkers(built)),
      ...placeFiles(litPlacesOf(built), built.world),
      ...racingFiles(built),
      ...(opendrive ? [['world.xodr', encoded(exportOpenDrive(world, built))]] : []),
      ...(engine ? [[`lanes.${engine}.json`, encoded(exportEngineLanes(built, engine))]] : []),
      ...(heightmap ? heightmapFor(built, { format: heightmap }, engine) : []),
    ]);
    return { written, mapSvg: drawMap(built) };
  },

  zip: async (written: Record<string, Uint8Array>) => zipSync(written, { level: FASTEST_LEVEL }),
};

export type FileTasks = typeof FILE_TASKS;
