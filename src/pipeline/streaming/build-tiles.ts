import { groupBy } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import { type Box, boxesMeet } from '../../core/geometry/loops.ts';
import { damaged } from '../../core/input/input-error.ts';
import { plainName } from '../../export/gltf/engines/names.ts';
import { detailsFileOf, unpackLines, WHOLE_GLB } from '../../world/built/details.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { SplitManifest, SplitTile } from '../../world/built/manifest.ts';
import type { Walk } from '../../world/built/walks.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Chunk, Lod } from '../endless/chunk.ts';
import type { Urgency } from '../endless/chunk-maker.ts';
import { type ChunkPlace, chunkAt, chunkName, chunksIn } from '../endless/grid.ts';
import { blamed, opened, parsed, type ReadBuildFile } from './build-files.ts';
import type { ChunkedLand } from './chunk-stream.ts';
import type { GlbFile } from './glb-file.ts';
import { Turns } from './turns.ts';

const TILES_AT_ONCE = 4;
const PICTURE_KEYS = ['colorFile', 'normalFile', 'ormFile'] as const;

type TilePlace = Required<ChunkPlace> & { tile: SplitTile; index: number };

function placeOf(tile: SplitTile, index: number): TilePlace {
  const { x, z, sizeM, min, max } = tile;
  const half = sizeM / 2;
  const [minX, maxX] = [Math.min(x - half, min[0]), Math.max(x + half, max[0])];
  const [minZ, maxZ] = [Math.min(z - half, min[2]), Math.max(z + half, max[2])];
  return { ...chunkAt(x - half, z - half), box: { minX, minZ, maxX, maxZ }, tile, index };
}

export function graphOf(bytes: Uint8Array): LaneGraph {
  const { driveOn, lanes, junctions, walks } = parsed(bytes);
  if (!Array.isArray(lanes) || !Array.isArray(junctions)) throw damaged('It');
  return { driveOn, lanes, junctions, walks };
}

/** The tiles of a build, as the chunks of a stream. Those of a whole build are decoded from its one GLB when they are wanted. */
export class BuildTiles implements ChunkedLand {
  readonly looks: { world: World; files: Map<string, Uint8Array> };
  readonly places: TilePlace[];
  /** A whole build keeps all its lanes, so that traffic never has to change its graph. */
  readonly lanes: LaneGraph | undefined;
  readonly #read: ReadBuildFile;
  readonly #graph: LaneGraph;
  readonly #lines: readonly string[];
  readonly #turns = new Turns(TILES_AT_ONCE);
  // Loaded on demand, since it holds the built-in models and materials.
  readonly #tools = once(async () => {
    const [{ GlbFile }, { TileReader }] = await Promise.all([import('./glb-file.ts'), import('./tile-glb.ts')]);
    return { GlbFile, reader: new TileReader(this.looks.world, this.looks.files) };
  });
  readonly #whole = once(() => opened(this.#read, WHOLE_GLB, (bytes) => this.#open(bytes)));
  readonly #walksByChunk = once(() =>
    groupBy(this.#graph.walks ?? [], ({ points: [[x, , z]] }) => chunkName(chunkAt(x, z))),
  );

  /** `lines` has the details of each tile of a whole build. */
  constructor(
    read: ReadBuildFile,
    { materials, paint, climate, tiles }: SplitManifest,
    lines: string[],
    graph: LaneGraph,
  ) {
    [this.#read, this.#lines, this.#graph, this.places] = [read, lines, graph, tiles.map(placeOf)];
    this.looks = { world: { ...EMPTY_WORLD, materials, paint, climate }, files: new Map() };
    this.lanes = lines.length > 0 ? graph : undefined;
  }

  placesIn(box: Box): ChunkPlace[] {
    return this.places.filter((place) => boxesMeet(place.box, box));
  }

  /** A tile has one set of meshes, which a scene coarsens as it needs to. So only its lanes come and go with `lod`. */
  load(place: ChunkPlace, lod: Lod, urgency: Urgency, before?: Chunk): Promise<Chunk> {
    const [{ column, row, box, tile, index }, { signal }] = [place as TilePlace, urgency];
    return this.#turns.take(urgency, async () => {
      const [{ parts, props }, { lanes, junctions }] = await Promise.all([
        before ?? this.#meshesOf(tile, index, signal),
        lod === 0 && tile.lanes ? opened(this.#read, tile.lanes, graphOf, signal) : { lanes: [], junctions: [] },
      ]);
      const [{ driveOn }, walks] = [this.#graph, lod === 0 && !this.lanes ? this.#walksIn(tile) : undefined];
      return { column, row, box, lod, parts, props, driveOn, lanes, junctions, walks, approaches: [], diagnostics: [] };
    });
  }

  #walksIn({ x, z, sizeM }: SplitTile): Walk[] {
    const half = sizeM / 2 - 1;
    const chunks = chunksIn({ minX: x - half, minZ: z - half, maxX: x + half, maxZ: z + half });
    return chunks.flatMap((chunk) => this.#walksByChunk().get(chunkName(chunk)) ?? []);
  }

  async #meshesOf(tile: SplitTile, index: number, signal?: AbortSignal) {
    const { reader } = await this.#tools();
    if (this.lanes) {
      const file = await this.#whole();
      return blamed(WHOLE_GLB, () => reader.read(file, JSON.parse(this.#lines[index]), index));
    }
    const details = await opened(
      this.#read,
      detailsFileOf(tile.name),
      (bytes) => JSON.parse(unpackLines(bytes)[0]),
      signal,
    );
    return opened(
      this.#read,
      tile.glb,
      async (bytes) => reader.read(await this.#open(bytes, signal), details, 0),
      signal,
    );
  }

  /** It also fetches the user's own pictures. A build without textures has none, and its materials do without. */
  async #open(bytes: Uint8Array, signal?: AbortSignal): Promise<GlbFile> {
    const { GlbFile, reader } = await this.#tools();
    const [glb, { world, files }] = [await GlbFile.open(bytes), this.looks];
    for (const { name } of glb.json.materials ?? []) {
      const own = world.materials?.[reader.materialCalled(name)];
      for (const key of PICTURE_KEYS) {
        const file = own?.[key];
        if (!own || file === undefined || files.has(file)) continue;
        const image = glb.json.images?.find(
          ({ name }) => name === `file-${file}` || name === plainName(`file-${file}`),
        );
        if (!image) delete own[key];
        else if (image.uri) files.set(file, await opened(this.#read, image.uri, (picture) => picture, signal));
        else files.set(file, glb.view(image.bufferView ?? -1).slice());
      }
    }
    return glb;
  }
}
