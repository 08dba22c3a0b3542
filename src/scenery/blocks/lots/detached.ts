import { counterClockwise, type Loop } from '../../../core/geometry/polygons.ts';
import { distance } from '../../../core/geometry/vector.ts';
import { hashInt, Random } from '../../../core/random/random.ts';
import type { Plot } from '../../buildings/plot.ts';
import type { Claims } from '../../vicinity/claims.ts';
import { cornersOf, direction, moved, type Rectangle, rightward } from '../../vicinity/rectangle.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { isBuildable, type Lot, levelsFor } from './lot.ts';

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

/** A building that stands free behind a front yard, smaller if it must be. A house may have a wing or a garage. */
export function detachedPlots(vicinity: Vicinity, taken: Claims, { frontage, from, to, seed }: Lot): Plot[] {
  const { stations, district, settings } = frontage;
  const random = new Random(seed);
  const isHome = district === 'homes';
  const sizes = SIZES_M[isHome ? 'homes' : 'industry'];
  const [widthM, depthM, setbackM] = [sizes.width, sizes.depth, sizes.setback].map(([low, high]) =>
    random.range(low, high),
  );
  const street = stations[(from + to) >> 1];
  const along = direction(stations[from], stations[to]);
  const inward = rightward(along);
  const halfLotM = Math.max(distance(stations[from], stations[to]) / 2 - SIDE_YARD_M, NARROWEST_M / 2);
  const fits = (shape: Rectangle) =>
    taken.isFree(cornersOf(shape, SIDE_YARD_M)) &&
    vicinity.roads.isClear(cornersOf(shape, ROAD_GAP_M), street.y - depthM) &&
    isBuildable(vicinity, cornersOf(shape), street);
  const sized = (scale: number): Rectangle => ({
    centre: moved(street, inward, scale * (setbackM + depthM / 2)),
    along,
    halfLengthM: Math.min(halfLotM, (scale * widthM) / 2),
    halfWidthM: (scale * depthM) / 2,
  });
  const body = [1, 0.82].map(sized).find(fits);
  if (!body) return [];

  const hand = random.pick([-1, 1]);
  const garage = {
    ...GARAGE,
    along,
    centre: moved(body.centre, along, hand * (body.halfLengthM + GARAGE.halfLengthM)),
  };
  const hasGarage =
    isHome && random.chance(0.5) && body.halfLengthM + 2 * GARAGE.halfLengthM < halfLotM + SIDE_YARD_M && fits(garage);
  const hasWing = isHome && random.chance(0.4) && fits({ ...body, centre: moved(body.centre, inward, WING.depthM) });
  const plot = { density: DENSITY, street, ridge: isHome && random.chance(0.25) ? inward : along };
  const levels = levelsFor(district, settings, random);
  const kind = isHome ? (levels > 3 ? 'apartments' : 'house') : 'industrial';
  const outline = hasWing ? withWing(body, hand) : cornersOf(body);
  const plots: Plot[] = [
    {
      ...plot,
      region: [outline],
      seed: random.state,
      kind,
      levels,
      gardenEdge: isHome ? stations.slice(from, to + 1) : undefined,
    },
  ];
  if (hasGarage)
    plots.push({ ...plot, region: [cornersOf(garage)], seed: hashInt(seed, 1), kind: 'shed', roof: 'flat' });

  const yard = {
    ...body,
    centre: moved(body.centre, inward, (BACK_YARD_M - setbackM) / 2),
    halfWidthM: body.halfWidthM + (BACK_YARD_M + setbackM) / 2,
  };
  taken.add([cornersOf(yard)]);
  if (hasGarage) taken.add([cornersOf(garage)]);
  return plots;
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
