// The terrain stage. It takes a world and its roads' footprint, and gives the ground with its walls and water.
//
//   1. It finds the patches that need ground (`extent/`), chooses the cell, and cuts them into tiles (`layout.ts`).
//   2. For implied ground, it fits thin plates to the roads (`implied/`). Other kinds have a field of heights (`land/`).
//   3. It finds the level of each lake that has none.
//   4. It meshes each tile from the roads, areas and buildings near it (`tile-jobs.ts`). The land is graded to the roads,
//      and a constrained Delaunay triangulation joins their edges to a quadtree's corners (`mesher/`).

import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxOf, boxOfBoxes } from '../../core/geometry/loops.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import { type BuildContext, outputsOf, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { builtUpShares } from './built-up.ts';
import { cliffCrossings, heldCliffEnds, roadsOffTerrain, worstOfEach } from './diagnostics.ts';
import { hintsOnGround, thingsOnGround, thingsWantingGround } from './extent/content.ts';
import { type Band, type Framing, type Patch, patchesOf, wholePatch } from './extent/patches.ts';
import { rimIn } from './extent/rim.ts';
import { type FinishedGround, type GroundTile, groundOn } from './ground-tiles.ts';
import { hintHeightsIn, impliedRangeY, impliedReachM, impliedSteps } from './implied/implied-ground.ts';
import { hasSea } from './land/fields.ts';
import { type Landform, landformOf, type MadeTerrain } from './land/landform.ts';
import { SHORE_M } from './land/waters.ts';
import { cellFor, FootprintIndex, leastTileM, onGrid, outlineBox, tileJobs, withUsualMargin } from './layout.ts';
import { modelSteps } from './model/build-on-model.ts';
import {
  GROUND_STAGE,
  type GroundPlan,
  type LandInput,
  type TileInput,
  type TileOutput,
  WATER_LEVEL_STAGE,
} from './tile-jobs.ts';

export interface TerrainInput {
  world: World;
  context: BuildContext;
  footprint: Footprint;
}

