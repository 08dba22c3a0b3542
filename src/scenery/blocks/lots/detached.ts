import { counterClockwise, type Loop } from '../../../core/geometry/polygons.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import { hashInt, Random } from '../../../core/random/random.ts';
import type { Plot } from '../../../world/built/plot.ts';
import { cornersOf, direction, moved, type Rectangle, rightward } from '../../vicinity/rectangle.ts';
import { idOfLot, type Lot, middleStationOf } from './frontages.ts';
import type { LotDesign, LotLayout, LotObstacles } from './layout.ts';
import { levelsFor } from './zoning.ts';

const SIZES_M = {
  homes: { width: [8.5, 12], depth: [7.5, 9.5], setback: [4.5, 6.5] },
  industry: { width: [22, 42], depth: [16, 28], setback: [7, 11] },
} as const;
const SIDE_YARD_M = 1.6;
const ROAD_GAP_M = 2.5;
const BACK_YARD_M = 3;
const NARROWEST_M = 7;
const GARAGE = { halfLengthM: 1.75, halfWidthM: 3 };
const WING = { widthShare: 0.45, depthM: 2.8 };
const DENSITY = 0.15;
const SCALES = [1, 0.82];

const pointOf = ({ x, z }: Point): Point => ({ x, z });

/** A building that stands free behind a front yard, smaller if it must be. A house may have a wing or a garage. */
export function designDetached(lot: Lot, { roads, taken, isOpenLand }: LotObstacles): LotDesign | undefined {
  const { frontage, from, to, seed } = lot;
  const { stations, district, settings } = frontage;
  const isHome = district === 'homes';
  // All is drawn before anything is tried, so that what fits does not change the look of the house.
  const random = new Random(seed);
  const sizes = SIZES_M[isHome ? 'homes' : 'industry'];
  const [widthM, depthM, setbackM] = [sizes.width, sizes.depth, sizes.setback].map(([low, high]) =>
    random.range(low, high),
  );
  const hand = random.pick([-1, 1]);
  const [wantsGarage, wantsWing, isGableToStreet] = [0.5, 0.4, 0.25].map((share) => isHome && random.chance(share));
  const levels = levelsFor(district, settings, random);

  const street = pointOf(stations[middleStationOf(lot)]);
  const along = direction(stations[from], stations[to]);
  const inward = rightward(along);
  const halfLotM = Math.max(distance(stations[from], stations[to]) / 2 - SIDE_YARD_M, NARROWEST_M / 2);
  const roomOf = (shape: Rectangle) => cornersOf(shape, SIDE_YARD_M);
  const fits = (shape: Rectangle) =>
    taken.isFree(roomOf(shape)) &&
    roads.within(cornersOf(shape, ROAD_GAP_M)).length === 0 &&
    !cornersOf(shape).some(isOpenLand);
  const bodies = SCALES.map(
    (scale): Rectangle => ({
      centre: moved(street, inward, scale * (setbackM + depthM / 2)),
      along,
      halfLengthM: Math.min(halfLotM, (scale * widthM) / 2),
      halfWidthM: (scale * depthM) / 2,
    }),
  ).filter(fits);
  if (bodies.length === 0) return undefined;

  const [body] = bodies;
  const garage = {
    along,
    centre: moved(body.centre, along, hand * (body.halfLengthM + GARAGE.halfLengthM)),
    ...GARAGE,
  };
  const wing = { ...body, centre: moved(body.centre, inward, WING.depthM) };
  const hasGarage = wantsGarage && body.halfLengthM + 2 * GARAGE.halfLengthM < halfLotM + SIDE_YARD_M && fits(garage);
  const hasWing = wantsWing && fits(wing);
  const common = {
    id: idOfLot(lot),
    isMadeUp: true,
    density: DENSITY,
    street,
    ridge: isGableToStreet ? inward : along,
  };
  const kind = isHome ? (levels > 3 ? 'apartments' : 'house') : 'industrial';
  const gardenEdge = isHome ? stations.slice(from, to + 1).map(pointOf) : undefined;
  const layoutOf = (shape: Rectangle, isWinged = false, isGaraged = false): LotLayout => {
    const outline = isWinged ? withWing(shape, hand) : cornersOf(shape);
    const plots: Plot[] = [{ region: [outline], seed: random.state, kind, levels, gardenEdge, ...common }];
    if (isGaraged)
      plots.push({
        region: [cornersOf(garage)],
        seed: hashInt(seed, 1),
        role: 'annex',
        kind: 'shed',
        roof: 'flat',
        ...common,
      });
    const rooms = [shape, ...(isWinged ? [wing] : []), ...(isGaraged ? [garage] : [])].map(roomOf);
    return { plots, rooms, isTerraced: false };
  };

  const yard = {
    ...body,
    centre: moved(body.centre, inward, (BACK_YARD_M - setbackM) / 2),
    halfWidthM: body.halfWidthM + (BACK_YARD_M + setbackM) / 2,
  };
  return {
    layouts: [
      ...(hasWing || hasGarage ? [layoutOf(body, hasWing, hasGarage)] : []),
      ...bodies.map((shape) => layoutOf(shape)),
    ],
    claims: (hasGarage ? [yard, garage] : [yard]).map((shape) => [cornersOf(shape)]),
  };
}

/** An L, with the wing behind one end. */
function withWing({ centre, along, halfLengthM, halfWidthM }: Rectangle, hand: number): Loop {
  const elbowM = halfLengthM * (2 * WING.widthShare - 1);
  const corners = [
    [-halfLengthM, -halfWidthM],
    [halfLengthM, -halfWidthM],
    [halfLengthM, halfWidthM],
    [elbowM, halfWidthM],
    [elbowM, halfWidthM + WING.depthM],
    [-halfLengthM, halfWidthM + WING.depthM],
  ];
  return counterClockwise(
    corners.map(([aheadM, backM]) => moved(moved(centre, along, hand * aheadM), rightward(along), backM)),
  );
}
