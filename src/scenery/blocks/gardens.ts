// What lies round the buildings of a tile: paths, hedges, gardens and yards, and the world's single trees. Paths give
// way to all buildings and to the user's own models, and plants to all paths.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, boxOfBoxes, inBox, middleOf, owns } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { simplify } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point, TURN } from '../../core/geometry/vector.ts';
import { hashInt, Random } from '../../core/random/random.ts';
import { outputsOf, type Settings, type Stage, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Plot } from '../../world/built/plot.ts';
import type { Outlined } from '../../world/document/outlined.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import { addHedge } from '../buildings/hedge.ts';
import type { Raised } from '../buildings/raise-building.ts';
import { TileMeshes } from '../buildings/tile-meshes.ts';
import { scatter } from '../plants/open-land.ts';
import { CROWN_REACH_M, Planter, type Plants } from '../plants/planter.ts';
import { isOwnModel, plantSingleTree } from '../plants/single-trees.ts';
import { cornersOf, direction, moved, type Rectangle, rectangleRound, rightward } from '../vicinity/rectangle.ts';
import { boxOfRegion, Claims, firstCovering, tractOf } from '../vicinity/regions.ts';
import { STYLES } from '../vicinity/styles.ts';
import { type Nearby, Vicinity } from '../vicinity/vicinity.ts';
import { ByTile, type GridTile, indexOf, type LandIndex, tileAt, tilesOver } from './land-index.ts';
import { inwardAt } from './lots/frontages.ts';
import { type BlockFills, settingsAt } from './lots/kerbs.ts';
import type { Yard } from './yards.ts';
import { layYard } from './yards.ts';

/** A way from a door straight to the street. */
interface DoorPath {
  /** Its left and right corners at the door. */
  starts: Point[];
  /** How far each of those is from the street. */
  lengthsM: number[];
  outward: Point;
  /** A rectangle round it. */
  claim: Region;
}

interface Garden {
  seed: number;
  /** Round the building. */
  frame: Rectangle;
  isOfHouse: boolean;
  isMadeUp: boolean;
  /** Along the street. */
  edge: Point[] | undefined;
}

/** A building or a landmark that stands, in plan, and what it wants round it. */
export interface Premises {
  claims: Region[];
  path?: DoorPath;
  garden?: Garden;
  /** The middle of a made-up building, round which its yard lies. */
  yardAt?: Point;
  yard?: Yard;
}

/** What plants must keep off in some box. */
export interface Occupied {
  premises: Premises[][];
  /** The land round objects, and round single trees of the user's own models. */
  grounds: Region[];
}

interface GardensInput {
  id: string;
  own: Premises[];
  trees: Tree[];
  /** Where the tile may have yards. Those in a settlement's districts are planted with the open land. */
  yards?: { box: Box; fills: BlockFills; districts: Outlined[] };
  nearby: Nearby;
  occupied: Occupied;
}

interface GardensOutput {
  parts: MeshPart[];
  plants: Plants;
  /** For each of its single trees. */
  arePlanted: boolean[];
}

const PATH = {
  longestM: 14,
  /** It ends this far short of the street, so that its end has ground under it. */
  shortM: 0.01,
  stepM: 1,
  toleranceM: 0.01,
  liftM: 0.04,
  steepest: 0.5,
  halfWidthM: 0.6,
  driveHalfWidthM: 1.4,
  mostOverlapM: 0.08,
};
const HEDGE = { insetM: 0.9, halfWidthM: 0.35, stations: 2 };
/** Between a wall and a tree in its garden. */
const TREE_GAP_M: [number, number] = [3.5, 9];
/** How far from a small building its path, its hedge and the crowns of its trees may lie. */
export const GARDEN_REACH_M = 19;
/** Where blocks are filled with lots, the land this near the middle of a made-up building is its yard. */
const YARD_REACH_M = 40;