export interface BuiltTerrain extends FinishedGround {
  parts: MeshPart[];
  bounds: Box;
  covered: GroundPlan['covered'];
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

const boxRound = (boxes: readonly Box[]) => (boxes.length > 0 ? boxOfBoxes(boxes) : boxOf([{ x: 0, z: 0 }]));

/** The land that a terrain is given, which is always whole, and how far the ground runs past roads that leave it. */
function givenLandOf({ terrain, field }: Landform): { box: Box; marginM: number } | undefined {
  if (terrain.kind === 'graph' && terrain.area) return { box: terrain.area, marginM: AREA_MARGIN_M };
  return terrain.kind === 'heightmap' && field?.extent ? { box: field.extent, marginM: 0 } : undefined;
}

function patchesFor({ world, footprint }: TerrainInput, land: Landform, roads: FootprintIndex): Patch[] {
  const { terrain, field } = land;
  const things = thingsOnGround(world, footprint).concat(hintsOnGround(world, terrain));
  if (field?.shores?.box)
    return [wholePatch(grown(boxOfBoxes([field.shores.box, boxRound(things)]), terrain.marginM ?? 0))];
  const given = givenLandOf(land);

  const framing: Framing = (content) => {
    if (given && content.includes(given.box)) {
      const marginM = terrain.marginM ?? given.marginM;
      const others = boxOfBoxes(content.filter((box) => box !== given.box));
      return { bounds: boxOfBoxes([given.box, grown(others, marginM)]), marginM };
    }
    const box = boxRound(content);
    if (terrain.marginM !== undefined) return { bounds: grown(box, terrain.marginM), marginM: terrain.marginM };
    if (terrain.kind !== 'implied') return withUsualMargin(box);
    const [lowY, highY] = impliedRangeY(roads.within(box), hintHeightsIn(terrain, box));
    const reliefM = Math.max(highY, terrain.baseY ?? highY) - Math.min(lowY, terrain.baseY ?? lowY);
    const settlingM = SETTLING * RELIEF_STEP_M * Math.round(reliefM / RELIEF_STEP_M);
    return withUsualMargin(box, Math.max(LEAST_SETTLING_M, settlingM));
  };
  return patchesOf(given ? [...things, given.box] : things, framing, () => thingsWantingGround(world));
}

function* madeSteps(input: TerrainInput, terrain: MadeTerrain): Steps<GroundPlan> {
  const { world, context } = input;
  const roads = new FootprintIndex(input.footprint);
  const facts = { hasSea: terrain.kind === 'flat' && hasSea(world), heldEnds: heldCliffEnds(roads, terrain.cliffs) };
  const land = landformOf(context, facts);
  const { shores, extent } = land.field ?? {};
  const rough = patchesFor(input, land, roads);
  const cellM = cellFor(world, rough, terrain.cellM ?? (shores && (shores.grading?.cellM ?? SHORES_CELL_M)));
  const patches = rough.map(({ bounds, areaM2, band }) => ({
    areaM2,
    band,
    bounds: onGrid(bounds, band ? leastTileM(cellM) : cellM),
  }));
  const boxes = new BoxIndex(
    patches.map(({ bounds }) => bounds),
    (box) => box,
  );
  const bounds = boxOfBoxes(boxes.items);
  shores?.checkBounds?.(bounds);
  const grading = { ...land.slopes, cellM };
  const areas = new BoxIndex(Object.values(world.areas ?? {}), outlineBox);
  const builtUpIn = builtUpShares(Object.values(world.buildings ?? {}));

  const impliedIn = terrain.kind === 'implied' && (yield* impliedSteps({ land, facts, boxes, roads, areas }));
  const landIn = (own: Box): LandInput => ({
    facts,
    footprint: roads.round(own, grading, terrain.kind === 'implied' ? impliedReachM(terrain) : 0),
    areas: areas.within(grown(own, SHORE_M + cellM)),
    // The normals on a tile's border come from the heights half a cell to each side.
    implied: impliedIn ? impliedIn(grown(own, cellM / 2 + 1)) : undefined,
  });

  const lakes = areas.items.filter(
    (area) =>
      area.kind === 'water' &&
      area.y === undefined &&
      boxes.within(grown(outlineBox(area), SHORE_M + cellM)).length > 0,
  );
  const noGuides = { facts, footprint: { rings: [], corridors: [] }, areas: [] };
  const levelsY = yield* outputsOf(
    WATER_LEVEL_STAGE,
    lakes.map((water) => {
      const own = outlineBox(water);
      return { id: `${water.outline[0]}`, box: own, input: { ...(impliedIn ? landIn(own) : noGuides), water } };
    }),
  );
  const levels = new Map(lakes.map((water, i) => [water, levelsY[i]]));

  const inputFor = (tile: Box, band: Band | undefined): TileInput => {
    const own = landIn(tile);
    return {
      box: tile,
      cellM,
      rim: band && rimIn(band, tile, cellM),
      levelsY: own.areas.map((area) => area.y ?? levels.get(area)),
      builtUp: builtUpIn(tile),
      ...own,
    };
  };
  const byPatch = patches.map((patch) => tileJobs(patch, grading, roads, (tile) => inputFor(tile, patch.band)));
  const covered = patches.flatMap((patch, i) => (patch.band ? byPatch[i].map(({ box }) => box) : patch.bounds));
  const offTerrain = extent ? roadsOffTerrain(roads, extent, terrain.kind) : [];
  const diagnostics = [...cliffCrossings(roads, terrain.cliffs), ...offTerrain];
  return { stage: GROUND_STAGE, jobs: byPatch.flat(), bounds, covered, parts: [], diagnostics };
}

/** All that holds for the whole of the ground, and the jobs of its tiles. For `none` and `banks` there are none. */
export function* groundPlanSteps(input: TerrainInput): Steps<GroundPlan> {
  const { world, context, footprint } = input;
  const { terrain } = world;
  if (!terrain || terrain.kind === 'none' || terrain.kind === 'banks') {
    const bounds = boxRound(thingsOnGround(world, footprint));
    return { stage: GROUND_STAGE, jobs: [], bounds, parts: [], diagnostics: [] };
  }
  return yield* terrain.kind === 'model' ? modelSteps(world, context, footprint) : madeSteps(input, terrain);
}

/** The ground that some or all of a plan's jobs have made. */
export function terrainOf(
  { parts, bounds, covered, diagnostics }: GroundPlan,
  made: readonly TileOutput[],
): BuiltTerrain {
  const tiles = made.map(({ ground }) => ground);
  const index = new BoxIndex(tiles, ({ box }) => box);
  return {
    parts: [...parts, ...made.flatMap((tile) => tile.parts)],
    bounds,
    covered,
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
