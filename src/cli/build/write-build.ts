import { heightmapFor } from '../../export/gltf/engines/heightmap.ts';
import { exportEngineLanes } from '../../export/gltf/engines/lanes.ts';
import { glbFiles } from '../../export/gltf/glb-files.ts';
import { lanesPieces, markerFiles, reportText, sortedDiagnostics } from '../../export/gltf/json-files.ts';
import { drawMap } from '../../export/map/draw-map.ts';
import { exportOpenDrive, openDriveWarnings } from '../../export/opendrive/export-opendrive.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { type Build, STANDARD_FILES, writeBuildFolder } from '../io/build-folder.ts';
import { mapPng } from '../io/map-png.ts';
import { print, progress, tell } from '../io/messages.ts';
import { shippedTextures } from '../shipped-textures.ts';
import { briefList, counted, summaryOf } from '../summary.ts';
import { type BuildFlags, heightmapOptionsOf } from './flags.ts';

async function extraFiles(built: BuiltWorld, flags: BuildFlags): Promise<Build['extras']> {
  const { engine, heightmap } = flags;
  const files = new Map(markerFiles(built));
  if (engine) files.set(`lanes.${engine}.json`, new TextEncoder().encode(exportEngineLanes(built, engine)));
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

/** Writes the build folder, and says what it holds. */
export async function writeBuild(made: BuiltWorld, flags: BuildFlags): Promise<void> {
  const built = flags.opendrive
    ? { ...made, diagnostics: [...made.diagnostics, ...openDriveWarnings(made.world)] }
    : made;
  const startMs = performance.now();
  const named = await extraFiles(built, flags);
  progress('drawing the map');
  const drawing = mapPng(drawMap(built));
  progress('packing world.glb');
  const [{ world, beside }, png] = await Promise.all([glbFiles(built, flags, shippedTextures()), drawing]);
  const extras = new Map([...named, ...beside]);
  const timingsMs = { ...built.timingsMs, export: performance.now() - startMs };
  const report = (digests: object) => reportText({ ...built, timingsMs }, digests);
  progress('writing');
  const main = { 'world.glb': world, 'lanes.json': lanesPieces(built), 'map.png': png };
  await writeBuildFolder(flags.out, { main, extras, report }, flags.force);

  for (const line of briefList(sortedDiagnostics(built), 'in report.json')) tell(line);
  print(summaryOf(built));
  const more = beside.size > 0 ? ` and ${counted(beside.size, 'more file')}` : '';
  print(`Wrote ${[...STANDARD_FILES, ...named.keys()].join(', ')}${more} to ${flags.out}`);
}
