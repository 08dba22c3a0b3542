// The terrain stage. It takes a world and its roads' footprint, and gives the ground with its walls and water.
//
//   1. It chooses the bounds and the cell, and cuts the bounds into tiles (`layout.ts`).
//   2. For implied ground, it fits thin plates to the roads (`implied/`). Other kinds have a field of heights (`land/`).
//   3. It finds the level of each lake that has none.
//   4. It meshes each tile from the roads, areas and buildings near it (`tile-jobs.ts`). The land is graded to the roads,
//      and a constrained Delaunay triangulation joins their edges to a quadtree's corners (`mesher/`).

import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxLoop, boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import { type BuildContext, outputsOf, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cliffCrossings, heldCliffEnds, roadsOffTerrain, worstOfEach } from './diagnostics.ts';
import { type FinishedGround, type GroundTile, groundOn } from './ground-tiles.ts';
import { impliedRangeY, impliedReachM, impliedSteps } from './implied/implied-ground.ts';
import { hasSea } from './land/fields.ts';
import { type Landform, landformOf, type MadeTerrain } from './land/landform.ts';
import { SHORE_M } from './land/waters.ts';
import { cellFor, FootprintIndex, onGrid, outlineBox, thingsOnGround, tileJobs, withUsualMargin } from './layout.ts';
import { modelSteps } from './model/build-on-model.ts';
import { BUILT_UP_REACH_M } from './painter.ts';
import { GROUND_STAGE, type GroundPlan, type LandInput, type TileOutput, WATER_LEVEL_STAGE } from './tile-jobs.ts';

export interface TerrainInput {
  world: World;
  context: BuildContext;
  footprint: Footprint;
}

export interface BuiltTerrain extends FinishedGround {
  parts: MeshPart[];
  bounds: Box;
  /** The tiles that meet a box, for a job that asks them through `groundOn`. */
  tilesIn(box: Box): GroundTile[];
  diagnostics: Diagnostic[];
}

/** Implied ground needs this many times its relief to settle to its base level. */
const SETTLING = 5;
const LEAST_SETTLING_M = 128;
const RELIEF_STEP_M = 16;
/** Shores have lines of their own, so the ground between them need not be finer than this. */
const SHORES_CELL_M = 4;
/** Ground that is given an area runs at least this far past the roads. */
const AREA_MARGIN_M = 60;

/** The corners of what the terrain itself describes. A lake that a user draws counts; a map's sea does not. */
function hintPoints(world: World, terrain: MadeTerrain): Point[] {
  const areas = world.geo ? [] : Object.values(world.areas ?? {});
  const hints =
    terrain.kind === 'implied' ? [Object.values(terrain.spots ?? {}), ...Object.values(terrain.ridges ?? {})] : [];
  return [
    ...hints.flat(),
    ...Object.values(terrain.cliffs ?? {}).flatMap(({ points }) => points),
    ...areas.flatMap((area) => boxLoop(outlineBox(area))),
  ];
}

const boxRound = (points: Point[]) => boxOf(points.length > 0 ? points : [{ x: 0, z: 0 }]);

function boxFor({ world, footprint }: TerrainInput, { terrain, field }: Landform): Box {
  const things = [...thingsOnGround(world, footprint), ...hintPoints(world, terrain)];
  const box = boxRound(things);
  const withThings = (own: Box, marginM: number) =>
    boxOf([...boxLoop(own), ...(things.length > 0 ? boxLoop(grown(box, terrain.marginM ?? marginM)) : [])]);
  if (field?.shores?.box) return grown(boxOf([...boxLoop(field.shores.box), ...boxLoop(box)]), terrain.marginM ?? 0);
  if (terrain.kind === 'graph' && terrain.area) return withThings(terrain.area, AREA_MARGIN_M);
  if (terrain.kind === 'heightmap' && field?.extent) return withThings(field.extent, 0);
  if (terrain.marginM !== undefined) return grown(box, terrain.marginM);
  if (terrain.kind !== 'implied') return withUsualMargin(box);
  const [lowY, highY] = impliedRangeY(footprint, terrain);
  const reliefM = Math.max(highY, terrain.baseY ?? highY) - Math.min(lowY, terrain.baseY ?? lowY);
  const settlingM = SETTLING * RELIEF_STEP_M * Math.round(reliefM / RELIEF_STEP_M);
  return withUsualMargin(box, Math.max(LEAST_SETTLING_M, settlingM));
}

