import { boxOfBoxes } from '../../core/geometry/loops.ts';
import { polylineLength } from '../../core/geometry/polyline.ts';
import { bearing, DEG, distance, length2, planOf } from '../../core/geometry/vector.ts';
import { damaged, InputError } from '../../core/input/input-error.ts';
import type { Placement } from '../../runtime/motion/placement.ts';
import { type BuildHead, DETAILS_VERSION, unpackLines, WORLD_DETAILS } from '../../world/built/details.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import type { SplitTile } from '../../world/built/manifest.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Places } from '../../world/markers/addresses.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';
import { fetchFrom, opened, parsed, type ReadBuildFile } from './build-files.ts';
import { BuildTiles, graphOf } from './build-tiles.ts';
import { ChunkStream, type StreamOptions } from './chunk-stream.ts';

/** How much of a build is loaded, and where. */
export interface LoadOptions extends StreamOptions {
  /** Where to begin, in place of the world's own start. */
  start?: Placement;
  /** With `false`, a split build's whole `lanes.json` is not read. `graph` is then empty, and there are no people. */
  wholeGraph?: boolean;
}

/** A build folder, ready to be driven round its start. */
export interface LoadedBuild extends Pick<World, 'name' | 'credit' | 'geo'> {
  /** Its tiles round a place that you move: meshes, props, ground queries, and lanes for traffic. */
  stream: ChunkStream;
  /** All its lanes and walks, for `Gps` and `Minimap`. */
  graph: LaneGraph;
  places: Places;
  markers: readonly PlacedMarker[];
  /** Its first `spawn` marker, or else a long street in its busiest part. */
  start: Placement;
  /** Whether all of it is loaded and stays so, as a small world is. */
  isAllLoaded: boolean;
}

const SOLID_M = 400;
const REACH_M = 1500;
/** A world that is no wider than this is loaded at once, and seen to this distance beyond itself. */
const SMALL_M = 2500;
const START_WITHIN_M = 250;

function detailsOf(bytes: Uint8Array): [BuildHead<PlacedMarker>, string[]] {
  const [first, ...lines] = unpackLines(bytes);
  const head = JSON.parse(first);
  if (head.version !== DETAILS_VERSION) {
    const cause = `It has version ${JSON.stringify(head.version)}, and this release reads ${DETAILS_VERSION}.`;
    throw new InputError({ cause, cure: 'Update Roadloom, or build again with this release.' });
  }
  const isSound = ({ x, z, sizeM, min, max }: SplitTile) => [x, z, sizeM, ...min, ...max].every(Number.isFinite);
  if (!head.tiles.every(isSound)) throw damaged('It');
  return [head, lines];
}

function placesOf(bytes: Uint8Array): Places {
  const { buildings, parking } = parsed(bytes);
  const inRadians = ({ headingDeg, ...entry }: { headingDeg: number }) => ({ ...entry, headingRad: headingDeg * DEG });
  return { buildings: buildings.map(inRadians), parking: parking.map(inRadians) };
}

export function startOf(
  { markers, tiles }: Pick<BuildHead<PlacedMarker>, 'markers' | 'tiles'>,
  lanes: readonly Lane[],
): Placement {
  const spawn = markers.find(({ kind }) => kind === 'spawn');
  if (spawn) return { x: spawn.x, y: spawn.y, z: spawn.z, headingRad: spawn.headingRad };
  const densityOf = ({ triangles, sizeM }: SplitTile) => triangles / sizeM ** 2;
  const [centre = { x: 0, z: 0 }] = tiles.toSorted((a, b) => densityOf(b) - densityOf(a));
  const scoreOf = ({ points, access, road, next }: Lane) =>
    Math.min(START_WITHIN_M, polylineLength(points.map(planOf))) *
      Number(!access && road !== undefined && next.length > 0) -
    Math.max(0, distance(centre, planOf(points[0])) - START_WITHIN_M);
  const [best] = lanes.map((lane) => ({ lane, score: scoreOf(lane) })).sort((a, b) => b.score - a.score);
  if (!best) return { x: centre.x, z: centre.z };
  const { points } = best.lane;
  const [a, b] = points.slice(Math.floor((points.length - 1) / 2));
  return {
    x: (a[0] + b[0]) / 2,
    y: (a[1] + b[1]) / 2,
    z: (a[2] + b[2]) / 2,
    headingRad: bearing(planOf(a), planOf(b)),
  };
}

/**
 * Loads what `roadloom build` wrote, whole or split, compressed or not, from the address of the folder or through a
 * function. It needs none of the builder, and rejects with an `InputError`.
 *
 * @example
 * import { exportGlbFiles, exportLanes, exportPlaces } from 'roadloom/gltf';
 * import { loadBuild } from 'roadloom/query';
 * const files = await exportGlbFiles(built, { textures: 'none' });
 * files.set('lanes.json', new TextEncoder().encode(exportLanes(built)));
 * files.set('places.json', new TextEncoder().encode(exportPlaces(built)));
 * // In a page: await loadBuild('town/')
 * const { stream, places } = await loadBuild(async (name) => files.get(name) ?? new Uint8Array());
 * console.log(stream.chunks.length, places.buildings.length);
 */
export async function loadBuild(folder: string | URL | ReadBuildFile, options: LoadOptions = {}): Promise<LoadedBuild> {
  const read = typeof folder === 'function' ? folder : fetchFrom(folder);
  const [head, lines] = await opened(read, WORLD_DETAILS, detailsOf);
  const { name, credit, geo, driveOn, markers } = head;
  const [graph, places] = await Promise.all([
    lines.length > 0 || options.wholeGraph !== false
      ? opened(read, 'lanes.json', graphOf)
      : { driveOn, lanes: [], junctions: [] },
    head.hasPlaces ? opened(read, 'places.json', placesOf) : { buildings: [], parking: [] },
  ]);
  const tiles = new BuildTiles(read, head, lines, graph);
  const { minX, minZ, maxX, maxZ } = boxOfBoxes(tiles.places.map(({ box }) => box));
  const isAllLoaded = options.reachM === undefined && length2(maxX - minX, maxZ - minZ) <= SMALL_M;
  const { reachM = isAllLoaded ? SMALL_M + REACH_M : Math.max(options.solidM ?? 0, REACH_M) } = options;
  const { solidM = isAllLoaded ? reachM : Math.min(reachM, SOLID_M) } = options;
  const stream = new ChunkStream(tiles.load.bind(tiles), { solidM, reachM }, tiles);
  const start = options.start ?? startOf(head, graph.lanes);
  stream.follow(start);
  await stream.ready(isAllLoaded ? reachM : solidM);
  return { name, credit, geo, stream, graph, places, markers, start, isAllLoaded };
}
