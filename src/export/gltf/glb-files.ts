/**
 * The glTF exporter. It takes a built world and options, and gives `world.glb` and the files that go beside it.
 *
 * 1. Deal the triangles and props out to square tiles, which grow where they hold little (`deal-tiles.ts`).
 * 2. Encode each tile: batch it by surface and material, round the corners so that float32 opens no crack between tiles,
 *    and write each batch with its collider, and on request levels of detail and meshopt compression.
 * 3. Splice the tiles into one file, or give each a file of its own (`split-files.ts`).
 * 4. Write each prop's model once, with its copies as instances, and then the markers.
 * 5. Fit the names to an engine's importer, if one is named.
 */

import type { BuiltWorld } from '../../world/built/built-world.ts';
import { WHOLE_GLB, WORLD_DETAILS } from '../../world/built/details.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';
import { coarseStepsOf } from './corner-rounding.ts';
import { dealToTiles } from './deal-tiles.ts';
import { GlbExporter, type TileSurfaces } from './glb-exporter.ts';
import type { GlbFragment } from './glb-fragment.ts';
import type { GlbFilesOptions } from './options.ts';
import type { StoredTextures } from './pictures.ts';
import { indexFiles, listingOf, tileFiles, worldDetails } from './split-files.ts';

/** Encodes tiles on other threads, as `GlbExporter.encode` does. */
export type TileEncoder = (tiles: TileSurfaces[]) => Promise<GlbFragment[]>;

/** `world.glb`, as pieces to be written one after another, and the files that go beside it. */
export async function glbFiles(
  built: BuiltWorld,
  options: GlbFilesOptions = {},
  stored?: StoredTextures,
  encoder?: TileEncoder,
): Promise<{ world: Uint8Array[]; beside: Map<string, Uint8Array> }> {
  const exporter = await GlbExporter.load(built, options, stored);
  const parts = exporter.inLayers(built.parts);
  const coarse = coarseStepsOf(parts);
  const tiles = dealToTiles({ parts, props: exporter.hasProps ? built.props : [] });
  const wide = { markers: placeMarkers(built), parts, hasPlaces: built.buildings.length + built.parking.length > 0 };
  if (options.split) {
    const { files, listed } = await tileFiles(exporter, tiles, coarse, built);
    const { world, beside } = await indexFiles(exporter, listed, wide);
    return { world, beside: new Map([...files, ...beside, ...exporter.pictures.files]) };
  }
  const surfaces = tiles.map(({ tile, pieces }) => ({ tile, pieces, coarse }));
  const encoded = (await encoder?.(surfaces)) ?? surfaces.map((own) => exporter.encode(own));
  const world = await exporter.worldFile(wide, (output) => exporter.addTiles(output, tiles, encoded));
  const listed = tiles.map((contents) => listingOf(contents, WHOLE_GLB, 0));
  const details = worldDetails(
    built,
    listed,
    wide,
    encoded.map((own) => own.details),
  );
  return { world, beside: new Map([[WORLD_DETAILS, details], ...exporter.pictures.files]) };
}