function* madeSteps(input: TerrainInput, terrain: MadeTerrain): Steps<GroundPlan> {
  const { world, context } = input;
  const roads = new FootprintIndex(input.footprint);
  const facts = { hasSea: terrain.kind === 'flat' && hasSea(world), heldEnds: heldCliffEnds(roads, terrain.cliffs) };
  const land = landformOf(context, facts);
  const { shores, extent } = land.field ?? {};
  const box = boxFor(input, land);
  const cellM = cellFor(world, box, terrain.cellM ?? (shores && (shores.grading?.cellM ?? SHORES_CELL_M)));
  const bounds = onGrid(box, cellM);
  shores?.checkBounds?.(bounds);
  const grading = { ...land.slopes, cellM };
  const areas = new BoxIndex(Object.values(world.areas ?? {}), outlineBox);
  const buildings = new BoxIndex(Object.values(world.buildings ?? {}), outlineBox);

  const impliedIn = terrain.kind === 'implied' && (yield* impliedSteps({ land, facts, bounds, roads, areas }));
  const landIn = (own: Box): LandInput => ({
    facts,
    footprint: roads.round(own, grading, terrain.kind === 'implied' ? impliedReachM(terrain) : 0),
    areas: areas.within(grown(own, SHORE_M + cellM)),
    // The normals on a tile's border come from the heights half a cell to each side.
    implied: impliedIn ? impliedIn(grown(own, cellM / 2 + 1)) : undefined,
  });

  const lakes = areas.within(grown(bounds, SHORE_M + cellM), ({ kind, y }) => kind === 'water' && y === undefined);
  const noGuides = { facts, footprint: { rings: [], corridors: [] }, areas: [] };
  const levelsY = yield* outputsOf(
    WATER_LEVEL_STAGE,
    lakes.map((water) => {
      const own = outlineBox(water);
      return { id: `${water.outline[0]}`, box: own, input: { ...(impliedIn ? landIn(own) : noGuides), water } };
    }),
  );
  const levels = new Map(lakes.map((water, i) => [water, levelsY[i]]));

  const jobs = tileJobs(bounds, grading, roads, (tile) => {
    const own = landIn(tile);
    return {
      box: tile,
      cellM,
      levelsY: own.areas.map((area) => area.y ?? levels.get(area)),
      buildings: buildings.within(grown(tile, BUILT_UP_REACH_M)),
      ...own,
    };
  });
  const offTerrain = extent ? roadsOffTerrain(roads, extent, terrain.kind) : [];
  const diagnostics = [...cliffCrossings(roads, terrain.cliffs), ...offTerrain];
  return { stage: GROUND_STAGE, jobs, bounds, parts: [], diagnostics };
}

/** All that holds for the whole of the ground, and the jobs of its tiles. For `none` and `banks` there are none. */
export function* groundPlanSteps(input: TerrainInput): Steps<GroundPlan> {
  const { world, context, footprint } = input;
  const { terrain } = world;
  if (!terrain || terrain.kind === 'none' || terrain.kind === 'banks') {
    const bounds = boxRound([...thingsOnGround(world, footprint)]);
    return { stage: GROUND_STAGE, jobs: [], bounds, parts: [], diagnostics: [] };
  }
  return yield* terrain.kind === 'model' ? modelSteps(world, context, footprint) : madeSteps(input, terrain);
}

/** The ground that some or all of a plan's jobs have made. */
export function terrainOf({ parts, bounds, diagnostics }: GroundPlan, made: readonly TileOutput[]): BuiltTerrain {
  const tiles = made.map(({ ground }) => ground);
  const index = new BoxIndex(tiles, ({ box }) => box);
  return {
    parts: [...parts, ...made.flatMap((tile) => tile.parts)],
    bounds,
    diagnostics: [...diagnostics, ...worstOfEach(made.flatMap(({ faults }) => faults))],
    ...groundOn(tiles),
    tilesIn: (box) => index.within(box),
  };
}

/** The ground round the roads. */
export function* terrainSteps(input: TerrainInput): Steps<BuiltTerrain> {
  const plan = yield* groundPlanSteps(input);
  return terrainOf(plan, yield* outputsOf(plan.stage, plan.jobs));
}
