/**
 * The files of a build folder: `world.glb`, `lanes.json` and `report.json`, plain or fitted to an engine. It also unpacks
 * compressed models.
 *
 * @module roadloom/gltf
 */
export type { EngineName } from './export/gltf/engines/engines.ts';
export { exportEngineLanes } from './export/gltf/engines/lanes.ts';
export { exportGlb, exportGlbFiles } from './export/gltf/export-glb.ts';
export { type ExportedPiece, exportPiece } from './export/gltf/export-piece.ts';
export { exportLanes, exportMarkers, exportPlaces, exportReport } from './export/gltf/json-files.ts';
export type { GlbFilesOptions, GlbOptions } from './export/gltf/options.ts';
export { exportRacing } from './export/racing/racing-file.ts';
export { type UnpackOptions, unpackModels } from './import/models/unpack-models.ts';
