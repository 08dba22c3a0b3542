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

import { flattened } from '../../core/collections/group-by.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, middleOf, owns } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { type Point, planOf } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { AnyStage, Settings, Steps } from '../../world/built/jobs.ts';
import type { BuiltBuilding } from '../../world/built/level.ts';
import type { MeshPart, PropBatch, PropInstance } from '../../world/built/mesh.ts';
import type { Plot } from '../../world/built/plot.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Plants } from '../plants/planter.ts';
import { groundsOf, isOwnModel } from '../plants/single-trees.ts';
import { bulksOf } from '../props/bulk.ts';
import { propBatch } from '../props/models/index.ts';
import { batchProps } from '../props/place-props.ts';
import { boxOfRegion, tractOf } from '../vicinity/regions.ts';
import { SURVEY_STAGE } from '../vicinity/survey.ts';
import { BUILDINGS_STAGE, buildingSteps, isPinned, mappedPlots } from './building-steps.ts';
import { boxOfPremises, claimsIn, GARDENS_STAGE, gardenSteps } from './gardens.ts';
import { type BlocksInput, indexOf, LandIndex } from './land-index.ts';
import { LANDMARKS_STAGE, landmarkSteps, namedPlanOf, planOfLandmark } from './landmarks/landmarks.ts';
import { type Losses, MOST_LISTED, warningsOf } from './losses.ts';
import { type BlockFills, blockFillsOf } from './lots/kerbs.ts';
import { LOTS_STAGE, lotReachesM, lotSteps, RIVALS_STAGE } from './lots/lot-steps.ts';
import { zonesOf } from './lots/zoning.ts';
import { OPEN_LAND_STAGE, openLandSteps } from './open-land-steps.ts';

interface Standing {
  parts: MeshPart[];
  props: PropBatch[];
  buildings: BuiltBuilding[];
}

export interface BuiltBlocks extends Standing {
  /** The same, with what stands in the margin that was asked for. */
  withMargin: Standing;
  losses: Losses;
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

/** A split build asks for many boxes of one world, and its blocks are traced only once. */
const fillsOfRings = new WeakMap<object, { world: World; fills: BlockFills }>();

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
export function* blockSteps(input: BlocksInput, box?: Box, marginM = 0): Steps<BuiltBlocks> {
  const { world, files = new Map() } = input;
  const isBare = LAND_USE_KEYS.every((key) => !world[key]) && world.terrain?.kind !== 'graph';
  const losses: Losses = { blocks: [], landmarks: [], trees: [], buildings: [] };
  const nothing = { parts: [], props: [], buildings: [] };
  if (isBare) return { ...nothing, withMargin: nothing, losses, diagnostics: [], takenIn: () => [] };
  const land = new LandIndex(input, box && grown(box, marginM));
  const wanted = grown(land.wanted, -marginM);
  const known = fillsOfRings.get(land.rings);
  const fills =
    box && known?.world === world
      ? known.fills
      : blockFillsOf(world, land.rings.items, (point) => land.isOnLand(point));
  if (box) fillsOfRings.set(land.rings, { world, fills });
  const zones = zonesOf(world);

  const mapped = mappedPlots(world);
  const planned = Object.entries(world.landmarks ?? {}).map(([id, landmark]) => namedPlanOf(landmark)(id));
  const bulkOf = bulksOf(world, files);
  const grounds = (world.trees ?? [])
    .filter((tree) => isOwnModel(world, tree))
    .map((tree): Region => [groundsOf(tree, bulkOf)])
    .concat(input.standing ?? []);
  const taken = [
    ...mapped.filter((plot) => !isPinned(plot)).map(({ region }) => region),
    ...(input.places ?? []).map(({ region }) => region),
    ...planned.map((plan) => plan.grounds),
    ...grounds,
  ];
  const zonesByPlace = indexOf(zones, ({ entry }) => tractOf(entry).box);
  const lots = yield* lotSteps(land, { fills, zones: zonesByPlace, taken }, NEIGHBOURS_M);
  const isLeft = ({ id }: Plot) => !world.removedBuildings?.includes(id) && !Object.hasOwn(world.buildings ?? {}, id);
  const raised = yield* buildingSteps(
    land,
    [...mapped, ...planned.flatMap(({ plots }) => plots).filter(isLeft)],
    lots,
    NEIGHBOURS_M,
  );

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

  const tilesIn = (within: Box) => raised.filter(({ tile }) => owns(within, middleOf(tile.box)));
  const landmarksIn = (within: Box) => landmarks.filter(({ landmark }) => owns(within, landmark));
  const plants = joined([...landmarksIn(land.wanted).map((landmark) => landmark.plants), ...gardens.plants, ...open]);
  const standingIn = (within: Box): Standing => {
    const [tiles, plots] = [tilesIn(within), gardens.tiles.filter((tile) => owns(within, middleOf(tile.box)))];
    const isOwn = ({ at }: PropInstance) => within === land.wanted || owns(within, planOf(at));
    const planted = Array.from(plants, ([model, all]) => propBatch(model, all.filter(isOwn), world, files));
    return {
      parts: [...tiles, ...landmarksIn(within), ...plots].flatMap(({ parts }) => parts),
      props: [
        ...planted.filter(({ instances }) => instances.length > 0),
        ...batchProps(
          flattened(tiles, ({ props }) => props),
          world,
          files,
        ),
      ],
      buildings: flattened(tiles, (tile) => tile.buildings),
    };
  };
  const [ownTiles, ownLandmarks, withMargin] = [tilesIn(wanted), landmarksIn(wanted), standingIn(land.wanted)];
  const lost = new Set(ownTiles.flatMap((tile) => tile.lost));
  const placed = (id: string, order: number, point: Point | false) => ({
    id,
    order,
    at: point ? land.placeOf(point) : undefined,
  });
  for (const [order, [id, point]] of Object.entries(world.blocks?.at ?? {}).entries()) {
    if (owns(wanted, point) && !land.isOnLand(point)) losses.blocks.push(placed(id, order, point));
  }
  for (const { id, landmark } of ownLandmarks.filter(({ isLost }) => isLost)) {
    const order = Object.keys(world.landmarks ?? {}).indexOf(id);
    losses.landmarks.push(placed(id, order, planOfLandmark(landmark).grounds[0][0]));
  }
  for (const [order, tree] of gardens.lostTrees.size > 0 ? (world.trees ?? []).entries() : []) {
    if (!gardens.lostTrees.has(tree) || !owns(wanted, tree)) continue;
    const { model = 'tree' } = tree;
    losses.trees.push(placed(model, order, !losses.trees.some(({ id }) => id === model) && tree));
  }
  for (const [order, { id, region }] of mapped.entries()) {
    if (region.length > 0 && !lost.has(id)) continue;
    const [x, z] = world.buildings?.[id].outline[0] ?? [0, 0];
    if (region.length > 0 || owns(wanted, { x, z }))
      losses.buildings.push(placed(id, order, losses.buildings.length < MOST_LISTED && { x, z }));
  }
  return {
    ...(marginM > 0 ? standingIn(wanted) : withMargin),
    withMargin,
    losses,
    diagnostics: warningsOf([losses]),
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
