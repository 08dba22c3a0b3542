import { areaOf, counterClockwise, type Loop, type Region } from '../../../core/geometry/polygons.ts';
import { between, turnAt } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { clamp, distance } from '../../../core/geometry/vector.ts';
import { hashInt, Random } from '../../../core/random/random.ts';
import type { Plot } from '../../../world/built/plot.ts';
import { remainder, straightened } from '../../buildings/cut-back.ts';
import { cornersOf, direction, measured, moved, rectangleRound, rightward } from '../../vicinity/rectangle.ts';
import type { RoadCover } from '../../vicinity/regions.ts';
import { idOfLot, inwardAt, type Lot, middleStationOf } from './frontages.ts';
import type { LotDesign, LotObstacles } from './layout.ts';
import { levelsFor } from './zoning.ts';

const DEPTHS_M = { town: [10.5, 13.5], centre: [15, 20] } as const;
/** A lot is drawn this far over the street and past a corner, and then cut back, so that it meets the sidewalk. */
const INTO_STREET_M = 2;
const PAST_CORNER_M = 9;
/** A block thinner than this has one row of buildings, not two back to back. */
const TWO_ROWS_M = 17;
const SMALLEST_M2 = 40;
const HALF_NARROWEST_M = 2.2;
const DENSITY = 0.5;
/** A kerb that strays less than this from a straight line is drawn as the front wall. */
const GENTLE_BOW_M = 0.5;
const KERB_GAP_M = 0.05;
/** How far from the kerb a yard may reach. */
const DEEPEST_M = 29;
const SHALLOWEST_YARD_M = 4;
const WORKSHOP_M = 4.5;

const isConvex = (loop: Loop) =>
  loop.every((corner, i) => turnAt(loop[(i + loop.length - 1) % loop.length], corner, loop[(i + 1) % loop.length]) < 0);

/** The largest piece that is left of a terraced building, if that is still large enough for one. */
export function cutBack(region: Region, cut: Region): Region | undefined {
  const [left] = remainder(region, cut);
  return left && areaOf(left) >= SMALLEST_M2 && rectangleRound(left[0]).halfWidthM >= HALF_NARROWEST_M
    ? left
    : undefined;
}

/** A building that fills the width of its lot, wall to wall with its neighbours, and then what lies behind it. */
export function designTerraced(lot: Lot, obstacles: LotObstacles): LotDesign[] {
  const { roads, taken, isOpenLand } = obstacles;
  const { frontage, from, to, seed } = lot;
  const { stations, district, settings, corners } = frontage;
  const random = new Random(seed);
  const middle = middleStationOf(lot);
  const [least, most] = DEPTHS_M[district === 'centre' ? 'centre' : 'town'];
  const depthM = roomBehind(roads, stations[middle], inwardAt(stations, middle), random.range(least, most));
  const along = direction(stations[from], stations[to]);
  const pastsM = [
    from === 0 && corners[0] ? -PAST_CORNER_M : 0,
    to === stations.length - 1 && corners[1] ? PAST_CORNER_M : 0,
  ];
  const across = (backM: number) =>
    [from, to].map((station, side) => {
      const inward = pastsM[side] === 0 ? inwardAt(stations, station) : rightward(along);
      return moved(moved(stations[station], along, pastsM[side]), inward, backM);
    });
  const closed = (front: Point[]) => counterClockwise([...front, ...across(depthM).reverse()]);
  const outline = closed(across(-INTO_STREET_M));
  const room = isConvex(outline) ? outline : cornersOf(rectangleRound(outline));

  // Most lots meet no road but their own. Those take their front from the kerb, which spares a costly cut.
  const kerb = stations.slice(from, to + 1).map(({ x, z }) => ({ x, z }));
  const bowM = Math.max(...kerb.map((point) => Math.abs(measured(point, kerb[0], rightward(along)))));
  const isPlain =
    room === outline &&
    pastsM.every((pastM) => pastM === 0) &&
    bowM < GENTLE_BOW_M &&
    roads.within(closed(across(bowM + KERB_GAP_M))).length === 0;
  const given = taken.within(room).flat();
  const region = isPlain
    ? cutBack(straightened([closed(kerb)]), given)
    : cutBack([outline], [...roads.within(room), ...given]);
  if (!region || region[0].some(isOpenLand)) return [];

  const levels = levelsFor(district, settings, random);
  const isOffice = district === 'centre' && random.chance(levels > 7 ? 0.7 : 0.2);
  const kind = isOffice ? 'office' : random.chance(0.65) ? 'shops' : 'apartments';
  const street = moved(stations[middle], rightward(along), -INTO_STREET_M);
  const plot = {
    id: idOfLot(lot),
    isMadeUp: true,
    region,
    seed: random.state,
    kind,
    levels,
    density: DENSITY,
    street,
    ridge: along,
  } as const;
  const deepM = roomBehind(roads, stations[middle], inwardAt(stations, middle), DEEPEST_M);
  const front = { layouts: [{ plots: [plot], rooms: [room], isTerraced: true }], claims: [region] };
  return deepM - depthM < SHALLOWEST_YARD_M
    ? [front]
    : [front, ...designRear(plot, across(depthM), across(deepM), obstacles)];
}