export function premisesOf(vicinity: Vicinity, plot: Plot, building: Raised): Premises {
  const { design, region, claims } = building;
  const isOfHouse = design.kind === 'house';
  const { isMadeUp = false } = plot;
  const frame = rectangleRound(region[0]);
  const garden = (isOfHouse || design.kind === 'apartments' || design.kind === 'shops') &&
    !plot.role && {
      seed: hashInt(plot.seed, 2),
      frame,
      isOfHouse,
      isMadeUp,
      edge: plot.gardenEdge,
    };
  return {
    claims,
    path: pathOf(vicinity, building),
    garden: garden || undefined,
    yardAt: isMadeUp ? frame.centre : undefined,
  };
}

export const boxOfPremises = weaklyMemoized((all: Premises[]) =>
  boxOfBoxes(
    all.flatMap(({ claims, path, yard }) =>
      [...claims, ...(path ? [path.claim] : []), ...(yard ? [yard.region] : [])].map(boxOfRegion),
    ),
  ),
);

/** There is one if the street is near, and the door looks straight at it. */
function pathOf(vicinity: Vicinity, { door, design, isNearRoad }: Raised): DoorPath | undefined {
  if (!door || !isNearRoad || !vicinity.hasGround || design.hasShops) return undefined;
  const { at, outward } = door;
  const halfWidthM = design.kind === 'shed' || design.kind === 'industrial' ? PATH.driveHalfWidthM : PATH.halfWidthM;
  const starts = [-1, 1].map((hand) => moved(at, rightward(outward), hand * halfWidthM));
  const [leftM, rightM] = starts.map((start) => distanceToStreet(vicinity, start, outward));
  if (leftM === undefined || rightM === undefined || Math.abs(leftM - rightM) > 2 * halfWidthM) return undefined;
  const halfLengthM = Math.max(leftM, rightM) / 2;
  if (halfLengthM < 0.2) return undefined;
  // The path ends in a straight line, which would cut across a corner of the street.
  const middleM = distanceToStreet(vicinity, at, outward);
  if (middleM === undefined || middleM < (leftM + rightM) / 2 - PATH.mostOverlapM) return undefined;
  const claim = [cornersOf({ centre: moved(at, outward, halfLengthM + 0.1), along: outward, halfLengthM, halfWidthM })];
  return { starts, lengthsM: [leftM, rightM], outward, claim };
}

function distanceToStreet({ roads }: Vicinity, from: Point, way: Point): number | undefined {
  const awayM = roads.onGround.distanceAlong(from, way, PATH.longestM);
  return awayM && Math.max(0, awayM - PATH.shortM);
}

/** Paves a path, unless it is too steep to walk. */
function layPath(vicinity: Vicinity, meshes: TileMeshes, { starts, lengthsM, outward }: DoorPath): void {
  const [longestM, widthM] = [Math.max(...lengthsM), distance(starts[0], starts[1])];
  const steps = Math.ceil(longestM / PATH.stepM);
  const rows = Array.from({ length: steps + 1 }, (_, step) =>
    lengthsM.map((lengthM, side) => {
      const point = moved(starts[side], outward, (lengthM * step) / steps);
      return { x: point.x, z: point.z, y: (vicinity.dryHeightAt(point) ?? Number.NaN) + PATH.liftM };
    }),
  );
  const isWalkable = rows.every((row, i) =>
    row.every(({ y }) => Math.abs(y - rows[Math.max(0, i - 1)][0].y) < PATH.steepest),
  );
  if (!isWalkable) return;
  const mesh = meshes.of('paving', [1, 1, 1], 'sidewalk');
  const strayM = (from: number, to: number, step: number) => {
    const t = (step - from) / (to - from);
    return Math.max(...rows[step].map(({ y }, side) => Math.abs(y - lerp(rows[from][side].y, rows[to][side].y, t))));
  };
  for (const step of simplify([...rows.keys()], PATH.toleranceM, strayM)) {
    const [left, right] = rows[step].map(({ x, y, z }, side) =>
      mesh.vertex(x, y, z, side * widthM, (longestM * step) / steps),
    );
    if (step > 0) mesh.quad(left - 2, right - 2, right, left);
  }
}

