// The files of a split build: a GLB and the lanes of each tile, and the index of them all.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { joined } from '../../core/input/bytes.ts';
import { withModelMaterials } from '../../scenery/materials/model-materials.ts';
import { type BuildHead, DETAILS_VERSION, detailsFileOf, packLines, WORLD_DETAILS } from '../../world/built/details.ts';
import { modelTriangles } from '../../world/built/glb-scene.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import type { SplitManifest, SplitTile } from '../../world/built/manifest.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';
import type { CoarseSteps } from './corner-rounding.ts';
import { inTileOrder, squareOf, type TileContents } from './deal-tiles.ts';
import { addTile, type GlbExporter, type GlbSource, type WorldWide } from './glb-exporter.ts';
import { jsonLines, lanesPieces } from './json-files.ts';
import { tilesetText } from './tileset.ts';

const MANIFEST_VERSION = 1;

const textFile = (pieces: Iterable<string>) => new TextEncoder().encode([...pieces].join(''));
const planBox = (points: readonly Vec3[]) => boxOf(points.map(planOf));
const boxOfLane = weaklyMemoized(({ points }: Lane) => planBox(points));

/** Finds the lanes that touch a square, with those beside them and whole junctions, and the lanes that enter those. */
function laneFinder({ driveOn, lanes, junctions }: LaneGraph) {
  const placed = lanes.filter((lane) => Number.isFinite(boxOfLane(lane).maxX - boxOfLane(lane).minZ));
  const index = new BoxIndex(placed, boxOfLane);
  const numbers = new Map(lanes.map(({ id }, i) => [id, i]));
  const junctionOf = new Map(junctions.flatMap((junction, i) => junction.lanes.map((id) => [id, i])));
  const inOrder = <Item>(all: readonly Item[], picked: (number | undefined)[]) =>
    [...new Set(picked.filter((i) => i !== undefined))].sort((a, b) => a - b).map((i) => all[i]);
  const named = (ids: Iterable<string>) =>
    inOrder(
      lanes,
      Array.from(ids, (id) => numbers.get(id)),
    );
  return (square: Box) => {
    const touches = ({ points }: Lane) => points.some((_, i) => boxesMeet(planBox(points.slice(i, i + 2)), square));
    const ids = new Set(index.within(square, touches).map(({ id }) => id));
    for (const id of ids) {
      const { left, right } = lanes[numbers.get(id) ?? -1] ?? {};
      for (const side of [left, right]) if (side !== undefined) ids.add(side);
    }
    const own = inOrder(
      junctions,
      Array.from(ids, (id) => junctionOf.get(id)),
    );
    const approaches = named(own.flatMap(({ arms }) => arms.flatMap(({ incoming }) => incoming)));
    return {
      driveOn,
      lanes: named([...ids, ...own.flatMap((junction) => junction.lanes)]),
      junctions: own,
      approaches,
    };
  };
}

/** The sphere round a model's origin that holds it. Every tile with a copy asks. */
const radiusM = weaklyMemoized((look: NonNullable<PropBatch['glb']> | PropBatch['meshes']) => {
  let mostM = 0;
  for (const { positions: p } of Array.isArray(look) ? look : modelTriangles(look)) {
    for (let i = 0; i < p.length; i += 3) mostM = Math.max(mostM, Math.hypot(p[i], p[i + 1], p[i + 2]));
  }
  return mostM;
});

/** In whole metres. */
function boundsOf({ pieces, props }: TileContents): Pick<SplitTile, 'min' | 'max'> {
  const [min, max] = [new Float64Array(3).fill(Infinity), new Float64Array(3).fill(-Infinity)];
  const take = (values: ArrayLike<number>, at: number, reachM: number) => {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], values[at + axis] - reachM);
      max[axis] = Math.max(max[axis], values[at + axis] + reachM);
    }
  };
  for (const { mesh, indices } of pieces)
    for (let i = 0; i < indices.length; i++) take(mesh.positions, indices[i] * 3, 0);
  for (const batch of props) {
    const reachM = radiusM(batch.glb ?? batch.meshes);
    for (const { at, scale } of batch.instances) take(at, 0, reachM * scale);
  }
  return { min: Array.from(min, Math.floor) as Vec3, max: Array.from(max, Math.ceil) as Vec3 };
}

/** The files of some tiles, and their entries in the manifest. `graph` must have all that touches their squares. */
export async function tileFiles(
  exporter: GlbExporter,
  tiles: readonly TileContents[],
  coarse: CoarseSteps,
  graph: LaneGraph,
) {
  const { world } = exporter.source;
  const lanesIn = laneFinder(graph);
  const files = new Map<string, Uint8Array>();
  const listed: SplitTile[] = [];
  for (const contents of tiles) {
    const { tile, pieces } = contents;
    const encoded = exporter.encode({ tile, pieces, coarse });
    const bytes = joined(await exporter.file(tile.name, (output) => exporter.addTiles(output, [contents], [encoded])));
    const near = lanesIn(squareOf(tile));
    const [glb, lanes] = [`${tile.name}.glb`, near.lanes.length > 0 ? `${tile.name}.lanes.json` : undefined];
    files.set(glb, bytes);
    if (lanes) files.set(lanes, textFile(lanesPieces({ world, ...near }, near.approaches)));
    files.set(detailsFileOf(tile.name), packLines([encoded.details]));
    listed.push({ ...listingOf(contents, glb, bytes.length), lanes });
  }
  return { files, listed };
}

export function listingOf(contents: TileContents, glb: string, bytes: number): SplitTile {
  const triangles = contents.pieces.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  return { ...contents.tile, ...boundsOf(contents), glb, bytes, triangles };
}

function headOf({ world, files }: GlbSource): Omit<SplitManifest, 'tiles'> {
  const { name, credit, geo, driveOn = 'right', paint, climate } = world;
  const materials = withModelMaterials(world, files);
  return { version: MANIFEST_VERSION, generator: GENERATOR, name, credit, geo, driveOn, materials, paint, climate };
}

/** `world.details`, with these lines for the tiles. */
export function worldDetails(
  source: GlbSource,
  tiles: SplitTile[],
  { markers, hasPlaces }: WorldWide,
  lines: string[] = [],
) {
  const head: BuildHead<PlacedMarker> = { ...headOf(source), version: DETAILS_VERSION, markers, hasPlaces, tiles };
  return packLines([JSON.stringify(head), ...lines]);
}

/** `world.glb`, with an empty node for each tile, and the other files that list the tiles. */
export async function indexFiles(exporter: GlbExporter, listed: readonly SplitTile[], wide: WorldWide) {
  const [head, tiles] = [headOf(exporter.source), listed.toSorted(inTileOrder)];
  const world = await exporter.worldFile(wide, ({ glb }) =>
    tiles.map((tile) => addTile(glb, tile, { file: tile.glb })),
  );
  const manifest = textFile(jsonLines(head, { tiles }));
  return {
    world,
    beside: new Map([
      [WORLD_DETAILS, worldDetails(exporter.source, tiles, wide)],
      ['manifest.json', manifest],
      ['tileset.json', textFile([tilesetText({ ...head, tiles })])],
    ]),
  };
}
