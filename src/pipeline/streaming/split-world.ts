import { once } from '../../core/collections/memoized.ts';
import { boxesMeet } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { damaged, InputError } from '../../core/input/input-error.ts';
import { plainName } from '../../export/gltf/engines/names.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { SplitManifest, SplitTile } from '../../world/built/manifest.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Chunk, Lod } from '../endless/chunk.ts';
import type { Urgency } from '../endless/chunk-maker.ts';
import { type ChunkPlace, chunkAt } from '../endless/grid.ts';
import { ChunkStream, type StreamOptions } from './chunk-stream.ts';
import type { GlbFile } from './glb-file.ts';
import { Turns } from './turns.ts';

/** Gives the bytes of a file of the build folder, by its name. */
export type ReadBuildFile = (name: string, signal?: AbortSignal) => Promise<Uint8Array>;

const MANIFEST = 'manifest.json';
const KNOWN_VERSION = 1;
const TILES_AT_ONCE = 4;
const SERVER_ERROR = 500;
const PAUSES_MS = [250, 1500];
const PICTURE_KEYS = ['colorFile', 'normalFile', 'ormFile'] as const;
const CURE = 'Give the folder that `roadloom build --split` wrote, with all its files.';

type TilePlace = Required<ChunkPlace> & { tile: SplitTile };

