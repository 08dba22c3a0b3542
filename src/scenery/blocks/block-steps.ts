// All that stands between the roads. It takes the roads' rings and lanes, the finished ground and the world's land use,
// and gives meshes of buildings, paths and hedges, batches of plants, and warnings of what had no room.
//
// 1. Lots. Kerbs are cut at places fixed to the ground, and each lot is designed from a seed of its place (`lots/`).
// 2. Rival lots. Each gives way to those of a higher hashed rank, as in one round of Luby's algorithm.
// 3. Buildings. The ground round each tile is cropped and rounded. The world's own buildings and the made-up ones are
//    then raised on it, and cut back from the roads.
// 4. Landmarks.
// 5. Gardens: paths, hedges, the plants round buildings, yards, and single trees.
// 6. Plants: fields, and jittered scatters over all other open land.
//
// Each is a round of jobs by tile, and a job sees only what lies within a fixed distance of what it makes.

import { groupBy } from '../../core/collections/group-by.ts';
import { type Box, owns } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { AnyStage, Settings, Steps } from '../../world/built/jobs.ts';
import type { MeshPart, PropBatch, PropInstance } from '../../world/built/mesh.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import type { Plants } from '../plants/planter.ts';
import { groundsOf, isOwnModel } from '../plants/single-trees.ts';
import { bulksOf } from '../props/bulk.ts';
import { propBatch } from '../props/models/index.ts';
import { boxOfRegion, tractOf } from '../vicinity/regions.ts';
import { SURVEY_STAGE } from '../vicinity/survey.ts';
import { BUILDINGS_STAGE, buildingSteps, mappedPlots } from './building-steps.ts';
import { boxOfPremises, claimsIn, GARDENS_STAGE, gardenSteps } from './gardens.ts';
import { type BlocksInput, indexOf, LandIndex } from './land-index.ts';
import { LANDMARKS_STAGE, landmarkSteps, planOfLandmark } from './landmarks/landmarks.ts';
import { blockFillsOf } from './lots/kerbs.ts';
import { LOTS_STAGE, lotReachesM, lotSteps, RIVALS_STAGE } from './lots/lot-steps.ts';
import { zonesOf } from './lots/zoning.ts';
import { OPEN_LAND_STAGE, openLandSteps } from './open-land-steps.ts';

export interface BuiltBlocks {
  parts: MeshPart[];
  props: PropBatch[];
  diagnostics: Diagnostic[];
  /** The land of the buildings and paths in a box, which other plants must keep off. */
  takenIn(box: Box): Region[];
}

export const BLOCK_STAGES: AnyStage[] = [
  LOTS_STAGE,
  RIVALS_STAGE,
  SURVEY_STAGE,
  BUILDINGS_STAGE,
  LANDMARKS_STAGE,
  GARDENS_STAGE,
  OPEN_LAND_STAGE,
];

const LAND_USE_KEYS = ['buildings', 'areas', 'blocks', 'trees', 'scatters', 'settlements', 'landmarks'] as const;
/** How far out of a box a building can matter to it: its own gardens reach so far, and so do the yards of others. */
const NEIGHBOURS_M = 42;
/** More lost buildings than this are reported as one. */
const MOST_LISTED = 5;

/**
 * How far round a box `blockSteps` needs its input. Rings and the world's entries must reach `planM`; the ground, lanes
 * and corridors `groundM`. That holds for lots, settlements and plants. `blocks.at`, `outside: false` and the fill `whole`
 * need all the rings round each block, and a building or a landmark needs the margins from its own outline.
 */
export function blockMarginsM(settings: Settings): { planM: number; groundM: number } {
  const { landM, kerbM } = lotReachesM(settings);
  return { planM: Math.ceil(NEIGHBOURS_M + 3 * landM + kerbM), groundM: NEIGHBOURS_M + 2 * landM };
}

/**
 * With `box`, it gives just what a whole build has in the 128 m tiles whose middles lie there. Boxes that tile the plane
 * share out the whole: a building and its garden belong to one tile, and may reach into the next.
 */
