// Raises the buildings of each tile into meshes, and says what of them the gardens and plants round them must know.

import { flattened } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes, middleOf, owns } from '../../core/geometry/loops.ts';
import { areaOf } from '../../core/geometry/polygons.ts';
import { distance, length2 } from '../../core/geometry/vector.ts';
import { hashOf } from '../../core/random/random.ts';
import { outputsOf, type Settings, type Stage, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Plot } from '../buildings/plot.ts';
import { raiseBuildings, STREET_SEARCH_M } from '../buildings/raise-building.ts';
import { TileMeshes } from '../buildings/tile-meshes.ts';
import { boxOfRegion, regionOf } from '../vicinity/regions.ts';
import { SURVEY_STAGE } from '../vicinity/survey.ts';
import { type Nearby, Vicinity } from '../vicinity/vicinity.ts';
import { GARDEN_REACH_M, type Premises, premisesOf } from './gardens.ts';
import { ByTile, type GridTile, type LandIndex, tileAt } from './land-index.ts';
import type { LotLayout } from './lots/layout.ts';
import type { SettledLot } from './lots/lot-steps.ts';

interface BuildingsInput {
  /** The tile's, which its parts take. */
  id: string;
  plots: Plot[];
  lots: SettledLot[];
  nearby: Nearby;
}

interface BuildingsOutput {
  parts: MeshPart[];
  /** These hold no heights, so they stay the same when the ground moves. */
  premises: Premises[];
  /** The ids of the world's own buildings that the roads leave no room for. */
  lost: string[];
}

export interface RaisedTile extends BuildingsOutput {
  tile: GridTile;
  nearby: Nearby;
  /** Otherwise it was raised only so that plants keep off it, and perhaps only in part. */
  isWanted: boolean;
}

/** Density is measured over three of these cells each way. */
const DENSITY_CELL_M = 40;
/** Cell keys are exact within 2^19 cells of the origin. */
const KEYS_A_COLUMN = 2 ** 20;
const STEEPEST = 0.6;
/** A free-standing building keeps off any tunnel whose roof is less than this far under its street. */
const CELLAR_M = 8;

const plotsOfBuildings = weaklyMemoized((buildings: NonNullable<World['buildings']>) => {
  const builtM2 = new Map<number, number>();
  const placed = Object.entries(buildings).map(([id, building]) => {
    const region = regionOf(building);
    const { x, z } = middleOf(boxOfRegion(region));
    const cell = Math.floor(x / DENSITY_CELL_M) * KEYS_A_COLUMN + Math.floor(z / DENSITY_CELL_M);
    builtM2.set(cell, (builtM2.get(cell) ?? 0) + areaOf(region));
    return { id, building, region, cell };
  });
  return memoized((seed: number) =>
    placed.map(({ id, building: { outline: _, holes: __, ...given }, region, cell }): Plot => {
      let roundM2 = 0;
      for (let east = -1; east <= 1; east++) {
        for (let south = -1; south <= 1; south++) roundM2 += builtM2.get(cell + east * KEYS_A_COLUMN + south) ?? 0;
      }
      return { id, region, seed: hashOf(id, seed), density: roundM2 / (3 * DENSITY_CELL_M) ** 2, ...given };
    }),
  );
});

/** The world's own buildings. */
export const mappedPlots = ({ buildings, blocks }: World): Plot[] =>
  buildings ? plotsOfBuildings(buildings)(blocks?.seed ?? 0) : [];

/** Whether a made-up building has dry ground that can be walked onto from its street, and no deck or tunnel in its room. */
function suitsGround(vicinity: Vicinity, { plots, rooms, isTerraced }: LotLayout): boolean {
  const { roads, hasGround } = vicinity;
  const [{ street }] = plots;
  if (!street) return true;
  const streetY = vicinity.heightAt(street);
  const isBlocked = rooms.some(
    (room) => !isTerraced && roads.passagesIn(room).some(({ highY }) => highY > streetY - CELLAR_M),
  );
  if (isBlocked || !hasGround) return !isBlocked;
  return plots.every(({ region }) =>
    region[0].every((corner) => {
      const y = vicinity.dryHeightAt(corner);
      if (y === undefined) return roads.onGround.contains(corner);
      return Math.abs(y - streetY) < 1 + STEEPEST * distance(corner, street);
    }),
  );
}

