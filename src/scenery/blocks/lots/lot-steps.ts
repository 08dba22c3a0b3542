// Made-up buildings in plan, in two rounds. The first designs each lot as if it had no rivals. The second gives each
// what the lots of higher rank do not claim. It does not ask whether those get what they claim, so no choice passes from
// lot to lot along a street. Neither round knows any height, so an edit that only lifts a street leaves both alone.

import { weaklyMemoized } from '../../../core/collections/memoized.ts';
import { type BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxLoop, boxOf, boxOfBoxes, middleOf, owns } from '../../../core/geometry/loops.ts';
import { contains, difference, type Region } from '../../../core/geometry/polygons.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { bearing, distance, type Point } from '../../../core/geometry/vector.ts';
import { hashOf, Random, unitOf } from '../../../core/random/random.ts';
import type { BuildContext } from '../../../world/built/jobs.ts';
import { outputsOf, type Settings, type Stage, type Steps } from '../../../world/built/jobs.ts';
import type { Plot } from '../../../world/built/plot.ts';
import type { Area, District } from '../../../world/document/schema/land-use.ts';
import { solidPieces } from '../../buildings/cut-back.ts';
import { bulksIn } from '../../props/bulk.ts';
import { rectangleRound } from '../../vicinity/rectangle.ts';
import { boxOfRegion, Claims, firstCovering, RoadCover, tractOf } from '../../vicinity/regions.ts';
import { ByTile, type GridTile, indexOf, type LandIndex, TILE_M, tileAt, tilesOver } from '../land-index.ts';
import { designDetached } from './detached.ts';
import type { StreetPlan } from './frontages.ts';
import { kerbReachM, lotsIn, middleStationOf } from './frontages.ts';
import type { KerbPoint } from './kerbs.ts';
import { type BlockFills, type EnclosedBlock, type FlatRing, outlineOf } from './kerbs.ts';
import { designFromKit, kitWidthM } from './kit.ts';
import type { LotDesign, LotLayout, LotObstacles } from './layout.ts';
import type { Refusal } from './refusals.ts';
import { refusalOf, refusesRightOf } from './refusals.ts';
import { cutBack, designTerraced } from './terraced.ts';
import { districtOfProfile, levelsFor, type SettlementZone } from './zoning.ts';

export interface LotsInput {
  /** It designs the lots whose middles lie here. */
  own: Box;
  /** It also raises one building over each of these. */
  wholes: EnclosedBlock[];
  /** The rest is all that meets this box. */
  box: Box;
  rings: FlatRing[];
  /** The profile of each road that has a ring here. */
  profiles: Map<string, string | undefined>;
  refusals: Map<string, Refusal>;
  fills: BlockFills;
  zones: SettlementZone[];
  areas: Area[];
  taken: Region[];
}

export interface RankedLot extends LotDesign {
  /** The lower takes land first. */
  rank: number;
  at: Point;
  /** Of its rooms and its claims. */
  box: Box;
}

/** The layouts that its rivals leave a lot, the best first. The ground has yet to choose. */
export type SettledLot = LotLayout[];

/** In the order in which they take land. */
const DISTRICT_RANKS: District[] = ['centre', 'town', 'industry', 'homes'];
const SMALLEST_BLOCK_M2 = 60;
const WHOLE_BLOCK_DENSITY = 0.6;

/** How far a lot's land can lie from its middle, and how far from there the kerb can matter to it. */
export function lotReachesM({ blocks }: Settings): { landM: number; kerbM: number } {
  const hasWorks = [blocks, ...Object.values(blocks?.at ?? {})].some((own) => own?.district === 'industry' || own?.kit);
  return hasWorks ? { landM: 48, kerbM: kerbReachM('industry') } : { landM: 34, kerbM: kerbReachM('centre') };
}

function ranked(design: LotDesign, rank: number, { x, z }: Point): RankedLot {
  const loops = [...design.claims.flat(), ...design.layouts.flatMap(({ rooms }) => rooms)];
  return { rank, at: { x, z }, box: boxOfBoxes(loops.map((loop) => boxOf(loop))), ...design };
}

