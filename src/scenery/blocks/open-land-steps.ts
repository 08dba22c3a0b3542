// Plants the land that is left: fields, areas, scatters, green blocks, districts, and what a terrain's graph grows.

import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxLoop, clippedToConvex, overlapOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { hasGround } from '../../roads/roadside/roadside.ts';
import type { Corridor } from '../../world/built/footprint.ts';
import { type BuildContext, outputsOf, type Stage, type Steps } from '../../world/built/jobs.ts';
import type { Outlined } from '../../world/document/outlined.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import { type CropField, fieldsToSow, sow } from '../plants/fields.ts';
import { GRAPH_CLEARANCE_M, plantGraph } from '../plants/graph-plants.ts';
import { scatter, spacingOf, thinningOf, type Vegetation } from '../plants/open-land.ts';
import { CROWN_REACH_M, Planter, type Plants } from '../plants/planter.ts';
import { extentOf } from '../terrain/layout.ts';
import { tractOf } from '../vicinity/regions.ts';
import { type Nearby, Vicinity } from '../vicinity/vicinity.ts';
import { type BuiltUp, claimsIn, type Occupied } from './gardens.ts';
import { ByTile, indexOf, type LandIndex, tilesOver } from './land-index.ts';
import { type BlockFills, settingsAt } from './lots/kerbs.ts';

/** Land that is planted in one way. All but the world's areas give way to those. */
type Planting =
  | { on: 'field'; field: CropField }
  | { on: 'area'; vegetation: Area }
  | { on: 'outline'; vegetation: Vegetation; entry: Outlined }
  | { on: 'blocks'; vegetation: Vegetation }
  | { on: 'graph' };

interface OpenLandInput {
  box: Box;
  plantings: Planting[];
  thinning: number;
  /** The part of the box that blocks can fill, where they are planted. */
  frame: Box | undefined;
  fills: BlockFills;
  /** Those of the settlements' districts that are planted as yards by their own outlines. */
  yards: Outlined[];
  /** Only a graph's plants need these. */
  corridors: Corridor[];
  nearby: Nearby;
  occupied: Occupied;
}

/** Sparse plants have larger tiles, which are never fewer than this many of their cells wide. */
const TILE = { leastM: 256, leastCells: 16 };
const YARDS: Vegetation = { kind: 'yards' };
const GREENS = ['park', 'forest'] as const;

function plantTile(input: OpenLandInput, { settings, files }: BuildContext): Plants {
  const { box, thinning, frame = box, fills, yards, corridors, nearby, occupied } = input;
  // A river or a footway may have thousands of corners, and every plant would be tested against them all.
  const cut = (claim: Region) => claim.map((loop) => clippedToConvex(loop, boxLoop(nearby.box)));
  const vicinity = new Vicinity(nearby, settings, claimsIn(occupied, nearby.box).map(cut));
  const planter = new Planter(vicinity);
  const strew = (vegetation: Vegetation, within: Box, isOwn: (point: Point) => boolean, area?: Area) =>
    scatter(
      vicinity,
      planter,
      { vegetation, box: overlapOf(box, within), thinning },
      (point) => isOwn(point) && vicinity.areaAt(point) === area,
    );
  // Yards all share one lattice, so of those that overlap only the first plants a cell.
  const isFirstYard = (point: Point, entry: Outlined) => yards.find((own) => tractOf(own).contains(point)) === entry;
  for (const planting of input.plantings) {
    if (planting.on === 'field') sow(vicinity, planter, planting.field, box);
    else if (planting.on === 'graph') plantGraph(vicinity, planter, box, { rings: nearby.rings, corridors }, files);
    else if (planting.on === 'area') {
      const { box: within, contains } = tractOf(planting.vegetation);
      strew(planting.vegetation, within, contains, planting.vegetation);
    } else if (planting.on === 'outline') {
      const { vegetation, entry } = planting;
      const { box: within, contains } = tractOf(entry);
      strew(vegetation, within, vegetation.kind === 'yards' ? (point) => isFirstYard(point, entry) : contains);
    } else {
      strew(planting.vegetation, frame, (point) => settingsAt(fills, point).fill === planting.vegetation.kind);
    }
  }
  return planter.plants;
}