/** A yard between the back wall and the middle of the block, with a lower wing down one side, and perhaps a workshop at its end. */
function designRear(house: Plot, near: Point[], far: Point[], { roads, taken, isOpenLand }: LotObstacles): LotDesign[] {
  const room = counterClockwise([...near, ...far.toReversed()]);
  if (!isConvex(room) || room.some(isOpenLand)) return [];
  const cut = [...roads.within(room), ...taken.within(room).flat()];
  const region = cutBack([room], cut);
  if (!region) return [];
  const random = new Random(hashInt(house.seed, 3));
  const depthM = Math.min(distance(near[0], far[0]), distance(near[1], far[1]));
  const pieceOf = (fromShare: number, toShare: number, fromM: number, toM: number): Region => {
    const at = (share: number, backM: number) =>
      between(between(near[0], near[1], share), between(far[0], far[1], share), backM / depthM);
    return [counterClockwise([at(fromShare, fromM), at(toShare, fromM), at(toShare, toM), at(fromShare, toM)])];
  };
  const { id, isMadeUp, density, levels = 1 } = house;
  const annex = { id, isMadeUp, density, role: 'annex' } as const;
  const [wingM, share, isLeft] = [Math.min(depthM, random.range(5, 11)), random.range(0.4, 0.55), random.chance(0.5)];
  const wing: Plot = {
    ...annex,
    region: pieceOf(isLeft ? 0 : 1 - share, isLeft ? share : 1, 0, wingM),
    // With the seed of its house, it has the same walls.
    seed: house.seed,
    kind: 'apartments',
    levels: clamp(levels - 1 - random.int(2), 1, 4),
    street: far[Number(isLeft)],
  };
  const workshop: Plot = {
    ...annex,
    region: pieceOf(0, 1, depthM - WORKSHOP_M, depthM),
    seed: random.state,
    kind: 'shed',
    street: near[0],
  };
  const hasWorkshop = depthM > wingM + WORKSHOP_M + 2 && random.chance(0.5);
  const annexes = cut.length > 0 ? [] : [...(random.chance(0.75) ? [wing] : []), ...(hasWorkshop ? [workshop] : [])];
  const yard: Plot = { ...annex, role: 'yard', region, seed: random.state };
  return [{ layouts: [{ plots: [yard, ...annexes], rooms: [room], isTerraced: true }], claims: [region] }];
}

/** The wanted depth, or a fair share of the land up to the street behind. */
function roomBehind(roads: RoadCover, front: Point, inward: Point, wantedM: number): number {
  for (let awayM = 2; awayM < 2 * wantedM; awayM++) {
    if (roads.contains(moved(front, inward, awayM))) return awayM < TWO_ROWS_M ? awayM + INTO_STREET_M : awayM / 2;
  }
  return wantedM;
}