function designLots(input: LotsInput, context: BuildContext): RankedLot[] {
  const [{ settings }, bulkOf] = [context, bulksIn(context)];
  const { own, wholes, box, rings, profiles, fills, zones } = input;
  const areaAt = firstCovering(input.areas);
  const obstacles: LotObstacles = {
    roads: new RoadCover(rings),
    taken: new Claims(input.taken),
    isOpenLand: (point) => (areaAt(point)?.kind ?? 'paved') !== 'paved',
  };
  const districts = new Map([...profiles].map(([road, profile]) => [road, districtOfProfile(settings, profile)]));
  const tracts = zones.map(({ entry }) => tractOf(entry));
  const zoningAt = (point: Point) => zones.find((_, i) => tracts[i].contains(point));
  const isRefused = (from: KerbPoint, to: Point) => {
    const refusal = input.refusals.get(from.owner);
    return (
      refusal !== undefined && refusesRightOf(refusal, { ...between(from, to, 1 / 2), headingRad: bearing(from, to) })
    );
  };
  const plan: StreetPlan = {
    ...{ box, rings, districts, fills, zoningAt, isRefused },
    kitWidthM: (kit, district) => kitWidthM(kit, district, bulkOf),
  };
  const lots = lotsIn(plan).flatMap((lot) => {
    const {
      district,
      stations,
      settings: { kit },
    } = lot.frontage;
    const middle = stations[middleStationOf(lot)];
    if (!owns(own, middle)) return [];
    const isTerraced = district === 'town' || district === 'centre';
    const designs = kit
      ? designFromKit(lot, kit, obstacles, bulkOf)
      : isTerraced
        ? designTerraced(lot, obstacles)
        : [designDetached(lot, obstacles) ?? []].flat();
    // Where two streets of a kind meet, all the lots of one outrank the other's, and the corner is built as one.
    const rank = 4 * DISTRICT_RANKS.indexOf(district) + (middle.axis % 4) + unitOf(lot.seed);
    // What lies behind a building gives way to every building.
    return designs.map((design, behind) => ranked(design, rank + behind * 4 * DISTRICT_RANKS.length, middle));
  });
  return [...wholes.flatMap((block) => coverBlock(block, fills, obstacles)), ...lots];
}

function coverBlock(block: EnclosedBlock, { enclosed }: BlockFills, { roads, taken }: LotObstacles): RankedLot[] {
  const { settings, box, areaM2 } = block;
  const outline = outlineOf(block);
  const inner = enclosed.filter((other) => other.areaM2 < areaM2 && boxesMeet(other.box, box)).map(outlineOf);
  const cut = [
    ...inner.filter(([corner]) => contains([outline], corner)),
    ...roads.within(boxLoop(box)),
    ...taken.within(boxLoop(box)).flat(),
  ];
  return solidPieces(difference([outline], cut)).map((region) => {
    const { x, z } = rectangleRound(region[0]).centre;
    const seed = hashOf(Math.round(x), Math.round(z), settings.seed ?? 0);
    const { district = 'town' } = settings;
    const kind = district === 'industry' ? 'industrial' : district === 'homes' ? 'apartments' : 'shops';
    const levels = levelsFor(district, settings, new Random(seed));
    const id = `block_${Math.round(x) + 0}_${Math.round(z) + 0}`;
    const plot: Plot = { id, isMadeUp: true, region, seed, kind, density: WHOLE_BLOCK_DENSITY, roof: 'flat', levels };
    return ranked({ layouts: [{ plots: [plot], rooms: [], isTerraced: false }], claims: [region] }, -1, { x, z });
  });
}

const outranks = (a: RankedLot, b: RankedLot) => (a.rank - b.rank || a.at.x - b.at.x || a.at.z - b.at.z) < 0;

function settle(lot: RankedLot, near: RankedLot[]): SettledLot {
  const rivals = near.filter((other) => boxesMeet(other.box, lot.box) && outranks(other, lot));
  const taken = new Claims(rivals.flatMap(({ claims }) => claims));
  return lot.layouts.flatMap((layout) => {
    const inTheWay = layout.rooms.flatMap((room) => taken.within(room));
    if (inTheWay.length === 0) return layout;
    const [plot] = layout.plots;
    const region = layout.isTerraced && cutBack(plot.region, inTheWay.flat());
    return region ? { ...layout, plots: [{ ...plot, region }] } : [];
  });
}

export const LOTS_STAGE: Stage<LotsInput, RankedLot[]> = {
  name: 'lots',
  make: (inputs, context) => inputs.map((input) => designLots(input, context)),
};

export const RIVALS_STAGE: Stage<{ own: RankedLot[]; near: RankedLot[][] }, SettledLot[]> = {
  name: 'rival lots',
  make: (inputs) =>
    inputs.map(({ own, near }) => {
      const others = near.flat();
      return own.map((lot) => settle(lot, others)).filter((layouts) => layouts.length > 0);
    }),
};