export const OPEN_LAND_STAGE: Stage<OpenLandInput, Plants> = {
  name: 'plants',
  make: (inputs, context) => inputs.map((input) => plantTile(input, context)),
};

/** Ground that follows its content leaves most of a box empty. */
const groundsOf = ({ input }: LandIndex, whole: Box) => input.terrain.covered ?? [whole];

/** The land whose plants count toward the most that a world has. */
function countedLand(land: LandIndex, fills: BlockFills, yards: readonly Outlined[]) {
  const outlined = (planting: Planting & { vegetation: Vegetation }, entry: Outlined) => {
    const { box, areaM2 } = tractOf(entry);
    return { planting, box, areaM2 };
  };
  const greens = GREENS.flatMap((kind) => {
    const planting = { on: 'blocks', vegetation: { kind } } as const;
    if (fills.outside.fill === kind)
      return groundsOf(land, land.frame).map((box) => ({ planting, box, areaM2: Infinity }));
    return fills.enclosed.flatMap(({ settings, box, areaM2 }) =>
      settings.fill === kind ? { planting, box, areaM2 } : [],
    );
  });
  const scatters = Object.values(land.input.world.scatters ?? {});
  return [
    ...land.areas.items.map((area) => outlined({ on: 'area', vegetation: area }, area)),
    ...greens,
    ...yards.map((entry) => outlined({ on: 'outline', vegetation: YARDS, entry }, entry)),
    ...scatters.map((entry) => {
      const vegetation: Vegetation = { kind: 'wild', plants: entry.plants, spacingM: entry.spacingM };
      return outlined({ on: 'outline', vegetation, entry }, entry);
    }),
  ].map(({ planting, box, areaM2 }) => ({
    planting,
    vegetation: planting.vegetation,
    box: overlapOf(box, land.ground),
    areaM2,
  }));
}

export function* openLandSteps(land: LandIndex, { fills, districts: yards, occupiedIn }: BuiltUp): Steps<Plants[]> {
  const { world, footprint } = land.input;
  const { terrain } = world;
  if (!hasGround(world) && !(terrain?.kind === 'banks' && terrain.groundY !== undefined)) return [];
  const counted = countedLand(land, fills, yards);
  const thinning = thinningOf(counted);

  const byTile = new ByTile(() => new Set<Planting>());
  const spread = (planting: Planting, over: Box, cellM = 0) => {
    const sideM = TILE.leastM * 2 ** Math.max(0, Math.ceil(Math.log2((TILE.leastCells * cellM) / TILE.leastM)));
    for (const { id, box } of tilesOver(land.wantedOf(overlapOf(over, land.ground)), sideM))
      byTile.of({ id: `${id}/${sideM}`, box }).add(planting);
  };
  for (const field of fieldsToSow(land.areas.items)) spread({ on: 'field', field }, tractOf(field).box);
  const graph: Planting = { on: 'graph' };
  if (terrain?.kind === 'graph') for (const box of groundsOf(land, land.ground)) spread(graph, box);
  for (const { planting, vegetation, box } of counted) {
    const spacingM = spacingOf(vegetation);
    if (spacingM) spread(planting, box, spacingM * thinning);
  }

  const blocks = indexOf(fills.enclosed, ({ box }) => box);
  const yardsByPlace = indexOf(yards, (entry) => tractOf(entry).box);
  const decks = indexOf(terrain?.kind === 'graph' ? footprint.corridors : [], extentOf);
  const jobs = byTile.tiles.map(({ id, box: square, contents }) => {
    const box = land.wantedOf(square);
    const plantings = [...contents];
    const has = (on: Planting['on']) => plantings.some((planting) => planting.on === on);
    const nearby = land.nearby(grown(box, has('graph') ? GRAPH_CLEARANCE_M : 2 * CROWN_REACH_M), { needsRoad: false });
    const input: OpenLandInput = {
      box,
      plantings,
      thinning,
      frame: has('blocks') ? overlapOf(box, land.frame) : undefined,
      fills: { enclosed: has('blocks') ? blocks.within(box) : [], outside: fills.outside },
      yards: yardsByPlace.within(box),
      corridors: decks.within(nearby.box),
      nearby,
      occupied: occupiedIn(nearby.box),
    };
    return { id, box, input };
  });
  return yield* outputsOf(OPEN_LAND_STAGE, jobs);
}
