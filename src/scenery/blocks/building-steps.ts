// Raises the buildings of each tile into meshes, and says what of them the gardens and plants round them must know.

import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes, middleOf, owns } from '../../core/geometry/loops.ts';
import { areaOf, intersection } from '../../core/geometry/polygons.ts';
import { bearing, distance, length2, pointsOf } from '../../core/geometry/vector.ts';
import { hashOf } from '../../core/random/random.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { outputsOf, type Stage, type Steps } from '../../world/built/jobs.ts';
import type { BuiltBuilding } from '../../world/built/level.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Plot } from '../../world/built/plot.ts';
import { regionOf } from '../../world/document/outlined.ts';
import type { Building } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Raised } from '../buildings/raise-building.ts';
import { raiseBuildings, STREET_SEARCH_M } from '../buildings/raise-building.ts';
import { lifted, TileMeshes } from '../buildings/tile-meshes.ts';
import { bulksIn } from '../props/bulk.ts';
import type { PlacedProp } from '../props/place-props.ts';
import { rectangleRound } from '../vicinity/rectangle.ts';
import { boxOfRegion } from '../vicinity/regions.ts';
import { SURVEY_STAGE } from '../vicinity/survey.ts';
import { type Nearby, Vicinity } from '../vicinity/vicinity.ts';
import { GARDEN_REACH_M, type Premises, premisesOf } from './gardens.ts';
import { ByTile, type GridTile, indexOf, type LandIndex, tileAt } from './land-index.ts';
import type { LotLayout } from './lots/layout.ts';
import type { SettledLot } from './lots/lot-steps.ts';
import { cutBack } from './lots/terraced.ts';
import { standModel } from './model-buildings.ts';
import { premisesOfYard } from './yards.ts';

interface BuildingsInput {
  /** The tile's, which its parts take. */
  id: string;
  plots: Plot[];
  lots: SettledLot[];
  nearby: Nearby;
  /** The made-up buildings here that the world has removed, and those near here that it has pinned. */
  removed: string[];
  pinned: Plot[];
}

interface BuildingsOutput {
  parts: MeshPart[];
  /** The models that stand for buildings. */
  props: PlacedProp[];
  buildings: BuiltBuilding[];
  /** These hold no heights, so they stay the same when the ground moves. */
  premises: Premises[];
  /** The ids of the world's own buildings that the roads leave no room for. */
  lost: string[];
}

export interface RaisedTile extends BuildingsOutput {
  tile: GridTile;
  nearby: Nearby;
}

/** Density is measured over three of these cells each way. */
const DENSITY_CELL_M = 40;
/** Cell keys are exact within 2^19 cells of the origin. */
const KEYS_A_COLUMN = 2 ** 20;
const STEEPEST = 0.6;
/** A pinned building that covers less of a made-up one than this only touches it. */
const TOUCHING_M2 = 0.5;
/** A free-standing building keeps off any tunnel whose roof is less than this far under its street. */
const CELLAR_M = 8;

const ofLot = ({ street, ridge, gardenEdge, ...looks }: NonNullable<Building['lot']>): Partial<Plot> => ({
  ...looks,
  isMadeUp: true,
  street: street && pointsOf([street])[0],
  ridge: ridge && pointsOf([ridge])[0],
  gardenEdge: gardenEdge && pointsOf(gardenEdge),
});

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
    placed.map(({ id, building: { outline: _, holes: __, lot, ...given }, region, cell }): Plot => {
      let roundM2 = 0;
      for (let east = -1; east <= 1; east++) {
        for (let south = -1; south <= 1; south++) roundM2 += builtM2.get(cell + east * KEYS_A_COLUMN + south) ?? 0;
      }
      const density = roundM2 / (3 * DENSITY_CELL_M) ** 2;
      return { id, isListed: true, region, seed: hashOf(id, seed), density, ...given, ...(lot && ofLot(lot)) };
    }),
  );
});

export const isPinned = ({ isListed, isMadeUp }: Plot) => Boolean(isListed && isMadeUp);

/** The world's own buildings. */
export const mappedPlots = ({ buildings, blocks }: World): Plot[] =>
  buildings ? plotsOfBuildings(buildings)(blocks?.seed ?? 0) : [];

