/**
 * The glTF exporter. It takes a built world and options, and gives `world.glb` and the files that go beside it.
 *
 * 1. Deal the triangles and props out to square tiles, and batch each tile's by surface and material.
 * 2. Round the corners so that float32 opens no crack between tiles, and pack the vertices.
 * 3. Write each batch with its collider, and on request levels of detail and meshopt compression.
 * 4. Write each prop's model once, with its copies as instances, and then the markers.
 * 5. Fit the names to an engine's importer, if one is named.
 */

import { groupBy } from '../../core/collections/group-by.ts';
import { joined } from '../../core/input/bytes.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';
import { Compressor } from './compressor.ts';
import { ENGINES } from './engines/engines.ts';
import { fitNames } from './engines/names.ts';
import { GlbWriter } from './glb-writer.ts';
import { Simplifier } from './lod.ts';
import { MaterialTable } from './materials.ts';
import { checkGlbOptions, type GlbFilesOptions, LAYERS } from './options.ts';
import { Pictures, type StoredTextures } from './pictures.ts';
import type { Output } from './primitives.ts';
import { addProps } from './props.ts';
import { addSurfaces, batchesOf, type SurfaceBatch } from './surfaces.ts';
import { inFours, tileKeyAt, tileOf } from './tiles.ts';
import { addWeldedRoad } from './welded-road.ts';

/** An empty node for each marker, facing -Z, all under one parent. Returns that parent, if there are any. */
function addMarkers(glb: GlbWriter, built: BuiltWorld): number[] {
  const children = placeMarkers(built).map(({ id, x, y, z, headingRad, ...marker }) =>
    glb.add('nodes', {
      name: id,
      translation: [x, y, z],
      rotation: [0, Math.sin(-headingRad / 2), 0, Math.cos(headingRad / 2)],
      extras: { marker },
    }),
  );
  return children.length > 0 ? [glb.add('nodes', { name: 'markers', children })] : [];
}

/** What stands on some tiles. */
interface Contents {
  batches: SurfaceBatch[];
  props: PropBatch[];
}

/** What the files of one export share. */
interface GlbExport {
  built: BuiltWorld;
  options: GlbFilesOptions;
  pictures: Pictures;
  tools: Omit<Output, 'glb' | 'materials'>;
}

async function jobOf(built: BuiltWorld, options: GlbFilesOptions, stored?: StoredTextures): Promise<GlbExport> {
  const { engine, compress, lod, split, textures = split ? 'files' : 'inside' } = options;
  const tools = {
    // Once the data is small, the JSON of each mesh is a fifth of a city's file. Larger tiles have fewer meshes.
    grouping: compress && !split ? inFours : (key: number) => key,
    engine: engine && ENGINES[engine],
    writesTangents: options.tangents ?? engine !== undefined,
    compressor: compress ? await Compressor.load() : undefined,
    simplifier: lod ? await Simplifier.load() : undefined,
  };
  return { built, options, pictures: new Pictures(textures, stored), tools };
}

function contentsOf({ built: { parts, props }, options: { layers = LAYERS }, tools }: GlbExport): Contents {
  const wanted = parts.filter(({ surface }) => layers.includes(surface));
  const batches = batchesOf(wanted, tools.grouping);
  return { batches, props: layers.includes('prop') ? props : [] };
}

function byTile({ batches, props }: Contents): [tileKey: number, Contents][] {
  const tiles = new Map<number, Contents>();
  for (const [key, own] of groupBy(batches, ({ tileKey }) => tileKey)) tiles.set(key, { batches: own, props: [] });
  for (const batch of props) {
    for (const [key, instances] of groupBy(batch.instances, ({ at }) => tileKeyAt(at[0], at[2]))) {
      const contents = tiles.get(key) ?? { batches: [], props: [] };
      contents.props.push({ ...batch, instances });
      tiles.set(key, contents);
    }
  }
  return [...tiles].sort(([a], [b]) => a - b);
}

function addTile(glb: GlbWriter, key: number, more: { children: number[] } | { extras: { file: string } }): number {
  const { name, x, z } = tileOf(key);
  return glb.add('nodes', { name, translation: [x, 0, z], ...more });
}

async function addTiles(
  output: Output,
  { batches, props }: Contents,
  { built, options }: GlbExport,
): Promise<number[]> {
  const children = [
    ...addSurfaces(output, batches, options.weldRoad === true),
    ...(await addProps(output, props, built.world)),
  ];
  const tiles = [...groupBy(children, ([key]) => key)].sort(([a], [b]) => a - b);
  return tiles.map(([key, inside]) => addTile(output.glb, key, { children: inside.map(([, node]) => node) }));
}

async function writeGlb(job: GlbExport, name: string, addRoots: (output: Output) => Promise<number[]>) {
  const { built, pictures, tools } = job;
  const glb = new GlbWriter();
  const roots = await addRoots({ glb, materials: new MaterialTable(glb, built, pictures), ...tools });
  tools.compressor?.finish(glb);
  if (tools.engine) fitNames(glb, tools.engine);
  const { geo, credit } = built.world;
  return glb.finish({ name, nodes: roots.length > 0 ? roots : undefined, extras: geo && { geo } }, credit);
}

/** `world.glb`, as pieces to be written one after another, and the tiles and textures that go beside it. */
export async function glbFiles(built: BuiltWorld, options: GlbFilesOptions = {}, stored?: StoredTextures) {
  checkGlbOptions(options);
  const job = await jobOf(built, options, stored);
  const contents = contentsOf(job);
  const tiles = options.split ? byTile(contents) : [];
  const fileOf = (key: number) => `${tileOf(key).name}.glb`;
  const beside = new Map<string, Uint8Array>();
  for (const [key, own] of tiles) {
    beside.set(fileOf(key), joined(await writeGlb(job, tileOf(key).name, (output) => addTiles(output, own, job))));
  }
  const world = await writeGlb(job, built.world.name ?? 'world', async (output) => [
    ...(options.split
      ? tiles.map(([key]) => addTile(output.glb, key, { extras: { file: fileOf(key) } }))
      : await addTiles(output, contents, job)),
    ...(options.weldRoad ? addWeldedRoad(output, built.parts) : []),
    ...addMarkers(output.glb, built),
  ]);
  return { world, beside: new Map([...beside, ...job.pictures.files]) };
}