/** A few trees and bushes round a house, and for some a hedge along the street. */
function plantGarden(vicinity: Vicinity, meshes: TileMeshes, planter: Planter, garden: Garden): void {
  const { seed, frame, isOfHouse, isMadeUp, edge } = garden;
  const random = new Random(seed);
  if (edge && random.chance(0.55)) growHedge(vicinity, meshes, edge, random);
  const { centre, along, halfLengthM, halfWidthM } = frame;
  const known = grown(vicinity.box, -CROWN_REACH_M);
  const tries = isMadeUp ? (isOfHouse ? 5 : 2) : Number(isOfHouse || random.chance(0.4));
  for (let n = 0; n < tries; n++) {
    const isBush = n > 2;
    const gapM = isBush ? random.range(1.2, 3) : random.range(...TREE_GAP_M);
    const angleRad = random.range(0, TURN);
    const ahead = moved(centre, along, Math.cos(angleRad) * (halfLengthM + gapM) * 1.2);
    const point = moved(ahead, rightward(along), Math.sin(angleRad) * (halfWidthM + gapM) * 1.2);
    const model = isBush ? 'bush' : random.pick(STYLES[vicinity.style].gardenTrees);
    const scale = random.range(0.7, 1.1);
    if (inBox(known, point) && !vicinity.areaAt(point)) planter.plant(model, point, scale);
  }
}

function growHedge(vicinity: Vicinity, meshes: TileMeshes, edge: Point[], random: Random): void {
  const heightM = random.range(0.8, 1.3);
  const tone = random.range(0.75, 1.15);
  const placeAt = (station: number) => moved(edge[station], inwardAt(edge, station), HEDGE.insetM);
  for (let station = 0; station + HEDGE.stations < edge.length; station += HEDGE.stations) {
    const [from, to] = [placeAt(station), placeAt(station + HEDGE.stations)];
    const along = direction(from, to);
    const halfLengthM = distance(from, to) / 2;
    const outline = cornersOf({
      centre: moved(from, along, halfLengthM),
      along,
      halfLengthM: halfLengthM + 0.04,
      halfWidthM: HEDGE.halfWidthM,
    });
    const [fromY, toY] = [vicinity.dryHeightAt(from), vicinity.dryHeightAt(to)];
    if (fromY === undefined || toY === undefined || Math.abs(fromY - toY) > halfLengthM) continue;
    if (!vicinity.built.isFree(outline) || !vicinity.roads.isClear(outline, fromY)) continue;
    addHedge(meshes, outline, [fromY, toY, toY, fromY], heightM, tone);
  }
}

const housesOf = weaklyMemoized((all: Premises[]) => all.flatMap(({ yardAt }) => yardAt ?? []));
const yardTilesOf = weaklyMemoized((all: Premises[]) => tilesOver(boxOf(housesOf(all), YARD_REACH_M)));
const meeting = (box: Box) => (region: Region) => boxesMeet(boxOfRegion(region), box);
const pathsOf = (all: Premises[]) => all.flatMap(({ path }) => path ?? []);

/** All the land that is taken in a box, whether or not each path is paved in the end. */
export function claimsIn({ premises, grounds }: Occupied, box: Box): Region[] {
  const all = premises.flat();
  return [...all.flatMap(({ claims }) => claims), ...pathsOf(all).map(({ claim }) => claim), ...grounds].filter(
    meeting(box),
  );
}

