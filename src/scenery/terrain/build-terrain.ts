import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxLoop, boxOf } from '../../core/geometry/loops.ts';
import { Outlines } from '../../core/geometry/segments.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { type Divided, inOneGo, undivided } from '../../world/built/divided.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { Steps } from '../../world/built/jobs.ts';
import { withJoinedRings } from '../../world/built/joined-rings.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { FieldTerrain, ImpliedTerrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cliffCrossings, drownedRoads, roadsOffTerrain } from './diagnostics.ts';
import { type FinishedGround, type GroundTile, groundOn } from './ground-tiles.ts';
import { coverOf, type Patch, patchesOf } from './land/areas.ts';
import { builtUpShare } from './land/built-up.ts';
import { CliffFace } from './land/cliffs.ts';
import { type Field, fieldOf, type Shores, withCliffs } from './land/fields.ts';
import { impliedHeights, impliedRangeY } from './land/implied.ts';
import type { HeightFunction } from './land/spline-grid.ts';
import { Waters } from './land/waters.ts';
import { cellFor, defaultMarginM, Tiling, thingsOnGround } from './layout.ts';
import { divideGround, type MeshedGround } from './mesh-ground.ts';
import type { Land } from './mesher/land.ts';
import type { Tile } from './mesher/mesh-tile.ts';
import { siteOf } from './mesher/site.ts';
import { buildOnModel } from './model/build-on-model.ts';
import { groundPainter } from './painter.ts';

export interface TerrainInput {
  world: World;
  files: WorldFiles;
  footprint: Footprint;
}

export interface BuiltTerrain extends FinishedGround {
  parts: MeshPart[];
  bounds: Box;
  /** The tiles that meet a box, for a job that asks them through `groundOn`. */
  tilesIn(box: Box): GroundTile[];
  diagnostics: Diagnostic[];
}

type MadeTerrain = ImpliedTerrain | FieldTerrain;

const EARTHWORKS = { cutSlope: 1, fillSlope: 0.67, shoulderM: 1.5 };
/** On level land there is room for grassy cuttings. Implied ground fits the roads already, so its limits are loose. */
const GRADINGS: Partial<Record<MadeTerrain['kind'], typeof EARTHWORKS>> = {
  flat: { ...EARTHWORKS, cutSlope: 0.67 },
  implied: { cutSlope: 1.8, fillSlope: 1.8, shoulderM: 2 },
};
/** Implied ground needs this many times its relief to settle to its base level. */
const SETTLING = 5;
const LEAST_SETTLING_M = 130;
/** Shores have lines of their own, so the ground between them need not be finer than this. */
const SHORES_CELL_M = 4;
/** Ground that is given an area runs at least this far past the roads. */
const AREA_MARGIN_M = 60;
/** A cliff that ends this near a road ends against it. */
const AGAINST_ROAD_M = 6;

/** The corners of what the terrain itself describes. A lake that a user draws counts; a map's sea does not. */
function hintPoints(world: World, terrain: MadeTerrain): Point[] {
  const areas = world.geo ? [] : Object.values(world.areas ?? {});
  const hints =
    terrain.kind === 'implied' ? [Object.values(terrain.spots ?? {}), ...Object.values(terrain.ridges ?? {})] : [];
  return [
    ...hints.flat(),
    ...Object.values(terrain.cliffs ?? {}).flatMap(({ points }) => points),
    ...areas.flatMap(({ outline }) => outline.map(([x, z]) => ({ x, z }))),
  ];
}

function boxFor({ world, footprint }: TerrainInput, terrain: MadeTerrain, field: Field | undefined): Box {
  const things = [...thingsOnGround(world, footprint), ...hintPoints(world, terrain)];
  const box = boxOf(things.length > 0 ? things : [{ x: 0, z: 0 }]);
  if (field?.shores?.box) return grown(boxOf([...boxLoop(field.shores.box), ...boxLoop(box)]), terrain.marginM ?? 0);
  if (terrain.kind === 'graph' && terrain.area) {
    const built = things.length > 0 ? boxLoop(grown(box, terrain.marginM ?? AREA_MARGIN_M)) : [];
    return boxOf([...boxLoop(terrain.area), ...built]);
  }
  if (terrain.kind === 'heightmap' && field?.extent) {
    return boxOf([...boxLoop(field.extent), ...(things.length > 0 ? boxLoop(grown(box, terrain.marginM ?? 0)) : [])]);
  }
  if (terrain.kind !== 'implied') return grown(box, terrain.marginM ?? defaultMarginM(box));
  const [lowY, highY] = impliedRangeY(terrain, footprint);
  const reliefM = Math.max(highY, terrain.baseY ?? highY) - Math.min(lowY, terrain.baseY ?? lowY);
  return grown(box, terrain.marginM ?? Math.max(defaultMarginM(box), LEAST_SETTLING_M, SETTLING * reliefM));
}

function cliffsOf(terrain: MadeTerrain, { rings }: Footprint): CliffFace[] {
  const cliffs = Object.entries(terrain.cliffs ?? {});
  const roads = Outlines.of(cliffs.length > 0 ? rings.map(({ points }) => points) : []);
  const isHeld = ({ x, z }: Point) =>
    roads.windingAt(x, z) > 0 || roads.distanceWithin(x, z, AGAINST_ROAD_M) < AGAINST_ROAD_M;
  return cliffs.map(([id, cliff]) => new CliffFace(id, cliff, terrain.kind !== 'implied', isHeld));
}