/** A network or a server may fail for a moment, so it is asked again after each of these pauses. */
async function fetchPatiently(url: string, signal?: AbortSignal, [pauseMs, ...later] = PAUSES_MS): Promise<Uint8Array> {
  let isFinal = false;
  try {
    const response = await fetch(url, { signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    isFinal = response.status < SERVER_ERROR;
    throw new Error(`${response.url} answers ${response.status}`);
  } catch (error) {
    if (isFinal || signal?.aborted || pauseMs === undefined) throw error;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    return fetchPatiently(url, signal, later);
  }
}

function fetchFrom(folder: string | URL): ReadBuildFile {
  const start = String(folder).replace(/([^/])$/, '$1/');
  return (name, signal) => fetchPatiently(start + encodeURIComponent(name), signal);
}

/** Reads a file and makes something of it. Whatever goes wrong is said of that file. */
async function opened<Made>(
  read: ReadBuildFile,
  name: string,
  make: (bytes: Uint8Array) => Made,
  signal?: AbortSignal,
) {
  const bytes = await read(name, signal).catch((error: Error) => {
    throw signal?.aborted ? error : new InputError({ cause: `It cannot be read: ${error.message}.`, cure: CURE }, name);
  });
  try {
    return await make(bytes);
  } catch (error) {
    if (signal?.aborted || (error instanceof InputError && error.file)) throw error;
    throw new InputError((error instanceof InputError ? error : damaged('It')).faults, name);
  }
}

const parsed = (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes));

function manifestOf(bytes: Uint8Array): SplitManifest {
  const isJson = new TextDecoder().decode(bytes.subarray(0, 16)).trimStart().startsWith('{');
  const manifest = isJson ? parsed(bytes) : {};
  if (!Array.isArray(manifest.tiles)) throw new InputError({ cause: 'It lists no tiles.', cure: CURE });
  if (manifest.version !== KNOWN_VERSION) {
    const cause = `It has version ${JSON.stringify(manifest.version)}, and this release reads ${KNOWN_VERSION}.`;
    throw new InputError({ cause, cure: 'Update Roadloom, or build again with this release.' });
  }
  if (!manifest.tiles.map(placeOf).every(({ box }: TilePlace) => Object.values(box).every(Number.isFinite)))
    throw damaged('It');
  return manifest;
}

function placeOf(tile: SplitTile): TilePlace {
  const { x, z, sizeM, min, max } = tile;
  const half = sizeM / 2;
  const [minX, maxX] = [Math.min(x - half, min[0]), Math.max(x + half, max[0])];
  const [minZ, maxZ] = [Math.min(z - half, min[2]), Math.max(z + half, max[2])];
  return { ...chunkAt(x - half, z - half), box: { minX, minZ, maxX, maxZ }, tile };
}

/**
 * A folder from `roadloom build --split`, whose tiles are streamed as the chunks of an endless world are. It needs none
 * of the builder.
 *
 * @example
 * import { exportGlbFiles } from 'roadloom/gltf';
 * import { SplitWorld } from 'roadloom/query';
 * const files = await exportGlbFiles(built, { split: true, textures: 'none' });
 * // In a page: await SplitWorld.open('town/')
 * const split = await SplitWorld.open(async (name) => files.get(name) ?? new Uint8Array());
 * const stream = split.stream();
 * stream.follow(split.start);
 * await stream.ready();
 */
export class SplitWorld {
  /** What `manifest.json` holds. */
  readonly manifest: SplitManifest;
  readonly #read: ReadBuildFile;
  readonly #places: TilePlace[];
  readonly #turns = new Turns(TILES_AT_ONCE);
  readonly #looks: { world: World; files: Map<string, Uint8Array> };
  // Loaded on demand, since it holds the built-in models and materials.
  readonly #tools = once(async () => {
    const [{ GlbFile }, { TileReader }] = await Promise.all([import('./glb-file.ts'), import('./tile-glb.ts')]);
    return { GlbFile, reader: new TileReader(this.#looks.world, this.#looks.files) };
  });

  /** Reads the manifest, from the address of the folder or through a function. It rejects with an `InputError`. */
  static async open(folder: string | URL | ReadBuildFile): Promise<SplitWorld> {
    const read = typeof folder === 'function' ? folder : fetchFrom(folder);
    return new SplitWorld(await opened(read, MANIFEST, manifestOf), read);
  }

  private constructor(manifest: SplitManifest, read: ReadBuildFile) {
    const { materials, paint } = structuredClone({ materials: manifest.materials, paint: manifest.paint });
    this.manifest = manifest;
    this.#read = read;
    this.#places = manifest.tiles.map(placeOf);
    this.#looks = { world: { ...EMPTY_WORLD, materials, paint, climate: manifest.climate }, files: new Map() };
  }

  /** A place to begin: the middle of the densest tile that has lanes. */
  get start(): Point {
    const densityOf = ({ triangles, sizeM, lanes }: SplitTile) => (lanes ? triangles / sizeM ** 2 : -1);
    const [{ x, z } = { x: 0, z: 0 }] = this.manifest.tiles.toSorted((a, b) => densityOf(b) - densityOf(a));
    return { x, z };
  }

  /** Keeps the tiles round a place that you move, each as one chunk. */
  stream(options?: StreamOptions): ChunkStream {
    return new ChunkStream(
      (place, lod, urgency, before) => this.#load(place as TilePlace, lod, urgency, before),
      options,
      {
        looks: this.#looks,
        placesIn: (box) => this.#places.filter((place) => boxesMeet(place.box, box)),
      },
    );
  }

  /** A tile has one set of meshes, which a scene coarsens as it needs to. So only its lanes come and go with `lod`. */
  #load({ column, row, box, tile }: TilePlace, lod: Lod, urgency: Urgency, before?: Chunk): Promise<Chunk> {
    const { signal } = urgency;
    const graphOf = (bytes: Uint8Array): LaneGraph => {
      const graph = parsed(bytes);
      if (!Array.isArray(graph.lanes) || !Array.isArray(graph.junctions)) throw damaged('It');
      return graph;
    };
    return this.#turns.take(urgency, async () => {
      const [{ parts, props }, { lanes, junctions }] = await Promise.all([
        before ?? opened(this.#read, tile.glb, (bytes) => this.#meshesOf(bytes, signal), signal),
        lod === 0 && tile.lanes ? opened(this.#read, tile.lanes, graphOf, signal) : { lanes: [], junctions: [] },
      ]);
      const { driveOn } = this.manifest;
      return { column, row, box, lod, parts, props, driveOn, lanes, junctions, approaches: [], diagnostics: [] };
    });
  }

  async #meshesOf(bytes: Uint8Array, signal?: AbortSignal) {
    const { GlbFile, reader } = await this.#tools();
    const file = await GlbFile.open(bytes);
    await this.#findPictures(file, signal);
    return reader.read(file);
  }

  /** Fetches the user's own pictures that a tile needs. A build without textures has none, and its materials do without. */
  async #findPictures({ json, views }: GlbFile, signal?: AbortSignal): Promise<void> {
    const { world, files } = this.#looks;
    const { reader } = await this.#tools();
    for (const { name } of json.materials ?? []) {
      const own = world.materials?.[reader.materialCalled(name)];
      for (const key of PICTURE_KEYS) {
        const file = own?.[key];
        if (!own || file === undefined || files.has(file)) continue;
        const image = json.images?.find(({ name }) => name === `file-${file}` || name === plainName(`file-${file}`));
        if (!image) delete own[key];
        else if (image.uri) files.set(file, await opened(this.#read, image.uri, (bytes) => bytes, signal));
        else files.set(file, views[image.bufferView ?? -1].slice());
      }
    }
  }
}
