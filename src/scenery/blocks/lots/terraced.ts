import { areaOf, counterClockwise, type Loop, type Region } from '../../../core/geometry/polygons.ts';
import { turnAt } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import { remainder, straightened } from '../../buildings/cut-back.ts';
import { cornersOf, direction, measured, moved, rectangleRound, rightward } from '../../vicinity/rectangle.ts';
import type { RoadCover } from '../../vicinity/regions.ts';
import { inwardAt, type Lot, middleStationOf } from './frontages.ts';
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

const isConvex = (loop: Loop) =>
  loop.every((corner, i) => turnAt(loop[(i + loop.length - 1) % loop.length], corner, loop[(i + 1) % loop.length]) < 0);

/** The largest piece that is left of a terraced building, if that is still large enough for one. */
export function cutBack(region: Region, cut: Region): Region | undefined {
  const [left] = remainder(region, cut);
  return left && areaOf(left) >= SMALLEST_M2 && rectangleRound(left[0]).halfWidthM >= HALF_NARROWEST_M
    ? left
    : undefined;
}

/** A building that fills the width of its lot, wall to wall with its neighbours. */
export function designTerraced(lot: Lot, { roads, taken, isOpenLand }: LotObstacles): LotDesign | undefined {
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
  if (!region || region[0].some(isOpenLand)) return undefined;

  const levels = levelsFor(district, settings, random);
  const isOffice = district === 'centre' && random.chance(levels > 7 ? 0.7 : 0.2);
  const kind = isOffice ? 'office' : random.chance(0.65) ? 'shops' : 'apartments';
  const street = moved(stations[middle], rightward(along), -INTO_STREET_M);
  const plot = { region, seed: random.state, kind, levels, density: DENSITY, street, ridge: along } as const;
  return { layouts: [{ plots: [plot], rooms: [room], isTerraced: true }], claims: [region] };
}

/** The wanted depth, or a fair share of the land up to the street behind. */
function roomBehind(roads: RoadCover, front: Point, inward: Point, wantedM: number): number {
  for (let awayM = 2; awayM < 2 * wantedM; awayM++) {
    if (roads.contains(moved(front, inward, awayM))) return awayM < TWO_ROWS_M ? awayM + INTO_STREET_M : awayM / 2;
  }
  return wantedM;
}