function landOf(heights: HeightFunction, patches: Patch[], cliffs: CliffFace[], waterY: number | undefined): Land {
  const waters = new Waters(patches, heights, waterY);
  const land: Land = {
    heightAt: heights,
    coverAt: patches.length > 0 ? coverOf(patches) : undefined,
    breakLines: [...patches.flatMap(({ segments }) => segments), ...cliffs.flatMap(({ breakLines }) => breakLines)],
    screens: cliffs.flatMap(({ screens }) => screens),
  };
  if (!waters.exist) return land;
  return {
    ...land,
    heightAt: (x, z) => waters.shaped(x, z, heights(x, z)),
    ceilingAt: (x, z) => waters.shaped(x, z, Infinity),
    waterAt: (x, z) => waters.levelAt(x, z),
  };
}

/** The world's areas lie over the field's own cover, and the higher water wins. */
function withShores(land: Land, shores: Shores | undefined, bounds: Box): Land {
  if (!shores) return land;
  const own = shores.land(bounds);
  return {
    ...land,
    waterAt: (x, z) => Math.max(land.waterAt?.(x, z) ?? -Infinity, own.waterAt(x, z) ?? -Infinity),
    ceilingAt: (x, z) => Math.min(land.ceilingAt?.(x, z) ?? Infinity, own.ceilingAt(x, z)),
    coverAt(x, z) {
      const cover = land.coverAt?.(x, z);
      return cover === 'paved' ? cover : (own.coverAt(x, z) ?? cover);
    },
    breakLines: [...(land.breakLines ?? []), ...own.breakLines],
  };
}

function divideMade(input: TerrainInput, terrain: MadeTerrain): Divided<Tile, BuiltTerrain> {
  const { world, files, footprint } = input;
  const field = terrain.kind === 'implied' ? undefined : fieldOf(world, terrain, files);
  const box = boxFor(input, terrain, field);
  const cellM = cellFor(
    footprint,
    box,
    terrain.cellM ?? (field?.shores && (field.shores.grading?.cellM ?? SHORES_CELL_M)),
  );
  const tiling = new Tiling(box, cellM);
  const patches = patchesOf(world.areas);
  const cliffs = cliffsOf(terrain, footprint);
  const heights =
    terrain.kind === 'implied'
      ? impliedHeights({ terrain, footprint, bounds: tiling.bounds, cliffs, patches })
      : withCliffs(fieldOf(world, terrain, files).heightAt, cliffs);
  const land = withShores(landOf(heights, patches, cliffs, terrain.waterY), field?.shores, tiling.bounds);

  const usual = field?.shores?.grading ?? GRADINGS[terrain.kind] ?? EARTHWORKS;
  const { cutSlope = usual.cutSlope, fillSlope = usual.fillSlope } = terrain;
  const site = siteOf(land, footprint, { ...usual, cutSlope, fillSlope, cellM });
  const painter = groundPainter(terrain.colors, {
    beachY: terrain.waterY,
    builtUpAt: builtUpShare(world.buildings),
    local: field?.shores?.colors(),
  });
  const tiles = divideGround(site, tiling, {
    painter: field?.shores?.painterOn?.(site, painter) ?? painter,
    paintWater: field?.shores?.paintWater,
  });
  const diagnostics = () => [
    ...cliffCrossings(site, terrain.cliffs),
    ...drownedRoads(site),
    ...(field?.extent ? roadsOffTerrain(site, field.extent, terrain.kind) : []),
  ];
  return { ...tiles, join: (meshed) => finished(tiles.join(meshed), diagnostics()) };
}

function finished({ parts, tiles, bounds }: MeshedGround, diagnostics: Diagnostic[]): BuiltTerrain {
  const index = new BoxIndex(tiles, ({ box }) => box);
  return { ...groundOn(tiles), parts, bounds, diagnostics, tilesIn: (box) => index.within(box) };
}

/** The ground round the roads, with its walls and water. For `none` and `banks` there is none. */
export const buildTerrain = (input: TerrainInput) => inOneGo(divideTerrain(input));

/** The same, a tile at a time. */
export function divideTerrain(input: TerrainInput): Divided<Tile, BuiltTerrain> {
  const { world, files, footprint } = input;
  const { terrain } = world;
  if (!terrain || terrain.kind === 'none' || terrain.kind === 'banks') {
    const things = [...thingsOnGround(world, footprint)];
    const bounds = boxOf(things.length > 0 ? things : [{ x: 0, z: 0 }]);
    return undivided(finished({ parts: [], tiles: [], bounds }, []));
  }
  if (terrain.kind === 'model') {
    const built = buildOnModel(world, terrain, files, footprint);
    return undivided(finished(built, built.diagnostics));
  }
  return divideMade(input, terrain);
}

// biome-ignore lint/correctness/useYield: the ground is not yet made by jobs
export function* terrainSteps(input: TerrainInput): Steps<BuiltTerrain> {
  return buildTerrain({ ...input, footprint: withJoinedRings(input.footprint) });
}