/** Whether a made-up building has dry ground that can be walked onto from its street, and no deck or tunnel in its room. */
function suitsGround(vicinity: Vicinity, { plots, rooms, isTerraced }: LotLayout): boolean {
  const { roads, hasGround } = vicinity;
  const [{ street }] = plots;
  if (!street || plots[0].role === 'yard') return true;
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

/**
 * The made-up plots that the world's edits leave. Lots are laid out as if there were no edits, and give way only here, so
 * that pinning or removing one building moves no other.
 */
function afterEdits(madeUp: readonly Plot[], { removed, pinned }: BuildingsInput): Plot[] {
  const houses = new Set(madeUp.filter(({ role }) => !role).map(({ id }) => id));
  return madeUp.flatMap((plot) => {
    const own = pinned.find(({ id }) => id === plot.id);
    const hasHouse = own ? own.model === undefined : houses.has(plot.id) && !removed.includes(plot.id);
    if (!hasHouse || (own && !plot.role)) return [];
    const over = pinned.flatMap(({ region }) =>
      boxesMeet(boxOfRegion(region), boxOfRegion(plot.region)) ? region : [],
    );
    if (over.length === 0 || areaOf(intersection(plot.region, over)) < TOUCHING_M2) return plot;
    const region = cutBack(plot.region, over);
    return region ? { ...plot, region } : [];
  });
}

/** One with no door, such as a canopy, is entered at its middle. */
function listed(vicinity: Vicinity, plot: Plot, pieces: readonly Raised[]): BuiltBuilding[] {
  const { design, door, region } = pieces.find((piece) => piece.door) ?? pieces[0] ?? {};
  if (!design || plot.role) return [];
  const at = door?.at ?? rectangleRound(region[0]).centre;
  const headingRad = door ? bearing({ x: 0, z: 0 }, door.outward) : 0;
  const building = { id: plot.id, kind: design.kind, door: lifted(at, vicinity.heightAt(at)), headingRad };
  return [plot.isListed ? building : { ...building, plot }];
}

function raiseTile(input: BuildingsInput, context: BuildContext): BuildingsOutput {
  const { id, plots, lots, nearby } = input;
  const vicinity = new Vicinity(nearby, context.settings);
  const meshes = new TileMeshes();
  const madeUp = lots.flatMap((layouts) => layouts.find((layout) => suitsGround(vicinity, layout))?.plots ?? []);
  const all = [...plots, ...afterEdits(madeUp, input)];
  const walled = all.filter(({ model, role }) => model === undefined && role !== 'yard');
  const raised = raiseBuildings(vicinity, meshes, walled);
  const models = all.flatMap((plot) =>
    plot.model === undefined ? [] : standModel(vicinity, plot, plot.model, bulksIn(context)),
  );
  return {
    parts: meshes.finish(id),
    props: models.map(({ prop }) => prop),
    buildings: [
      ...walled.flatMap((plot, i) => listed(vicinity, plot, raised[i])),
      ...models.map(({ building }) => building),
    ],
    premises: [
      ...walled.flatMap((plot, i) => raised[i].map((own) => premisesOf(vicinity, plot, own))),
      ...models.map(({ claim }) => ({ claims: [claim] })),
      ...all.filter(({ role }) => role === 'yard').map(premisesOfYard),
    ],
    lost: walled.flatMap(({ id, isListed }, i) => (raised[i].length === 0 && isListed ? id : [])),
  };
}

export const BUILDINGS_STAGE: Stage<BuildingsInput, BuildingsOutput> = {
  name: 'buildings',
  make: (inputs, context) => inputs.map((input) => raiseTile(input, context)),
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
    return { id, box, plots, lots, nearby };
  });
  const grounds = yield* outputsOf(
    SURVEY_STAGE,
    tiles.map(({ id, box, nearby }) => ({ id, box, input: { box: nearby.box, tiles: nearby.ground } })),
  );
  const gone = new Set(land.input.world.removedBuildings);
  const pins = indexOf(given.filter(isPinned), ({ region }) => boxOfRegion(region));
  const jobs = tiles.map(({ id, box, plots, lots, nearby }, i) => {
    const removed = gone.size > 0 ? lots.map(([{ plots }]) => plots[0].id).filter((own) => gone.has(own)) : [];
    const pinned = lots.length > 0 ? pins.within(reachOfLots(lots)) : [];
    return { id, box, input: { id, plots, lots, removed, pinned, nearby: { ...nearby, ground: grounds[i] } } };
  });
  const outputs = yield* outputsOf(BUILDINGS_STAGE, jobs);
  return jobs.map(({ id, box, input: { nearby } }, i) => ({
    tile: { id, box },
    nearby,
    ...outputs[i],
  }));
}
