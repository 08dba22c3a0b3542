import { groupBy } from '../../core/collections/group-by.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { type Divided, inOneGo, undivided } from '../../world/built/divided.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { Steps } from '../../world/built/jobs.ts';
import { withJoinedRings } from '../../world/built/joined-rings.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Plot } from '../buildings/plot.ts';
import { type Raised, raiseBuilding } from '../buildings/raise-building.ts';
import { TileMeshes } from '../buildings/tile-meshes.ts';
import { sowFields } from '../plants/fields.ts';
import { plantGraph } from '../plants/graph-plants.ts';
import { plantOpenLand } from '../plants/open-land.ts';
import { Planter } from '../plants/planter.ts';
import { groundsOf, isOwnModel, lostTrees, plantSingleTrees } from '../plants/single-trees.ts';
import { bulksOf } from '../props/bulk.ts';
import { type BuiltGround, type OpenLand, openLandOf, regionOf, Vicinity } from '../vicinity/vicinity.ts';
import { layPath, plantGarden } from './gardens.ts';
import { planLandmarks, raiseLandmarks } from './landmarks/landmarks.ts';
import { type Block, blocksOf } from './lots/land.ts';
import { madeUpPlots } from './lots/lots.ts';
import { Zones } from './lots/zones.ts';
import { mappedPlots } from './mapped-plots.ts';

export interface BlocksInput {
  world: World;
  footprint: Footprint;
  lanes: readonly Lane[];
  terrain?: BuiltGround;
  files?: WorldFiles;
}

export interface BuiltBlocks {
  parts: MeshPart[];
  props: PropBatch[];
  diagnostics: Diagnostic[];
}

export interface RaisedTile {
  parts: MeshPart[];
  /** For each of its plots. */
  raised: Raised[][];
}

const LAND_USE_KEYS = ['buildings', 'areas', 'blocks', 'trees', 'scatters', 'settlements', 'landmarks'] as const;
const TILE_M = 128;
/** More lost buildings than this are reported as one. */
const MOST_LISTED = 5;

/** All that stands between the roads: the world's own buildings, made-up ones, gardens and trees. */
export const buildBlocks = (input: BlocksInput) => inOneGo(divideBlocks(input));

/** The same, with the buildings raised a tile at a time. */
export function divideBlocks({
  world,
  footprint,
  lanes,
  terrain,
  files,
}: BlocksInput): Divided<RaisedTile, BuiltBlocks> {
  const isBare = LAND_USE_KEYS.every((key) => !world[key]) && world.terrain?.kind !== 'graph';
  if (isBare) return undivided({ parts: [], props: [], diagnostics: [] });
  const vicinity = new Vicinity(world, footprint, lanes, terrain);
  const diagnostics: Diagnostic[] = [];
  const blocks = blocksOf(vicinity, footprint, diagnostics);
  const given = mappedPlots(world);
  const zones = new Zones(world);
  const landmarks = planLandmarks(vicinity);
  const works = [...landmarks.values()];
  const { trees = [] } = world;
  const ownTrees = trees.filter((tree) => isOwnModel(world, tree));
  const bulkOf = bulksOf(world, files ?? new Map());
  const ownGrounds = ownTrees.map((tree) => [groundsOf(tree, bulkOf)]);
  const taken = [...given.map(({ region }) => region), ...works.map(({ grounds }) => [grounds]), ...ownGrounds];
  const plots = [
    ...given,
    ...works.flatMap((own) => own.plots ?? []),
    ...madeUpPlots(vicinity, footprint, blocks, zones, taken),
  ].filter(({ region }) => region.length > 0);
  const tiles = [...groupBy(plots, tileOf)];

  function raiseTile(index: number): RaisedTile {
    const [tile, inTile] = tiles[index];
    const meshes = new TileMeshes();
    const raised = inTile.map((plot) => raiseBuilding(vicinity, meshes, plot));
    return { raised, parts: meshes.finish(tile) };
  }

  function finish(raisedTiles: RaisedTile[]): BuiltBlocks {
    const parts = raisedTiles.flatMap((tile) => tile.parts);
    const raised = new Map(tiles.flatMap(([, inTile], i) => inTile.map((plot, k) => [plot, raisedTiles[i].raised[k]])));
    for (const { claims } of [...raised.values()].flat()) for (const claim of claims) vicinity.built.add(claim);
    const eachTile = (build: (meshes: TileMeshes, plot: Plot) => void) => {
      for (const [tile, inTile] of tiles) {
        const meshes = new TileMeshes();
        for (const plot of inTile) build(meshes, plot);
        parts.push(...meshes.finish(tile));
      }
    };
    // Paths give way to all buildings and to the user's own models, and plants to all paths.
    const planter = new Planter(vicinity);
    parts.push(...raiseLandmarks(vicinity, planter, landmarks, diagnostics));
    const lostOwn = plantSingleTrees(vicinity, planter, ownTrees);
    for (const grounds of ownGrounds) vicinity.built.add(grounds);
    eachTile((meshes, plot) => {
      for (const building of raised.get(plot) ?? []) layPath(vicinity, meshes, building);
    });
    eachTile((meshes, plot) => {
      for (const building of raised.get(plot) ?? []) plantGarden(vicinity, meshes, planter, plot, building);
    });
    const builtInTrees = trees.filter((tree) => !isOwnModel(world, tree));
    diagnostics.push(...lostTrees(vicinity, [...lostOwn, ...plantSingleTrees(vicinity, planter, builtInTrees)]));
    sowFields(vicinity, planter);
    plantGraph(vicinity, planter, footprint, files);
    plantOpenLand(vicinity, planter, [...blocks.flatMap(greenOf), ...zones.yards, ...scattersOf(world)]);

    const lost = Object.keys(world.buildings ?? {}).filter((_, i) => !raised.get(given[i])?.length);
    return { parts, props: planter.batches(files), diagnostics: [...diagnostics, ...lostBuildings(vicinity, lost)] };
  }
  return { count: tiles.length, make: raiseTile, join: finish };
}

function greenOf({ region, isOutside, settings: { fill } }: Block): OpenLand[] {
  if (fill === 'park' || fill === 'forest') return [openLandOf(fill, region)];
  return fill === 'lots' && !isOutside ? [openLandOf('yards', region)] : [];
}

function scattersOf({ scatters = {} }: World): OpenLand[] {
  return Object.values(scatters).map(({ plants, spacingM, ...shape }) => ({
    ...openLandOf('wild', regionOf(shape)),
    plants,
    spacingM,
  }));
}

function tileOf({ region }: Plot): string {
  const [{ x, z }] = region[0];
  return `${Math.floor(x / TILE_M)},${Math.floor(z / TILE_M)}`;
}

function lostBuildings(vicinity: Vicinity, ids: string[]): Diagnostic[] {
  return (ids.length > MOST_LISTED ? [ids] : ids.map((id) => [id])).map((group) => {
    const [x, z] = vicinity.world.buildings?.[group[0]].outline[0] ?? [0, 0];
    const others = group.length > 1 ? ` and ${group.length - 1} more` : '';
    return {
      code: 'building-left-out',
      severity: 'warning',
      message: `Building ${JSON.stringify(group[0])}${others}: too little of the outline lies clear of the roads. Move it, or narrow the road.`,
      at: [x, vicinity.heightAt({ x, z }), z],
      ids: group,
    };
  });
}

// biome-ignore lint/correctness/useYield: blocks are not yet made by jobs
export function* blockSteps(input: BlocksInput): Steps<BuiltBlocks> {
  return buildBlocks({ ...input, footprint: withJoinedRings(input.footprint) });
}