/** Edge by edge, since the box of a long, straight road may hold far more tiles than the road does. */
const tilesAlong = weaklyMemoized(({ points }: FlatRing) => {
  const tiles = new Map<string, GridTile>();
  for (const [i, from] of points.entries()) {
    if (from.edge !== 'side') continue;
    const to = points[(i + 1) % points.length];
    const steps = Math.ceil(distance(from, to) / TILE_M);
    for (let step = 0; step < steps; step++) {
      const ends = [between(from, to, step / steps), between(from, to, (step + 1) / steps)];
      for (const tile of tilesOver(boxOf(ends, 0.001))) tiles.set(tile.id, tile);
    }
  }
  return [...tiles.values()];
});

const ownersOf = weaklyMemoized(({ points }: FlatRing) => [...new Set(points.map(({ owner }) => owner))]);
const boxOfLots = weaklyMemoized((lots: RankedLot[]) => boxOfBoxes(lots.map(({ box }) => box)));

/** What says where lots lie and what they hold. */
export interface LotRules {
  fills: BlockFills;
  zones: BoxIndex<SettlementZone>;
  /** The land that the world's own buildings, landmarks, places and objects take. */
  taken: readonly Region[];
}

/** The lots of each tile, as far as `withinM` from the wanted tiles. */
export function* lotSteps(
  land: LandIndex,
  { fills, zones, taken }: LotRules,
  withinM: number,
): Steps<{ tile: GridTile; lots: SettledLot[] }[]> {
  const { world } = land.input;
  const { landM, kerbM } = lotReachesM(world);
  const near = grown(land.wanted, withinM);
  // A lot that reaches into `near` may lie across it, and so may its rival.
  const designedM = withinM + 3 * landM;
  const blocks = indexOf(fills.enclosed, ({ box }) => box);
  const hasLots = ({ box }: GridTile) =>
    fills.outside.fill === 'lots' ||
    blocks.within(box).some(({ settings }) => settings.fill === 'lots') ||
    zones.within(box).some(({ district }) => district);

  const wholesByTile = new ByTile((): EnclosedBlock[] => []);
  if (fills.outside.fill === 'lots' || blocks.items.length + zones.items.length > 0) {
    for (const ring of land.rings.within(grown(land.wanted, designedM))) {
      for (const tile of tilesAlong(ring)) wholesByTile.of(tile);
    }
  }
  for (const block of blocks.within(near)) {
    if (block.settings.fill === 'whole' && block.areaM2 >= SMALLEST_BLOCK_M2)
      wholesByTile.of(tileAt(middleOf(block.box))).push(block);
  }
  const tiles = wholesByTile.tiles.filter(
    (tile) => tile.contents.length > 0 || (hasLots(tile) && boxesMeet(tile.box, grown(land.wanted, designedM))),
  );
  if (tiles.length === 0) return [];

  const takenByPlace = indexOf(taken, boxOfRegion);
  const jobs = tiles.map(({ id, box: square, contents: wholes }) => {
    const own = land.wantedOf(square, designedM);
    const box = boxOfBoxes([grown(own, kerbM), ...wholes.map((block) => block.box)]);
    const rings = land.rings.within(box);
    const profiles: LotsInput['profiles'] = new Map();
    const refusals: LotsInput['refusals'] = new Map();
    for (const owner of rings.flatMap(ownersOf)) {
      if (!Object.hasOwn(world.roads, owner)) continue;
      profiles.set(owner, world.roads[owner].profile);
      const refusal = refusalOf(world, world.roads[owner]);
      if (refusal) refusals.set(owner, refusal);
    }
    const input: LotsInput = {
      own,
      wholes,
      box,
      rings,
      profiles,
      refusals,
      fills: { enclosed: blocks.within(box), outside: fills.outside },
      zones: zones.within(box),
      areas: land.areas.within(box),
      taken: takenByPlace.within(box),
    };
    return { id, box: square, input };
  });
  const designed = yield* outputsOf(LOTS_STAGE, jobs);

  const lotsByPlace = indexOf(designed, boxOfLots);
  const rivalJobs = tiles.flatMap(({ id, box }, i) => {
    const wanted = designed[i].filter((lot) => boxesMeet(lot.box, near));
    // The whole list is known by its identity, and need not be compared again.
    const own = wanted.length < designed[i].length ? wanted : designed[i];
    return own.length > 0 ? { id, box, input: { own, near: lotsByPlace.within(boxOfLots(own)) } } : [];
  });
  const settled = yield* outputsOf(RIVALS_STAGE, rivalJobs);
  return rivalJobs.map(({ id, box }, i) => ({ tile: { id, box }, lots: settled[i] }));
}
