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
import { parseGeoBox, parseOrigin } from '../../import/common/geo-box.ts';
import type { ElevationSource } from '../../import/elevation/sidecars.ts';
import { SURVEYED_SEA, withElevation } from '../../import/elevation/with-elevation.ts';
import { type ImportOptions, importWorld } from '../../import/import-world.ts';
import { unpackModels } from '../../import/models/unpack-models.ts';
import { buildWorld } from '../../pipeline/build-world.ts';
import { checkMaterials } from '../../scenery/materials/resolve-material.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { sceneOrRefusal } from '../../world/built/glb-scene.ts';
import { namedFiles } from '../../world/document/named-files.ts';
import { parseWorld } from '../../world/document/parse-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addPitLane } from '../../world/edits/pit-lane.ts';
import { markAsMade, updateWorld } from '../../world/edits/update.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

export type ExportOptions = GlbFilesOptions & { heightmap?: 'png' | 'raw'; opendrive?: boolean };

/** The options of an import, as the dialog holds them. */
export interface ImportChoices
  extends Pick<ImportOptions, 'driveOn' | 'serviceRoads' | 'tracks' | 'paths' | 'landUse' | 'crs'> {
  bbox?: string;
  origin?: string;
  elevationCrs?: string;
  pitLane?: boolean;
}

const FASTEST_LEVEL = 1;

const encoded = (text: string) => new TextEncoder().encode(text);
const messagesOf = (warnings: { message: string }[]) => warnings.map(({ message }) => message);

/** A newer map that comes without elevation keeps the real ground of the world that it updates, and the sea found in that. */
function onGroundOf(edited: World | undefined, fresh: World): World {
  if (edited?.terrain?.kind !== 'elevation') return fresh;
  const seas = Object.entries(edited.areas ?? {}).filter(([id]) => id.startsWith(SURVEYED_SEA));
  return {
    ...fresh,
    terrain: edited.terrain,
    ...(seas.length > 0 && { areas: { ...fresh.areas, ...Object.fromEntries(seas) } }),
  };
}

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

const draco = async () =>
  (await import('draco3d')).default.createDecoderModule({
    locateFile: (name: string) => new URL(name, location.href).href,
  });

/** Slow work that must not hold up the page or the builder. Each takes and gives plain data. */
export const FILE_TASKS = {
  async readWorld({ name, bytes, beside }: GivenFile & { beside: GivenFile[] }) {
    const world = parseWorld(bytes, { file: name });
    const given = filesFor(world, name, beside);
    const files = await unpackModels(given, { draco });
    checkMaterials(world, files);
    return { world, files, given };
  },

  /** With `edited`, it is that world brought up to date. */
  async readMap({
    name,
    bytes,
    sources,
    choices,
    edited,
  }: GivenFile & { sources: ElevationSource[]; choices: ImportChoices; edited?: World }) {
    const { bbox, origin, pitLane, elevationCrs: crs, ...options } = choices;
    const places = {
      bbox: bbox === undefined ? undefined : parseGeoBox(bbox),
      origin: origin === undefined ? undefined : parseOrigin(origin),
    };
    const flat = await importWorld(bytes, { ...options, ...places, fileName: name, geo: edited?.geo });
    const raised =
      sources.length > 0
        ? await withElevation(flat.world, sources, { crs })
        : { world: onGroundOf(edited, flat.world), warnings: [] };
    const fresh = pitLane ? addPitLane(raised.world).world : raised.world;
    const warnings = messagesOf([...flat.warnings, ...raised.warnings]);
    if (!edited) return { world: markAsMade(fresh), warnings };
    const { world, conflicts, keptEdits } = updateWorld(edited, fresh);
    return { world, keptEdits, warnings: conflicts.map(({ place, message }) => `${place}: ${message}`) };
  },

  /** A model as a build can read it. */
  async unpack({ name, bytes }: GivenFile) {
    const plain = (await unpackModels(new Map([[name, bytes]]), { draco })).get(name) as Uint8Array;
    sceneOrRefusal(plain, name, 'a model');
    return plain;
  },

  async elevate({ flat, sources, crs }: { flat: World; sources: ElevationSource[]; crs?: string }) {
    const { world, warnings } = await withElevation(flat, sources, { crs });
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