function raiseTile({ id, plots, lots, nearby }: BuildingsInput, settings: Settings): BuildingsOutput {
  const vicinity = new Vicinity(nearby, settings);
  const meshes = new TileMeshes();
  const madeUp = lots.flatMap((layouts) => layouts.find((layout) => suitsGround(vicinity, layout))?.plots ?? []);
  const all = [...plots, ...madeUp];
  const raised = raiseBuildings(vicinity, meshes, all);
  const lost = flattened(all.entries(), ([i, { id }]) => (raised[i].length === 0 && id !== undefined ? [id] : []));
  const premises = flattened(all.entries(), ([i, plot]) => raised[i].map((own) => premisesOf(vicinity, plot, own)));
  return { parts: meshes.finish(id), premises, lost };
}

export const BUILDINGS_STAGE: Stage<BuildingsInput, BuildingsOutput> = {
  name: 'buildings',
  make: (inputs, { settings }) => inputs.map((input) => raiseTile(input, settings)),
};

const halfDiagonalM = ({ minX, minZ, maxX, maxZ }: Box) => length2(maxX - minX, maxZ - minZ) / 2;

/** All that a building and its garden can ask about. */
const reachOfPlot = weaklyMemoized(({ region }: Plot): Box => {
  const box = boxOfRegion(region);
  return grown(box, GARDEN_REACH_M + halfDiagonalM(box) / 2);
});

/** Where a building that is not told its street looks for one. */
const searchOfPlot = weaklyMemoized(({ region }: Plot): Box => {
  const box = boxOfRegion(region);
  return grown(box, STREET_SEARCH_M + halfDiagonalM(box));
});

const reachOfLots = weaklyMemoized((lots: SettledLot[]) =>
  boxOfBoxes(lots.flat().flatMap(({ plots }) => plots.map(reachOfPlot))),
);

/** The buildings of each tile, as far as `withinM` from the wanted tiles. */
export function* buildingSteps(
  land: LandIndex,
  given: readonly Plot[],
  madeUp: readonly { tile: GridTile; lots: SettledLot[] }[],
  withinM: number,
): Steps<RaisedTile[]> {
  const byTile = new ByTile(() => ({ plots: [] as Plot[], lots: [] as SettledLot[] }));
  const near = grown(land.wanted, withinM);
  for (const plot of given) {
    if (plot.region.length > 0 && boxesMeet(reachOfPlot(plot), near))
      byTile.of(tileAt(plot.region[0][0])).plots.push(plot);
  }
  for (const { tile, lots } of madeUp) if (lots.length > 0) byTile.of(tile).lots = lots;
  const tiles = byTile.tiles.map(({ id, box, contents: { plots, lots } }) => {
    const isWanted = owns(land.wanted, middleOf(box));
    // Its gardens job uses the same, and plants the whole tile.
    const reaches = [reachOfLots(lots), ...plots.map(reachOfPlot), ...(isWanted ? [grown(box, GARDEN_REACH_M)] : [])];
    const reach = boxOfBoxes(reaches);
    const nearby = land.nearby(reach, { streets: boxOfBoxes([reach, ...plots.map(searchOfPlot)]) });
    return { id, box, plots, lots, isWanted, nearby };
  });
  const grounds = yield* outputsOf(
    SURVEY_STAGE,
    tiles.map(({ id, box, nearby }) => ({ id, box, input: { box: nearby.box, tiles: nearby.ground } })),
  );
  const jobs = tiles.map(({ id, box, plots, lots, nearby }, i) => ({
    id,
    box,
    input: { id, plots, lots, nearby: { ...nearby, ground: grounds[i] } },
  }));
  const outputs = yield* outputsOf(BUILDINGS_STAGE, jobs);
  return jobs.map(({ id, box, input: { nearby } }, i) => ({
    tile: { id, box },
    nearby,
    isWanted: tiles[i].isWanted,
    ...outputs[i],
  }));
}
