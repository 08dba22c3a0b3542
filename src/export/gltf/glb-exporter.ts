import { flattened } from '../../core/collections/group-by.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { partsByBuilding } from '../../world/built/things.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';
import { Compressor } from './compressor.ts';
import { type CoarseSteps, CornerRounding } from './corner-rounding.ts';
import type { SizedTile, TileContents } from './deal-tiles.ts';
import { ENGINES } from './engines/engines.ts';
import { fitNames } from './engines/names.ts';
import { type GlbFragment, NamedMaterials, spliceFragment } from './glb-fragment.ts';
import { GlbWriter } from './glb-writer.ts';
import { Simplifier } from './lod.ts';
import { MaterialTable } from './materials.ts';
import { checkGlbOptions, type GlbFilesOptions, LAYERS } from './options.ts';
import { Pictures, type StoredTextures } from './pictures.ts';
import type { Output } from './primitives.ts';
import { addProps } from './props.ts';
import { addSurfaces } from './surfaces.ts';
import { VertexEncoder } from './vertex-encoder.ts';
import { addWeldedRoad } from './welded-road.ts';

/** All that an export reads of a world, beside what it has built. */
export interface GlbSource {
  world: Settings & Pick<World, 'name' | 'credit'>;
  files: WorldFiles;
}

/** The triangles of one tile, as plain data that any thread can encode. */
export interface TileSurfaces extends Pick<TileContents, 'tile' | 'pieces'> {
  coarse: CoarseSteps;
}

/** What `world.glb` holds beside its tiles. The road is welded from `parts`, if that is asked for. */
export interface WorldWide {
  markers: readonly PlacedMarker[];
  parts: readonly MeshPart[];
  hasPlaces: boolean;
}

type Tools = Omit<Output, 'glb' | 'materials'>;

/** An empty node for each marker, facing -Z, all under one parent. Returns that parent, if there are any. */
function addMarkers(glb: GlbWriter, markers: readonly PlacedMarker[]): number[] {
  const children = markers.map(({ id, x, y, z, headingRad, ...marker }) =>
    glb.add('nodes', {
      name: id,
      translation: [x, y, z],
      rotation: [0, Math.sin(-headingRad / 2), 0, Math.cos(headingRad / 2)],
      extras: { marker },
    }),
  );
  return children.length > 0 ? [glb.add('nodes', { name: 'markers', children })] : [];
}

export function addTile(glb: GlbWriter, tile: SizedTile, more: { children: number[] } | { file: string }): number {
  const { name, x, z, sizeM } = tile;
  const [children, file] = 'file' in more ? [undefined, more.file] : [more.children];
  return glb.add('nodes', { name, translation: [x, 0, z], children, extras: { sizeM, file } });
}

/** Writes the GLBs of one world, one after another. They share the files of their textures. */
export class GlbExporter {
  readonly source: GlbSource;
  readonly options: GlbFilesOptions;
  readonly pictures: Pictures;
  readonly #tools: Tools;

  static async load(source: GlbSource, options: GlbFilesOptions, stored?: StoredTextures): Promise<GlbExporter> {
    checkGlbOptions(options);
    const { engine, compress, lod } = options;
    const isQuantized = options.quantize !== false && (engine === undefined || ENGINES[engine].readsQuantized);
    const tools = {
      engine: engine && ENGINES[engine],
      writesTangents: options.tangents ?? engine !== undefined,
      encoder: compress ? await Compressor.load() : new VertexEncoder(isQuantized),
      simplifier: lod ? await Simplifier.load() : undefined,
    };
    return new GlbExporter(source, options, new Pictures(options, stored), tools);
  }

  private constructor(source: GlbSource, options: GlbFilesOptions, pictures: Pictures, tools: Tools) {
    this.source = source;
    this.options = options;
    this.pictures = pictures;
    this.#tools = tools;
  }

  /** Those of the parts that lie in the layers that are asked for. */
  inLayers(parts: readonly MeshPart[]): MeshPart[] {
    const { layers = LAYERS } = this.options;
    const wanted = parts.filter(({ surface }) => layers.includes(surface));
    return this.options.separateBuildings ? flattened(wanted, partsByBuilding) : wanted;
  }

  get hasProps(): boolean {
    return this.options.layers?.includes('prop') ?? true;
  }

  /** Most of the work of an export. Its bytes depend on nothing but the tile. */
  encode({ tile, pieces, coarse }: TileSurfaces): GlbFragment {
    const [glb, materials] = [new GlbWriter(), new NamedMaterials(this.source)];
    const space = { origin: tile, grid: new CornerRounding(coarse) };
    const { roots, details } = addSurfaces(
      { glb, materials, ...this.#tools },
      pieces,
      space,
      this.options.weldRoad === true,
    );
    this.#tools.encoder.finish(glb);
    return { roots, details: JSON.stringify(details), materials: materials.names, ...glb.contents };
  }

  /** Adds a node for each tile, over its encoded surfaces and its props. */
  async addTiles(output: Output, tiles: readonly TileContents[], encoded: readonly GlbFragment[]): Promise<number[]> {
    const surfaces = encoded.map((fragment) => spliceFragment(output, fragment));
    const props = await addProps(output, tiles, this.source.world);
    return tiles.map(({ tile }, i) => addTile(output.glb, tile, { children: [...surfaces[i], ...props[i]] }));
  }

  /** A file, as pieces to be written one after another. */
  async file(name: string, addRoots: (output: Output) => Promise<number[]>): Promise<Uint8Array[]> {
    const { encoder, engine } = this.#tools;
    const glb = new GlbWriter();
    const materials = new MaterialTable(glb, this.source, this.pictures);
    const roots = await addRoots({ glb, materials, ...this.#tools });
    await materials.finish();
    encoder.finish(glb);
    if (engine) fitNames(glb, engine);
    const { geo, credit } = this.source.world;
    return glb.finish({ name, nodes: roots.length > 0 ? roots : undefined, extras: geo && { geo } }, credit);
  }

  worldFile({ markers, parts }: WorldWide, addTiles: (output: Output) => Promise<number[]> | number[]) {
    return this.file(this.source.world.name ?? 'world', async (output) => [
      ...(await addTiles(output)),
      ...(this.options.weldRoad ? addWeldedRoad(output, parts) : []),
      ...addMarkers(output.glb, markers),
    ]);
  }
}