function layOutGardens({ id, own, trees, yards, nearby, occupied }: GardensInput, settings: Settings): GardensOutput {
  const all = occupied.premises.flat();
  const isNear = meeting(nearby.box);
  const vicinity = new Vicinity(nearby, settings, all.flatMap(({ claims }) => claims).filter(isNear));
  const { built } = vicinity;
  const [meshes, planter] = [new TileMeshes(), new Planter(vicinity)];
  const areOwnPlanted = trees.map((tree) => isOwnModel(settings, tree) && plantSingleTree(vicinity, planter, tree));
  for (const grounds of occupied.grounds) built.add(grounds);

  const isOpen = ({ claim }: DoorPath) => isNear(claim) && built.isFree(claim[0]);
  const open = pathsOf(all).filter(isOpen);
  for (const path of pathsOf(own).filter(isOpen)) {
    // Of two paths that cross, the shorter is paved.
    const isBefore = ({ lengthsM, starts }: DoorPath) =>
      (lengthsM[0] - path.lengthsM[0] || starts[0].x - path.starts[0].x || starts[0].z - path.starts[0].z) < 0;
    const rivals = new Claims(open.filter(isBefore).map(({ claim }) => claim));
    if (rivals.isFree(path.claim[0])) layPath(vicinity, meshes, path);
  }
  for (const { claim } of open) built.add(claim);

  const walls = new Claims(all.flatMap(({ claims, yard }) => (yard ? [] : claims)).filter(isNear));
  for (const { yard } of own) if (yard) layYard(vicinity, meshes, planter, yard, walls);
  for (const { garden } of own) if (garden) plantGarden(vicinity, meshes, planter, garden);
  const arePlanted = trees.map((tree, i) =>
    isOwnModel(settings, tree) ? areOwnPlanted[i] : plantSingleTree(vicinity, planter, tree),
  );
  if (yards) {
    const houses = occupied.premises.flatMap(housesOf);
    const districtAt = firstCovering(yards.districts);
    const isYard = (point: Point) =>
      houses.some((house) => distance(house, point) < YARD_REACH_M) &&
      settingsAt(yards.fills, point).fill === 'lots' &&
      !districtAt(point) &&
      !vicinity.areaAt(point);
    scatter(vicinity, planter, { vegetation: { kind: 'yards' }, box: yards.box, thinning: 1 }, isYard);
  }
  return { parts: meshes.finish(id), plants: planter.plants, arePlanted };
}

export const GARDENS_STAGE: Stage<GardensInput, GardensOutput> = {
  name: 'gardens',
  make: (inputs, { settings }) => inputs.map((input) => layOutGardens(input, settings)),
};

/** What the steps that plant know of the steps before them. */
export interface BuiltUp {
  fills: BlockFills;
  /** The districts of settlements that have lots. */
  districts: readonly Outlined[];
  occupiedIn(box: Box): Occupied;
}

/** The gardens, yards and single trees of the wanted tiles. */
export function* gardenSteps(
  land: LandIndex,
  raised: readonly { tile: GridTile; premises: Premises[]; nearby: Nearby }[],
  { fills, districts, occupiedIn }: BuiltUp,
): Steps<{ tiles: { box: Box; parts: MeshPart[] }[]; plants: Plants[]; lostTrees: Set<Tree> }> {
  const byTile = new ByTile((): { own: Premises[]; trees: Tree[]; nearby?: Nearby } => ({ own: [], trees: [] }));
  const hasYards = [fills.outside, ...fills.enclosed.map(({ settings }) => settings)].some(
    ({ fill }) => fill === 'lots',
  );
  for (const { tile, premises, nearby } of raised) Object.assign(byTile.of(tile), { own: premises, nearby });
  for (const { premises } of hasYards ? raised : []) for (const tile of yardTilesOf(premises)) byTile.of(tile);
  for (const tree of land.input.world.trees ?? []) byTile.of(tileAt(tree)).trees.push(tree);

  const blocks = indexOf(fills.enclosed, ({ box }) => box);
  const districtsByPlace = indexOf(districts, (entry) => tractOf(entry).box);
  const wanted = byTile.tiles.filter(({ box }) => owns(land.wanted, middleOf(box)));
  const jobs = wanted.map(({ id, box, contents: { own, trees, nearby = land.nearby(grown(box, GARDEN_REACH_M)) } }) => {
    const yards = hasYards
      ? { box, fills: { ...fills, enclosed: blocks.within(box) }, districts: districtsByPlace.within(box) }
      : undefined;
    const occupied = occupiedIn(boxOfBoxes([nearby.box, grown(box, YARD_REACH_M)]));
    return { id, box, input: { id, own, trees, yards, nearby, occupied } };
  });
  const outputs = yield* outputsOf(GARDENS_STAGE, jobs);
  return {
    tiles: outputs.map(({ parts }, i) => ({ box: jobs[i].box, parts })),
    plants: outputs.map(({ plants }) => plants),
    lostTrees: new Set(jobs.flatMap(({ input }, i) => input.trees.filter((_, k) => !outputs[i].arePlanted[k]))),
  };
}