export function* blockSteps(input: BlocksInput, box?: Box): Steps<BuiltBlocks> {
  const { world, files = new Map() } = input;
  const isBare = LAND_USE_KEYS.every((key) => !world[key]) && world.terrain?.kind !== 'graph';
  if (isBare) return { parts: [], props: [], diagnostics: [], takenIn: () => [] };
  const land = new LandIndex(input, box);
  const fills = blockFillsOf(world, land.rings.items, (point) => land.isOnLand(point));
  const zones = zonesOf(world);

  const mapped = mappedPlots(world);
  const planned = Object.values(world.landmarks ?? {}).map(planOfLandmark);
  const bulkOf = bulksOf(world, files);
  const grounds = (world.trees ?? [])
    .filter((tree) => isOwnModel(world, tree))
    .map((tree) => [groundsOf(tree, bulkOf)]);
  const taken = [...mapped.map(({ region }) => region), ...planned.map((plan) => plan.grounds), ...grounds];
  const zonesByPlace = indexOf(zones, ({ entry }) => tractOf(entry).box);
  const lots = yield* lotSteps(land, { fills, zones: zonesByPlace, taken }, NEIGHBOURS_M);
  const raised = yield* buildingSteps(land, [...mapped, ...planned.flatMap(({ plots }) => plots)], lots, NEIGHBOURS_M);

  const premises = raised.map((tile) => tile.premises);
  const buildings = indexOf(premises, boxOfPremises);
  const landmarks = yield* landmarkSteps(land, (near) => buildings.within(near), NEIGHBOURS_M);
  const works = indexOf(
    landmarks.map((landmark) => landmark.premises),
    boxOfPremises,
  );
  const groundsByPlace = indexOf(grounds, boxOfRegion);
  const occupiedIn = (near: Box) => ({
    premises: [...buildings.within(near), ...works.within(near)],
    grounds: groundsByPlace.within(near),
  });
  const builtUp = { fills, districts: zones.flatMap(({ district, entry }) => (district ? entry : [])), occupiedIn };
  const gardens = yield* gardenSteps(land, raised, builtUp);
  const open = yield* openLandSteps(land, builtUp);

  const ownTiles = raised.filter(({ isWanted }) => isWanted);
  const ownLandmarks = landmarks.filter(({ landmark }) => owns(land.wanted, landmark));
  const plants = joined([...ownLandmarks.map((landmark) => landmark.plants), ...gardens.plants, ...open]);
  const lost = new Set(ownTiles.flatMap((tile) => tile.lost));
  const lostIds = mapped.flatMap(({ id = '', region }) => (region.length === 0 || lost.has(id) ? id : []));
  return {
    parts: [...ownTiles, ...ownLandmarks, gardens].flatMap(({ parts }) => parts),
    props: [...plants].map(([model, instances]) => propBatch(model, instances, world, files)),
    diagnostics: [
      ...lostBlocks(land),
      ...ownLandmarks
        .filter(({ isLost }) => isLost)
        .map(({ id, landmark }) => {
          const message = `Landmark ${quote(id)} would stand in a road. Move it, or move the road.`;
          return warning(land, 'building-left-out', message, planOfLandmark(landmark).grounds[0][0], [id]);
        }),
      ...lostTrees(land, gardens.lostTrees),
      ...lostBuildings(land, lostIds),
    ],
    takenIn: (near) => claimsIn(occupiedIn(near), near),
  };
}

function joined(tiles: readonly Plants[]): Plants {
  const all = new Map<string, PropInstance[]>();
  for (const plants of tiles) {
    for (const [model, instances] of plants) {
      const earlier = all.get(model) ?? [];
      all.set(model, earlier);
      for (const instance of instances) earlier.push(instance);
    }
  }
  return all;
}

const warning = (land: LandIndex, code: Diagnostic['code'], message: string, at: Point, ids: string[]): Diagnostic => ({
  code,
  severity: 'warning',
  message,
  at: land.placeOf(at),
  ids,
});

function lostBlocks(land: LandIndex): Diagnostic[] {
  return Object.entries(land.input.world.blocks?.at ?? {})
    .filter(([, point]) => owns(land.wanted, point) && !land.isOnLand(point))
    .map(([id, point]) => {
      const message = `The point of block ${quote(id)} lies on a road or off the ground. Move it inside the block.`;
      return warning(land, 'block-not-found', message, point, [id]);
    });
}

/** One warning for each model of which single trees are left out. */
function lostTrees(land: LandIndex, lost: Set<Tree>): Diagnostic[] {
  const { trees = [] } = land.input.world;
  const byModel = groupBy(
    trees.filter((tree) => lost.has(tree)),
    ({ model = 'tree' }) => model,
  );
  return [...byModel].map(([model, [first, ...others]]) => {
    const [more, verb] = others.length > 0 ? [` and ${others.length} more`, 'are'] : ['', 'is'];
    const message = `The ${quote(model)} at trees[${trees.indexOf(first)}]${more} would stand in a road, a building or water, and ${verb} left out. Move it clear.`;
    return warning(land, 'tree-left-out', message, first, [model]);
  });
}

function lostBuildings(land: LandIndex, ids: string[]): Diagnostic[] {
  return (ids.length > MOST_LISTED ? [ids] : ids.map((id) => [id])).map((group) => {
    const [x, z] = land.input.world.buildings?.[group[0]].outline[0] ?? [0, 0];
    const others = group.length > 1 ? ` and ${group.length - 1} more` : '';
    const message = `Building ${quote(group[0])}${others}: too little of the outline lies clear of the roads. Move it, or narrow the road.`;
    return warning(land, 'building-left-out', message, { x, z }, group);
  });
}
