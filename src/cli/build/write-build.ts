import { heightmapFor } from '../../export/gltf/engines/heightmap.ts';
import { exportEngineLanes } from '../../export/gltf/engines/lanes.ts';
import type { TileSurfaces } from '../../export/gltf/glb-exporter.ts';
import { glbFiles, type TileEncoder } from '../../export/gltf/glb-files.ts';
import {
  type LitPlaces,
  lanesPieces,
  litPlacesOf,
  markerFiles,
  type Outcome,
  outcomeOf,
  placeFiles,
  reportText,
  sortedDiagnostics,
} from '../../export/gltf/json-files.ts';
import { drawMap } from '../../export/map/draw-map.ts';
import { exportOpenDrive, openDriveWarnings } from '../../export/opendrive/export-opendrive.ts';
import { racingFiles } from '../../export/racing/racing-file.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type PlacedMarker, placeMarkers } from '../../world/markers/place-markers.ts';
import type { BuildThreads } from '../build-threads.ts';
import { type Extra, STANDARD_FILES, writeBuildFolder } from '../io/build-folder.ts';
import { mapPng } from '../io/map-png.ts';
import { print, progress, tell } from '../io/messages.ts';
import type { Content } from '../io/write-file.ts';
import { shippedTextures } from '../shipped-textures.ts';
import { briefList, counted, summaryOf } from '../summary.ts';
import { type BuildFlags, heightmapOptionsOf } from './flags.ts';

/** Few enough that a worker's copy is small, and enough that few parts are copied for two batches. */
const TRIANGLES_A_BATCH = 150_000;

export const withExportWarnings = (diagnostics: Diagnostic[], world: World, { opendrive }: BuildFlags) =>
  opendrive ? [...diagnostics, ...openDriveWarnings(world)] : diagnostics;

/** The files that only some worlds and flags give. */
export function requestedFiles(
  built: Pick<BuiltWorld, 'world' | 'files' | 'parts' | 'footprint'>,
  { markers, places, lanes }: { markers: readonly PlacedMarker[]; places: LitPlaces; lanes: readonly Lane[] },
  engineLanes: Content | undefined,
  flags: BuildFlags,
): Map<string, Extra> {
  const { engine, heightmap } = flags;
  const files = new Map<string, Extra>([
    ...markerFiles(markers),
    ...placeFiles(places, built.world),
    ...racingFiles({ world: built.world, lanes }),
  ]);
  if (engineLanes) files.set(`lanes.${engine}.json`, engineLanes);
  if (flags.opendrive) {
    progress('writing world.xodr');
    files.set('world.xodr', new TextEncoder().encode(exportOpenDrive(built.world, built)));
  }
  if (heightmap) {
    progress('sampling the heightmap');
    for (const [name, bytes] of heightmapFor(built, heightmapOptionsOf(flags), engine)) files.set(name, bytes);
  }
  return files;
}

function encoderOn(threads: BuildThreads, built: BuiltWorld, options: BuildFlags): TileEncoder | undefined {
  const { pool } = threads;
  // Copying a tile to a worker costs as much as writing it plainly.
  if (!pool || !(options.compress || options.lod)) return undefined;
  const setup = threads.contextOf(built.world, built.files);
  return async (all) => {
    const batches: TileSurfaces[][] = [];
    let triangles = Infinity;
    for (const { tile, pieces, coarse } of all) {
      if (triangles >= TRIANGLES_A_BATCH) [triangles, batches[batches.length]] = [0, []];
      for (const { indices } of pieces) triangles += indices.length / 3;
      batches.at(-1)?.push({ tile, coarse, pieces });
    }
    return (await Promise.all(batches.map((tiles) => pool.run('encodeTiles', { tiles, options }, { setup })))).flat();
  };
}

/** Says what a build folder now holds. */
export function announce(outcome: Outcome, named: readonly string[], others: number, folder: string): void {
  for (const line of briefList(sortedDiagnostics(outcome), 'in report.json')) tell(line);
  print(summaryOf(outcome));
  const more = others > 0 ? ` and ${counted(others, 'more file')}` : '';
  print(`Wrote ${[...STANDARD_FILES, ...named].join(', ')}${more} to ${folder}`);
}

/** Writes the build folder of a whole world. The map becomes a picture on another thread while the tiles are encoded. */
export async function writeBuild(made: BuiltWorld, flags: BuildFlags, threads?: BuildThreads): Promise<void> {
  const built = { ...made, diagnostics: withExportWarnings(made.diagnostics, made.world, flags) };
  const startMs = performance.now();
  const engineLanes = flags.engine && [exportEngineLanes(built, flags.engine)];
  const placed = { markers: placeMarkers(built), places: litPlacesOf(built) };
  const named = requestedFiles(built, { ...placed, lanes: built.lanes }, engineLanes, flags);
  const engineFiles =
    flags.engine === 'godot' ? await (await import('./godot-scene.ts')).sceneOfWhole(built, flags, placed) : undefined;
  progress('packing world.glb, and drawing the map');
  const encoder = threads && encoderOn(threads, built, flags);
  const [png, { world, beside }] = await Promise.all([
    mapPng(drawMap(built)),
    glbFiles(built, flags, shippedTextures(), encoder),
  ]);
  const outcome = outcomeOf({ ...built, timingsMs: { ...built.timingsMs, export: performance.now() - startMs } });
  const report = (digests: object) => reportText(outcome, digests);
  progress('writing');
  const main = { 'world.glb': world, 'lanes.json': lanesPieces(built), 'map.png': png };
  await writeBuildFolder(flags.out, { main, extras: new Map([...named, ...beside]), report, engineFiles }, flags.force);
  announce(outcome, [...named.keys()], beside.size, flags.out);
}
